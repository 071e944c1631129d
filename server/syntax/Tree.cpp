#include "syntax/Tree.h"

#include "syntax/Dumps.h"
#include "syntax/Parser.h"
#include "syntax/Reparse.h"
#include "syntax/lit/RunLines.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {
namespace {

bool mayBeDirective(StringRef comment) {
  StringRef start = comment.ltrim("/ \t").take_front(2);
  return comment.contains(':') || comment.contains("expected-") || comment.contains("END.") ||
         (!start.empty() && llvm::all_of(start, llvm::isUpper));
}

/// Puts `found` in the place of the comments on edited lines. True if there were some.
bool replaceComments(std::vector<Range> &comments, Range lines, Offset shift,
                     ArrayRef<Range> found) {
  auto first = std::ranges::lower_bound(comments, lines.begin, {}, &Range::begin);
  auto end = std::ranges::upper_bound(comments, lines.end, {}, &Range::begin);
  bool hadSome = first != end;
  first = comments.erase(first, end);
  for (Range &later : llvm::make_range(first, comments.end()))
    later = {later.begin + shift, later.end + shift};
  comments.insert(first, found.begin(), found.end());
  return hadSome;
}

/// Widens `damage` to the repairs that an edit added or took away.
void addChangedRepairs(Damage &damage, const Edit &edit, ArrayRef<Repair> old,
                       ArrayRef<Repair> now) {
  std::vector<Repair> inOldOffsets, changed;
  for (Repair repair : now) {
    if (repair.offset >= edit.range.end + edit.shift())
      inOldOffsets.push_back({repair.offset - edit.shift(), repair.kind});
    else if (repair.offset < edit.range.begin)
      inOldOffsets.push_back(repair);
  }
  std::ranges::set_symmetric_difference(old, inOldOffsets, std::back_inserter(changed));
  for (Repair repair : changed)
    damage.range = damage.range.joinedWith({repair.offset, repair.offset + 1});
}

} // namespace

void Tree::parse() {
  updateDirectives({0, 0}, content.size());
  splitting = splittingOf(content, runDirectiveList);
  chunkList = parseChunks({}, {0, content.size()}, content.size() > largeLogBytes);
}

void Tree::updateDirectives(Range lines, Offset shift) {
  std::vector<Range> found, foundForRun;
  forEachComment(content, {lines.begin, lines.end + shift}, [&](const Token &comment) {
    if (!mayBeDirective(comment.text))
      return;
    found.push_back(comment.range());
    if (comment.text.contains("expected-") || hasLitKeyword(comment.text))
      foundForRun.push_back(comment.range());
  });
  bool hadDirective = replaceComments(directiveList, lines, shift, found);
  replaceComments(runDirectiveList, lines, shift, foundForRun);
  directiveEdits += hadDirective || !found.empty();
}

Range Tree::markerOf(const Chunk &chunk) const {
  return {chunk.root.offset - chunk.markerLength, chunk.root.offset};
}

std::vector<std::unique_ptr<Chunk>> Tree::parseChunks(Range marker, Range range,
                                                      bool mayBeDormant) {
  std::vector<Marker> markers = findMarkers(content, range, splitting);
  markers.push_back({{range.end, range.end}});
  std::vector<std::unique_ptr<Chunk>> chunks;
  // `split-file` drops what comes before the first part.
  bool isIr = !splitting.hasParts || markers.size() == 1;
  for (auto [separator, startsIr] : markers) {
    Range body{std::exchange(range.begin, separator.end), separator.begin};
    Chunk &chunk = *chunks.emplace_back(std::make_unique<Chunk>());
    chunk.markerLength = marker.size();
    bool hasHeader = readDumpHeader(content.view(marker)).has_value();
    chunk.isDump = hasHeader || (splitting.isLog && body.begin > 0);
    chunk.isInLog = chunk.isDump || splitting.isLog ||
                    (body.begin == 0 && readDumpHeader(content.view(separator)));
    // MLIR could not read the lines, and so the steps are read from a copy without their prefixes.
    bool isPrefixed =
        chunk.isInLog && !linePrefixAt(content, hasHeader ? marker : separator).empty();
    marker = separator;
    chunk.isIr = std::exchange(isIr, startsIr);
    if (!chunk.isIr || isPrefixed)
      body.end = body.begin;
    else if (chunk.isInLog)
      body.end = endOfLoggedIr(content, body);
    chunk.loggedLength = separator.begin - body.end;
    if (mayBeDormant && hasHeader && !splitting.hasParts && chunks.size() > 2)
      chunk.dormantLength = std::exchange(body.end, body.begin) - body.begin;
    chunk.repairs = findRepairs(content, body, interned);
    chunk.root.kind = ItemKind::Root;
    chunk.root.offset = body.begin;
    Region &region = *chunk.root.regions.emplace_back(std::make_unique<Region>());
    region.owner = &chunk.root;
    region.length = chunk.root.length = body.size();
    region.fill(Parser(content, body, interned, chunk.repairs).parseItems(region), body.begin);
  }
  return chunks;
}

std::optional<Edit> Tree::findWaking(Range range) const {
  for (size_t index = chunkIndex(range.begin); index <= chunkIndex(range.end); ++index)
    if (Offset inside = chunkList[index]->root.offset + 1; chunkList[index]->dormantLength > 0)
      return Edit{{inside, inside}, ""};
  return std::nullopt;
}

