#include "features/reduce/Cuts.h"

#include "features/preview/Scope.h"
#include "syntax/OpText.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

using enum syntax::TokenKind;

bool endsBlock(const Item &item) {
  if (item.traits().known)
    return item.traits().terminator;
  return item.kind == ItemKind::Op && item.results().empty() && item.regions.empty() &&
         item.parent()->name && (!item.next || item.next->kind == ItemKind::Label);
}

/// The tokens of a function's header from the `(` of its arguments on; none for any other op.
std::vector<Token> signatureOf(const Text &text, const Item &op) {
  if (!op.symbol() || op.regions.empty())
    return {};
  std::vector<Token> tokens =
      syntax::tokenize(text, {op.rangeOf(*op.symbol()).end, op.regions.front()->begin()});
  return tokens.size() > 1 && tokens.front().is(LParen) ? tokens : std::vector<Token>();
}

/// The index of the bracket that closes the first token.
size_t closerOf(ArrayRef<Token> tokens) {
  size_t at = 0;
  for (int depth = 1; depth > 0 && at + 1 < tokens.size();) {
    ++at;
    depth += tokens[at].opens() - tokens[at].closes();
  }
  return at;
}

} // namespace

Cuts::Cuts(const Snapshot &snapshot) : text(snapshot.text()) {
  snapshot.tree().walk([&](Item &item) {
    if (item.kind != ItemKind::Label && !item.doubtful)
      items.push_back(&item);
    for (const Ref &ref : item.refs) {
      Occurrence written{&item, &ref}, definition = syntax::resolve(written);
      if (definition == written && ref.isValue())
        values.push_back(written);
      else if (definition && definition != written)
        uses[definition.ref].push_back(written.range());
    }
    return true;
  });
}

bool Cuts::isUsedOutside(const Ref &definition, const Ranges &removed) const {
  return llvm::any_of(uses.lookup(&definition), [&](Range use) {
    auto after = std::ranges::upper_bound(removed, use.begin, {}, &Range::begin);
    return after == removed.begin() || !std::prev(after)->covers(use);
  });
}

bool Cuts::canBecomeArgument(const Item &item, const Ref &definition) const {
  return types.contains(&definition) && !signatureOf(text, functionAround(item)).empty();
}

void Cuts::addArguments(ArrayRef<Occurrence> added, std::vector<Edit> &edits) const {
  llvm::MapVector<const Item *, std::vector<std::string>> byFunction;
  for (auto [item, ref] : added)
    byFunction[&functionAround(*item)].push_back(ref->str().str() + ": " + types.lookup(ref));
  for (const auto &[function, arguments] : byFunction) {
    std::vector<Token> signature = signatureOf(text, *function);
    Offset place = signature.front().end();
    edits.push_back(
        {{place, place}, llvm::join(arguments, ", ") + (signature[1].is(RParen) ? "" : ", ")});
  }
}

std::vector<Edit> Cuts::remove(ArrayRef<Item *> window) const {
  auto extentOf = [](const Item &item) {
    Range range = item.range();
    for (const Item *next = item.next; next && next->doubtful; next = next->next)
      range.end = next->range().end;
    return range;
  };
  // An op with regions goes only if all that is in it is in the window.
  auto following = std::next(llvm::find(items, window.back()));
  Offset end = following == items.end() ? text.size() : (*following)->begin();
  std::vector<Item *> chosen;
  for (Item *item : window)
    if (!endsBlock(*item) && item->range().end <= end &&
        (chosen.empty() || chosen.back()->range().end <= item->begin()))
      chosen.push_back(item);

  Ranges removed;
  auto mustStay = [&](const Item *item) {
    return llvm::any_of(item->refs, [&](const Ref &ref) {
      return isUsedOutside(ref, removed) && !canBecomeArgument(*item, ref);
    });
  };
  do {
    removed.clear();
    for (const Item *item : chosen)
      removed.push_back(extentOf(*item));
    llvm::erase_if(chosen, mustStay);
  } while (chosen.size() < removed.size());

  std::vector<Edit> edits;
  std::vector<Occurrence> stillUsed;
  for (auto [item, range] : llvm::zip(chosen, removed)) {
    edits.push_back({range, ""});
    for (const Ref &result : item->results())
      if (isUsedOutside(result, removed))
        stillUsed.push_back({item, &result});
  }
  addArguments(stillUsed, edits);
  return edits;
}

