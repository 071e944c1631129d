#pragma once

#include "features/preview/Preview.h"
#include "lsp/Workspace.h"

namespace mlird::lsp {

inline constexpr char previewCommand[] = "mlird.preview";

const char *nameOf(features::TransformKind kind);
/// Reads the parameters of `mlird/preview`, which are also the argument of `previewCommand`.
features::PreviewRequest readPreviewRequest(const OpenDocument &open, const json &params);

} // namespace mlird::lsp
