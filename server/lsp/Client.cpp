#include "lsp/Client.h"

namespace mlird::lsp {

Client::Client(const json &initializeParams) {
  auto at = [&](const std::string &path) {
    json::json_pointer pointer(path);
    return initializeParams.contains(pointer) ? initializeParams[pointer] : json();
  };
  auto has = [&](const std::string &capability) {
    json value = at("/capabilities/" + capability);
    return !value.is_null() && value != false;
  };
  auto lists = [&](const std::string &capability, const char *entry) {
    return llvm::count(at("/capabilities/" + capability), entry) > 0;
  };
  auto takesMarkdown = [&](const std::string &formats) {
    json listed = at("/capabilities/textDocument/" + formats);
    return !listed.is_array() || listed.empty() || listed.front() == "markdown";
  };
  encoding = lists("general/positionEncodings", "utf-8") ? Encoding::Utf8 : Encoding::Utf16;
  hasSnippets = has("textDocument/completion/completionItem/snippetSupport");
  hasLabelDetails = has("textDocument/completion/completionItem/labelDetailsSupport");
  hasLabelOffsets = has(
      "textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
  hasActionLiterals = has("textDocument/codeAction/codeActionLiteralSupport");
  resolvesActionEdits = lists("textDocument/codeAction/resolveSupport/properties", "edit");
  hasVersionedEdits = has("workspace/workspaceEdit/documentChanges");
  hasNestedSymbols = has("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
  foldsOnlyLines = has("textDocument/foldingRange/lineFoldingOnly");
  preparesRename = has("textDocument/rename/prepareSupport");
  appliesEdits = has("workspace/applyEdit");
  confirmsEdits = hasVersionedEdits && has("workspace/workspaceEdit/changeAnnotationSupport");
  resolvesDocs =
      lists("textDocument/completion/completionItem/resolveSupport/properties", "documentation");
  hasRelatedInformation = has("textDocument/publishDiagnostics/relatedInformation");
  hasTags = has("textDocument/publishDiagnostics/tagSupport");
  presentsTrust = at("/initializationOptions/presentsTrust") == true;
  hoversMarkdown = takesMarkdown("hover/contentFormat");
  completesMarkdown = takesMarkdown("completion/completionItem/documentationFormat");
  signsMarkdown = takesMarkdown("signatureHelp/signatureInformation/documentationFormat");
  if (json limit = at("/capabilities/textDocument/foldingRange/rangeLimit");
      limit.is_number_integer())
    maxFolds = limit;
  showsProgress = has("window/workDoneProgress");
  asksQuestions = has("window/showMessage");
  showsDocuments = has("window/showDocument/support");
  watchesFiles = has("workspace/didChangeWatchedFiles/dynamicRegistration");
  refreshesLenses = has("workspace/codeLens/refreshSupport");
  refreshesTokens = has("workspace/semanticTokens/refreshSupport");
  refreshesHints = has("workspace/inlayHint/refreshSupport");
  for (const json &command : at("/initializationOptions/commands"))
    if (command.is_string())
      commands.push_back(command);
}

} // namespace mlird::lsp
