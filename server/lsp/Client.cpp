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
  showsProgress = has("window/workDoneProgress");
  showsDocuments = has("window/showDocument/support");
  refreshesLenses = has("workspace/codeLens/refreshSupport");
  refreshesTokens = has("workspace/semanticTokens/refreshSupport");
  refreshesHints = has("workspace/inlayHint/refreshSupport");
  for (const json &command : at("/initializationOptions/commands"))
    if (command.is_string())
      commands.push_back(command);
}

} // namespace mlird::lsp
