// Runs `mlird/preview`, the preview command and `mlird/reduce`, each in a process that a
// cancellation ends.

#include "engine/api/Pipeline.h"
#include "engine/api/Vocabulary.h"
#include "features/reduce/Reduce.h"
#include "features/steps/UnitReader.h"
#include "lsp/DiffFiles.h"
#include "lsp/Handlers.h"
#include "lsp/Steps.h"

namespace mlird::lsp {
namespace {

/// How long a failure waits for the real tool to repeat it.
constexpr worker::milliseconds trialLimit(4000);

struct Step : StepSummary {
  std::string after;
  double milliseconds;
  Origins origins;
  const char *language;
};
MLIRD_SENT(Step, pass, changed, ops, added, removed, functions, after, milliseconds, origins,
           language)

/// It is also the `data` of the error for a failed pass.
struct PreviewResult {
  std::string before;
  std::vector<std::string> notes;
  uint32_t beforeOps;
  Origins beforeOrigins;
  std::optional<std::string> after, failedPass, reproducer, command, chip, pipeline, runLine, trial;
  /// The compiler that made it, and what tells one build of that from another.
  std::optional<std::string> compiler, build;
  std::optional<std::vector<std::string>> patterns;
  std::optional<Origins> origins;
  std::optional<std::vector<Step>> steps;
  /// Each has its `name`, and a field for each count.
  std::optional<std::vector<json>> functions;
};
MLIRD_SENT(PreviewResult, before, notes, beforeOps, beforeOrigins, after, failedPass, reproducer,
           command, chip, pipeline, runLine, trial, compiler, build, patterns, origins, steps,
           functions)

Origins originsOf(const engine::Printed &printed) {
  Origins list;
  for (const engine::Origin &origin : printed.origins)
    list.push_back({origin.line, origin.documentLine});
  return list;
}

std::vector<Step> stepsOf(const features::Preview &preview, const schema::Index &schema) {
  syntax::Names names(engine::vocabularyOf(schema));
  std::vector<Step> steps;
  features::Unit::Ptr before = features::unitOfAll(preview.before.text, names);
  for (const engine::Step &step : preview.steps) {
    bool changed = step.after.text != (steps.empty() ? preview.before.text : steps.back().after);
    features::Summary summary;
    if (changed && step.after.language == engine::Language::Mlir) {
      features::Unit::Ptr after = features::unitOfAll(step.after.text, names);
      summary = features::summarize(*before, *after, "");
      before = std::move(after);
    }
    steps.push_back({{summary, step.pass, changed, step.after.ops},
                     step.after.text,
                     step.milliseconds,
                     originsOf(step.after),
                     nameOf(step.after.language)});
  }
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
  std::shared_ptr<const project::Project> project = view.snapshot().project();
  // Holding it makes an edit copy it, so it is held only if it is needed.
  std::shared_ptr<const Snapshot> lowered =
      request.kind == features::TransformKind::Lower ? view.revision.share() : nullptr;
  const project::KnownCompiler *compiler = view.snapshot().compiler();
  auto work = features::runPreview(std::move(view.revision), request);
  features::Preview preview = co_await work;

  PreviewResult out{preview.before.text, preview.notes, preview.before.ops,
                    originsOf(preview.before)};
  if (!preview.patterns.empty())
    out.patterns = preview.patterns;
  if (compiler && preview.compiler)
    std::tie(out.compiler, out.build) =
        std::pair(compiler->name, std::to_string(compiler->builtAt));
  if (request.steps)
    out.steps = stepsOf(preview, project->schema);
  if (request.kind == features::TransformKind::Isa) {
    out.chip = preview.chip;
    out.functions = functionsOf(preview);
  }
  if (request.kind == features::TransformKind::Lower) {
    std::tie(request.kind, request.pipeline) =
        std::pair(features::TransformKind::Pipeline, preview.pipeline);
    out.pipeline = preview.pipeline;
    if (!preview.descent.empty())
      out.pipeline = engine::joinSteps(
          "", engine::splitPipeline(preview.descent + "," +
                                    engine::withoutAnchor(preview.pipeline).str()));
  }
  if (lowered && preview.error.empty()) {
    features::LoweringCommands commands = co_await features::commandsForLowering(
        workspace.pool(), *lowered, preview, lowered->path());
    out.command = commands.command;
    out.trial = commands.trial;
    if (!commands.runLine.empty())
      out.runLine = commands.runLine;
  }
  if (preview.error.empty()) {
    out.after = preview.after.text;
    out.origins = originsOf(preview.after);
    co_return out;
  }
  if (preview.failedPass.empty())
    throw RequestError{requestFailed, preview.error};
  out.failedPass = preview.failedPass;
  features::Reproducer reproducer = co_await features::reproduce(
      workspace.pool(), project, preview, features::pipelineOf(request), preview.input,
      std::min(request.timeLimit, trialLimit));
  out.reproducer = reproducer.test;
  out.command = reproducer.command;
  out.trial = reproducer.trial;
  throw RequestError{requestFailed, preview.error, json(out)};
}

struct Reduced : features::Reduced {
  static constexpr char method[] = "mlird/reduceProgress";
  protocol::DocumentId textDocument;
};
MLIRD_SENT(Reduced, textDocument, test, command, trial, lines, originalLines)

Task<Reduced> reduce(const Workspace &workspace, const PreviewParams &params) {
  View view = co_await workspace.loadedViewOf(params.textDocument);
  features::PreviewRequest request = requestOf(view, params);
  auto work =
      features::reduce(std::move(view.revision), request, [&](const features::Reduced &best) {
        workspace.connection.notify(Reduced{best, params.textDocument});
      });
  co_return Reduced{orFail(co_await work), params.textDocument};
}

} // namespace

void addPreviews(Workspace &workspace) {
  workspace.connection.onRequest<PreviewParams>(
      "mlird/preview", std::bind_front(preview, std::cref(workspace)), Connection::Long);
  workspace.connection.onRequest<PreviewParams>(
      "mlird/reduce", std::bind_front(reduce, std::cref(workspace)), Connection::Long);
  workspace.onCommand<PreviewParams>(
      previewCommand, std::bind_front(&DiffFiles::show, std::make_shared<DiffFiles>(workspace)));
}

} // namespace mlird::lsp
