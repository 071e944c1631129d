// The requests that lead somewhere else: definitions, references, symbols and calls.

#include "features/Navigation.h"
#include "features/CallHierarchy.h"
#include "lsp/Handlers.h"
#include "lsp/Index.h"
#include "lsp/answers/Reading.h"
#include "text/Spelling.h"

namespace mlird::lsp {
namespace {

using features::Symbol;
using protocol::Location, protocol::PositionParams;

constexpr size_t maxWorkspaceSymbols = 1000;

void addFlatSymbols(const View &view, StringRef query, size_t limit,
                    std::vector<FlatSymbol> &list) {
  for (const Symbol &symbol : features::findSymbols(view.snapshot(), query))
    if (list.size() < limit)
      list.push_back(toFlatSymbol(view, symbol));
}

/// A list of one of the two kinds of symbol.
json listSymbols(const View &view) {
  if (!view.client.hasNestedSymbols) {
    std::vector<FlatSymbol> flat;
    addFlatSymbols(view, "", SIZE_MAX, flat);
    return flat;
  }
  std::vector<DocumentSymbol> nested;
  for (const Symbol &symbol : features::outline(view.snapshot()))
    nested.push_back(toLsp(view, symbol));
  return nested;
}

Task<json> documentSymbols(Workspace &workspace, protocol::DocumentParams params) {
  co_await workspace.loadedViewOf(params.textDocument);
  co_return co_await workspace.answerAtPause(params.textDocument, listSymbols);
}

struct SymbolQuery {
  std::string query;
};
MLIRD_RECEIVED(SymbolQuery, query)

void addSubjects(const project::Project &project, StringRef query, std::vector<FlatSymbol> &list) {
  using Kind = protocol::SymbolKind;
  constexpr std::array kinds{Kind::Operator, Kind::Class, Kind::Property, Kind::Event};
  std::vector<std::pair<int, features::NamedSubject>> ranked;
  for (features::NamedSubject &named : features::ownSubjects(project))
    if (std::optional<int> score = fuzzyScore(query, named.subject.name))
      ranked.emplace_back(-*score, std::move(named));
  llvm::stable_sort(ranked, llvm::less_first());
  for (const auto &[score, named] :
       ArrayRef(ranked).take_front(maxWorkspaceSymbols - list.size())) {
    protocol::Position start{named.record->line - 1, 0};
    list.push_back({named.subject.name,
                    named.subject.record,
                    kinds[named.subject.kind],
                    {uriOfPath(named.record->file), {start, start}}});
  }
}

Task<std::vector<FlatSymbol>> workspaceSymbols(Workspace &workspace, const SymbolQuery &params) {
  std::vector<FlatSymbol> list;
  for (const auto &[uri, open] : workspace.documents)
    addFlatSymbols(workspace.viewOf(*open), params.query, maxWorkspaceSymbols, list);
  for (const std::string &root : std::vector(workspace.projects.roots)) {
    std::string place = root + "/untitled";
    addSubjects(*co_await workspace.projects.loadEverything(place), params.query, list);
  }
  co_return list;
}

Task<std::vector<Location>> definition(const View &view, const PositionParams &params) {
  Offset offset = view.offsetOf(params.position);
  std::optional<features::Target> target = features::findDefinition(view.snapshot(), offset);
  if (!target)
    co_return co_await findExpectedEmitter(view, offset);
  co_return std::vector{locationOf(view, *target)};
}

Task<std::vector<Location>> references(const Workspace &workspace, const View &view,
                                       const ReferenceParams &params) {
  bool withDefinition = params.wantsDefinition();
  std::vector<Location> list;
  for (features::Reference reference :
       features::findReferences(view.snapshot(), view.offsetOf(params.position)))
    if (withDefinition || !reference.isDefinition)
      list.push_back(view.locationOf(reference.range));
  if (list.empty())
    list = co_await findUses(workspace, inquiryAt(view, params.position), withDefinition);
  co_return list;
}

struct Highlight {
  enum class Kind : uint8_t { Read = 2, Write = 3 };
  protocol::Range range;
  Kind kind;
};
MLIRD_SENT(Highlight, range, kind)

std::vector<Highlight> highlights(const View &view, const PositionParams &params) {
  std::vector<Highlight> list;
  for (features::Reference reference :
       features::findReferences(view.snapshot(), view.offsetOf(params.position)))
    list.push_back({view.toLsp(reference.range),
                    reference.isDefinition ? Highlight::Kind::Write : Highlight::Kind::Read});
  return list;
}

DocumentSymbol toCallItem(const View &view, const Symbol &symbol) {
  DocumentSymbol item = toLsp(view, symbol);
  item.uri = view.uri;
  return item;
}

std::optional<std::vector<DocumentSymbol>> prepareCalls(const View &view,
                                                        const PositionParams &params) {
  std::optional<Symbol> symbol =
      features::callableAt(view.snapshot(), view.offsetOf(params.position));
  return symbol ? std::optional(std::vector{toCallItem(view, *symbol)}) : std::nullopt;
}

struct CallsParams {
  struct Item : protocol::DocumentId {
    protocol::Range selectionRange;
  };
  Item item;
};
MLIRD_RECEIVED(CallsParams::Item, uri, selectionRange)
MLIRD_RECEIVED(CallsParams, item)

/// An incoming call has `from`, and an outgoing one `to`.
struct Call {
  std::optional<DocumentSymbol> from, to;
  std::vector<protocol::Range> fromRanges;
};
MLIRD_SENT(Call, from, to, fromRanges)

std::vector<Call> calls(const Workspace &workspace, bool isIncoming, const CallsParams &params) {
  View view = workspace.viewOf(params.item);
  auto *find = isIncoming ? features::incomingCalls : features::outgoingCalls;
  std::vector<Call> list;
  for (const features::Calls &found :
       find(view.snapshot(), view.rangeOf(params.item.selectionRange).begin)) {
    Call &call = list.emplace_back();
    (isIncoming ? call.from : call.to) = toCallItem(view, found.other);
    for (Range place : found.places)
      call.fromRanges.push_back(view.toLsp(place));
  }
  return list;
}

} // namespace

void addNavigation(Workspace &workspace) {
  for (const char *provider :
       {"definitionProvider", "referencesProvider", "documentHighlightProvider",
        "documentSymbolProvider", "workspaceSymbolProvider", "callHierarchyProvider"})
    workspace.capabilities[provider] = true;
  workspace.onLocalRequest("textDocument/definition", definition);
  workspace.onDocumentRequest<ReferenceParams>("textDocument/references",
                                               std::bind_front(references, std::cref(workspace)));
  workspace.onSweepingRequest<PositionParams>("textDocument/documentHighlight", highlights);
  workspace.connection.onRequest<protocol::DocumentParams>(
      "textDocument/documentSymbol", std::bind_front(documentSymbols, std::ref(workspace)));
  workspace.onDocumentRequest<PositionParams>("textDocument/prepareCallHierarchy", prepareCalls);
  Connection &connection = workspace.connection;
  connection.onRequest<SymbolQuery>(
      "workspace/symbol", std::bind_front(workspaceSymbols, std::ref(workspace)), Connection::Long);
  connection.onRequest<CallsParams>("callHierarchy/incomingCalls",
                                    std::bind_front(calls, std::cref(workspace), true));
  connection.onRequest<CallsParams>("callHierarchy/outgoingCalls",
                                    std::bind_front(calls, std::cref(workspace), false));
}

} // namespace mlird::lsp
