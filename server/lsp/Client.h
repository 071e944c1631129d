#pragma once

#include "lsp/Fields.h"
#include "text/Text.h"

namespace mlird::lsp {

/// What the editor said in `initialize` that it can do, as far as that matters to us.
struct Client {
  Client() = default;
  explicit Client(const json &initializeParams);

  /// Whether it said, in `initializationOptions.commands`, that it presents this command.
  bool presents(StringRef command) const { return llvm::is_contained(commands, command); }

  Encoding encoding = Encoding::Utf16;
  bool hasSnippets = false, hasLabelDetails = false, hasLabelOffsets = false;
  bool hasActionLiterals = false, resolvesActionEdits = false, hasVersionedEdits = false;
  bool hasNestedSymbols = false, foldsOnlyLines = false, preparesRename = false;
  bool appliesEdits = false, confirmsEdits = false, resolvesDocs = false;
  bool hasRelatedInformation = false, hasTags = false, presentsTrust = false;
  /// Whether it takes Markdown there. One that lists no formats gets it.
  bool hoversMarkdown = true, completesMarkdown = true, signsMarkdown = true;
  size_t maxFolds = SIZE_MAX;
  bool showsProgress = false, showsDocuments = false, watchesFiles = false, asksQuestions = false;
  bool refreshesLenses = false, refreshesTokens = false, refreshesHints = false;
  std::vector<std::string> commands;
};

} // namespace mlird::lsp
