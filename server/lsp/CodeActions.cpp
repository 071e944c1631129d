// Offers quick fixes, previews, and transformations as edits.

#include "features/QuickFixes.h"
#include "features/lit/WriteChecks.h"
#include "features/preview/Apply.h"
#include "features/project/ToolOffer.h"
#include "lsp/PreviewJson.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::lsp {
namespace {

constexpr char fixKind[] = "quickfix", previewKind[] = "refactor.preview",
               inlineKind[] = "refactor.inline", rewriteKind[] = "refactor.rewrite";

/// Whether the client asks for actions of a kind.
bool wants(const json &params, StringRef kind) {
  json only = params.value("/context/only"_json_pointer, json());
  return only.is_null() || llvm::any_of(only, [&](const std::string &wanted) {
           return kind == wanted || kind.starts_with(wanted + ".");
         });
}

/// The actions whose edits take a run of MLIR, and are computed only once one is chosen.
void addUnresolved(const OpenDocument &open, Range range, const json &params, json &actions) {
  auto add = [&](std::string title, const char *kind, Range where, const char *transform) {
    json data{{"textDocument", {{"uri", open.uri}}},
              {"version", open.version},
              {"range", open.toJson(where)}};
    if (transform)
      data["transform"] = transform;
    title.front() = llvm::toUpper(title.front());
    if (wants(params, kind))
      actions.push_back({{"title", title}, {"kind", kind}, {"data", data}});
  };
  for (const features::PreviewAction &action : features::applicableActions(*open.document, range))
    add(action.what, action.kind == features::TransformKind::Inline ? inlineKind : rewriteKind,
        action.range, nameOf(action.kind));
  if (const syntax::Item *function = features::functionToCheck(*open.document, range))
    add("Write CHECK lines for " + function->symbol()->str().str(), rewriteKind,
        function->nameRange(), nullptr);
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
  auto isUnknown = [&](const Problem &problem) {
    return problem.code == code::unknownDialect && problem.range.touches(range);
  };
  if (literals && wants(params, fixKind) && llvm::any_of(open.document->problems(), isUnknown)) {
    if (std::optional<features::ToolOffer> offer = features::findToolOffer(*open.document)) {
      std::string title = "Check this project with " + offer->name;
      json argument{{"textDocument", {{"uri", open.uri}}}};
      json command{
          {"title", title}, {"command", useToolCommand}, {"arguments", json::array({argument})}};
      actions.push_back({{"title", title}, {"kind", fixKind}, {"command", command}});
    }
  }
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
  if (workspace.lists("/textDocument/codeAction/resolveSupport/properties", "edit"))
    addUnresolved(open, range, params, actions);
  return actions;
}

json resolve(Workspace &workspace, json action) {
  if (!action.contains("data"))
    return action;
  const json &data = action["data"];
  OpenDocument &open = workspace.documentOf(data);
  if (data.at("version") != open.version)
    throw RequestError{ErrorCode::ContentModified,
                       "the document has changed since the action was offered"};
  Range range = open.rangeOf(data.at("range"));
  auto edits =
      data.contains("transform")
          ? features::applyTransform(*open.document, readPreviewRequest(open, data).kind, range)
          : features::writeChecks(*open.document, range);
  if (edits) {
    action["edit"] = workspace.workspaceEdit(open, *edits);
  } else {
    std::string reason = llvm::toString(edits.takeError());
    action["disabled"]["reason"] = reason;
    workspace.showMessage(reason);
  }
  return action;
}

} // namespace

void addCodeActions(Workspace &workspace) {
  workspace.capabilities["codeActionProvider"] = {
      {"codeActionKinds", {fixKind, previewKind, inlineKind, rewriteKind}},
      {"resolveProvider", true}};
  workspace.connection.onRequest("codeAction/resolve", [&workspace](const json &action) {
    return resolve(workspace, action);
  });
  workspace.onDocumentRequest("textDocument/codeAction",
                              [&workspace](OpenDocument &open, const json &params) {
                                return codeActions(workspace, open, params);
                              });
}

} // namespace mlird::lsp
