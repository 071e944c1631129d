#include "engine/analysis/inspect/Inspect.h"

#include "engine/analysis/inspect/Constants.h"
#include "engine/analysis/inspect/Facts.h"
#include "engine/analysis/verify/Explain.h"

namespace mlird::engine {
namespace {

Occurrence definitionFor(Occurrence occurrence) {
  const Node *node = nodeOf(*occurrence.item);
  if (!node || node->state != Node::Parsed)
    return syntax::resolve(occurrence);
  if (llvm::is_contained(definitionsIn(*node), occurrence))
    return occurrence;
  return syntax::findValue(occurrence.ref->name, *occurrence.item, findArgument);
}

/// A stand-in has no results, but the ops that use them say what their types are.
std::vector<std::string> typesFromUses(const ChunkState &state, Occurrence definition) {
  std::vector<std::pair<Offset, mlir::Type>> first(std::clamp(definition.ref->number, 1U, 1024U),
                                                   {UINT32_MAX, {}});
  if (definition.ref->kind != RefKind::Result)
    first.resize(1);
  for (const Node *user : state.looseUsers.lookup(definition.ref->name))
    for (const LooseUse &use : user->read().looseUses)
      if (use.name == definition.ref->name && use.number < first.size() &&
          user->item.begin() < first[use.number].first &&
          syntax::findValue(use.name, user->item, findArgument) == definition)
        first[use.number] = {user->item.begin(), use.type};
  std::vector<std::string> types;
  for (auto [offset, type] : first)
    types.push_back(type ? print(type) : "?");
  return llvm::all_of(types, [](StringRef type) { return type == "?"; })
             ? std::vector<std::string>()
             : types;
}

std::string roleOf(const ChunkState &state, Occurrence use) {
  const Node *node = nodeOf(*use.item);
  if (!node || !node->isSound() || node->ops.empty())
    return "";
  // A value that is used twice is taken to be written in the order of the operands.
  auto isSame = [&](Name name, uint32_t number) {
    return name == use.ref->name && number == use.ref->number;
  };
  auto earlier = std::count_if(std::as_const(use.item->refs).begin(), use.ref, [&](const Ref &ref) {
    return ref.kind == RefKind::Value && isSame(ref.name, ref.number);
  });
  for (mlir::OpOperand &operand : node->ops.front()->getOpOperands()) {
    auto [definition, number] = definitionOf(operand.get());
    bool matches = definition
                       ? isSame(definition.ref->name, number)
                       : llvm::any_of(node->read().looseUses, [&](const LooseUse &loose) {
                           return loose.operand == &operand && isSame(loose.name, loose.number);
                         });
    if (matches && earlier-- == 0) {
      const schema::Field *field = fieldOf(operand, state.context->environment.schema);
      return field ? field->name : "";
    }
  }
  return "";
}

} // namespace

ValueFacts inspectValue(ChunkState &state, Occurrence occurrence, const Inspect &request,
                        Constants &constants, Facts &analyses) {
  ValueFacts facts;
  Occurrence definition =
      occurrence && occurrence.ref->isValue() ? definitionFor(occurrence) : Occurrence();
  if (!definition)
    return facts;
  if (definition != occurrence)
    facts.role = roleOf(state, occurrence);
  auto values = valuesOf(definition);
  if (values.empty())
    facts.types = typesFromUses(state, definition);
  for (mlir::Value value : values)
    facts.types.push_back(print(value.getType()));

  size_t number = definition == occurrence ? 0 : occurrence.ref->number;
  if (number >= values.size() || (definition == occurrence && values.size() > 1))
    return facts;
  mlir::Operation *source = values[number].getDefiningOp();
  if (request.constants && (!source || !source->hasTrait<mlir::OpTrait::ConstantLike>()))
    if (mlir::Attribute constant = constants.valueOf(values[number], *state.context))
      facts.constant = print(constant);
  if (request.ranges || request.remarks)
    analyses.add(values[number], state, !request.remarks, facts);
  return facts;
}

} // namespace mlird::engine
