#include "engine/api/Pipeline.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

/// The first of `wanted` that is outside all brackets and quotes, or the size.
size_t findAtTop(StringRef text, StringRef wanted) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    if (depth == 0 && wanted.contains(c))
      return at;
    if (c == '"' || c == '\'')
      at = std::min(text.find(c, at + 1), text.size());
    depth += (c == '(' || c == '{') - (c == ')' || c == '}');
  }
  return text.size();
}

void addSteps(StringRef list, std::vector<std::string> &anchors, std::vector<PipelineStep> &steps) {
  while (!list.trim().empty()) {
    StringRef element = list.take_front(findAtTop(list, ","));
    list = list.substr(element.size() + 1);
    element = element.trim();
    StringRef name = element.take_front(findAtTop(element, "({"));
    StringRef rest = element.drop_front(name.size());
    if (rest.consume_front("(") && rest.consume_back(")")) {
      anchors.push_back(name.trim().str());
      addSteps(rest, anchors, steps);
      anchors.pop_back();
      continue;
    }
    std::string text = element.str();
    for (const std::string &anchor : llvm::reverse(anchors))
      text = (llvm::Twine(anchor) + "(" + text + ")").str();
    steps.push_back({name.trim().str(), text, anchors});
  }
}

} // namespace

StringRef PipelineStep::options() const {
  StringRef braces = StringRef(text).drop_front(pass.size()).trim();
  return braces.size() > 2 ? braces.drop_front().drop_back() : "";
}

StringRef withoutAnchor(StringRef pipeline) {
  auto [anchor, rest] = pipeline.trim().split('(');
  bool wrapsAll = (anchor.trim() == "builtin.module" || anchor.trim() == "any") &&
                  findAtTop(rest, ")") + 1 == rest.size();
  return wrapsAll ? rest.drop_back() : pipeline;
}

std::vector<PipelineStep> splitPipeline(StringRef pipeline) {
  std::vector<PipelineStep> steps;
  std::vector<std::string> anchors;
  addSteps(withoutAnchor(pipeline), anchors, steps);
  return steps;
}

std::string joinSteps(StringRef pipeline, llvm::ArrayRef<PipelineStep> steps) {
  std::string list = llvm::join(llvm::map_range(steps, std::mem_fn(&PipelineStep::text)), ",");
  return withoutAnchor(pipeline) == pipeline ? list : "builtin.module(" + list + ")";
}

std::string pipelineOf(const Transform &request) {
  switch (request.kind) {
  case TransformKind::Fold:
    return "builtin.module(canonicalize{enable-patterns=none})";
  case TransformKind::Canonicalize:
    return "builtin.module(canonicalize)";
  case TransformKind::Inline:
    // By default the inliner simplifies too, as the engine does only for a whole text.
    return !request.pieces.empty() && request.pieces.front().focus
               ? "builtin.module(inline{default-pipeline=})"
               : "builtin.module(inline)";
  default:
    return request.pipeline;
  }
}

std::vector<std::string> flagsFor(StringRef pipeline, llvm::ArrayRef<PipelineStep> steps) {
  if (withoutAnchor(pipeline) != pipeline ||
      llvm::any_of(steps, std::mem_fn(&PipelineStep::isNested)))
    return {"--pass-pipeline=builtin.module(" + joinSteps("", steps) + ")"};
  // Passes that find their own ops are flags of their own.
  std::vector<std::string> flags;
  for (const PipelineStep &step : steps)
    flags.push_back("--" + step.pass + (step.options().empty() ? "" : "=" + step.options().str()));
  return flags;
}

std::vector<std::string> flagsToLoad(const Setup &setup) {
  std::vector<std::string> flags;
  for (const std::string &path : setup.dialectPlugins)
    flags.push_back("--load-dialect-plugin=" + path);
  for (const std::string &path : setup.passPlugins)
    flags.push_back("--load-pass-plugin=" + path);
  // It takes only one.
  if (!setup.irdl.empty())
    flags.push_back("--irdl-file=" + setup.irdl.front());
  return flags;
}

std::string classOfPattern(StringRef debugName) {
  StringRef name = debugName.split('<').first;
  return debugName.contains("FnPattern") ? "" : name.substr(name.rfind(':') + 1).str();
}

std::string describePattern(StringRef debugName) {
  std::string name = debugName.str();
  for (StringRef noise : {"(anonymous namespace)::", "{anonymous}::", "mlir::", "llvm::"})
    for (size_t at; (at = name.find(noise)) != std::string::npos;)
      name.erase(at, noise.size());
  return name.empty() || StringRef(name).contains("FnPattern") ? "its canonicalize method"
                                                               : "the pattern " + name;
}

} // namespace mlird::engine
