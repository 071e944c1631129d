#pragma once

#include "features/preview/Preview.h"

namespace mlird::features {

/// The `pipelines` of the nearest `.mlird.json` above a document, each after its name.
llvm::Expected<std::vector<std::pair<std::string, std::string>>>
projectPipelines(const Document &document);

/// A file on which `mlir-opt` fails as a preview did.
std::string reproducerOf(const Preview &failed, const PreviewRequest &request);

} // namespace mlird::features
