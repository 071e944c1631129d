#include "features/preview/Scope.h"

namespace mlird::features {

Scope scopeOf(const Snapshot &snapshot, Range range) {
  const Text &text = snapshot.text();
  // A cursor or an end of a selection in a line's margins means that line's op.
  if (Token next = syntax::Lexer(text, {range.begin, text.lineAround(range.begin).end}).next();
      next.startsLine())
    range = {next.begin, std::max(range.end, next.begin)};
  const syntax::Region &region = snapshot.tree().regionAround(range);
  Scope scope;
  region.walk(range, [&](Item &item) {
    Range covered = item.range();
    if (item.kind == ItemKind::Op &&
        (range.empty() || (covered.begin < range.end && range.begin < covered.end)))
      scope.ops.push_back(&item);
    return false;
  });
  if (Item *before = region.itemBefore(range.begin);
      scope.ops.empty() && before && before->kind == ItemKind::Op &&
      text.lineOf(before->range().end) == text.lineOf(range.begin))
    scope.ops.push_back(before);
  if (scope.ops.empty() && region.depth > 0)
    scope.ops.push_back(region.owner);

  scope.focus = scope.ops.size() == 1 ? scope.ops.front() : region.owner;
  // To a project's compiler, an unknown op with a name and a body may well be a function.
  auto isFunction = [&](const Item &op) {
    return op.traits().isolated ||
           (!op.traits().known && op.symbol() && !op.regions.empty() && snapshot.compiler());
  };
  while (scope.focus && !isFunction(*scope.focus))
    scope.focus = scope.focus->parent();
  return scope;
}

const Item &functionAround(const Item &item) {
  const Item *around = item.parent();
  while (around->parent() && !around->symbol())
    around = around->parent();
  return *around;
}

bool engineCanParse(const Item &op) {
  bool can = true;
  op.walk([&](const Item &item) {
    return can &= !item.name || item.generic || item.doubtful ||
                  (item.traits().known && !item.traits().foreign);
  });
  return can;
}

bool mayBeLowered(const Snapshot &snapshot, const Item &op) {
  if (engineCanParse(op))
    return true;
  const project::KnownCompiler *compiler = snapshot.compiler();
  return compiler && !compiler->isPython();
}

bool isCall(const Snapshot &snapshot, const Item &op) {
  if (op.traits().known)
    return snapshot.schema().flagsOf(op.opName()) & schema::IsCall;
  // An op with no record may be one if it names what has a body. Only a compiler could inline it.
  const Ref *callee = op.regions.empty() ? op.firstRef(RefKind::Symbol) : nullptr;
  Occurrence definition =
      callee && snapshot.compiler() ? syntax::findSymbol(callee->name, op) : Occurrence();
  return definition && !definition.item->regions.empty();
}

bool hasCalls(const Snapshot &snapshot, ArrayRef<Item *> ops) {
  bool found = false;
  for (const Item *op : ops)
    op->walk([&](const Item &item) {
      found = found || (item.firstRef(RefKind::Symbol) && isCall(snapshot, item));
      return !found;
    });
  return found;
}

} // namespace mlird::features
