// Runs `mlird/preview` and the preview command, each in a process that a cancellation ends.

#include "features/Dump.h"
#include "features/preview/Passes.h"
#include "features/preview/Reproducer.h"
#include "lsp/DiffFiles.h"
#include "lsp/Handlers.h"

namespace mlird::lsp {
namespace {

/// Pairs of a line of the printed IR and the line of the document that its op came from.
using Origins = std::vector<std::array<uint32_t, 2>>;

struct Step {
  std::string pass, after;
  uint32_t ops;
  double milliseconds;
  bool changed;
  Origins origins;
};
MLIRD_SENT(Step, pass, after, ops, milliseconds, changed, origins)

/// It is also the `data` of the error for a failed pass.
struct PreviewResult {
  std::string before;
  std::vector<std::string> notes;
  uint32_t beforeOps;
  Origins beforeOrigins;
  std::optional<std::string> after, failedPass, reproducer, chip;
  std::optional<Origins> origins;
  std::optional<std::vector<Step>> steps;
  /// Each has its `name`, and a field for each count.
  std::optional<std::vector<json>> functions;
};
MLIRD_SENT(PreviewResult, before, notes, beforeOps, beforeOrigins, after, failedPass, reproducer,
           chip, origins, steps, functions)

Origins originsOf(const engine::Printed &printed) {
  Origins list;
  for (const engine::Origin &origin : printed.origins)
    list.push_back({origin.line, origin.documentLine});
  return list;
}

std::vector<Step> stepsOf(const features::Preview &preview) {
  std::vector<Step> steps;
  for (const engine::Step &step : preview.steps)
    steps.push_back({step.pass, step.after.text, step.after.ops, step.milliseconds,
                     step.after.text != (steps.empty() ? preview.before.text : steps.back().after),
                     originsOf(step.after)});
  return steps;
}

std::vector<json> functionsOf(const features::Preview &preview) {
  std::vector<json> functions;
  for (const engine::FunctionCounts &function : preview.functions) {
    json &out = functions.emplace_back(json{{"name", function.name}});
    for (const auto &[name, count] : function.counts)
      out[name] = count;
  }
  return functions;
}

Task<PreviewResult> preview(const Workspace &workspace, const PreviewParams &params) {
  View view = co_await workspace.loadedViewOf(params.textDocument);
  features::PreviewRequest request = requestOf(view, params);
  auto work = features::runPreview(std::move(view.revision), request);
  features::Preview preview = co_await work;

  PreviewResult out{preview.before.text, preview.notes, preview.before.ops,
                    originsOf(preview.before)};
  if (request.steps)
    out.steps = stepsOf(preview);
  if (request.kind == features::TransformKind::Isa) {
    out.chip = preview.chip;
    out.functions = functionsOf(preview);
  }
  if (preview.error.empty()) {
    out.after = preview.after.text;
    out.origins = originsOf(preview.after);
    co_return out;
  }
  out.failedPass = preview.failedPass;
  out.reproducer = features::reproducerOf(preview, request);
  throw RequestError{requestFailed, preview.error, preview.failedPass.empty() ? json() : json(out)};
}

struct PassList {
  struct Pass {
    std::string name, description;
  };
  struct Pipeline {
    std::string name, pipeline;
  };
  std::vector<Pass> passes;
  std::vector<Pipeline> pipelines;
};
MLIRD_SENT(PassList::Pass, name, description)
MLIRD_SENT(PassList::Pipeline, name, pipeline)
MLIRD_SENT(PassList, passes, pipelines)

Task<PassList> listPasses(const Workspace &workspace, const protocol::DocumentParams &params) {
  auto project = (co_await workspace.loadedViewOf(params.textDocument)).snapshot().project();
  std::vector<features::Pass> passes =
      orFail(co_await features::listPasses(workspace.pool(), project));
  PassList out;
  for (const auto &[name, description] : passes)
    out.passes.push_back({name, description});
  for (const auto &[name, pipeline] : project->configuration.settings.pipelines)
    out.pipelines.push_back({name, pipeline});
  co_return out;
}

struct Dump {
  struct Step {
    std::string pass;
    uint32_t line;
    std::string before, after;
    bool changed;
    uint32_t ops;
  };
  std::vector<Step> steps;
};
MLIRD_SENT(Dump::Step, pass, line, before, after, changed, ops)
MLIRD_SENT(Dump, steps)

Dump listDumpSteps(const View &view, const protocol::DocumentParams &) {
  Dump out;
  for (const features::DumpStep &step : features::dumpSteps(view.snapshot()))
    out.steps.push_back({step.pass, view.text.lineOf(step.marker.begin), step.before, step.after,
                         step.before != step.after, step.ops});
  return out;
}

} // namespace

void addPreviews(Workspace &workspace) {
  workspace.connection.onRequest<PreviewParams>(
      "mlird/preview", std::bind_front(preview, std::cref(workspace)), Connection::Long);
  workspace.connection.onRequest<protocol::DocumentParams>(
      "mlird/passes", std::bind_front(listPasses, std::cref(workspace)), Connection::Long);
  workspace.onSyntaxRequest<protocol::DocumentParams>("mlird/dump", listDumpSteps);
  workspace.onCommand<PreviewParams>(
      previewCommand, std::bind_front(&DiffFiles::show, std::make_shared<DiffFiles>(workspace)));
}

} // namespace mlird::lsp
