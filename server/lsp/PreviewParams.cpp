#include "lsp/PreviewParams.h"

#include "lsp/Connection.h"

namespace mlird::lsp {
namespace {

constexpr std::array transformNames{"fold", "canonicalize", "inline", "pipeline", "isa", "lower"};
constexpr std::array languageNames{"mlir", "llvm", "asm"};

} // namespace

const char *nameOf(features::TransformKind kind) {
  return transformNames[static_cast<size_t>(kind)];
}

const char *nameOf(engine::Language language) {
  return languageNames[static_cast<size_t>(language)];
}

features::TransformKind transformNamed(const std::string &name) {
  const auto *kind = llvm::find(transformNames, name);
  if (kind == transformNames.end())
    throw RequestError{ErrorCode::InvalidParams, "unknown transform: " + name};
  return static_cast<features::TransformKind>(kind - transformNames.begin());
}

features::PreviewRequest requestOf(const Places &places, const PreviewParams &params) {
  features::PreviewRequest request{.kind = transformNamed(params.transform),
                                   .steps = params.steps && *params.steps != false,
                                   .wholeChunk = params.wholeChunk.value_or(false),
                                   .chip = params.chip.value_or("")};
  if (request.kind == features::TransformKind::Pipeline && !params.pipeline)
    throw RequestError{ErrorCode::InvalidParams, "the transform 'pipeline' needs a pipeline"};
  if (request.kind == features::TransformKind::Pipeline)
    request.pipeline = *params.pipeline;
  const auto *language =
      llvm::find(languageNames, params.emit.value_or(request.steps ? "asm" : "mlir"));
  if (language == languageNames.end())
    throw RequestError{ErrorCode::InvalidParams, "emit must be mlir, llvm or asm"};
  request.emit = static_cast<engine::Language>(language - languageNames.begin());
  request.rewrites = request.steps && params.rewrites.value_or(false);
  if (params.range)
    request.range = places.rangeOf(*params.range);
  if (params.timeoutMs)
    request.timeLimit = worker::milliseconds(
        static_cast<int64_t>(std::clamp<double>(*params.timeoutMs, 1, INT32_MAX)));
  return request;
}

} // namespace mlird::lsp
