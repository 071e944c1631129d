// The requests that help to write: signatures, renaming and formatting.

#include "features/Formatting.h"
#include "features/Rename.h"
#include "features/SignatureHelp.h"
#include "features/workspace/RenameOp.h"
#include "lsp/Handlers.h"
#include "lsp/Index.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::lsp {
namespace {

using protocol::PositionParams;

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

std::optional<SignatureHelp> signatureHelp(const View &view, const PositionParams &params) {
  std::optional<features::Signature> signature =
      features::signatureHelp(view.snapshot(), view.offsetOf(params.position));
  if (!signature)
    return std::nullopt;
  std::ranges::replace_if(signature->label, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  Text label(signature->label);
  SignatureHelp::Signature only{signature->label, signature->summary};
  // LSP would highlight the first parameter if none is active, so none is listed then.
  if (!signature->active || *signature->active >= signature->parameters.size())
    return SignatureHelp{{only}};
  for (const auto &[range, description] : signature->parameters)
    only.parameters.push_back({view.client.hasLabelOffsets
                                   ? json{label.positionOf(range.begin, Encoding::Utf16).column,
                                          label.positionOf(range.end, Encoding::Utf16).column}
                                   : json(label.slice(range)),
                               toMarkup(description, view.client.signsMarkdown)});
  return SignatureHelp{{only}, signature->active};
}

std::optional<features::NamedSubject> renamableOpAt(const View &view,
                                                    const PositionParams &params) {
  std::optional<features::NamedSubject> named =
      features::subjectAt(view.snapshot(), view.offsetOf(params.position));
  return named && features::canRenameOp(view.snapshot(), *named) ? named : std::nullopt;
}

std::optional<protocol::Range> prepareRename(const View &view, const PositionParams &params) {
  std::optional<Range> range =
      features::prepareRename(view.snapshot(), view.offsetOf(params.position));
  if (auto op = range ? std::nullopt : renamableOpAt(view, params))
    range = op->range;
  return range ? std::optional(view.toLsp(*range)) : std::nullopt;
}

struct RenameParams : PositionParams {
  std::string newName;
};
MLIRD_RECEIVED(RenameParams, textDocument, position, newName)

protocol::WorkspaceEdit renameInText(const Workspace &workspace, const View &view,
                                     const RenameParams &params) {
  auto [edits, unsure] =
      orFail(features::rename(view.snapshot(), view.offsetOf(params.position), params.newName));
  llvm::append_range(edits, unsure);
  protocol::WorkspaceEdit out = view.workspaceEdit(edits);
  if (!unsure.empty() && view.client.confirmsEdits) {
    out.changeAnnotations.emplace()["unsure"] = {
        "May be the same name: mlird does not know the op that decides"};
    for (protocol::TextEdit &edit :
         llvm::drop_begin(out.documentChanges->front().edits, edits.size() - unsure.size()))
      edit.annotationId = "unsure";
  } else if (!unsure.empty()) {
    workspace.showMessage(llvm::formatv("Check the rename on line {0}{1}: mlird does not know the "
                                        "op that decides whether the name there is the same.",
                                        view.text.lineOf(unsure.front().range.begin) + 1,
                                        unsure.size() > 1 ? " and after it" : "")
                              .str());
  }
  return out;
}

std::string describeLeft(ArrayRef<std::string> left) {
  constexpr size_t maxListed = 20;
  return "These strings of C++ and Python keep the old name: " +
         llvm::join(left.take_front(maxListed), ", ") +
         (left.size() > maxListed ? ", and " + std::to_string(left.size() - maxListed) + " more."
                                  : ".");
}

/// An editor that can show the edit for review is made to.
json editOf(const Workspace &workspace, const features::OpRenaming &renaming) {
  const Client &client = workspace.client;
  std::map<std::string, std::vector<protocol::TextEdit>> byUri;
  for (const index::Place &place : renaming.edits.places)
    byUri[uriOfPath(renaming.edits.files[place.file])].push_back(
        {rangeOf(client, place), place.text,
         protocol::ifAny(!client.confirmsEdits ? ""
                         : place.isGuess       ? "unsure"
                                               : "op")});
  if (!client.hasVersionedEdits)
    return {{"changes", byUri}};
  json out{{"documentChanges", json::array()}};
  for (const auto &[uri, edits] : byUri)
    out["documentChanges"].push_back(
        {{"textDocument", {{"uri", uri}, {"version", nullptr}}}, {"edits", edits}});
  if (client.confirmsEdits)
    out["changeAnnotations"] = {
        {"op", protocol::ChangeAnnotation{"The op's record, tests and CHECK lines"}},
        {"unsure", protocol::ChangeAnnotation{"May be the op, without its dialect"}}};
  return out;
}

Task<json> renameAll(const Workspace &workspace, const View &view, const RenameParams &params) {
  std::optional<features::NamedSubject> op =
      features::prepareRename(view.snapshot(), view.offsetOf(params.position))
          ? std::nullopt
          : renamableOpAt(view, params);
  if (!op)
    co_return renameInText(workspace, view, params);
  std::map<std::string, std::string> unsaved = unsavedTexts(workspace);
  features::OpRenaming renaming =
      orFail(co_await features::renameOp(view.snapshot().project(), *op, params.newName, unsaved));
  if (unsavedTexts(workspace) != unsaved)
    throw RequestError{ErrorCode::ContentModified, "a document has changed"};
  if (!renaming.left.empty())
    workspace.showMessage(describeLeft(renaming.left));
  co_return editOf(workspace, renaming);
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
      {{"signatureHelpProvider", {{"triggerCharacters", {" ", ",", "("}}}},
       {"renameProvider", {{"prepareProvider", true}}},
       {"documentFormattingProvider", true},
       {"documentRangeFormattingProvider", true}});
  workspace.onDocumentRequest<PositionParams>("textDocument/signatureHelp", signatureHelp);
  workspace.onDocumentRequest<PositionParams>("textDocument/prepareRename", prepareRename);
  workspace.onDocumentRequest<RenameParams>("textDocument/rename",
                                            std::bind_front(renameAll, std::cref(workspace)));
  workspace.onSyntaxRequest<FormattingParams>("textDocument/formatting", formatting);
  workspace.onSyntaxRequest<FormattingParams>("textDocument/rangeFormatting", formatting);
}

} // namespace mlird::lsp
