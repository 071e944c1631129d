// The code lenses of lit tests and dumps, and the command that runs a RUN line.

#include "features/Dump.h"
#include "features/lit/TestJob.h"
#include "features/project/ToolOffer.h"
#include "lsp/PreviewJson.h"
#include "syntax/lit/RunLines.h"

namespace mlird::lsp {
namespace {

constexpr char runCommand[] = "mlird.runTest", dumpCommand[] = "mlird.showDump";

json codeLenses(const Workspace &workspace, const OpenDocument &open) {
  const features::Document &document = *open.document;
  json lenses = json::array();
  auto add = [&](Range range, const char *title, const char *command, json argument) {
    argument["textDocument"]["uri"] = open.uri;
    lenses.push_back(
        {{"range", open.toJson(range)},
         {"command",
          {{"title", title}, {"command", command}, {"arguments", json::array({argument})}}}});
  };
  for (const syntax::RunLine &line : syntax::findRunLines(document.tree())) {
    add(line.range, "Run test", runCommand, {{"line", document.text().lineOf(line.range.begin)}});
    if (std::string pipeline = line.pipeline(); !pipeline.empty())
      add(line.range, "Preview passes", previewCommand,
          {{"transform", "pipeline"},
           {"pipeline", pipeline},
           {"steps", true},
           {"title", "Preview: " + pipeline}});
  }
  if (std::optional<features::ToolOffer> offer = features::findToolOffer(document))
    add(offer->line, ("Check with " + offer->name).c_str(), useToolCommand, json::object());
  auto isDump = [&](const auto &chunk) { return !features::dumpedPass(document, *chunk).empty(); };
  if (workspace.presents(dumpCommand) && llvm::any_of(document.tree().chunks(), isDump))
    add({0, 0}, "Show steps", dumpCommand, json::object());
  return lenses;
}

/// One run at a time for each document.
class Runs {
public:
  explicit Runs(Workspace &workspace) : workspace(workspace) {}

  void start(const json &argument, Reply &reply) {
    OpenDocument &open = workspace.documentOf(argument);
    if (!workspace.projects.user.trusted)
      throw RequestError{requestFailed, "a RUN line runs only in a trusted workspace"};
    uint32_t line = argument.at("line");
    std::string folder = orFail(workspace.makeScratchPath("test"));
    runs.erase(open.uri);
    Run &run = runs.emplace(open.uri, Run{std::move(reply)}).first->second;
    run.job = std::make_unique<features::TestJob>(
        *open.document, line, folder,
        [this, &open, version = open.version](engine::TestResult result) {
          finish(open, std::move(result), version == open.version);
        });
  }

  void cancel(const json &id) {
    std::erase_if(runs, [&](const auto &entry) { return entry.second.reply.id() == id; });
  }
  void forget(const OpenDocument &open) { runs.erase(open.uri); }

private:
  void finish(OpenDocument &open, engine::TestResult result, bool isCurrent) {
    Reply reply = std::move(runs.extract(open.uri).mapped().reply);
    if (!result.obstacle.empty())
      return reply.fail({requestFailed, result.obstacle});
    bool passed = result.failures.empty();
    std::string message =
        passed ? "The test passes." : "The test fails: " + result.failures.front().message;
    if (isCurrent) {
      open.testFailures = std::move(result.failures);
      workspace.publishDiagnostics(open);
    }
    if (!workspace.presents(runCommand))
      workspace.showMessage(message);
    reply.succeed({{"passed", passed}, {"message", message}});
  }

  struct Run {
    Reply reply;
    std::unique_ptr<features::TestJob> job;
  };
  Workspace &workspace;
  std::map<std::string, Run> runs;
};

} // namespace

void addTests(Workspace &workspace) {
  workspace.capabilities["codeLensProvider"] = json::object();
  workspace.onDocumentRequest(
      "textDocument/codeLens",
      [&workspace](OpenDocument &open, const json &) { return codeLenses(workspace, open); });
  auto runs = std::make_shared<Runs>(workspace);
  workspace.commands[runCommand] = [runs](const json &argument, Reply &reply) {
    runs->start(argument, reply);
  };
  workspace.cancelListeners.emplace_back([runs](const json &id) { runs->cancel(id); });
  workspace.closeListeners.emplace_back([runs](OpenDocument &open) { runs->forget(open); });
  workspace.editListeners.emplace_back(
      [](OpenDocument &open, const Edit &) { open.testFailures.clear(); });
}

} // namespace mlird::lsp