std::vector<Edit> Cuts::bypass(ArrayRef<Item *> window) const {
  llvm::MapVector<const Ref *, StringRef> replacements;
  std::vector<Edit> edits;
  for (Item *item : window) {
    const Ref *result = item->results().size() == 1 ? item->results().data() : nullptr;
    if (!types.contains(result) || !item->regions.empty())
      continue;
    for (const Ref &ref : llvm::drop_begin(item->refs))
      if (const Ref *operand = ref.isValue() ? syntax::resolve({item, &ref}).ref : nullptr;
          types.lookup(operand) == types.lookup(result)) {
        StringRef name = replacements.contains(operand) ? replacements[operand] : operand->str();
        replacements[result] = name;
        edits.push_back({item->range(), ""});
        break;
      }
  }
  size_t removals = edits.size();
  for (auto [result, name] : replacements)
    for (Range use : uses.lookup(result))
      if (llvm::none_of(ArrayRef(edits).take_front(removals),
                        [&](const Edit &edit) { return edit.range.covers(use); }))
        edits.push_back({use, name.str()});
  return edits;
}

std::vector<Edit> Cuts::unwrap(ArrayRef<Item *> window) const {
  Item &op = *window.front();
  const syntax::Region *region = op.regions.empty() ? nullptr : op.regions.front().get();
  if (window.size() > 1 || !region || !region->first() || !signatureOf(text, op).empty())
    return {};
  const Item *first = region->first(), *last = region->last();
  Range body{first->kind == ItemKind::Label ? first->range().end : first->begin(),
             endsBlock(*last) ? last->begin() : last->range().end};
  std::vector<Edit> edits{{op.range(), text.slice({body.begin, std::max(body.begin, body.end)})}};
  std::vector<Occurrence> declared;
  for (Occurrence value : values)
    if ((value.item == &op || (value.item == first && first->kind == ItemKind::Label)) &&
        uses.contains(value.ref)) {
      if (!canBecomeArgument(op, *value.ref))
        return {};
      declared.push_back({&op, value.ref});
    }
  addArguments(declared, edits);
  return edits;
}

std::vector<Edit> Cuts::dropUnusedArguments(ArrayRef<Item *> window) const {
  std::vector<Edit> edits;
  for (const Item *function : window) {
    std::vector<Token> signature = signatureOf(text, *function);
    if (signature.empty())
      continue;
    Range list{signature.front().end(), signature[closerOf(signature)].begin};
    std::vector<std::string> kept;
    size_t count = 0;
    for (const Ref &ref : function->refs)
      if (ref.isValue() && list.covers(function->rangeOf(ref)) && ++count && uses.contains(&ref))
        kept.push_back(ref.str().str() + ": " + types.lookup(&ref));
    if (kept.size() < count)
      edits.push_back({list, llvm::join(kept, ", ")});
  }
  return edits;
}

std::vector<Edit> Cuts::dropResults(ArrayRef<Item *> window) const {
  std::vector<Edit> edits;
  for (const Item *function : window) {
    std::vector<Token> signature = signatureOf(text, *function);
    ArrayRef<Token> rest =
        ArrayRef(signature).drop_front(signature.empty() ? 0 : closerOf(signature) + 1);
    if (rest.size() < 2 || !rest.front().is(Arrow))
      continue;
    rest = rest.take_until([](const Token &token) { return token.isWord("attributes"); });
    edits.push_back({{rest.front().begin, rest.back().end()}, ""});
    for (const Item *item = function->regions.front()->first(); item; item = item->next)
      if (endsBlock(*item) && !item->firstRef(RefKind::Block))
        edits.push_back({{item->nameRange().end, item->range().end}, ""});
  }
  return edits;
}

} // namespace mlird::features
