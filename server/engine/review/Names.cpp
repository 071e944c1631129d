// Names that MLIR takes on trust: the keys of resources, and the ops that a transform matches.

#include "engine/analysis/facts/Buffers.h"
#include "engine/review/FunctionReview.h"
#include "engine/review/Review.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "text/Spelling.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using llvm::formatv;

void checkResource(FunctionReview &review, mlir::Operation &op,
                   mlir::DenseResourceElementsAttr elements) {
  StringRef key = elements.getRawHandle().getKey();
  auto blob = review.part.resourceBytes.find(key.str());
  std::optional<uint64_t> needed = bytesOf(elements.getType());
  // The printer's stand-in for what it was told to leave out. The parser may number it.
  if (key.starts_with("__elided__") ||
      (blob == review.part.resourceBytes.end() && review.part.mayLackResources))
    return;
  if (blob == review.part.resourceBytes.end())
    review.warn(op, Code::BadResource, formatv("this file has no data for the resource '{0}'", key),
                "If it is left out on purpose, write dense_resource<__elided__>.");
  else if (needed && *needed != blob->second)
    review.warn(op, Code::BadResource,
                formatv("the resource '{0}' has {1} bytes; {2} needs {3}", key, blob->second,
                        elements.getType(), *needed));
}

void checkOpName(FunctionReview &review, mlir::Operation &op, StringRef name) {
  const schema::Index &schema = review.program.context.environment.schema;
  StringRef dialect = name.split('.').first;
  if (schema.find(name) ||
      (name.contains('.') && (!schema.find<schema::Dialect>(dialect) || dialect == "transform")) ||
      mlir::RegisteredOperationName::lookup(name, op.getContext()))
    return;
  std::vector<StringRef> similar = similarWords(name, schema.names((dialect + ".").str()));
  // A bare name is that of an unregistered op, unless it only lacks its dialect.
  if (!name.contains('.')) {
    similar = schema.names("");
    llvm::erase_if(similar, [&](StringRef key) { return key.split('.').second != name; });
    if (similar.empty())
      return;
  }
  Problem &problem = review.warn(
      op, Code::UnmatchableOp, formatv("there is no op '{0}', so this matches nothing", name),
      similar.empty() ? "" : formatv("Did you mean '{0}'?", similar.front()).str());
  size_t written =
      StringRef(review.part.text).find(("\"" + name + "\"").str(), problem.range.begin);
  if (!similar.empty() && written != StringRef::npos)
    problem.payload = payload::Remedy{
        formatv("Change to '{0}'", similar.front()),
        {{{Offset(written + 1), Offset(written + 1 + name.size())}, similar.front().str()}}};
}

/// The attributes in which the transform dialect's ops name the ops that they look for.
constexpr StringRef matchedNames[] = {"ops", "op_names", "op_name"};

} // namespace

void reviewNames(FunctionReview &review) {
  for (mlir::Operation *op : review.ops) {
    bool isTransform = op->getName().getDialectNamespace() == "transform";
    for (mlir::NamedAttribute attribute : op->getAttrDictionary()) {
      if (auto elements = llvm::dyn_cast<mlir::DenseResourceElementsAttr>(attribute.getValue()))
        checkResource(review, *op, elements);
      if (isTransform && llvm::is_contained(matchedNames, attribute.getName()))
        attribute.getValue().walk([&](mlir::StringAttr name) { checkOpName(review, *op, name); });
    }
  }
}

} // namespace mlird::engine
