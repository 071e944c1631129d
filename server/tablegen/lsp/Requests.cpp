// LSP's own requests about a `.td` file.

#include "tablegen/lsp/Requests.h"

#include "lsp/Index.h"
#include "lsp/answers/Reading.h"
#include "lsp/answers/Writing.h"
#include "tablegen/features/Completion.h"
#include "tablegen/features/Navigation.h"
#include "tablegen/features/Outline.h"
#include "tablegen/features/Pdll.h"
#include "tablegen/lsp/Actions.h"

namespace mlird::tablegen {
namespace {

using lsp::json, lsp::protocol::DocumentParams, lsp::protocol::Location,
    lsp::protocol::PositionParams;
using Locations = std::vector<Location>;

Task<json> hoverAt(worker::Pool &pool, const View &view, const PositionParams &params) {
  std::optional<features::Hover> found =
      co_await hover(pool, view.snapshot, view.offsetOf(params.position));
  co_return lsp::hoverOf(view.places(), found);
}

Task<Locations> definition(worker::Pool &pool, const View &view, const PositionParams &params) {
  std::optional<features::Target> target =
      co_await findDefinition(pool, view.snapshot, view.offsetOf(params.position));
  co_return target ? Locations(1, lsp::locationOf(view.places(), *target)) : Locations();
}

Task<json> completion(worker::Pool &pool, const View &view, const lsp::CompletionParams &params) {
  features::Completions found;
  // These start a name only in MLIR.
  if (!params.isTriggeredBy("%@^#!.-{<"))
    found = co_await complete(pool, view.snapshot, view.offsetOf(params.position));
  co_return lsp::completionsOf(view.places(), found);
}

json signature(const View &view, const PositionParams &params) {
  return lsp::signatureOf(view.client,
                          signatureHelp(view.snapshot, view.offsetOf(params.position)));
}

json symbols(const View &view, const DocumentParams &) {
  json list = json::array();
  for (const features::Symbol &symbol : outline(view.snapshot))
    list.push_back(view.client.hasNestedSymbols ? json(lsp::toLsp(view.places(), symbol))
                                                : json(lsp::toFlatSymbol(view.places(), symbol)));
  return list;
}

json folds(const View &view, const DocumentParams &) {
  return lsp::foldsOf(view.places(), foldingRanges(*view.snapshot.syntax));
}

json colours(const View &view, const lsp::protocol::RangeParams &params) {
  lsp::Places places = view.places();
  Range range = places.rangeOf(params.range);
  lsp::TokenEncoder encoder;
  for (const features::SemanticToken &token : semanticTokens(view.snapshot))
    if (token.range.touches(range))
      encoder.add(places, token);
  return {{"data", encoder.data}};
}

json links(const View &view, const DocumentParams &) {
  const Syntax &syntax = *view.snapshot.syntax;
  json list = json::array();
  for (const Statement &statement : syntax.statements)
    if (std::string path =
            statement.included().empty() ? "" : findIncluded(view.snapshot, statement);
        !path.empty())
      list.push_back({{"range", view.places().toLsp(syntax.rangeOf(statement.included()))},
                      {"target", uriOfPath(path)}});
  return list;
}

/// The C++ of a record is found by its class, which the schema of its dialect has.
Task<lsp::Inquiry> inquiryAt(lsp::Workspace &workspace, const View &view,
                             const PositionParams &params) {
  std::optional<index::Subject> subject = subjectAt(view.snapshot, view.offsetOf(params.position));
  if (!subject)
    co_return lsp::Inquiry();
  if (subject->name.empty() || subject->kind == index::Subject::Pass)
    co_return lsp::Inquiry{view.snapshot.project, features::NamedSubject{*subject}};
  std::vector<std::string> dialects{StringRef(subject->name).ltrim("!#").split('.').first.str()};
  auto project = co_await workspace.projects.learn(view.snapshot.path, dialects, std::nullopt);
  features::NamedSubject named = features::subjectNamed(*project, subject->name, /*isPass=*/false);
  named.subject.record = subject->record;
  co_return lsp::Inquiry{project, named};
}

Task<Locations> references(lsp::Workspace &workspace, const View &view,
                           const lsp::ReferenceParams &params) {
  Locations list;
  for (Range use : findLocalUses(*view.snapshot.syntax, view.offsetOf(params.position)))
    list.push_back(view.places().locationOf(use));
  if (list.empty())
    list = co_await lsp::findUses(workspace, co_await inquiryAt(workspace, view, params),
                                  params.wantsDefinition());
  co_return list;
}

Task<Locations> implementation(lsp::Workspace &workspace, const View &view,
                               const PositionParams &params) {
  co_return co_await lsp::findImplementation(view.client,
                                             co_await inquiryAt(workspace, view, params));
}

/// Off a name that IR has, it is about the record that the position is in.
Task<json> uses(lsp::Workspace &workspace, const View &view, lsp::UsesParams params) {
  const Syntax &syntax = *view.snapshot.syntax;
  Offset offset = view.offsetOf(params.position);
  const Statement *around = syntax.statementAt(offset);
  if (std::optional<index::Subject> named = subjectAt(view.snapshot, offset);
      around && !syntax.nameOf(*around).empty() && (!named || named->name.empty()))
    params.position = view.places().toLsp(syntax.rangeOf(syntax.nameOf(*around)).begin);
  co_return co_await lsp::listUses(view.client, co_await inquiryAt(workspace, view, params),
                                   params.kind);
}

Task<json> pdllServer(lsp::Workspace &workspace, const DocumentParams &params) {
  std::string path = pathOfUri(params.textDocument.uri);
  auto project = co_await workspace.loadProject(path);
  PdllServer server = co_await findPdllServer(workspace.pool(), project, path);
  co_return json{{"program", server.program}, {"includeFolders", server.includeFolders}};
}

} // namespace

void addRequests(lsp::Workspace &workspace) {
  auto documents = std::make_shared<Documents>(workspace);
  documents->listen();
  auto withPool = [&](auto handler) {
    return std::bind_front(handler, std::ref(workspace.pool()));
  };
  auto withWorkspace = [&](auto handler) { return std::bind_front(handler, std::ref(workspace)); };
  documents->onRequest<PositionParams>("textDocument/hover", withPool(hoverAt));
  documents->onRequest<PositionParams>("textDocument/definition", withPool(definition));
  documents->onRequest<lsp::CompletionParams>("textDocument/completion", withPool(completion));
  documents->onRequest<PositionParams>("textDocument/signatureHelp", signature);
  documents->onRequest<DocumentParams>("textDocument/documentSymbol", symbols);
  documents->onRequest<DocumentParams>("textDocument/foldingRange", folds);
  for (StringRef extent : {"range", "full", "full/delta"})
    documents->onRequest<lsp::protocol::RangeParams>("textDocument/semanticTokens/" + extent.str(),
                                                     colours);
  documents->onRequest<lsp::ReferenceParams>("textDocument/references", withWorkspace(references));
  documents->onRequest<PositionParams>("textDocument/implementation",
                                       withWorkspace(implementation));
  documents->onRequest<lsp::UsesParams>("mlird/uses", withWorkspace(uses));
  workspace.capabilities["documentLinkProvider"] = json::object();
  documents->onRequest<DocumentParams>("textDocument/documentLink", links, Documents::Verdict);
  // MLIR has no links.
  workspace.connection.onRequest<json>("textDocument/documentLink",
                                       [](const json &) { return nullptr; });
  workspace.connection.onRequest<DocumentParams>("mlird/pdllServer", withWorkspace(pdllServer));
  addActions(*documents);
}

} // namespace mlird::tablegen
