#include "tablegen/lsp/Actions.h"

#include "lsp/Index.h"
#include "lsp/answers/Actions.h"
#include "lsp/answers/Writing.h"
#include "platform/Files.h"
#include "tablegen/features/Impact.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace mlird::tablegen {
namespace {

using lsp::json, lsp::RequestError, lsp::protocol::Command, lsp::protocol::PositionParams;

constexpr char generateCommand[] = "mlird.showGeneratedCpp", checkCommand[] = "mlird.checkUses",
               rewriteCommand[] = "mlird.rewriteUses";
/// The client presents these.
constexpr char testsCommand[] = "mlird.showTests",
               implementationCommand[] = "mlird.showImplementation";
constexpr size_t maxListed = 10;

/// The op that a statement defines; or null.
const Entity *opOf(const Snapshot &snapshot, const Statement *statement) {
  const Entity *entity = statement ? snapshot.find(snapshot.syntax->nameOf(*statement)) : nullptr;
  return entity && entity->kind == Entity::Op && !entity->irName.empty() ? entity : nullptr;
}

const Entity &requireOp(const View &view, const PositionParams &params) {
  if (const Entity *op =
          opOf(view.snapshot, view.snapshot.syntax->statementAt(view.offsetOf(params.position))))
    return *op;
  throw RequestError{lsp::requestFailed, "no op is defined here"};
}

Command commandOn(const View &view, const Statement &op, std::string title, const char *command) {
  const Syntax &syntax = *view.snapshot.syntax;
  json place{{"textDocument", lsp::protocol::DocumentId{view.uri}},
             {"position", view.places().toLsp(syntax.rangeOf(syntax.nameOf(op)).begin)}};
  return {std::move(title), command, {place}};
}

std::optional<features::Fix> fixOf(const Problem &problem) {
  if (const auto *meant = std::get_if<payload::Replacement>(&problem.payload))
    return features::Fix{.title = "Change to " + meant->text,
                         .edits = {{problem.range, meant->text}},
                         .problem = problem,
                         .preferred = true};
  if (const auto *remedy = std::get_if<payload::Remedy>(&problem.payload))
    return features::Fix{
        .title = remedy->title, .edits = remedy->edits, .problem = problem, .preferred = true};
  return std::nullopt;
}

Task<lsp::Actions> codeActions(worker::Pool &pool, const View &view,
                               const lsp::ActionParams &params) {
  Range range = view.places().rangeOf(params.range);
  Range lines = view.text.lineRange(view.text.lineOf(range.begin)).joinedWith(range);
  lsp::Actions actions;
  for (const Problem &problem : view.snapshot.checked->problems)
    if (auto fix = params.wants(lsp::fixKind) && problem.range.touches(lines) ? fixOf(problem)
                                                                              : std::nullopt)
      actions.push_back(lsp::actionOf(view.places(), view.version, *fix));
  const Statement *statement = view.snapshot.syntax->statementAt(range.begin);
  const Entity *op = opOf(view.snapshot, statement);
  if (!op || !params.wants(lsp::rewriteKind))
    co_return actions;
  Syntax baseline(co_await findBaseline(pool, view.snapshot.project, view.snapshot.path));
  if (hasOnlyNewFormat(*view.snapshot.syntax, baseline, op->name))
    actions.push_back(lsp::actionOf(
        view.client, lsp::rewriteKind,
        commandOn(view, *statement, "Rewrite the uses of " + op->irName + " in the new syntax",
                  rewriteCommand)));
  co_return actions;
}

Task<std::vector<lsp::CodeLens>> lenses(worker::Pool &pool, const View &view,
                                        const lsp::protocol::DocumentParams &) {
  const Syntax &syntax = *view.snapshot.syntax;
  Syntax baseline(co_await findBaseline(pool, view.snapshot.project, view.snapshot.path));
  std::vector<lsp::CodeLens> list;
  for (const Statement &statement : syntax.statements) {
    const Entity *op = opOf(view.snapshot, &statement);
    auto add = [&](bool isOffered, const char *title, const char *command) {
      if (isOffered)
        list.push_back({view.places().toLsp(syntax.rangeOf(syntax.nameOf(statement))),
                        commandOn(view, statement, title, command)});
    };
    if (!op)
      continue;
    add(view.client.presents(testsCommand), "Tests", testsCommand);
    add(view.client.presents(implementationCommand), "C++", implementationCommand);
    add(true, "Generated C++", generateCommand);
    add(true, "Check its tests", checkCommand);
    add(hasOnlyNewFormat(syntax, baseline, op->name), "Rewrite its uses", rewriteCommand);
  }
  co_return list;
}

Task<lsp::protocol::DocumentId> showGenerated(lsp::Workspace &workspace, const View &view,
                                              const PositionParams &params) {
  const Entity &op = requireOp(view, params);
  Generate request{view.snapshot.source, op.irName};
  worker::Result<engine::Converted> generated =
      co_await worker::startJob(workspace.pool(), request, std::chrono::seconds(20));
  if (!generated || !generated->error.empty())
    throw RequestError{lsp::requestFailed,
                       generated ? generated->error : "TableGen " + generated.failure().what};
  std::string path = lsp::orFail(workspace.makeScratchPath(op.name + ".cpp"));
  if (llvm::Error error = platform::writeOwnFile(path, generated->output))
    throw RequestError{lsp::requestFailed, llvm::toString(std::move(error))};
  workspace.showFile(path, "The generated C++");
  co_return lsp::protocol::DocumentId{uriOfPath(path)};
}

/// The first problem of each file, as `folder/file:line`.
std::string listPlaces(const Impact &impact) {
  std::vector<std::string> places;
  for (const TestFile &file : impact.files)
    if (!file.problems.empty())
      places.push_back(llvm::formatv(
          "{0}/{1}:{2}", llvm::sys::path::filename(llvm::sys::path::parent_path(file.path)),
          llvm::sys::path::filename(file.path),
          file.text.lineOf(file.problems.front().range.begin) + 1));
  return llvm::join(ArrayRef(places).take_front(maxListed), ", ") +
         (places.size() > maxListed ? ", and " + std::to_string(places.size() - maxListed) + " more"
                                    : "");
}

ImpactFinder impactFinder(lsp::Workspace &workspace, const View &view, const Entity &op) {
  if (llvm::any_of(view.snapshot.checked->problems, std::mem_fn(&Problem::isError)))
    throw RequestError{lsp::requestFailed, "the errors of this file must be mended first"};
  return {workspace.toolkit, workspace.projects, view.snapshot, op.irName,
          lsp::unsavedTexts(workspace)};
}

/// Shows the errors that a change causes in tests, until the next change.
class BrokenTests {
public:
  explicit BrokenTests(lsp::Workspace &workspace) : workspace(workspace) {}

