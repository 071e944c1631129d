// The requests that decorate the text: hovers, hints, colours, folds and selections.

#include "features/Folding.h"
#include "features/Hover.h"
#include "features/InlayHints.h"
#include "features/Selection.h"
#include "features/SemanticTokens.h"
#include "lsp/Workspace.h"

#include <set>

namespace mlird::lsp {
namespace {

json hover(OpenDocument &open, Offset offset, const json &) {
  std::optional<features::Hover> found = features::hover(*open.document, offset);
  return found ? json{{"contents", markdown(found->markdown)}, {"range", open.toJson(found->range)}}
               : json();
}

json semanticTokensLegend() {
  return {
      {"tokenTypes", {"namespace", "function", "variable", "parameter", "label", "type", "macro"}},
      {"tokenModifiers", {"declaration", "defaultLibrary"}}};
}

json semanticTokens(OpenDocument &open, const json &params) {
  // For each of the feature's kinds, its index in the legend.
  constexpr std::array<uint32_t, 8> types{0, 1, 1, 2, 3, 4, 5, 6};
  const Text &text = open.document->text();
  Range range = params.contains("range") ? open.rangeOf(params["range"]) : Range{0, text.size()};
  std::vector<uint32_t> data;
  Position last;
  for (const features::SemanticToken &token : features::semanticTokens(*open.document, range)) {
    Position begin = text.positionOf(token.range.begin, open.encoding),
             end = text.positionOf(token.range.end, open.encoding);
    llvm::append_values(data, begin.line - last.line,
                        begin.column - (begin.line == last.line ? last.column : 0),
                        end.column - begin.column, types[token.kind],
                        token.isDefinition | (token.kind == features::SemanticToken::Op) << 1U);
    last = begin;
  }
  return {{"data", data}};
}

json inlayHints(const Workspace &workspace, OpenDocument &open, const json &params) {
  constexpr int typeKind = 1, parameterKind = 2;
  auto isOn = [&](const std::string &name) {
    json::json_pointer path("/inlayHints/" + name);
    return !workspace.settings.contains(path) || workspace.settings[path] != false;
  };
  json list = json::array();
  for (const features::InlayHint &hint :
       features::inlayHints(*open.document, open.rangeOf(params.at("range")),
                            {isOn("types"), isOn("constants"), isOn("attributeNames")})) {
    json &out =
        list.emplace_back(json{{"position", open.toJson(hint.offset)}, {"label", hint.label}});
    if (hint.kind == features::InlayHint::Type)
      out["kind"] = typeKind;
    else if (hint.kind == features::InlayHint::AttributeName)
      out.update({{"kind", parameterKind}, {"paddingRight", true}});
    else
      out["paddingLeft"] = true;
  }
  return list;
}

json foldingRanges(const Workspace &workspace, OpenDocument &open) {
  bool linesOnly = workspace.supports("/textDocument/foldingRange/lineFoldingOnly");
  json list = json::array();
  for (const features::Fold &fold : features::foldingRanges(*open.document)) {
    Position begin = open.document->text().positionOf(fold.range.begin, open.encoding);
    Position end = open.document->text().positionOf(fold.range.end, open.encoding);
    if (linesOnly && begin.line == end.line)
      continue;
    json &out = list.emplace_back(json{{"startLine", begin.line}, {"endLine", end.line}});
    if (!linesOnly)
      out.update({{"startCharacter", begin.column}, {"endCharacter", end.column}});
    if (fold.kind != features::Fold::Code)
      out["kind"] = fold.kind == features::Fold::Comment ? "comment" : "region";
  }
  return list;
}

json selectionRanges(OpenDocument &open, const json &params) {
  json list = json::array();
  for (const json &position : params.at("positions")) {
    json outer;
    std::vector<Range> ranges = features::selectionRanges(*open.document, open.offsetOf(position));
    for (Range range : llvm::reverse(ranges)) {
      json inner{{"range", open.toJson(range)}};
      if (!outer.is_null())
        inner["parent"] = std::move(outer);
      outer = std::move(inner);
    }
    list.push_back(std::move(outer));
  }
  return list;
}

void addInlayHints(Workspace &workspace) {
  auto refresh = [&workspace] {
    if (workspace.supports("/workspace/inlayHint/refreshSupport"))
      workspace.connection.request("workspace/inlayHint/refresh", nullptr);
  };
  // The documents whose hints were given without the engine, which was busy.
  auto partial = std::make_shared<std::set<std::string>>();
  workspace.onDocumentRequest("textDocument/inlayHint",
                              [&workspace, partial](OpenDocument &open, const json &params) {
                                json hints = inlayHints(workspace, open, params);
                                if (!open.document->isSettled())
                                  partial->insert(open.uri);
                                return hints;
                              });
  workspace.verdictListeners.emplace_back([partial, refresh](OpenDocument &open) {
    if (partial->erase(open.uri))
      refresh();
  });
  workspace.settingsListeners.emplace_back(refresh);
}

} // namespace

void addPresentation(Workspace &workspace) {
  for (const char *provider :
       {"hoverProvider", "inlayHintProvider", "foldingRangeProvider", "selectionRangeProvider"})
    workspace.capabilities[provider] = true;
  workspace.capabilities["semanticTokensProvider"] = {
      {"legend", semanticTokensLegend()}, {"full", true}, {"range", true}};
  workspace.onPositionRequest("textDocument/hover", hover);
  workspace.onDocumentRequest("textDocument/semanticTokens/full", semanticTokens);
  workspace.onDocumentRequest("textDocument/semanticTokens/range", semanticTokens);
  workspace.onDocumentRequest("textDocument/selectionRange", selectionRanges);
  workspace.onDocumentRequest(
      "textDocument/foldingRange",
      [&workspace](OpenDocument &open, const json &) { return foldingRanges(workspace, open); });
  addInlayHints(workspace);
}

} // namespace mlird::lsp
