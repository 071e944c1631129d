// The code lenses of functions, lit tests, schedules, reproducers and dumps.

#include "features/CompilerOffer.h"
#include "features/lit/DebugCommand.h"
#include "features/lit/RunLinePasses.h"
#include "features/lit/RunTest.h"
#include "features/preview/Reproducer.h"
#include "features/preview/Scope.h"
#include "features/run/RunFunction.h"
#include "lsp/Handlers.h"
#include "lsp/PreviewParams.h"
#include "lsp/Running.h"
#include "lsp/Tests.h"
#include "lsp/answers/Actions.h"
#include "syntax/Dumps.h"
#include "syntax/lit/PassFlags.h"

namespace mlird::lsp {
namespace {

constexpr char dumpCommand[] = "mlird.showDump";

std::vector<CodeLens> codeLenses(const View &view, const protocol::DocumentParams &document) {
  const syntax::Tree &tree = view.snapshot().tree();
  std::vector<CodeLens> lenses;
  auto add = [&](Range range, std::string title, const char *command, const auto &argument) {
    lenses.push_back({view.toLsp(range), {std::move(title), command, {json(argument)}}});
  };
  for (const syntax::RunLine &line :
       syntax::findRunLines(tree, view.snapshot().settings().lit.substitutions)) {
    if (!features::needsBuild(view.snapshot().configuration(), view.snapshot().path(), line))
      add(line.range, "Run test", runTestCommand,
          RunParams{{view.uri}, view.text.lineOf(line.range.begin)});
    // Upstream's tool has no source here to stop in.
    if (features::mayBeDebugged(line) && !line.commands.front().tool().starts_with("mlir-opt") &&
        view.snapshot().compiler())
      add(line.range, "Debug", debugTestCommand,
          RunParams{{view.uri}, view.text.lineOf(line.range.begin)});
    if (std::string pipeline = features::passesOf(view.snapshot(), line);
        !pipeline.empty() && features::mayRunPasses(view.snapshot(), pipeline))
      add(line.range, "Preview passes", previewCommand,
          PreviewParams{.textDocument = {view.uri},
                        .transform = nameOf(features::TransformKind::Pipeline),
                        .pipeline = pipeline,
                        .steps = json(true),
                        .title = "Preview: " + syntax::pipelineIn(pipeline)});
  }
  if (std::optional<features::CompilerOffer> offer = features::findCompilerOffer(view.snapshot()))
    add(offer->line, "Check with " + offer->name, useToolCommand, document);
  for (const auto &[title, pipelines] :
       {std::pair("Preview schedule", features::findSchedules(view.snapshot())),
        {"Run reproducer", features::findReproducers(view.snapshot())}})
    for (const auto &[range, pipeline] : pipelines)
      if (features::mayRunPasses(view.snapshot(), pipeline))
        add(range, title, previewCommand,
            PreviewParams{.textDocument = {view.uri},
                          .transform = nameOf(features::TransformKind::Pipeline),
                          .range = view.toLsp(range),
                          .pipeline = pipeline,
                          .steps = json(true),
                          .wholeChunk = true,
                          .title = title});
  // Lenses are asked for after each edit, and a large file has thousands of functions.
  for (const Item *function : view.snapshot().isLarge()
                                  ? std::vector<Item *>()
                                  : features::runnableFunctions(view.snapshot()))
    if (features::mayBeLowered(view.snapshot(), *function))
      add(function->nameRange(), "Run", runFunctionCommand,
          json{{"textDocument", document.textDocument},
               {"position", view.toLsp(function->nameRange().begin)}});
  auto isDump = [&](const auto &chunk) {
    return chunk->isDump && !syntax::dumpedPass(tree, *chunk).empty();
  };
  if (view.client.presents(dumpCommand) && llvm::any_of(tree.chunks(), isDump))
    add({0, 0}, "Show steps", dumpCommand, document);
  return lenses;
}

} // namespace

void addLenses(Workspace &workspace) {
  workspace.capabilities["codeLensProvider"] = json::object();
  workspace.onSweepingRequest<protocol::DocumentParams>("textDocument/codeLens", codeLenses);
}

} // namespace mlird::lsp
