// The code lenses of lit tests, schedules, reproducers and dumps, and the command that runs a RUN
// line.

#include "features/ToolOffer.h"
#include "features/lit/RunTest.h"
#include "features/preview/Reproducer.h"
#include "lsp/Handlers.h"
#include "lsp/PreviewParams.h"
#include "syntax/lit/RunLines.h"

namespace mlird::lsp {
namespace {

constexpr char runCommand[] = "mlird.runTest", dumpCommand[] = "mlird.showDump";

struct RunParams {
  protocol::DocumentId textDocument;
  uint32_t line = 0;
};
MLIRD_SENT(RunParams, textDocument, line)
MLIRD_RECEIVED(RunParams, textDocument, line)

struct CodeLens {
  protocol::Range range;
  protocol::Command command;
};
MLIRD_SENT(CodeLens, range, command)

std::vector<CodeLens> codeLenses(const View &view, const protocol::DocumentParams &document) {
  const syntax::Tree &tree = view.snapshot().tree();
  std::vector<CodeLens> lenses;
  auto add = [&](Range range, std::string title, const char *command, const auto &argument) {
    lenses.push_back({view.toLsp(range), {std::move(title), command, {json(argument)}}});
  };
  for (const syntax::RunLine &line : syntax::findRunLines(tree)) {
    add(line.range, "Run test", runCommand,
        RunParams{{view.uri}, view.text.lineOf(line.range.begin)});
    if (std::string pipeline = line.pipeline(); !pipeline.empty())
      add(line.range, "Preview passes", previewCommand,
          PreviewParams{.textDocument = {view.uri},
                        .transform = nameOf(features::TransformKind::Pipeline),
                        .pipeline = pipeline,
                        .steps = json(true),
                        .title = "Preview: " + pipeline});
  }
  if (std::optional<features::ToolOffer> offer = features::findToolOffer(view.snapshot()))
    add(offer->line, "Check with " + offer->name, useToolCommand, document);
  for (const auto &[title, pipelines] :
       {std::pair("Preview schedule", features::findSchedules(view.snapshot())),
        {"Run reproducer", features::findReproducers(view.snapshot())}})
    for (const auto &[range, pipeline] : pipelines)
      add(range, title, previewCommand,
          PreviewParams{.textDocument = {view.uri},
                        .transform = nameOf(features::TransformKind::Pipeline),
                        .range = view.toLsp(range),
                        .pipeline = pipeline,
                        .steps = json(true),
                        .wholeChunk = true,
                        .title = title});
  auto isDump = [](const auto &chunk) { return chunk->isDump; };
  if (view.client.presents(dumpCommand) && llvm::any_of(tree.chunks(), isDump))
    add({0, 0}, "Show steps", dumpCommand, document);
  return lenses;
}

struct RunResult {
  bool passed;
  std::string message;
};
MLIRD_SENT(RunResult, passed, message)

/// One run at a time for each document.
class Runs {
public:
  explicit Runs(Workspace &workspace) : workspace(workspace) {}

  Task<RunResult> run(RunParams params) {
    std::shared_ptr<OpenDocument> open = workspace.find(params.textDocument.uri);
    if (!workspace.projects.user.trusted)
      throw RequestError{requestFailed, "a RUN line runs only in a trusted workspace"};
    uint64_t number = ++started[open->uri], edits = open->edits;
    auto work = features::runTest(workspace.pool(), open->document->snapshot(), params.line,
                                  orFail(workspace.makeScratchPath("test")));
    auto isSuperseded = [&] { return !open->document || started[open->uri] != number; };
    std::optional<engine::TestResult> result =
        co_await worker::unless(workspace.pool(), isSuperseded, std::move(work));
    if (!result || !open->document)
      throw RequestError{ErrorCode::RequestCancelled, "the request was cancelled"};
    if (!result->obstacle.empty())
      throw RequestError{requestFailed, result->obstacle};

    RunResult out{result->failures.empty(), "The test passes."};
    if (!out.passed)
      out.message = "The test fails: " + result->failures.front().message;
    if (open->edits == edits) {
      open->document->testFailures = std::move(result->failures);
      workspace.publishDiagnostics(*open);
    }
    if (!workspace.client.presents(runCommand))
      workspace.showMessage(out.message);
    co_return out;
  }

private:
  Workspace &workspace;
  /// How many runs each document has had.
  std::map<std::string, uint64_t> started;
};

} // namespace

void addTests(Workspace &workspace) {
  workspace.capabilities["codeLensProvider"] = json::object();
  workspace.onSyntaxRequest<protocol::DocumentParams>("textDocument/codeLens", codeLenses);
  workspace.onCommand<RunParams>(runCommand,
                                 std::bind_front(&Runs::run, std::make_shared<Runs>(workspace)));
}

} // namespace mlird::lsp
