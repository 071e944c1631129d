#include "engine/analysis/defined/GeneratedVerifier.h"

#include "dialect/schema/Traits.h"
#include "engine/analysis/defined/Builtins.h"
#include "engine/analysis/defined/Regions.h"
#include "engine/analysis/defined/TypeTraits.h"
#include "engine/analysis/verify/Explain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using llvm::formatv;
using schema::Field;

bool isFlexible(const Field &field) { return field.variadic || field.optional; }

/// In the words of the traits `OneOperand`, `AtLeastNResults` and the like; empty if it fits.
std::string checkCount(ArrayRef<Field> fields, size_t count, StringRef noun) {
  size_t fixed = fields.size() - llvm::count_if(fields, isFlexible);
  if (fixed < fields.size())
    return count >= fixed
               ? ""
               : formatv("expected {0} or more {1}s, but found {2}", fixed, noun, count).str();
  if (count == fixed)
    return "";
  if (fixed <= 1)
    return fixed == 0
               ? formatv("requires zero {0}s", noun).str()
               : formatv("requires {0} {1}", noun == "operand" ? "a single" : "one", noun).str();
  return formatv("expected {0} {1}s, but found {2}", fixed, noun, count);
}

class GeneratedVerifier {
public:
  GeneratedVerifier(ChunkState &state, const Item &op, const schema::Definition &definition,
                    const Reading &reading)
      : op(op), definition(definition), reading(reading), schema(state.context->environment.schema),
        bindings{*state.context} {}

  std::optional<Finding> verify() {
    for (auto check : {&GeneratedVerifier::checkCounts, &GeneratedVerifier::checkParent,
                       &GeneratedVerifier::checkAttributes, &GeneratedVerifier::checkTypes,
                       &GeneratedVerifier::checkConditions, &GeneratedVerifier::checkTraits})
      if (std::optional<Finding> finding = (this->*check)())
        return finding;
    return std::nullopt;
  }

private:
  bool fails(StringRef condition, Term self) const {
    Bindings own = bindings;
    own.names.emplace_back("$_self", std::move(self));
    return evaluate(condition, own).truth() == false;
  }

  std::optional<Finding> checkCounts() {
    std::string message;
    if (reading.resultCount)
      message = checkCount(definition.results, *reading.resultCount, "result");
    if (reading.operandCount && message.empty())
      message = checkCount(definition.operands, *reading.operandCount, "operand");
    return message.empty() ? std::nullopt : std::optional(complaint(op, message));
  }

  std::optional<Finding> checkParent() {
    const Item &parent = *op.parent();
    const schema::Definition *around =
        schema.find(parent.kind == ItemKind::Root ? "builtin.module" : parent.opName());
    // A parser written in C++ may put further ops between the two, but not that of a function or
    // another symbol, whose braces hold its body.
    bool isDirect =
        parent.generic || !parent.traits().foreign ||
        (around && (!schema::isPartlyParsedInCpp(*around) || around->has(schema::DefinesSymbol)));
    if (definition.parents.empty() || !around || around->className.empty() || !isDirect ||
        llvm::is_contained(definition.parents, around->className))
      return std::nullopt;
    std::vector<std::string> names;
    for (StringRef className : definition.parents)
      names.push_back(opNameOfClass(schema, definition, className));
    return complaint(op, formatv("expects parent op {0}'{1}'",
                                 names.size() > 1 ? "to be one of " : "", llvm::join(names, ", ")));
  }

  std::optional<Finding> checkAttributes() {
    for (const Field &field : definition.attributes) {
      auto given = reading.attributes.find(field.name);
      if (given == reading.attributes.end()) {
        if (reading.hasAllAttributes && !field.optional && !field.condition.empty())
          return complaint(op, formatv("requires attribute '{0}'", field.name));
      } else if (given->second && fails(field.condition, {given->second})) {
        return complaint(op, formatv("attribute '{0}' failed to satisfy constraint: {1}",
                                     field.name, field.constraint));
      } else if (given->second) {
        bindings.names.emplace_back("$" + field.name, Term{given->second});
      }
    }
    return std::nullopt;
  }

