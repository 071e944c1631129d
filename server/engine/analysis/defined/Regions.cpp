#include "engine/analysis/defined/Regions.h"

#include "engine/analysis/defined/Expression.h"
#include "engine/analysis/defined/GeneratedVerifier.h"
#include "engine/analysis/verify/Rules.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using llvm::formatv;

/// A parser in C++ may make anything of its braces, but those of a function hold its body.
bool hasItsRegionsAsWritten(const Node &node, const schema::Definition &definition) {
  return node.state == Node::Parsed || node.read().reading->isComplete ||
         (definition.has(schema::IsFunction) && definition.regions.size() == 1 &&
          node.item.regions.size() == 1);
}

std::string checkBlockCount(ChunkState &state, const schema::Definition &definition,
                            mlir::Region &region) {
  unsigned number = region.getRegionNumber();
  size_t blocks = region.getBlocks().size();
  if (blocks > 1 && (definition.hasTrait("SingleBlock") || !definition.implicitTerminator.empty()))
    return formatv("expects region #{0} to have 0 or 1 blocks", number);
  // The parser gives `{}` a block if the op has a trait for it, or names arguments.
  if ((blocks == 0 && !nodeOf(region.getParentOp())->item.generic) ||
      region.getParentOp()->getNumRegions() != definition.regions.size())
    return "";
  const schema::Field &field = definition.regions[number];
  if (evaluate(field.condition, {*state.context, {{"$_self", {Term::Region{blocks}}}}}).truth() !=
      false)
    return "";
  return formatv("region #{0} ('{1}') failed to verify constraint: {2}", number, field.name,
                 field.constraint);
}

std::string checkImplicitTerminator(ChunkState &state, const schema::Definition &definition,
                                    mlir::Region &region) {
  const schema::Index &schema = state.context->environment.schema;
  const Node *last = region.empty() ? nullptr : lastWrittenNode(region.front());
  const schema::Definition *found =
      last && !last->item.doubtful ? schema.find(last->item.opName()) : nullptr;
  if (!found || !found->has(schema::IsTerminator) ||
      found->className == definition.implicitTerminator)
    return "";
  std::string wanted = opNameOfClass(schema, definition, definition.implicitTerminator);
  return schema.has(wanted)
             ? formatv("expects regions to end with '{0}', found '{1}'", wanted, found->name).str()
             : "";
}

} // namespace

void checkRegions(ChunkState &state, const Node &node, const schema::Definition &definition,
                  std::vector<Finding> &findings) {
  mlir::Operation &op = *node.ops.front();
  if (op.getNumRegions() == 0 || !hasItsRegionsAsWritten(node, definition))
    return;
  bool addsTerminator = !definition.implicitTerminator.empty();
  for (mlir::Region &region : op.getRegions()) {
    std::string message = checkBlockCount(state, definition, region);
    if (message.empty() && addsTerminator)
      message = checkImplicitTerminator(state, definition, region);
    if (!message.empty())
      return findings.push_back(complaint(node.item, message));
  }
  if (!definition.hasTrait("NoTerminator") && (!addsTerminator || node.item.generic))
    for (mlir::Region &region : op.getRegions())
      checkTerminators(region, findings);
}

std::string opNameOfClass(const schema::Index &schema, const schema::Definition &owner,
                          StringRef className) {
  for (StringRef dialect :
       {StringRef(owner.name).split('.').first, StringRef("builtin"), StringRef("func")})
    for (StringRef name : schema.opNames((dialect + ".").str()))
      if (schema.find(name)->className == className)
        return name.str();
  return className.str();
}

} // namespace mlird::engine
