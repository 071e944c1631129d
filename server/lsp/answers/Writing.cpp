#include "lsp/answers/Writing.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlird::lsp {
namespace {

struct SignatureHelp {
  struct Parameter {
    /// Its text, or where that starts and ends in the signature's label.
    json label;
    std::optional<protocol::Markup> documentation;
  };
  struct Signature {
    std::string label, documentation;
    std::vector<Parameter> parameters;
  };
  std::array<Signature, 1> signatures;
  std::optional<size_t> activeParameter;
  size_t activeSignature = 0;
};
MLIRD_SENT(SignatureHelp::Parameter, label, documentation)
MLIRD_SENT(SignatureHelp::Signature, label, documentation, parameters)
MLIRD_SENT(SignatureHelp, signatures, activeParameter, activeSignature)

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

} // namespace

CompletionList completionsOf(const Places &places, const features::Completions &found) {
  CompletionList list{found.incomplete};
  protocol::Range range = places.toLsp(found.range);
  for (const features::Completion &item : found.items) {
    bool isSnippet = places.client.hasSnippets && !item.snippet.empty();
    CompletionItem out{item.label,
                       kindOf(item.kind),
                       llvm::formatv("{0,0+4}", list.items.size() + 1),
                       {range, isSnippet ? item.snippet : item.label},
                       protocol::ifAny(item.detail),
                       toMarkup(item.markdown, places.client.completesMarkdown)};
    if (isSnippet)
      out.insertTextFormat = protocol::InsertTextFormat::Snippet;
    // A detail shows only on the selected item, and some items differ in nothing else.
    if (out.detail && places.client.hasLabelDetails)
      out.labelDetails = {item.detail};
    list.items.push_back(std::move(out));
  }
  return list;
}

json signatureOf(const Client &client, std::optional<features::Signature> signature) {
  if (!signature)
    return nullptr;
  std::ranges::replace_if(signature->label, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  Text label(signature->label);
  SignatureHelp::Signature only{signature->label, signature->summary};
  // LSP would highlight the first parameter if none is active, so none is listed then.
  if (!signature->active || *signature->active >= signature->parameters.size())
    return SignatureHelp{{only}};
  for (const auto &[range, description] : signature->parameters)
    only.parameters.push_back({client.hasLabelOffsets
                                   ? json{label.positionOf(range.begin, Encoding::Utf16).column,
                                          label.positionOf(range.end, Encoding::Utf16).column}
                                   : json(label.slice(range)),
                               toMarkup(description, client.signsMarkdown)});
  return SignatureHelp{{only}, signature->active};
}

json reviewedEdit(const Client &client, EditsByUri edits,
                  std::map<std::string, protocol::ChangeAnnotation> reasons) {
  for (auto &[uri, list] : edits)
    for (protocol::TextEdit &edit : list)
      edit.annotationId = client.confirmsEdits ? edit.annotationId : std::nullopt;
  if (!client.hasVersionedEdits)
    return {{"changes", edits}};
  // An editor opens its review for an edit that needs consent, but leaves that edit unticked.
  if (client.confirmsEdits && !edits.empty()) {
    reasons["review"] = {"Nothing changes until you apply it"};
    std::vector<protocol::TextEdit> &first = edits.begin()->second;
    first.insert(first.begin(), {{}, "", "review"});
  }
  json out{{"documentChanges", json::array()}};
  for (const auto &[uri, list] : edits)
    out["documentChanges"].push_back(
        {{"textDocument", {{"uri", uri}, {"version", nullptr}}}, {"edits", list}});
  if (client.confirmsEdits)
    out["changeAnnotations"] = reasons;
  return out;
}

} // namespace mlird::lsp
