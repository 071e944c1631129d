// The requests that help to write: completion, signatures, renaming and formatting.

#include "features/Completion.h"
#include "features/Formatting.h"
#include "features/Rename.h"
#include "features/SignatureHelp.h"
#include "lsp/Workspace.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::lsp {
namespace {

json completion(const Workspace &workspace, OpenDocument &open, Offset offset) {
  // Function, Variable, Reference, Reference, Constant, Class, Struct, Property, EnumMember,
  // Keyword.
  constexpr std::array kinds{3, 6, 18, 18, 21, 7, 22, 10, 20, 14};
  constexpr int snippetFormat = 2;
  bool snippets = workspace.supports("/textDocument/completion/completionItem/snippetSupport");
  bool labelDetails =
      workspace.supports("/textDocument/completion/completionItem/labelDetailsSupport");
  features::Completions found = features::complete(*open.document, offset);
  json range = open.toJson(found.range), items = json::array();
  for (const features::Completion &item : found.items) {
    bool isSnippet = snippets && !item.snippet.empty();
    json &out = items.emplace_back();
    out["label"] = item.label;
    out["kind"] = kinds[item.kind];
    out["sortText"] = llvm::formatv("{0,0+4}", items.size()).str();
    out["textEdit"] = {{"range", range}, {"newText", isSnippet ? item.snippet : item.label}};
    if (isSnippet)
      out["insertTextFormat"] = snippetFormat;
    if (!item.detail.empty())
      out["detail"] = item.detail;
    // A detail shows only on the selected item, and shapes differ in nothing else.
    if (!item.detail.empty() && labelDetails)
      out["labelDetails"] = {{"description", item.detail}};
    if (!item.markdown.empty())
      out["documentation"] = markdown(item.markdown);
  }
  return {{"isIncomplete", found.incomplete}, {"items", std::move(items)}};
}

json signatureHelp(const Workspace &workspace, OpenDocument &open, Offset offset) {
  std::optional<features::Signature> signature = features::signatureHelp(*open.document, offset);
  if (!signature)
    return nullptr;
  bool offsets = workspace.supports(
      "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
  std::ranges::replace_if(signature->label, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  Text label(signature->label);
  json parameters = json::array();
  for (const auto &[range, description] : signature->parameters) {
    json &out = parameters.emplace_back();
    out["label"] = offsets ? json{label.positionOf(range.begin, Encoding::Utf16).column,
                                  label.positionOf(range.end, Encoding::Utf16).column}
                           : json(label.slice(range));
    if (!description.empty())
      out["documentation"] = markdown(description);
  }
  // Past the last one, none is highlighted.
  size_t active = signature->active.value_or(parameters.size());
  json only{{"label", signature->label},
            {"documentation", signature->summary},
            {"parameters", parameters}};
  return {{"signatures", json::array({only})}, {"activeSignature", 0}, {"activeParameter", active}};
}

json formatting(OpenDocument &open, const json &params) {
  const features::Document &document = *open.document;
  json options = params.value("options", json::object());
  std::string unit = options.value("insertSpaces", true)
                         ? std::string(std::clamp(options.value("tabSize", 2), 1, 16), ' ')
                         : "\t";
  Range range =
      params.contains("range") ? open.rangeOf(params["range"]) : Range{0, document.text().size()};
  return open.toJson(features::format(document.tree(), range, unit));
}

} // namespace

void addEditing(Workspace &workspace) {
  workspace.capabilities.update(
      {{"completionProvider", {{"triggerCharacters", {"%", "@", "^", "#", "!", ".", "<"}}}},
       {"signatureHelpProvider", {{"triggerCharacters", {" ", ",", "("}}}},
       {"renameProvider", {{"prepareProvider", true}}},
       {"documentFormattingProvider", true},
       {"documentRangeFormattingProvider", true}});
  workspace.onPositionRequest("textDocument/completion",
                              [&workspace](OpenDocument &open, Offset offset, const json &) {
                                return completion(workspace, open, offset);
                              });
  workspace.onPositionRequest("textDocument/signatureHelp",
                              [&workspace](OpenDocument &open, Offset offset, const json &) {
                                return signatureHelp(workspace, open, offset);
                              });
  workspace.onPositionRequest(
      "textDocument/prepareRename", [](OpenDocument &open, Offset offset, const json &) {
        std::optional<Range> range = features::prepareRename(*open.document, offset);
        return range ? open.toJson(*range) : json();
      });
  workspace.onPositionRequest("textDocument/rename", [&workspace](OpenDocument &open, Offset offset,
                                                                  const json &params) {
    return workspace.workspaceEdit(
        open,
        orFail(features::rename(*open.document, offset, params.at("newName").get<std::string>())));
  });
  workspace.onDocumentRequest("textDocument/formatting", formatting);
  workspace.onDocumentRequest("textDocument/rangeFormatting", formatting);
}

} // namespace mlird::lsp