  Task<json> check(const View &view, const PositionParams &params) {
    const Entity &op = requireOp(view, params);
    ImpactFinder finder = impactFinder(workspace, view, op);
    Impact impact = lsp::orFail(co_await finder.findBroken());
    clear();
    json broken = json::array();
    for (const TestFile &file : impact.files) {
      lsp::Places places{uriOfPath(file.path), file.text, view.client};
      lsp::protocol::PublishDiagnostics errors{places.uri};
      for (const Problem &problem : file.problems)
        errors.diagnostics.push_back(places.toLsp(problem));
      broken.push_back(errors);
      shown.push_back(places.uri);
      publishUnlessOpen(errors);
    }
    std::string tests = llvm::formatv("{0} test file{1} with {2}", impact.tests,
                                      impact.tests == 1 ? "" : "s", op.irName);
    workspace.showMessage(impact.tests == 0 ? "No test uses " + op.irName + "."
                          : broken.empty() ? "The records raise no new error in the " + tests +
                                                 ". The tests were not run."
                                           : llvm::formatv("The change breaks {0} of the {1}: {2}.",
                                                           broken.size(), tests, listPlaces(impact))
                                                 .str());
    co_return json{{"tests", impact.tests}, {"broken", broken}};
  }

  void clear() {
    for (const std::string &uri : std::exchange(shown, {}))
      publishUnlessOpen({uri});
  }

private:
  /// An open test shows its errors itself.
  void publishUnlessOpen(const lsp::protocol::PublishDiagnostics &errors) const {
    if (!workspace.documents.contains(errors.uri))
      workspace.connection.notify(errors);
  }

  lsp::Workspace &workspace;
  std::vector<std::string> shown;
};

Task<json> rewriteUses(lsp::Workspace &workspace, const View &view, const PositionParams &params) {
  const Entity &op = requireOp(view, params);
  Syntax baseline(
      co_await findBaseline(workspace.pool(), view.snapshot.project, view.snapshot.path));
  if (!hasOnlyNewFormat(*view.snapshot.syntax, baseline, op.name))
    throw RequestError{
        lsp::requestFailed,
        "uses are rewritten only when an op's assemblyFormat has changed, and nothing else of it"};
  project::Unsaved texts = lsp::unsavedTexts(workspace);
  ImpactFinder finder = impactFinder(workspace, view, op);
  Impact impact = lsp::orFail(co_await finder.rewriteUses());
  if (lsp::unsavedTexts(workspace) != texts)
    throw RequestError{lsp::ErrorCode::ContentModified, "a document has changed"};
  lsp::EditsByUri edits;
  for (const TestFile &file : impact.files) {
    lsp::Places places{uriOfPath(file.path), file.text, view.client};
    for (const Edit &edit : file.edits)
      edits[places.uri].push_back({places.toLsp(edit.range), edit.text, "format"});
  }
  std::string left = listPlaces(impact);
  if (!edits.empty())
    workspace.applyEdit(lsp::reviewedEdit(
        view.client, edits,
        {{"format", {"The new syntax of " + op.irName, /*needsConfirmation=*/false}}}));
  workspace.showMessage(
      (edits.empty() ? "No use is rewritten."
                     : "CHECK lines keep the old syntax: update them once the tool is rebuilt.") +
      (left.empty()
           ? ""
           : " These are left, since C++ reads them or the new format needs more than they say: " +
                 left + "."));
  co_return json{{"files", edits.size()}};
}

} // namespace

void addActions(Documents &documents) {
  lsp::Workspace &workspace = documents.workspace;
  documents.onRequest<lsp::ActionParams>("textDocument/codeAction",
                                         std::bind_front(codeActions, std::ref(workspace.pool())),
                                         Documents::Verdict);
  documents.onRequest<lsp::protocol::DocumentParams>(
      "textDocument/codeLens", std::bind_front(lenses, std::ref(workspace.pool())),
      Documents::Verdict);
  documents.onCommand(generateCommand, std::bind_front(showGenerated, std::ref(workspace)));
  documents.onCommand(rewriteCommand, std::bind_front(rewriteUses, std::ref(workspace)));
  auto broken = std::make_shared<BrokenTests>(workspace);
  documents.onCommand(checkCommand, std::bind_front(&BrokenTests::check, broken));
  documents.onChange = std::bind_front(&BrokenTests::clear, broken);
}

} // namespace mlird::tablegen
