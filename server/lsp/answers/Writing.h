#pragma once

#include "features/SignatureHelp.h"
#include "features/completion/Completion.h"
#include "lsp/View.h"

// What the features of any language offer to write, in the form that the client takes.

namespace mlird::lsp {

struct CompletionParams : protocol::PositionParams {
  struct Context {
    std::optional<std::string> triggerCharacter;
  };
  std::optional<Context> context;

  bool isTriggeredBy(StringRef characters) const {
    return context && context->triggerCharacter && characters.contains(*context->triggerCharacter);
  }
};
MLIRD_RECEIVED(CompletionParams::Context, triggerCharacter)
MLIRD_RECEIVED(CompletionParams, textDocument, position, context)

/// What `completionItem/resolve` needs to find an item's docs.
struct DocsPlace {
  std::string uri, key;
  bool isPass = false;
};
MLIRD_SENT(DocsPlace, uri, key, isPass)
MLIRD_RECEIVED(DocsPlace, uri, key, isPass)

struct CompletionItem {
  struct LabelDetails {
    std::string description;
  };
  std::string label;
  protocol::CompletionItemKind kind;
  std::string sortText;
  protocol::TextEdit textEdit;
  std::optional<std::string> detail;
  std::optional<protocol::Markup> documentation;
  std::optional<protocol::InsertTextFormat> insertTextFormat;
  std::optional<LabelDetails> labelDetails;
  std::optional<DocsPlace> data;
};
MLIRD_SENT(CompletionItem::LabelDetails, description)
MLIRD_SENT(CompletionItem, label, kind, sortText, textEdit, detail, documentation, insertTextFormat,
           labelDetails, data)

struct CompletionList {
  bool isIncomplete;
  std::vector<CompletionItem> items;
};
MLIRD_SENT(CompletionList, isIncomplete, items)

/// With an item for each of theirs, which lacks only the docs that must be looked up.
CompletionList completionsOf(const Places &places, const features::Completions &found);

json signatureOf(const Client &client, std::optional<features::Signature> signature);

using EditsByUri = std::map<std::string, std::vector<protocol::TextEdit>>;
/// An editor that can show it for review is made to. Each edit names one of the `reasons`.
json reviewedEdit(const Client &client, EditsByUri edits,
                  std::map<std::string, protocol::ChangeAnnotation> reasons);

} // namespace mlird::lsp