  /// `first` is the number of the field's first value.
  std::optional<Finding> checkField(StringRef kind, const Field &field, ArrayRef<mlir::Type> types,
                                    size_t first) {
    if (field.optional && types.size() > 1)
      return complaint(op,
                       formatv("{0} group starting at #{1} requires 0 or 1 element, but found {2}",
                               kind, first, types.size()));
    if (types.size() == 1 && !isFlexible(field))
      bindings.names.emplace_back("$" + field.name, Term{Term::Value{types[0]}});
    // A list with an unknown type may also have another length.
    if (field.variadic && !llvm::is_contained(types, mlir::Type())) {
      Term::List values;
      for (mlir::Type type : types)
        values.push_back({Term::Value{type}});
      bindings.names.emplace_back("$" + field.name, Term{std::move(values)});
    }
    for (auto [index, type] : llvm::enumerate(types)) {
      if (!type || !violates(type, field.condition, bindings.context))
        continue;
      Finding finding = complaint(op, formatv("{0} #{1} must be {2}, but got '{3}'", kind,
                                              first + index, field.constraint, print(type)));
      explainType(finding, formatv("{0} #{1}", kind, first + index).str(), field, type);
      return finding;
    }
    return std::nullopt;
  }

  std::optional<Finding> checkTypes() {
    for (auto [field, operands] : llvm::zip(definition.operands, reading.operands)) {
      size_t first = operandTypes.size();
      // One that is unknown is taken for one value, so that the later numbers are mostly right.
      for (const Reading::Operand &operand : operands.value_or(std::vector<Reading::Operand>(1)))
        operandTypes.push_back(operand.type);
      if (auto finding =
              checkField("operand", field, ArrayRef(operandTypes).drop_front(first), first))
        return finding;
    }
    for (auto [field, types] : llvm::zip(definition.results, reading.results)) {
      size_t first = resultTypes.size();
      llvm::append_range(resultTypes, types.value_or(std::vector<mlir::Type>(1)));
      if (auto finding =
              checkField("result", field, ArrayRef(resultTypes).drop_front(first), first))
        return finding;
    }
    return std::nullopt;
  }

  std::optional<Finding> checkConditions() {
    for (auto [summary, condition] : llvm::zip(definition.rules, definition.conditions))
      if (fails(condition, {}))
        return complaint(op, "failed to verify that " + summary);
    return std::nullopt;
  }

  std::optional<Finding> checkTraits() {
    if (StringRef broken = findBrokenTypeTrait(bindings, definition, operandTypes, resultTypes);
        !broken.empty())
      return complaint(op, broken.str());
    if (const Item *next = op.next; definition.has(schema::IsTerminator) && next &&
                                    next->kind == ItemKind::Op && next->traits().known &&
                                    !next->doubtful)
      return complaint(op, "must be the last operation in the parent block");
    return std::nullopt;
  }

  const Item &op;
  const schema::Definition &definition;
  const Reading &reading;
  const schema::Index &schema;
  Bindings bindings;
  /// Null where one is unknown.
  llvm::SmallVector<mlir::Type> operandTypes, resultTypes;
};

template <typename Element>
auto distribute(ArrayRef<Field> fields, ArrayRef<Element> all, mlir::Attribute segments) {
  std::vector<std::optional<std::vector<Element>>> groups(fields.size());
  if (auto sizes = divide(fields, all.size(), segments))
    for (auto [group, size] : llvm::zip(groups, *sizes)) {
      group = all.take_front(size).vec();
      all = all.drop_front(size);
    }
  return groups;
}

} // namespace

Finding complaint(const Item &op, const std::string &message) {
  return {Place::of(op), Code::Verify, "'" + op.opName().str() + "' op " + message};
}

void verifyReading(ChunkState &state, const Item &op, const schema::Definition &definition,
                   const Reading &reading, std::vector<Finding> &findings) {
  if (std::optional<Finding> finding = GeneratedVerifier(state, op, definition, reading).verify())
    findings.push_back(std::move(*finding));
}

void verifyGeneric(ChunkState &state, const Node &node, const schema::Definition &definition,
                   std::vector<Finding> &findings) {
  mlir::Operation &op = *node.ops.front();
  if (std::string message = checkCount(definition.regions, op.getNumRegions(), "region");
      !message.empty())
    return findings.push_back(complaint(node.item, message));

  Reading reading{.hasAllAttributes = true,
                  .operandCount = op.getNumOperands(),
                  .resultCount = op.getNumResults()};
  for (mlir::NamedAttribute attribute : op.getAttrDictionary())
    reading.attributes[attribute.getName()] = attribute.getValue();
  std::vector<Reading::Operand> operands;
  for (mlir::Type type : op.getOperandTypes())
    operands.push_back({.type = type});
  reading.operands = distribute<Reading::Operand>(definition.operands, operands,
                                                  reading.attributes.lookup("operandSegmentSizes"));
  reading.results = distribute<mlir::Type>(definition.results, llvm::to_vector(op.getResultTypes()),
                                           reading.attributes.lookup("resultSegmentSizes"));
  verifyReading(state, node.item, definition, reading, findings);
}

} // namespace mlird::engine
