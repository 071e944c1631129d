// Finds and runs lit tests, and updates their CHECK lines.

#include "lsp/Tests.h"

#include "features/lit/DebugCommand.h"
#include "features/lit/RunTest.h"
#include "lsp/Handlers.h"
#include "syntax/lit/RunLines.h"
#include "text/Limits.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlird::lsp {
namespace {

using engine::TestResult;

struct FindParams {
  std::vector<std::string> uris;
};
MLIRD_RECEIVED(FindParams, uris)

struct FoundTests {
  std::vector<protocol::Location> tests;
};
MLIRD_SENT(FoundTests, tests)

Task<FoundTests> findTests(Workspace &workspace, const FindParams &params) {
  engine::FindTests request;
  for (const std::string &uri : params.uris)
    request.paths.push_back(pathOfUri(uri));
  auto found = co_await worker::startJob(workspace.pool(), request, std::chrono::minutes(2));
  if (!found)
    throw RequestError{requestFailed, "the search for tests " + found.failure().what};
  FoundTests out;
  for (const auto &[path, line] : found->tests)
    out.tests.push_back({uriOfPath(path), {{line, 0}, {line, 0}}});
  co_return out;
}

/// The text of a document if it is open, and else that of its file.
Task<std::shared_ptr<const Snapshot>> snapshotOf(Workspace &workspace, protocol::DocumentId id) {
  if (workspace.documents.contains(id.uri))
    co_return (co_await workspace.loadedViewOf(id)).revision.share();
  std::string path = pathOfUri(id.uri);
  std::shared_ptr<const project::Project> project = co_await workspace.loadProject(path);
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file || (*file)->getBufferSize() > maxTextBytes)
    throw RequestError{requestFailed,
                       path + ": " + (file ? tooLarge() : file.getError().message())};
  co_return std::make_shared<Snapshot>(project, path, (*file)->getBuffer());
}

struct Failure {
  protocol::Range range;
  std::string message;
};
MLIRD_SENT(Failure, range, message)

std::vector<Failure> toLsp(const Places &places, ArrayRef<Problem> problems) {
  std::vector<Failure> failures;
  for (const Problem &problem : problems)
    failures.push_back({places.toLsp(problem.range), problem.fullMessage()});
  return failures;
}

/// Shows the failures in the document, if that is open and stays as it was.
Task<TestResult> runAndPublish(Workspace &workspace, std::string uri, const Snapshot &snapshot,
                               std::optional<uint32_t> line, bool isNamed) {
  requireTrust(snapshot, "a RUN line");
  std::shared_ptr<OpenDocument> open =
      workspace.documents.contains(uri) ? workspace.find(uri) : nullptr;
  uint64_t edits = open ? open->edits : 0;
  engine::RunTest request{.path = snapshot.path(),
                          .text = snapshot.text().str(),
                          .scratchFolder = orFail(workspace.makeScratchPath("test")),
                          .line = line,
                          .isNamed = isNamed};
  TestResult result =
      co_await features::runTest(workspace.pool(), snapshot.configuration(), std::move(request));
  if (open && open->document && open->edits == edits) {
    open->document->runFailures = result.failures;
    workspace.publishDiagnostics(*open);
  }
  co_return result;
}

struct Verdict {
  const char *status;
  std::string message, output;
  double milliseconds;
  std::vector<Failure> failures;
};
MLIRD_SENT(Verdict, status, message, output, milliseconds, failures)

Task<Verdict> runFile(Workspace &workspace, const protocol::DocumentParams &params) {
  const std::string &uri = params.textDocument.uri;
  std::shared_ptr<const Snapshot> snapshot = co_await snapshotOf(workspace, params.textDocument);
  auto start = std::chrono::steady_clock::now();
  bool isOpen = workspace.documents.contains(uri);
  TestResult result = co_await runAndPublish(workspace, uri, *snapshot, std::nullopt, isOpen);
  std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  constexpr std::array statuses{"passed", "failed", "skipped", "refused", "skipped"};
  co_return Verdict{statuses[result.status],
                    result.status == TestResult::Excluded ? "its suite excludes it"
                                                          : result.message,
                    std::move(result.output), time.count(),
                    toLsp({uri, snapshot->text(), workspace.client}, result.failures)};
}

struct RunResult {
  bool passed;
  std::string message;
};
MLIRD_SENT(RunResult, passed, message)

/// One run of a RUN line at a time for each document.
class LineRuns {
public:
  explicit LineRuns(Workspace &workspace) : workspace(workspace) {}

