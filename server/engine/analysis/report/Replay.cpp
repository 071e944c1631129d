#include "engine/analysis/report/Replay.h"

#include "engine/analysis/ir/ChunkState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "syntax/lit/Expected.h"

namespace mlird::engine {
namespace {

constexpr Offset maxReplayedBytes = 256 * 1024;
constexpr llvm::StringLiteral bufferName = "<test>";

/// A dialect may verify the attributes that have its prefix, such as `acme.entry`, on any op.
bool hasPrivateAttribute(const ChunkState &state) {
  bool found = false;
  state.chunk.root.walk([&](const Item &item) {
    if (const Node *node = nodeOf(item))
      for (mlir::Operation *op : node->ops)
        for (mlir::NamedAttribute attribute : op->getDialectAttrs())
          found |= !state.context->knowsDialect(attribute.getName().getValue().split('.').first);
    return !found;
  });
  return found;
}

bool canBeReplayed(const ChunkState &state) {
  bool can = state.chunk.root.length <= maxReplayedBytes && !state.hasUnknownDialects();
  state.chunk.root.walk([&](const Item &item) { return can = can && !item.tooDeep; });
  return can && (!hasPrivateAttribute(state) || syntax::expectsOnlyFromVerifier(state.tree));
}

std::optional<uint32_t> lineOf(mlir::Location location) {
  auto position = location->findInstanceOf<mlir::FileLineColLoc>();
  return position && position.getFilename() == bufferName && position.getLine() > 0
             ? std::optional(position.getLine() - 1)
             : std::nullopt;
}

} // namespace

std::optional<Replay> replay(ChunkState &state) {
  if (!canBeReplayed(state))
    return std::nullopt;
  std::string text = state.tree.text().slice(state.chunk.root.range());
  StringRef source = text;
  source.consume_front(byteOrderMark);
  state.context->parsedBytes += text.size();
  Outcome outcome = state.context->run([&] {
    mlir::FallbackAsmResourceMap resources;
    return bool(mlir::parseSourceString<mlir::ModuleOp>(
        source, {&state.context->mlir, /*verifyAfterParse=*/true, &resources}, bufferName));
  });
  if (outcome.fault)
    return std::nullopt;

  Replay result{.fails = !outcome.succeeded};
  for (const Diagnostic &diagnostic : outcome.diagnostics) {
    result.messages.push_back(
        {lineOf(diagnostic.location), expectedKindOf(diagnostic.severity), diagnostic.message});
    for (const auto &[location, message] : diagnostic.notes)
      result.messages.push_back({lineOf(location), "note", message});
  }
  return result;
}

} // namespace mlird::engine
