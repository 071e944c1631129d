#include "features/fixes/MissingTerminator.h"

#include "features/fixes/Fixers.h"
#include "syntax/OpText.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

constexpr size_t maxValues = 200;

/// The terminator that TableGen ties to an op or, failing that, its dialect's usual one.
std::optional<StringRef> terminatorFor(const schema::Index &schema,
                                       const schema::Definition &parent) {
  std::optional<StringRef> best;
  int bestScore = 0;
  for (StringRef name : schema.opNames((StringRef(parent.name).split('.').first + ".").str())) {
    if (!(schema.flagsOf(name) & schema::IsTerminator))
      continue;
    const schema::Definition &op = *schema.find(name);
    bool isUsual = name.ends_with(parent.has(schema::IsFunction) ? "return" : "yield") ||
                   name.ends_with("terminator");
    int score = 4 * (op.className == parent.implicitTerminator) +
                2 * llvm::is_contained(op.parents, parent.className) + isUsual;
    if (score > bestScore && op.successors.empty())
      std::tie(best, bestScore) = std::pair(name, score);
  }
  return best;
}

/// The types after the arrow of an op's header.
std::vector<std::string> resultTypesOf(const Text &text, const Item &op) {
  std::vector<Token> tokens = ownTokens(text, op);
  ArrayRef<Token> header = tokensBefore(tokens, op.regions.front()->begin());
  std::vector<std::string> types;
  for (size_t index = 0; index < header.size() && types.empty(); ++index)
    if (header[index].is(TokenKind::Arrow) && !openBracket(header.take_front(index)))
      for (Range type : typesIn(header.drop_front(index + 1).take_until([](const Token &token) {
             return token.isWord("attributes") || token.isWord("kernel");
           })))
        types.push_back(text.slice(type));
  return types;
}

Task<std::optional<Fix>> terminate(const Revision &revision, const syntax::Region &region,
                                   const Item *last) {
  const Snapshot &snapshot = revision.snapshot();
  const Text &text = snapshot.text();
  const Item &parent = *region.owner;
  const schema::Definition *entry = snapshot.definitionOf(parent);
  std::optional<StringRef> name = entry ? terminatorFor(snapshot.schema(), *entry) : std::nullopt;
  if (!name)
    co_return std::nullopt;
  if (!parent.generic && name->starts_with("func."))
    name = name->split('.').second;

  Offset end = last ? last->range().end : region.inside().begin;
  std::vector<Occurrence> values;
  std::vector<Offset> offsets;
  syntax::forEachVisibleValue(region, end + 1, [&](Occurrence value) {
    values.push_back(value);
    offsets.push_back(value.range().begin);
    return values.size() < maxValues;
  });
  std::vector<engine::ValueFacts> facts = co_await revision.inspect(offsets);

  std::string indent = last && last->kind == ItemKind::Op
                           ? text.indentAt(last->begin()).str()
                           : text.indentAt(parent.begin()).str() + "  ";
  std::string lineBreak = text.lineBreak().str() + indent, inserted;
  std::vector<std::string> types = resultTypesOf(text, parent), operands;
  for (const std::string &type : types) {
    auto found = llvm::find_if(facts, [&](const engine::ValueFacts &each) {
      return each.types.size() == 1 &&
             syntax::withoutSpaces(each.types.front()) == syntax::withoutSpaces(type);
    });
    if (found != facts.end()) {
      operands.push_back(values[found - facts.begin()].ref->str().str());
      continue;
    }
    std::string placeholder = "%todo";
    while (snapshot.tree().names().find(placeholder) || llvm::is_contained(operands, placeholder))
      placeholder += "_";
    inserted += lineBreak + operands.emplace_back(placeholder) + " = ub.poison : " + type;
  }
  inserted += lineBreak + name->str();
  if (!types.empty())
    inserted += " " + llvm::join(operands, ", ") + " : " + llvm::join(types, ", ");
  // After the line's comment, unless the region closes on that line.
  Offset lineEnd = text.lineAround(end).end;
  Offset place = region.inside().end > lineEnd ? lineEnd : end;
  co_return Fix{("Add '" + *name + "'").str(), {{{place, place}, inserted}}};
}

bool lacksTerminator(const Item *last) {
  return !last || last->kind == ItemKind::Label ||
         (last->traits().known && !last->traits().terminator);
}

/// The blocks that a problem may be about: each as its region, and its last item if it has one.
std::vector<std::pair<const syntax::Region *, const Item *>> blocksOf(const Item &item,
                                                                      const Problem &problem) {
  if (std::holds_alternative<payload::EndsBlock>(problem.payload))
    return {{item.region(), &item}};
  // With results, the terminator that MLIR adds by itself has too few operands.
  if (problem.code != Code::MissingTerminator && item.results().empty())
    return {};
  std::vector<std::pair<const syntax::Region *, const Item *>> blocks;
  for (const auto &region : item.regions) {
    for (const Item *each = region->first(); each && each->next; each = each->next)
      if (each->kind == ItemKind::Label && each->next->kind == ItemKind::Label)
        blocks.emplace_back(region.get(), each);
    blocks.emplace_back(region.get(), region->last());
  }
  return blocks;
}

} // namespace

std::optional<StringRef> findMissingTerminator(const Snapshot &snapshot, const Item &item,
                                               const Problem &problem) {
  for (auto [region, last] : blocksOf(item, problem)) {
    const schema::Definition *parent = snapshot.definitionOf(*region->owner);
    if (parent && lacksTerminator(last) &&
        (problem.code == Code::MissingTerminator || !parent->implicitTerminator.empty()))
      return terminatorFor(snapshot.schema(), *parent);
  }
  return std::nullopt;
}

Task<Fixes> fixMissingTerminator(const Flaw &flaw) {
  Fixes fixes;
  for (auto [region, last] : blocksOf(*flaw.item, flaw.problem))
    if (lacksTerminator(last))
      if (std::optional<Fix> fix = co_await terminate(flaw.revision, *region, last))
        fixes.push_back(std::move(*fix));
  co_return fixes;
}

} // namespace mlird::features
