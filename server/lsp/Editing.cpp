// The requests that help to write: completion, signatures, renaming and formatting.

#include "features/Formatting.h"
#include "features/Rename.h"
#include "features/SignatureHelp.h"
#include "lsp/Handlers.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::lsp {
namespace {

using protocol::PositionParams;

struct CompletionItem {
  struct LabelDetails {
    std::string description;
  };
  std::string label;
  protocol::CompletionItemKind kind;
  std::string sortText;
  protocol::TextEdit textEdit;
  std::optional<std::string> detail;
  std::optional<protocol::Markdown> documentation;
  std::optional<protocol::InsertTextFormat> insertTextFormat;
  std::optional<LabelDetails> labelDetails;
};
MLIRD_SENT(CompletionItem::LabelDetails, description)
MLIRD_SENT(CompletionItem, label, kind, sortText, textEdit, detail, documentation, insertTextFormat,
           labelDetails)

struct CompletionList {
  bool isIncomplete;
  std::vector<CompletionItem> items;
};
MLIRD_SENT(CompletionList, isIncomplete, items)

protocol::CompletionItemKind kindOf(features::Completion::Kind kind) {
  using Ours = features::Completion;
  using Theirs = protocol::CompletionItemKind;
  switch (kind) {
  case Ours::Op:
    return Theirs::Function;
  case Ours::Value:
    return Theirs::Variable;
  case Ours::Symbol:
  case Ours::Block:
    return Theirs::Reference;
  case Ours::Alias:
    return Theirs::Constant;
  case Ours::Type:
    return Theirs::Class;
  case Ours::Attribute:
    return Theirs::Struct;
  case Ours::AttributeName:
    return Theirs::Property;
  case Ours::EnumCase:
    return Theirs::EnumMember;
  case Ours::Keyword:
    break;
  }
  return Theirs::Keyword;
}

Task<CompletionList> completion(const features::Addons &addons, const View &view,
                                const PositionParams &params) {
  features::Completions found =
      co_await features::complete(view.revision, view.offsetOf(params.position), addons);
  CompletionList list{found.incomplete};
  protocol::Range range = view.toLsp(found.range);
  for (const features::Completion &item : found.items) {
    bool isSnippet = view.client.hasSnippets && !item.snippet.empty();
    CompletionItem out{item.label,
                       kindOf(item.kind),
                       llvm::formatv("{0,0+4}", list.items.size() + 1),
                       {range, isSnippet ? item.snippet : item.label},
                       protocol::ifAny(item.detail),
                       protocol::markdownIfAny(item.markdown)};
    if (isSnippet)
      out.insertTextFormat = protocol::InsertTextFormat::Snippet;
    // A detail shows only on the selected item, and some items differ in nothing else.
    if (out.detail && view.client.hasLabelDetails)
      out.labelDetails = {item.detail};
    list.items.push_back(std::move(out));
  }
  co_return list;
}

struct SignatureHelp {
  struct Parameter {
    /// Its text, or where that starts and ends in the signature's label.
    json label;
    std::optional<protocol::Markdown> documentation;
  };
  struct Signature {
    std::string label, documentation;
    std::vector<Parameter> parameters;
  };
  std::array<Signature, 1> signatures;
  size_t activeParameter, activeSignature = 0;
};
MLIRD_SENT(SignatureHelp::Parameter, label, documentation)
MLIRD_SENT(SignatureHelp::Signature, label, documentation, parameters)
MLIRD_SENT(SignatureHelp, signatures, activeParameter, activeSignature)

std::optional<SignatureHelp> signatureHelp(const View &view, const PositionParams &params) {
  std::optional<features::Signature> signature =
      features::signatureHelp(view.snapshot(), view.offsetOf(params.position));
  if (!signature)
    return std::nullopt;
  std::ranges::replace_if(signature->label, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  Text label(signature->label);
  SignatureHelp::Signature only{signature->label, signature->summary};
  for (const auto &[range, description] : signature->parameters)
    only.parameters.push_back({view.client.hasLabelOffsets
                                   ? json{label.positionOf(range.begin, Encoding::Utf16).column,
                                          label.positionOf(range.end, Encoding::Utf16).column}
                                   : json(label.slice(range)),
                               protocol::markdownIfAny(description)});
  // Past the last one, none is highlighted.
  return SignatureHelp{{only}, signature->active.value_or(only.parameters.size())};
}

std::optional<protocol::Range> prepareRename(const View &view, const PositionParams &params) {
  std::optional<Range> range =
      features::prepareRename(view.snapshot(), view.offsetOf(params.position));
  return range ? std::optional(view.toLsp(*range)) : std::nullopt;
}

struct RenameParams : PositionParams {
  std::string newName;
};
MLIRD_RECEIVED(RenameParams, textDocument, position, newName)

protocol::WorkspaceEdit renameAll(const View &view, const RenameParams &params) {
  return view.workspaceEdit(
      orFail(features::rename(view.snapshot(), view.offsetOf(params.position), params.newName)));
}

struct FormattingParams : protocol::RangeParams {
  struct Options {
    std::optional<bool> insertSpaces;
    std::optional<int> tabSize;
  };
  std::optional<Options> options;
};
MLIRD_RECEIVED(FormattingParams::Options, insertSpaces, tabSize)
MLIRD_RECEIVED(FormattingParams, textDocument, range, options)

std::vector<protocol::TextEdit> formatting(const View &view, const FormattingParams &params) {
  FormattingParams::Options options = params.options.value_or(FormattingParams::Options());
  std::string unit = options.insertSpaces.value_or(true)
                         ? std::string(std::clamp(options.tabSize.value_or(2), 1, 16), ' ')
                         : "\t";
  return view.toLsp(features::format(view.snapshot().tree(), view.rangeOf(params.range), unit));
}

} // namespace

void addEditing(Workspace &workspace) {
  workspace.capabilities.update(
      {{"completionProvider", {{"triggerCharacters", {"%", "@", "^", "#", "!", ".", "<"}}}},
       {"signatureHelpProvider", {{"triggerCharacters", {" ", ",", "("}}}},
       {"renameProvider", {{"prepareProvider", true}}},
       {"documentFormattingProvider", true},
       {"documentRangeFormattingProvider", true}});
  workspace.onDocumentRequest<PositionParams>(
      "textDocument/completion", std::bind_front(completion, std::cref(workspace.addons)));
  workspace.onDocumentRequest<PositionParams>("textDocument/signatureHelp", signatureHelp);
  workspace.onDocumentRequest<PositionParams>("textDocument/prepareRename", prepareRename);
  workspace.onDocumentRequest<RenameParams>("textDocument/rename", renameAll);
  workspace.onSyntaxRequest<FormattingParams>("textDocument/formatting", formatting);
  workspace.onSyntaxRequest<FormattingParams>("textDocument/rangeFormatting", formatting);
}

} // namespace mlird::lsp
