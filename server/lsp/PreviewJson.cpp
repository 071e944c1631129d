#include "lsp/PreviewJson.h"

namespace mlird::lsp {
namespace {

constexpr std::array transformNames{"fold", "canonicalize", "inline", "pipeline", "isa"};

} // namespace

const char *nameOf(features::TransformKind kind) {
  return transformNames[static_cast<size_t>(kind)];
}

features::PreviewRequest readPreviewRequest(const OpenDocument &open, const json &params) {
  auto has = [&](const char *field) { return params.contains(field) && !params[field].is_null(); };
  std::string name = params.at("transform");
  const auto *kind = llvm::find(transformNames, name);
  if (kind == transformNames.end())
    throw RequestError{ErrorCode::InvalidParams, "unknown transform: " + name};

  features::PreviewRequest request{
      static_cast<features::TransformKind>(kind - transformNames.begin())};
  if (request.kind == features::TransformKind::Pipeline)
    request.pipeline = params.at("pipeline");
  if (has("range"))
    request.range = open.rangeOf(params["range"]);
  if (has("chip"))
    request.chip = params["chip"];
  if (has("timeoutMs"))
    request.timeLimit = worker::milliseconds(
        static_cast<int64_t>(std::clamp<double>(params["timeoutMs"], 1, INT32_MAX)));
  request.steps = has("steps") && params["steps"] != false;
  return request;
}

} // namespace mlird::lsp
