#include "engine/compiler/Targets.h"

#include "engine/compiler/Locations.h"
#include "syntax/Alignment.h"
#include "syntax/PlainTree.h"
#include "syntax/Scopes.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace mlird::engine::compiler {
namespace {

using syntax::Item, syntax::ItemKind, syntax::Ref, syntax::RefKind;
using Ops = llvm::DenseSet<const Item *>;

constexpr llvm::StringLiteral hiddenPrefix = "mlird.hidden.";
/// How far a pattern may look from a target, along its operands.
constexpr unsigned producerDepth = 3;

/// IR in the generic form, in which any op can be hidden by changing its name.
class Hider {
public:
  Hider(StringRef generic, const Piece &piece, const Text &origin)
      : tree(syntax::parsePlainly(generic)), locations(tree, {origin, false}) {
    tree.walk([&](const Item &op) {
      std::optional<Offset> place = op.kind == ItemKind::Op ? locations.originOf(op) : std::nullopt;
      if (!focus && place && place == piece.focus)
        focus = &op;
      if ((place && llvm::is_contained(piece.targets, *place)) || targets.contains(op.parent()))
        targets.insert(&op);
      return true;
    });
  }

  /// The ops that the targets' operands come from, which their patterns look at.
  Ops findProducers() const {
    Ops found, last = targets;
    for (unsigned depth = 0; depth < producerDepth; ++depth)
      for (const Item *user : std::exchange(last, {}))
        for (const Ref &use : user->refs)
          if (syntax::Occurrence definition =
                  use.kind == RefKind::Value ? syntax::resolve({const_cast<Item *>(user), &use})
                                             : syntax::Occurrence();
              definition && definition.ref->kind == RefKind::Result &&
              !targets.contains(definition.item) && definition.item->regions.empty() &&
              found.insert(definition.item).second)
            last.insert(definition.item);
    return found;
  }

  /// The text with the ops inside the focus hidden, for which `hides` holds.
  std::string hide(llvm::function_ref<bool(const Item &)> hides, bool keepsSymbols) const {
    std::vector<Edit> edits;
    focus->walk([&](const Item &op) {
      if (Offset name = op.nameRange().begin + 1; &op != focus && op.generic && hides(op))
        edits.push_back({{name, name}, hiddenPrefix.str()});
      return true;
    });
    // The inliner erases a private function that nothing uses, and sees no use in a hidden op.
    for (const Item *op = focus->region()->first(); op && keepsSymbols; op = op->next)
      if (std::string name = symbolOf(*op); !name.empty())
        edits.push_back({{op->range().end, op->range().end},
                         "\n\"mlird.keep\"() {symbol = @" + name + "} : () -> ()"});
    return applyEdits(tree.text().str(), std::move(edits));
  }

  /// Tells an op from any other, and from what a pass may make of it.
  std::string signatureOf(const Item &op) {
    std::string shape = syntax::shapeOf(tree.text(), op);
    return std::to_string(locations.originOf(op).value_or(0)) + shape.substr(0, shape.rfind("loc"));
  }

  syntax::Tree tree;
  Locations locations;
  const Item *focus = nullptr;
  /// With the ops inside them.
  Ops targets;

private:
  /// With its quotes; or empty.
  std::string symbolOf(const Item &op) const {
    for (Range own : op.ownRanges()) {
      std::vector<syntax::Token> tokens = syntax::tokenize(tree.text(), own);
      for (size_t index = 0; index + 2 < tokens.size(); ++index)
        if (tokens[index].isWord("sym_name"))
          return tokens[index + 2].text.str();
    }
    return "";
  }
};

Flags printing(Flags pass, bool isGeneric) {
  llvm::append_values(pass, allowUnregistered, printLocations);
  if (isGeneric)
    pass.emplace_back(printGeneric);
  return pass;
}

/// Those of the producers that the pass leaves as they are. It must not see the others.
Ops findStableProducers(Driver &driver, const Flags &pass, Hider &hider, const Text &origin) {
  Ops producers = hider.findProducers();
  auto hasOperands = [](const Item *op) { return op->firstRef(RefKind::Value) != nullptr; };
  if (llvm::none_of(producers, hasOperands))
    return producers;
  Run probe = driver.run(
      printing(pass, true),
      hider.hide([&](const Item &op) { return !producers.contains(&op); }, false), &origin);
  Hider after(probe.output, {}, origin);
  std::set<std::string> left;
  after.tree.walk([&](const Item &op) {
    if (op.generic)
      left.insert(after.signatureOf(op));
    return true;
  });
  Ops stable;
  for (const Item *op : producers)
    if (!hasOperands(op) || left.contains(hider.signatureOf(*op)))
      stable.insert(op);
  return stable;
}

} // namespace

Run runOnTargets(Driver &driver, const Flags &pass, TransformKind kind, const Piece &piece,
                 StringRef printed, const Text &origin,
                 llvm::function_ref<void(StringRef input)> onInput) {
  Run generic = driver.run(printing({}, true), printed, &origin);
  if (!generic.succeeded)
    return generic;
  Hider hider(generic.output, piece, origin);
  if (!hider.focus || hider.targets.empty())
    return {.failure = Problem{nowhere, Code::ToolFailure,
                               driver.compiler.name + " does not say where this op is"}};
  bool inlines = kind == TransformKind::Inline;
  Ops producers = inlines ? Ops() : findStableProducers(driver, pass, hider, origin);
  std::string input = hider.hide(
      [&](const Item &op) {
        // The inliner needs to know the ops around a call.
        return !hider.targets.contains(&op) && !producers.contains(&op) &&
               (!inlines || (op.firstRef(RefKind::Symbol) && op.regions.empty()));
      },
      /*keepsSymbols=*/inlines);
  onInput(input);
  Run result = driver.run(printing(pass, true), input, &origin);
  if (!result.succeeded)
    return result;
  Run revealed = driver.run(
      printing({}, false),
      llvm::join(llvm::split(result.output, ("\"" + hiddenPrefix).str()), "\""), &origin);
  llvm::append_range(revealed.problems, result.problems);
  return revealed;
}

} // namespace mlird::engine::compiler
