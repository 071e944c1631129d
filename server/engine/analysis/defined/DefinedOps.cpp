#include "engine/analysis/defined/DefinedOps.h"

#include "engine/analysis/defined/GeneratedVerifier.h"
#include "engine/analysis/defined/Parameters.h"
#include "engine/analysis/defined/Regions.h"
#include "engine/analysis/ir/Dialects.h"
#include "engine/analysis/verify/Rules.h"
#include "formats/Cursor.h"
#include "text/Spelling.h"

namespace mlird::engine {
namespace {

/// The name of an op is known even where its record could not be read.
bool isSlipForLostOp(const schema::Index &schema, StringRef mnemonic) {
  return !similarWords(mnemonic, schema.names<schema::Unreadable>()).empty();
}

/// A dialect can also have ops that are plain C++, or whose definition could not be read. So only
/// a name that is a slip away from a defined one is surely wrong.
void checkName(const ChunkState &state, const Item &op, std::vector<Finding> &findings) {
  const schema::Index &schema = state.context->environment.schema;
  if (op.traits().known || !op.name || !isSurelyAnOp(op))
    return;
  bool isBare = !op.opName().contains('.') && !op.generic && !op.results().empty();
  std::string name =
      isBare ? (definedDefaultDialect(op, state) + "." + op.opName()).str() : op.opName().str();
  auto [prefix, mnemonic] = StringRef(name).split('.');
  const schema::Dialect *dialect = schema.find<schema::Dialect>(prefix);
  if (!dialect || !(isBare ? dialect->isForeign : bool(foreignDialectOf(op, *state.context))) ||
      schema.has<schema::Unreadable>(mnemonic))
    return;
  if (dialect->isIncomplete)
    findings.push_back(
        {Place::of(op), Code::UndefinedOp,
         "no .td file that could be read defines '" + name + "', so it is not checked"});
  else if (!similarWords(name, schema.opNames((prefix + ".").str())).empty() ||
           isSlipForLostOp(schema, mnemonic))
    findings.push_back(
        {Place::of(op), Code::UnknownOp,
         ((op.generic ? "op '" : "custom op '") + op.opName() + "' is unknown").str()});
  else if (dialect->isForeign)
    findings.push_back({Place::of(op), Code::UndefinedOp,
                        "no .td file defines '" + name + "', so it is not checked"});
}

/// Where a call looks for its callee is up to its C++, so this is only for a name that nothing in
/// the chunk may define.
void checkCallee(const ChunkState &state, const Item &op, const schema::Definition &definition,
                 std::vector<Finding> &findings) {
  const Ref *callee = op.firstRef(RefKind::Symbol);
  if (!callee || !definition.has(schema::IsCall) || !definition.hasTrait("SymbolUserOpInterface") ||
      state.chunk.isDump || llvm::count_if(op.refs, std::mem_fn(&Ref::isSymbol)) > 1)
    return;
  auto mayDefine = [&](const Node *other) { return mayDefineSymbol(other->item, callee->name); };
  if (llvm::none_of(state.mentions.find(callee->name)->second, mayDefine))
    findings.push_back({Place::of(op, *callee), Code::Verify,
                        ("'" + op.opName() + "' op '" + callee->str().drop_front() +
                         "' does not reference a valid function")
                            .str()});
}

/// An op that has regions or declares a symbol may name values without using them.
bool onlyUsesValues(const Item &op, const Text &text) {
  if (!isSurelyAnOp(op) || !op.regions.empty() || op.nameLength < op.opName().size() ||
      !op.opName().contains('.'))
    return false;
  if (op.traits().known)
    return !op.traits().hasRegions && !op.traits().definesSymbol;
  return llvm::none_of(op.refs, std::mem_fn(&Ref::isSymbol)) &&
         !StringRef(text.slice(op.range())).contains('{');
}

/// After its colon, a parser in C++ may skip a name, as that of the operand in `-> %0 as T`.
Offset startOfTypes(const Item &op, const Text &text) {
  std::vector<syntax::Token> tokens = syntax::tokenize(text, {op.nameRange().end, op.range().end});
  for (formats::Cursor cursor(tokens); !cursor.at(syntax::TokenKind::End);
       cursor.takeNestedSymbols())
    if (cursor.at(syntax::TokenKind::Colon) || !cursor.takeTerm())
      return cursor.end;
  return op.range().end;
}

/// The names that are surely operands of a stand-in.
llvm::SmallVector<const Ref *> operandsOf(const Node &node, const Text &text) {
  llvm::SmallVector<const Ref *> operands;
  const Item &op = node.item;
  if (onlyUsesValues(op, text)) {
    Offset end = startOfTypes(op, text);
    for (const Ref &ref : op.refs)
      if (ref.kind == RefKind::Value && ref.length > 1 && op.rangeOf(ref).begin < end)
        operands.push_back(&ref);
  } else if (const Reading *reading = node.read().reading.get()) {
    for (const auto &field : reading->operands)
      for (const Reading::Operand &operand : field.value_or(std::vector<Reading::Operand>()))
        operands.push_back(operand.name);
  }
  return operands;
}

void checkUses(ChunkState &state, const Node &node, std::vector<Finding> &findings) {
  const Item &op = node.item;
  llvm::SmallPtrSet<Name, 4> seen;
  for (auto [number, ref] : llvm::enumerate(operandsOf(node, state.tree.text()))) {
    Occurrence definition = syntax::findValue(ref->name, op, findArgument);
    if (!seen.insert(ref->name).second)
      continue;
    if (!definition)
      findings.push_back(
          {Place::of(op, *ref), Code::UndefinedValue, "use of undeclared SSA value name"});
    else if (size_t values = valuesOf(definition).size(); values > 0 && ref->number >= values)
      findings.push_back({Place::of(op, *ref), Code::Parse, "reference to invalid result number"});
    else if (node.read().reading)
      checkUseByStandIn(state, op, *ref, number, definition, findings);
  }
}

/// Gives the operands whose type is not written that of their value. False if a written one is
/// wrong.
bool completeTypes(const Item &op, Reading &reading, std::vector<Finding> &findings) {
  size_t before = findings.size();
  for (auto &field :
       llvm::make_filter_range(reading.operands, [](auto &each) { return bool(each); }))
    for (Reading::Operand &operand : *field) {
      Occurrence definition = syntax::findValue(operand.name->name, op, findArgument);
      auto values = valuesOf(definition);
      if (operand.name->number >= values.size())
        continue;
      mlir::Value value = values[operand.name->number];
      if (!operand.type)
        operand.type = value.getType();
      else if (!mayBeSameType(operand.type, value.getType()))
        findings.push_back(
            typeMismatch(Place::of(op, *operand.name), definition, value, operand.type));
    }
  return findings.size() == before;
}

} // namespace

bool mayDefineSymbol(const Item &op, Name symbol) {
  return !op.traits().known || op.traits().definesSymbol ||
         (op.symbol() && op.symbol()->name == symbol);
}

const schema::Definition *checkDefinedOp(ChunkState &state, const Node &node,
                                         std::vector<Finding> &findings) {
  const Item &op = node.item;
  if (node.state == Node::Absorbed || hasError(node.read().parseFindings))
    return nullptr;
  size_t before = findings.size();
  checkDefinedNames(state, op, findings);
  if (op.kind != ItemKind::Op || (op.traits().known && !op.traits().foreign))
    return nullptr;
  checkName(state, op, findings);
  if (node.state == Node::StandIn && !hasError(ArrayRef(findings).drop_front(before)))
    checkUses(state, node, findings);

  const schema::Definition *definition = definitionOf(op, state);
  if (!definition || !findings.empty() || (node.state != Node::Parsed && !node.read().reading))
    return nullptr;
  if (node.state == Node::Parsed)
    verifyGeneric(state, node, *definition, findings);
  else if (Reading reading = *node.read().reading; completeTypes(op, reading, findings))
    verifyReading(state, op, *definition, reading, findings);
  if (findings.empty())
    checkRegions(state, node, *definition, findings);
  if (findings.empty())
    checkCallee(state, op, *definition, findings);
  return findings.empty() ? definition : nullptr;
}

} // namespace mlird::engine
