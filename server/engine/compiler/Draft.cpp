#include "engine/compiler/Draft.h"

#include "engine/compiler/Input.h"
#include "syntax/OpText.h"
#include "syntax/Scopes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::compiler {

using enum syntax::TokenKind;
using syntax::Item, syntax::ItemKind, syntax::Token;

StandIn::StandIn(const Text &text, const Item &item) : isGone(item.kind != ItemKind::Op) {
  size_t count = 0;
  for (const syntax::Ref &result : item.results())
    count += std::max(result.number, 1U);
  // Most ops end in the types of their results. The compiler corrects a wrong guess.
  std::vector<Token> tokens = syntax::ownTokens(text, item);
  size_t start = tokens.size();
  int depth = 0;
  for (auto [index, token] : llvm::enumerate(tokens)) {
    depth += token.opens() - token.closes();
    if (depth == 0 && token.is(Colon, Arrow) && token.begin > item.nameRange().begin)
      start = index + 1;
  }
  std::vector<Range> written = syntax::typesIn(ArrayRef(tokens).drop_front(start));
  // A count such as that of `%r:4000000000` is a mistake itself.
  constexpr size_t maxResults = 100000;
  types.assign(std::min(count, maxResults), "none");
  for (auto [type, range] : llvm::zip(llvm::reverse(types), llvm::reverse(written)))
    if (depth == 0)
      type = text.slice(range);
}

std::vector<const Item *> Draft::standInsSeenBy(const Item &op) const {
  constexpr size_t maxProducers = 200;
  llvm::SetVector<const Item *> users, seen;
  users.insert(&op);
  for (size_t index = 0; index < std::min(users.size(), maxProducers); ++index)
    for (const syntax::Ref &use : users[index]->refs) {
      syntax::Occurrence definition =
          use.kind == syntax::RefKind::Value
              ? syntax::resolve({const_cast<Item *>(users[index]), &use})
              : syntax::Occurrence();
      if (!definition || definition.ref->kind != syntax::RefKind::Result)
        continue;
      if (auto standIn = standIns.find(definition.item); standIn == standIns.end())
        users.insert(definition.item);
      else if (index == 0 || llvm::is_contained(standIn->second.types, "index"))
        seen.insert(definition.item);
    }
  return {seen.begin(), seen.end()};
}

Draft::Draft(const syntax::Tree &tree) : tree(tree) {
  std::string text = withoutComments(tree);
  llvm::StringSet<> seen;
  for (Range location : findOpLocations(tree)) {
    if (seen.insert(tree.text().slice(location)).second)
      locations.push_back(location);
    blank(text, location);
  }
  plain = Text(text);
}

void Draft::writeStandIn(const Item &item, const StandIn &standIn) {
  Offset begin = written.size();
  if (!standIn.isGone && !standIn.types.empty()) {
    const char *separator = "";
    for (const syntax::Ref &result : item.results()) {
      written.add(std::exchange(separator, ", "));
      written.add(plain, item.rangeOf(result));
      written.add(result.number > 1 ? ":" + std::to_string(result.number) : "");
    }
    written.add(" = \"builtin.unrealized_conversion_cast\"() : () -> (" +
                llvm::join(standIn.types, ", ") + ") ");
  }
  // It may have been a terminator, and so may an op of no dialect.
  if (!standIn.isGone && item.region()->depth > 0 &&
      (!item.next || item.next->kind == ItemKind::Label)) {
    written.add("\"mlird.stand_in\"() : () -> () ");
    hasUnregisteredOp = true;
  }
  standInRanges.emplace_back(Range{begin, written.size()}, &item);
}

void Draft::write(const Item *witness) {
  written = {};
  standInRanges.clear();
  hasUnregisteredOp = false;
  std::vector<const Item *> replaced,
      restored = witness ? standInsSeenBy(*witness) : std::vector<const Item *>();
  llvm::append_range(replaced, llvm::make_first_range(standIns));
  if (witness)
    replaced.push_back(witness);
  std::ranges::sort(replaced, {}, &Item::begin);

  Offset done = 0;
  for (const Item *item : replaced) {
    if (item->begin() < done)
      continue;
    written.add(plain, {done, item->begin()});
    done = item->range().end;
    if (item == witness) {
      written.add(plain, item->range());
      for (const Item *definition : restored) {
        written.add("\n");
        written.add(plain, definition->range());
      }
    } else if (!llvm::is_contained(restored, item)) {
      writeStandIn(*item, standIns.at(item));
    }
  }
  written.add(plain, {done, plain.size()});
  locationsBegin = written.size();
  for (auto [index, location] : llvm::enumerate(locations)) {
    written.add("\n#mlird_location" + std::to_string(index) + " = ");
    written.add(tree.text(), location);
  }
}

const Item *Draft::standInAt(Offset offset) const {
  for (auto [range, item] : standInRanges)
    if (range.contains(offset))
      return item;
  return nullptr;
}

std::optional<Range> Draft::dropLocationAt(Offset offset) {
  auto found =
      llvm::find_if(locations, [&](Range range) { return range.touches(toSource(offset)); });
  if (offset <= locationsBegin || offset > written.size() || found == locations.end())
    return std::nullopt;
  Range range = *found;
  locations.erase(found);
  return range;
}

} // namespace mlird::engine::compiler
