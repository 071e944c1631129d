// The requests that help to write: signatures, renaming and formatting.

#include "features/Formatting.h"
#include "features/Rename.h"
#include "features/SignatureHelp.h"
#include "features/workspace/RenameOp.h"
#include "lsp/Handlers.h"
#include "lsp/Index.h"
#include "lsp/answers/Writing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::lsp {
namespace {

using protocol::PositionParams;

json signatureHelp(const View &view, const PositionParams &params) {
  return signatureOf(view.client,
                     features::signatureHelp(view.snapshot(), view.offsetOf(params.position)));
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

json editOf(const Client &client, const features::OpRenaming &renaming) {
  EditsByUri edits;
  for (const index::Place &place : renaming.edits.places)
    edits[uriOfPath(renaming.edits.files[place.file])].push_back(
        {rangeOf(client, place), place.text, place.isGuess ? "unsure" : "op"});
  return reviewedEdit(
      client, std::move(edits),
      {{"op", {"The op's record, tests and CHECK lines", /*needsConfirmation=*/false}},
       {"unsure", {"May be the op, without its dialect"}}});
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
  co_return editOf(workspace.client, renaming);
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
      {{"signatureHelpProvider", {{"triggerCharacters", {" ", ",", "(", "<"}}}},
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