std::vector<Edit> Tree::wakings() const {
  std::vector<Edit> edits;
  for (const auto &chunk : chunkList)
    if (Offset inside = chunk->root.offset + 1;
        content.size() > largeLogBytes && chunk->isDump && chunk->root.length > 0)
      edits.push_back({{inside, inside}, ""});
  return edits;
}

size_t Tree::chunkIndex(Offset offset) const {
  auto after =
      llvm::partition_point(chunkList, [&](auto &chunk) { return chunk->root.offset <= offset; });
  return after - chunkList.begin() - 1;
}

/// In a log, only the lines that are not indented decide where a chunk's IR ends.
bool Tree::mayMoveEndOfIr(Range lines) const {
  if (!chunkAt(lines.begin).isInLog)
    return false;
  for (uint32_t line = content.lineOf(lines.begin); line <= content.lineOf(lines.end); ++line)
    if (!content.view(content.lineRange(line)).starts_with(" "))
      return true;
  return false;
}

bool Tree::hasKeywordIn(Range lines) const {
  return std::any_of(llvm::lower_bound(directiveList, Range{lines.begin, 0}),
                     llvm::lower_bound(directiveList, Range{lines.end, 0}),
                     [&](Range comment) { return hasLitKeyword(content.view(comment)); });
}

Change Tree::apply(const Edit &edit) {
  Range lines = content.lineAround(edit.range.begin)
                    .joinedWith(content.lineAround(edit.range.end))
                    .joinedWith(edit.range);
  auto mayMoveChunks = [&] {
    return !findMarkers(content, lines, splitting).empty() || mayMoveEndOfIr(lines);
  };
  const Chunk &edited = chunkAt(edit.range.begin);
  bool movesChunks = mayMoveChunks() || !edited.isIr || edit.range.end > edited.root.range().end;
  bool hadKeyword = hasKeywordIn(lines);
  std::string oldBraces = unmatchedBraces(content, lines);
  content.apply(edit);
  updateDirectives(lines, edit.shift());
  lines.end += edit.shift();
  if (hadKeyword || hasKeywordIn(lines) || splitting.isLog || isFailureLog(content))
    if (Splitting now = splittingOf(content, runDirectiveList);
        std::exchange(splitting, now) != now)
      return replaceAllChunks();
  if (movesChunks || splitting.isLog || mayMoveChunks())
    return splitting.hasParts || splitting.isLog ? replaceAllChunks() : replaceChunks(edit);

  size_t index = chunkIndex(edit.range.begin);
  Chunk &chunk = *chunkList[index];
  Damage damage{edit.range, edit.shift()};
  if (!chunk.repairs.empty() || oldBraces != unmatchedBraces(content, lines)) {
    Range body = chunk.root.range();
    std::vector<Repair> repairs =
        findRepairs(content, {body.begin, body.end + edit.shift()}, interned);
    addChangedRepairs(damage, edit, chunk.repairs, repairs);
    chunk.repairs = std::move(repairs);
  }
  Change change = reparse(content, interned, chunk, regionAround(damage.range), damage);
  moveChunks(index + 1, edit.shift());
  return change;
}

void Tree::moveChunks(size_t first, Offset shift) {
  for (auto &chunk : llvm::drop_begin(chunkList, first)) {
    chunk->root.offset += shift;
    for (Repair &repair : chunk->repairs)
      repair.offset += shift;
  }
}

Change Tree::replaceAllChunks() {
  Change change;
  change.removedChunks = std::exchange(
      chunkList, parseChunks({}, {0, content.size()}, content.size() > largeLogBytes));
  return change;
}

Change Tree::replaceChunks(const Edit &edit) {
  // A marker's end belongs to the chunk after it, and the edit may have moved that end.
  size_t first = chunkIndex(edit.range.begin), last = chunkIndex(edit.range.end);
  if (first > 0 && edit.range.begin == chunkList[first]->root.offset)
    --first;
  // So may the end of the edited line be a marker. And the first chunk is a log's if the marker
  // after it is a dump's, so that one must be in the range even if the edit removes others.
  last = std::min(last + (first == 0 ? 2 : 1), chunkList.size() - 1);
  Range range{chunkList[first]->root.offset, chunkList[last]->logged().end + edit.shift()};
  Range marker = markerOf(*chunkList[first]);
  moveChunks(last + 1, edit.shift());

  Change change;
  auto begin = chunkList.begin() + first, end = chunkList.begin() + last + 1;
  change.removedChunks.assign(std::make_move_iterator(begin), std::make_move_iterator(end));
  std::vector<std::unique_ptr<Chunk>> fresh = parseChunks(marker, range, /*mayBeDormant=*/false);
  chunkList.insert(chunkList.erase(begin, end), std::make_move_iterator(fresh.begin()),
                   std::make_move_iterator(fresh.end()));
  return change;
}

Region &Tree::regionAround(Range range) const {
  Region *region = &chunkAt(range.begin).region();
  while (Item *item = region->itemBefore(range.begin)) {
    auto *inner = llvm::find_if(item->regions, [&](auto &r) { return r->inside().covers(range); });
    if (inner == item->regions.end())
      break;
    region = inner->get();
  }
  return *region;
}

Item *Tree::itemAt(Offset offset) const {
  Region &region = regionAround({offset, offset});
  Item *item = region.itemBefore(offset);
  if (item && item->range().touches(offset))
    return item;
  return region.depth > 0 ? region.owner : nullptr;
}

void Tree::walk(Range range, llvm::function_ref<bool(Item &)> visit) const {
  for (size_t index = chunkIndex(range.begin); index <= chunkIndex(range.end); ++index)
    chunkList[index]->region().walk(range, visit);
}

} // namespace mlird::syntax
