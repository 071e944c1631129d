#include "syntax/Tree.h"

#include "syntax/Dumps.h"
#include "syntax/Parser.h"
#include "syntax/Reparse.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {
namespace {

constexpr llvm::StringLiteral marker = "// -----";

/// Lexes only the lines that hold two slashes, and finds those at the speed of `memchr`.
void forEachComment(const Text &text, Range range, llvm::function_ref<void(const Token &)> visit) {
  while (range.begin < range.end) {
    StringRef page = text.view(range);
    for (size_t at = page.find('/'); at != StringRef::npos; at = page.find('/', at + 1)) {
      if (!page.substr(at).starts_with("//"))
        continue;
      Range line = text.lineAround(range.begin + at);
      if (Token last = tokenAt(text, line.end); last.is(TokenKind::Comment))
        visit(last);
      at = line.end - range.begin;
    }
    range.begin += page.size();
  }
}

/// The comments in `range` that separate chunks. A longer row of dashes is decoration.
std::vector<Range> findMarkers(const Text &text, Range range) {
  std::vector<Range> markers;
  forEachComment(text, range, [&](const Token &comment) {
    size_t at = comment.text.find(marker);
    StringRef rest = comment.text.substr(at).substr(marker.size()).ltrim();
    if (at != StringRef::npos && (rest.empty() || rest.starts_with("//")))
      markers.push_back(comment.range());
  });
  return markers;
}

bool mayBeDirective(StringRef comment) {
  StringRef start = comment.ltrim("/ \t").take_front(2);
  return comment.contains(':') || comment.contains("expected-") ||
         (!start.empty() && llvm::all_of(start, llvm::isUpper));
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

Tree::Tree(StringRef text, Vocabulary vocabulary) : content(text), interned(std::move(vocabulary)) {
  chunkList = parseChunks({}, {0, content.size()});
  updateDirectives({0, 0}, content.size());
}

void Tree::updateDirectives(Range lines, Offset shift) {
  auto first = std::ranges::lower_bound(directiveList, lines.begin, {}, &Range::begin);
  auto end = std::ranges::upper_bound(directiveList, lines.end, {}, &Range::begin);
  bool hadDirective = first != end;
  first = directiveList.erase(first, end);
  for (Range &later : llvm::make_range(first, directiveList.end()))
    later = {later.begin + shift, later.end + shift};
  std::vector<Range> found;
  forEachComment(content, {lines.begin, lines.end + shift}, [&](const Token &comment) {
    if (mayBeDirective(comment.text))
      found.push_back(comment.range());
  });
  directiveList.insert(first, found.begin(), found.end());
  directiveEdits += hadDirective || !found.empty();
}

Range Tree::markerOf(const Chunk &chunk) const {
  return {chunk.root.offset - chunk.markerLength, chunk.root.offset};
}

std::vector<std::unique_ptr<Chunk>> Tree::parseChunks(Range marker, Range range) {
  std::vector<Range> markers = findMarkers(content, range);
  markers.push_back({range.end, range.end});
  std::vector<std::unique_ptr<Chunk>> chunks;
  for (Range separator : markers) {
    Range body{std::exchange(range.begin, separator.end), separator.begin};
    Chunk &chunk = *chunks.emplace_back(std::make_unique<Chunk>());
    chunk.markerLength = marker.size();
    chunk.isDump = readDumpHeader(content.view(std::exchange(marker, separator))).has_value();
    chunk.isInLog = chunk.isDump || (body.begin == 0 && readDumpHeader(content.view(separator)));
    if (chunk.isInLog)
      body.end = endOfLoggedIr(content, body);
    chunk.loggedLength = separator.begin - body.end;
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

Change Tree::apply(const Edit &edit) {
  Range lines = content.lineAround(edit.range.begin)
                    .joinedWith(content.lineAround(edit.range.end))
                    .joinedWith(edit.range);
  bool movesChunks = !findMarkers(content, lines).empty() || mayMoveEndOfIr(lines) ||
                     edit.range.end > chunkAt(edit.range.begin).root.range().end;
  std::string oldBraces = unmatchedBraces(content, lines);
  content.apply(edit);
  updateDirectives(lines, edit.shift());
  lines.end += edit.shift();
  if (movesChunks || !findMarkers(content, lines).empty() || mayMoveEndOfIr(lines))
    return replaceChunks(edit);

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

Change Tree::replaceChunks(const Edit &edit) {
  // A marker's end belongs to the chunk after it, and the edit may have moved that end.
  size_t first = chunkIndex(edit.range.begin), last = chunkIndex(edit.range.end);
  if (first > 0 && edit.range.begin == chunkList[first]->root.offset)
    --first;
  // So may the end of the edited line be a marker.
  if (last + 1 < chunkList.size())
    ++last;
  Range range{chunkList[first]->root.offset, chunkList[last]->logged().end + edit.shift()};
  Range marker = markerOf(*chunkList[first]);
  moveChunks(last + 1, edit.shift());

  Change change;
  auto begin = chunkList.begin() + first, end = chunkList.begin() + last + 1;
  change.removedChunks.assign(std::make_move_iterator(begin), std::make_move_iterator(end));
  std::vector<std::unique_ptr<Chunk>> fresh = parseChunks(marker, range);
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
