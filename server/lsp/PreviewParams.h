#pragma once

#include "features/preview/Preview.h"
#include "lsp/View.h"

namespace mlird::lsp {

inline constexpr char previewCommand[] = "mlird.preview";

/// The parameters of `mlird/preview`, which are also the argument of `previewCommand`.
struct PreviewParams {
  protocol::DocumentId textDocument;
  std::string transform;
  std::optional<protocol::Range> range;
  std::optional<std::string> pipeline, chip, emit;
  /// Anything but false asks for them.
  std::optional<json> steps;
  std::optional<double> timeoutMs;
  /// Transforms and shows all of the chunk that the range is in.
  std::optional<bool> wholeChunk;
  /// What a client may call the preview.
  std::optional<std::string> title;
  std::optional<bool> rewrites;
};
MLIRD_SENT(PreviewParams, textDocument, transform, range, pipeline, steps, wholeChunk, title)
MLIRD_RECEIVED(PreviewParams, textDocument, transform, range, pipeline, chip, emit, steps,
               timeoutMs, wholeChunk, rewrites)

const char *nameOf(features::TransformKind kind);
const char *nameOf(engine::Language language);
/// Throws if there is none of that name.
features::TransformKind transformNamed(const std::string &name);
features::PreviewRequest requestOf(const Places &places, const PreviewParams &params);

} // namespace mlird::lsp
