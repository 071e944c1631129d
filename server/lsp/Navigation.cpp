// The requests that lead somewhere else: definitions, references, symbols and calls.

#include "features/Navigation.h"
#include "features/CallHierarchy.h"
#include "lsp/Workspace.h"

namespace mlird::lsp {
namespace {

using features::Symbol;

constexpr size_t maxWorkspaceSymbols = 1000;

int kindOf(const Symbol &symbol) {
  // Module, Function, Variable, Class, Constant and Event.
  constexpr std::array kinds{2, 12, 13, 5, 14, 24};
  return kinds[static_cast<size_t>(symbol.kind)];
}

json toJson(const OpenDocument &open, const Symbol &symbol) {
  json out{{"name", symbol.name},
           {"detail", symbol.detail},
           {"kind", kindOf(symbol)},
           {"range", open.toJson(symbol.range)},
           {"selectionRange", open.toJson(symbol.selection)}};
  for (const Symbol &child : symbol.children)
    out["children"].push_back(toJson(open, child));
  return out;
}

void addFlatSymbols(const OpenDocument &open, StringRef query, size_t limit, json &list) {
  for (const Symbol &symbol : features::findSymbols(*open.document, query))
    if (list.size() < limit)
      list.push_back({{"name", symbol.name},
                      {"kind", kindOf(symbol)},
                      {"containerName", symbol.detail},
                      {"location", open.locationOf(symbol.range)}});
}

json toCallItem(const OpenDocument &open, const Symbol &symbol) {
  json item = toJson(open, symbol);
  item["uri"] = open.uri;
  return item;
}

json definition(OpenDocument &open, Offset offset, const json &) {
  std::optional<features::Target> target = features::findDefinition(*open.document, offset);
  if (!target)
    return json::array();
  if (const auto *range = std::get_if<Range>(&*target))
    return json::array({open.locationOf(*range)});
  const auto &[path, position] = std::get<features::FilePosition>(*target);
  json place{{"line", position.line}, {"character", position.column}};
  return json::array({{{"uri", uriOfPath(path)}, {"range", {{"start", place}, {"end", place}}}}});
}

json references(OpenDocument &open, Offset offset, const json &params) {
  bool withDefinition = params.value("/context/includeDeclaration"_json_pointer, true);
  json list = json::array();
  for (features::Reference reference : features::findReferences(*open.document, offset))
    if (withDefinition || !reference.isDefinition)
      list.push_back(open.locationOf(reference.range));
  return list;
}

json highlights(OpenDocument &open, Offset offset, const json &) {
  constexpr int read = 2, write = 3;
  json list = json::array();
  for (features::Reference reference : features::findReferences(*open.document, offset))
    list.push_back(
        {{"range", open.toJson(reference.range)}, {"kind", reference.isDefinition ? write : read}});
  return list;
}

void addCalls(Workspace &workspace, const char *method, const char *otherEnd,
              decltype(features::incomingCalls) *find) {
  workspace.connection.onRequest(method, [=, &workspace](const json &params) {
    OpenDocument &open = workspace.find(params.at("item").at("uri"));
    json list = json::array();
    for (const features::Calls &calls :
         find(*open.document, open.rangeOf(params["item"].at("selectionRange")).begin)) {
      list.push_back({{otherEnd, toCallItem(open, calls.other)}});
      for (Range place : calls.places)
        list.back()["fromRanges"].push_back(open.toJson(place));
    }
    return list;
  });
}

} // namespace

void addNavigation(Workspace &workspace) {
  for (const char *provider :
       {"definitionProvider", "referencesProvider", "documentHighlightProvider",
        "documentSymbolProvider", "workspaceSymbolProvider", "callHierarchyProvider"})
    workspace.capabilities[provider] = true;
  workspace.onPositionRequest("textDocument/definition", definition);
  workspace.onPositionRequest("textDocument/references", references);
  workspace.onPositionRequest("textDocument/documentHighlight", highlights);
  workspace.onDocumentRequest(
      "textDocument/documentSymbol", [&workspace](OpenDocument &open, const json &) {
        json list = json::array();
        if (workspace.supports("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"))
          for (const Symbol &symbol : features::outline(*open.document))
            list.push_back(toJson(open, symbol));
        else
          addFlatSymbols(open, "", SIZE_MAX, list);
        return list;
      });
  workspace.connection.onRequest("workspace/symbol", [&workspace](const json &params) {
    json list = json::array();
    for (const auto &[uri, open] : workspace.documents)
      addFlatSymbols(open, params.at("query").get<std::string>(), maxWorkspaceSymbols, list);
    return list;
  });
  workspace.onPositionRequest(
      "textDocument/prepareCallHierarchy", [](OpenDocument &open, Offset offset, const json &) {
        std::optional<Symbol> symbol = features::callableAt(*open.document, offset);
        return symbol ? json::array({toCallItem(open, *symbol)}) : json();
      });
  addCalls(workspace, "callHierarchy/incomingCalls", "from", features::incomingCalls);
  addCalls(workspace, "callHierarchy/outgoingCalls", "to", features::outgoingCalls);
}

} // namespace mlird::lsp
