#include "features/preview/Reproducer.h"

#include "engine/api/Pipeline.h"

namespace mlird::features {

std::string reproducerOf(const Preview &failed, const PreviewRequest &request) {
  std::string pipeline = engine::pipelineOf({.kind = request.kind, .pipeline = request.pipeline});
  std::string line = "// RUN: " + (failed.tool.empty() ? "mlir-opt" : failed.tool) +
                     " %s --split-input-file --allow-unregistered-dialect";
  for (StringRef flag : engine::flagsFor(pipeline, engine::splitPipeline(pipeline))) {
    auto [name, value] = flag.split('=');
    line += (" " + name + (value.empty() ? "" : "='" + value.str() + "'")).str();
  }
  std::ranges::replace(line, '\n', ' ');
  return line + "\n\n" + failed.input;
}

} // namespace mlird::features
