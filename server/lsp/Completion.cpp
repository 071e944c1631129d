// Completion, whose long docs are sent only for the item that the user looks at.

#include "features/docs/DocsMarkdown.h"
#include "features/passes/Passes.h"
#include "lsp/Handlers.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::lsp {
namespace {

struct CompletionParams : protocol::PositionParams {
  struct Context {
    std::optional<std::string> triggerCharacter;
  };
  std::optional<Context> context;
};
MLIRD_RECEIVED(CompletionParams::Context, triggerCharacter)
MLIRD_RECEIVED(CompletionParams, textDocument, position, context)

/// So many items have their docs at once, for a client that does not say that it asks for them.
constexpr size_t documentedItems = 5;

/// What `completionItem/resolve` needs to find an item's docs.
struct DocsPlace {
  std::string uri, key;
  bool isPass = false;
};
MLIRD_SENT(DocsPlace, uri, key, isPass)
MLIRD_RECEIVED(DocsPlace, uri, key, isPass)

std::optional<protocol::Markup> docsFor(const View &view, StringRef name, bool isPass) {
  const schema::Index &schema = view.snapshot().project()->withPasses;
  if (const schema::Pass *pass = isPass ? schema.find<schema::Pass>(name) : nullptr)
    return toMarkup(features::describePass(*pass), view.client.completesMarkdown);
  if (const schema::Definition *definition = schema.find(name))
    return toMarkup(features::describeDefinition(*definition), view.client.completesMarkdown);
  return std::nullopt;
}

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
                                const CompletionParams &params) {
  // These start a pass or an option on a RUN line. In IR they would only get in the way.
  if (params.context && StringRef("-{").contains(params.context->triggerCharacter.value_or(" ")) &&
      !syntax::tokenAt(view.text, view.offsetOf(params.position)).is(TokenKind::Comment))
    co_return CompletionList{false};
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
                       toMarkup(item.markdown, view.client.completesMarkdown)};
    if (!item.docsKey.empty() && !view.client.resolvesDocs && list.items.size() < documentedItems)
      out.documentation = docsFor(view, item.docsKey, item.isPass);
    else if (!item.docsKey.empty())
      out.data = {view.uri, item.docsKey, item.isPass};
    if (isSnippet)
      out.insertTextFormat = protocol::InsertTextFormat::Snippet;
    // A detail shows only on the selected item, and some items differ in nothing else.
    if (out.detail && view.client.hasLabelDetails)
      out.labelDetails = {item.detail};
    list.items.push_back(std::move(out));
  }
  co_return list;
}

/// The client wants its own item back, with whatever it has added.
json resolve(const Workspace &workspace, json item) {
  if (!item.contains("data"))
    return item;
  DocsPlace place = item["data"];
  if (auto schema =
          docsFor(workspace.viewOf(protocol::DocumentId{place.uri}), place.key, place.isPass))
    item["documentation"] = *schema;
  return item;
}

} // namespace

void addCompletion(Workspace &workspace) {
  workspace.capabilities["completionProvider"] = {
      {"triggerCharacters", {"%", "@", "^", "#", "!", ".", "<", "-", "{"}},
      {"resolveProvider", true}};
  workspace.onDocumentRequest<CompletionParams>(
      "textDocument/completion", std::bind_front(completion, std::cref(workspace.addons)));
  workspace.connection.onRequest<json>("completionItem/resolve",
                                       std::bind_front(resolve, std::cref(workspace)));
}

} // namespace mlird::lsp