  Task<RunResult> run(RunParams params) {
    std::shared_ptr<OpenDocument> open = workspace.find(params.textDocument.uri);
    std::shared_ptr<const Snapshot> snapshot = Revision(*open->document).share();
    std::vector<syntax::RunLine> lines = syntax::findRunLines(snapshot->tree());
    if (llvm::none_of(lines, [&](auto &each) {
          return snapshot->text().lineOf(each.range.begin) == params.line;
        }))
      throw RequestError{requestFailed,
                         "no RUN line starts on line " + std::to_string(params.line + 1)};
    uint64_t number = ++started[open->uri];
    auto work = runAndPublish(workspace, open->uri, *snapshot, params.line, /*isNamed=*/true);
    auto isSuperseded = [&] { return !open->document || started[open->uri] != number; };
    std::optional<TestResult> result =
        co_await worker::unless(workspace.pool(), isSuperseded, std::move(work));
    if (!result || !open->document)
      throw RequestError{ErrorCode::RequestCancelled, "the request was cancelled"};
    if (result->status != TestResult::Passed && result->status != TestResult::Failed)
      throw RequestError{requestFailed, result->message};

    RunResult out{result->status == TestResult::Passed, "The test fails: " + result->message};
    if (out.passed)
      out.message = !result->message.empty() ? "The test passes: " + result->message + "."
                    : lines.size() > 1       ? "This RUN line passes."
                                             : "The test passes.";
    if (!workspace.client.presents(runTestCommand))
      workspace.showMessage(out.message);
    co_return out;
  }

private:
  Workspace &workspace;
  /// How many runs each document has had.
  std::map<std::string, uint64_t> started;
};

struct DebugCommand : features::DebugCommand {
  std::string gdb;
};
MLIRD_SENT(DebugCommand, program, folder, arguments, gdb)

DebugCommand debugCommand(Workspace &workspace, const RunParams &params) {
  View view = workspace.viewOf(params.textDocument);
  requireTrust(view.snapshot(), "a RUN line");
  for (const syntax::RunLine &line :
       syntax::findRunLines(view.snapshot().tree(), view.snapshot().settings().lit.substitutions)) {
    if (view.text.lineOf(line.range.begin) != params.line)
      continue;
    features::DebugCommand command = orFail(features::debugCommandOf(
        view.snapshot(), line, orFail(workspace.makeScratchPath("debug"))));
    if (!workspace.client.presents(debugTestCommand))
      workspace.showMessage(command.withGdb());
    return {command, command.withGdb()};
  }
  throw RequestError{requestFailed,
                     "no RUN line starts on line " + std::to_string(params.line + 1)};
}

struct UpdateParams {
  protocol::DocumentId textDocument;
  std::optional<protocol::Range> range;
};
MLIRD_RECEIVED(UpdateParams, textDocument, range)

struct Update {
  OrNull<json> edit;
  uint32_t updated;
  std::vector<Failure> left;
};
MLIRD_SENT(Update, edit, updated, left)

Task<Update> updateChecks(Workspace &workspace, const UpdateParams &params) {
  std::shared_ptr<const Snapshot> snapshot = co_await snapshotOf(workspace, params.textDocument);
  Places places{params.textDocument.uri, snapshot->text(), workspace.client};
  features::ChecksEdit result = orFail(co_await editChecks(
      workspace, snapshot, features::ChecksRequest::Update, places.rangeOf(params.range)));
  Update out{{}, result.updated, toLsp(places, result.left)};
  if (!result.edits.empty())
    out.edit.value.emplace()["changes"][places.uri] = places.toLsp(result.edits);
  co_return out;
}

} // namespace

Task<llvm::Expected<features::ChecksEdit>> editChecks(Workspace &workspace,
                                                      std::shared_ptr<const Snapshot> snapshot,
                                                      features::ChecksRequest::Kind kind,
                                                      Range range) {
  std::string folder =
      snapshot->configuration().distrust().empty() ? orFail(workspace.makeScratchPath("test")) : "";
  return features::editChecks(workspace.pool(), std::move(snapshot), {kind, range, folder});
}

void addTests(Workspace &workspace) {
  Connection &connection = workspace.connection;
  connection.onRequest<FindParams>(
      "mlird/findTests", std::bind_front(findTests, std::ref(workspace)), Connection::Long);
  connection.onRequest<protocol::DocumentParams>(
      "mlird/runTest", std::bind_front(runFile, std::ref(workspace)), Connection::Long);
  connection.onRequest<UpdateParams>(
      "mlird/updateChecks", std::bind_front(updateChecks, std::ref(workspace)), Connection::Long);
  workspace.onCommand<RunParams>(debugTestCommand,
                                 std::bind_front(debugCommand, std::ref(workspace)));
  workspace.onCommand<RunParams>(
      runTestCommand, std::bind_front(&LineRuns::run, std::make_shared<LineRuns>(workspace)));
}

} // namespace mlird::lsp
