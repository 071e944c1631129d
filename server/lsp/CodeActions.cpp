// Offers quick fixes and previews.

#include "features/QuickFixes.h"
#include "features/preview/Actions.h"
#include "lsp/PreviewJson.h"

namespace mlird::lsp {
namespace {

constexpr char fixKind[] = "quickfix", previewKind[] = "refactor.preview";

/// Whether the client asks for actions of a kind.
bool wants(const json &params, StringRef kind) {
  json only = params.value("/context/only"_json_pointer, json());
  return only.is_null() || llvm::any_of(only, [&](const std::string &wanted) {
           return kind == wanted || kind.starts_with(wanted + ".");
         });
}

json codeActions(const Workspace &workspace, OpenDocument &open, const json &params) {
  Range range = open.rangeOf(params.at("range"));
  bool literals = workspace.supports("/textDocument/codeAction/codeActionLiteralSupport");
  json actions = json::array();
  if (wants(params, fixKind))
    for (const features::Fix &fix : features::quickFixes(*open.document, range))
      actions.push_back({{"title", fix.title},
                         {"kind", fixKind},
                         {"isPreferred", fix.preferred},
                         {"diagnostics", json::array({open.toJson(fix.problem)})},
                         {"edit", workspace.workspaceEdit(open, fix.edits)}});
  if (wants(params, previewKind)) {
    for (const features::PreviewAction &action : features::previewActions(*open.document, range)) {
      std::string title = "Preview: " + action.what;
      json argument{{"textDocument", {{"uri", open.uri}}},
                    {"transform", nameOf(action.kind)},
                    {"range", open.toJson(action.range)},
                    {"title", title}};
      json command{
          {"title", title}, {"command", previewCommand}, {"arguments", json::array({argument})}};
      actions.push_back(
          literals ? json{{"title", title}, {"kind", previewKind}, {"command", command}} : command);
    }
  }
  return actions;
}

} // namespace

void addCodeActions(Workspace &workspace) {
  workspace.capabilities["codeActionProvider"] = {{"codeActionKinds", {fixKind, previewKind}}};
  workspace.onDocumentRequest("textDocument/codeAction",
                              [&workspace](OpenDocument &open, const json &params) {
                                return codeActions(workspace, open, params);
                              });
}

} // namespace mlird::lsp
