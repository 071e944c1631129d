#include "features/preview/Pipelines.h"

#include "engine/api/Pipeline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

namespace mlird::features {

llvm::Expected<std::vector<std::pair<std::string, std::string>>>
projectPipelines(const Document &document) {
  std::vector<std::pair<std::string, std::string>> pipelines;
  for (StringRef folder = document.path();
       !(folder = llvm::sys::path::parent_path(folder)).empty();) {
    std::string path = (folder + "/.mlird.json").str();
    auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
      continue;
    try {
      auto settings =
          nlohmann::ordered_json::parse((*file)->getBufferStart(), (*file)->getBufferEnd());
      auto named = settings.value("pipelines", nlohmann::ordered_json::object());
      for (const auto &[name, pipeline] : named.items())
        pipelines.emplace_back(name, pipeline.get<std::string>());
    } catch (const nlohmann::json::exception &error) {
      return llvm::createStringError(llvm::Twine(path) + ": " +
                                     StringRef(error.what()).split("] ").second);
    }
    break;
  }
  return pipelines;
}

std::string reproducerOf(const Preview &failed, const PreviewRequest &request) {
  std::string pipeline = request.kind == TransformKind::Inline ? "builtin.module(inline)"
                                                               : "builtin.module(canonicalize)";
  if (request.kind == TransformKind::Pipeline)
    pipeline = request.pipeline;
  std::string flags = "--pass-pipeline='" + pipeline + "'";
  if (engine::withoutAnchor(pipeline) == pipeline) {
    // Passes that find their own ops are flags of their own.
    std::vector<engine::PipelineStep> steps = engine::splitPipeline(pipeline);
    flags =
        llvm::any_of(
            steps,
            [](const engine::PipelineStep &step) { return !step.text.starts_with(step.pass); })
            ? "--pass-pipeline='builtin.module(" + pipeline + ")'"
            : llvm::join(llvm::map_range(
                             steps,
                             [](const engine::PipelineStep &step) {
                               StringRef options =
                                   StringRef(step.text).drop_front(step.pass.size()).trim();
                               return "--" + step.pass +
                                      (options.empty()
                                           ? ""
                                           : "='" + options.drop_front().drop_back().str() + "'");
                             }),
                         " ");
  }
  std::ranges::replace(flags, '\n', ' ');
  return "// RUN: mlir-opt %s --split-input-file --allow-unregistered-dialect " + flags + "\n\n" +
         failed.input;
}

} // namespace mlird::features
