#include "engine/analysis/verify/Explain.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "problem/Wording.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

/// Which of `fields` the value at `index` of `count` belongs to.
const schema::Field *fieldAt(ArrayRef<schema::Field> fields, unsigned index, unsigned count,
                             std::optional<mlir::Attribute> segments) {
  auto sizes = llvm::dyn_cast_if_present<mlir::DenseI32ArrayAttr>(segments.value_or(nullptr));
  auto isFlexible = [](const schema::Field &field) { return field.variadic || field.optional; };
  int64_t flexible = llvm::count_if(fields, isFlexible), fixed = fields.size() - flexible;
  int64_t rest = index;
  for (auto [position, field] : llvm::enumerate(fields)) {
    if (sizes && position < size_t(sizes.size()))
      rest -= sizes[position];
    else
      rest -= isFlexible(field) ? (count - fixed) / flexible : 1;
    if (rest < 0)
      return &field;
  }
  return nullptr;
}

const schema::Field *fieldOf(mlir::OpResult result, const schema::Index &schema) {
  mlir::Operation *op = result.getOwner();
  const schema::Definition *entry = schema.find(op->getName().getStringRef());
  return entry ? fieldAt(entry->results, result.getResultNumber(), op->getNumResults(),
                         op->getInherentAttr("resultSegmentSizes"))
               : nullptr;
}

} // namespace

std::string print(mlir::Type type) {
  std::string text;
  llvm::raw_string_ostream(text) << type;
  return text;
}

std::string print(mlir::Attribute attribute) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  mlir::AsmState state(attribute.getContext(), mlir::OpPrintingFlags().elideLargeElementsAttrs());
  attribute.print(stream, state, /*elideType=*/true);
  return text;
}

const schema::Field *fieldOf(mlir::OpOperand &operand, const schema::Index &schema) {
  mlir::Operation *op = operand.getOwner();
  const schema::Definition *entry = schema.find(op->getName().getStringRef());
  return entry ? fieldAt(entry->operands, operand.getOperandNumber(), op->getNumOperands(),
                         op->getInherentAttr("operandSegmentSizes"))
               : nullptr;
}

void explainConstraint(Finding &finding, mlir::Operation &op, const schema::Index &schema) {
  auto parts = findPhrase(finding.message, Phrase::TypeConstraint);
  unsigned index = 0;
  if (!parts || parts->back().getAsInteger(10, index))
    return;
  bool isOperand = parts->front() == "operand";
  if (index >= (isOperand ? op.getNumOperands() : op.getNumResults()))
    return;
  mlir::Value value = isOperand ? op.getOperand(index) : op.getResult(index);
  const schema::Field *field =
      isOperand ? fieldOf(op.getOpOperand(index), schema) : fieldOf(op.getResult(index), schema);
  if (!field)
    return;

  auto [definition, number] = definitionOf(value);
  explainType(finding, llvm::formatv("{0} #{1}", parts->front(), index).str(), *field,
              value.getType(), definition ? definition.ref->str() : "");
}

void explainType(Finding &finding, StringRef which, const schema::Field &field, mlir::Type type,
                 StringRef name) {
  if (!field.name.empty())
    finding.help = llvm::formatv("{0} is '{1}'{2}{3}.", which, field.name,
                                 name.empty() ? "" : ", here ", name);
  auto integer = llvm::dyn_cast<mlir::IntegerType>(mlir::getElementTypeOrSelf(type));
  if (integer && !integer.isSignless() && llvm::any_of(field.signlessWidths, [&](unsigned width) {
        return width == 0 || width == integer.getWidth();
      })) {
    finding.code = Code::SignedInteger;
    finding.payload = payload::SignedType{print(integer)};
    finding.help +=
        llvm::formatv("{0}Its integers must be signless: write i{1} for {2}.",
                      finding.help.empty() ? "" : " ", integer.getWidth(), print(integer));
  }
}

} // namespace mlird::engine
