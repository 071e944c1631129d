#include "engine/analysis/ir/Dialects.h"

#include "engine/analysis/defined/Reading.h"
#include "mlir/IR/OpImplementation.h"

namespace mlird::engine {

using syntax::Item;

std::optional<mlir::RegisteredOperationName> lookUpOp(const Item &op, Workbench &context) {
  StringRef dialect = op.opName().split('.').first;
  if (!context.knowsDialect(dialect))
    return std::nullopt;
  context.mlir.getOrLoadDialect(dialect);
  return mlir::RegisteredOperationName::lookup(op.opName(), &context.mlir);
}

std::optional<StringRef> defaultDialectAt(const Item &item, Workbench &context) {
  const Item *parent = item.parent();
  while (parent->generic)
    parent = parent->parent();
  if (parent->kind == syntax::ItemKind::Root)
    return "builtin";
  std::optional<mlir::RegisteredOperationName> name = lookUpOp(*parent, context);
  // In a misspelled `func.funct`, a `call` still means `func.call`.
  if (StringRef dialect = item.region()->dialect; !name)
    return item.traits().known && item.opName().split('.').first == dialect &&
                   !foreignDialectOf(*parent, context)
               ? std::optional(dialect)
               : std::nullopt;
  auto *interface = name->getInterface<mlir::OpAsmOpInterface>();
  return interface ? interface->getDefaultDialect() : "";
}

bool isUnknownName(const Item &op, StringRef written, Workbench &context) {
  std::string name = written.contains('.')
                         ? written.str()
                         : (defaultDialectAt(op, context).value_or("") + "." + written).str();
  return !mlir::RegisteredOperationName::lookup(name, &context.mlir);
}

bool isMissingFromDialect(const Item &op, Workbench &context) {
  StringRef dialect = op.opName().split('.').first;
  return op.generic && !op.traits().known && op.opName().contains('.') &&
         context.knowsDialect(dialect) && !lookUpOp(op, context) &&
         !context.mlir.getOrLoadDialect(dialect)->allowsUnknownOperations();
}

std::optional<StringRef> foreignDialectOf(const Item &op, const Workbench &context) {
  if (op.traits().known && !op.traits().foreign)
    return std::nullopt;
  auto [dialect, rest] = op.opName().split('.');
  if (rest.empty())
    return std::nullopt;
  // mlir-opt has these from MLIR's own tests, which add them to a dialect; the library does not.
  if (dialect == "transform" && (rest.starts_with("test") || rest.contains("transform.test_")))
    return "test";
  if (!context.knowsDialect(dialect))
    return dialect;
  // A project can add ops to one of upstream's dialects, as in `transform.acme.tile`.
  return op.traits().foreign
             ? std::optional(rest.contains('.') ? op.opName().rsplit('.').first : op.opName())
             : std::nullopt;
}

std::optional<StringRef> foreignDialectOf(const syntax::Ref &ref, const Workbench &context) {
  if (ref.kind != syntax::RefKind::DialectName)
    return std::nullopt;
  StringRef dialect = ref.str().drop_front().split('.').first;
  return dialect.empty() || context.knowsDialect(dialect) ? std::nullopt : std::optional(dialect);
}

bool hasForeignSyntax(const Item &op, Workbench &context) {
  if (foreignDialectOf(op, context))
    return !op.generic || context.knowsDialect(op.opName().split('.').first);
  // In `loc(callsite(`, a `"name"(` may start a line.
  if (op.generic && !(op.doubtful && op.previous && op.previous->boundary.inBrackets))
    return false;
  bool isBare = op.name && (op.nameLength < op.opName().size() || !op.opName().contains('.'));
  // An unknown op's braces may also hold lines that are no ops, such as `%key -> %buffer,`.
  if (!op.generic && (isBare || !op.name) && !defaultDialectAt(op, context))
    return true;
  const Item *head = &op;
  while (!isSurelyAnOp(*head) && head->previous && !head->traits().known &&
         !foreignDialectOf(*head, context))
    head = head->previous;
  return head != &op && !head->generic && foreignDialectOf(*head, context);
}

bool isSurelyAnOp(const Item &item) {
  const Node *before = item.doubtful && item.previous ? nodeOf(*item.previous) : nullptr;
  return !item.doubtful || (before && (before->read().reading ? before->read().reading->isComplete
                                                              : before->state == Node::Parsed));
}

} // namespace mlird::engine
