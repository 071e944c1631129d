// Offers quick fixes, previews, and transformations as edits.

#include "features/CompilerOffer.h"
#include "features/diagnostics/Diagnostics.h"
#include "features/fixes/QuickFixes.h"
#include "features/preview/Apply.h"
#include "features/preview/WhyNot.h"
#include "lsp/Handlers.h"
#include "lsp/PreviewParams.h"
#include "lsp/Running.h"
#include "lsp/Tests.h"
#include "lsp/answers/Actions.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::lsp {
namespace {

constexpr char previewKind[] = "refactor.preview", explainKind[] = "refactor.explain",
               inlineKind[] = "refactor.inline";

constexpr char writeChecks[] = "writeChecks", updateChecks[] = "updateChecks";

void addCompilerOffer(const View &view, ArrayRef<Problem> problems, Range range, Actions &actions) {
  auto isUnknown = [&](const Problem &problem) {
    return (problem.code == Code::UnknownDialect || problem.code == Code::MisspelledDialect) &&
           problem.range.touches(range);
  };
  if (llvm::none_of(problems, isUnknown))
    return;
  if (std::optional<features::CompilerOffer> offer = features::findCompilerOffer(view.snapshot())) {
    std::string title = "Check this project with " + offer->name;
    actions.emplace_back(
        CodeAction{.title = title,
                   .kind = fixKind,
                   .command = {{title, useToolCommand, {protocol::DocumentParams{{view.uri}}}}}});
  }
}

void addQuestions(const View &view, Range range, Actions &actions) {
  const Item *op = view.snapshot().tree().itemAt(range.begin);
  if (!op || op->kind != ItemKind::Op || op->traits().symbolTable ||
      !op->ownRanges().front().covers(range))
    return;
  auto add = [&](const std::string &title, const char *name) {
    protocol::Command command{title,
                              name,
                              {json{{"textDocument", protocol::DocumentId{view.uri}},
                                    {"position", view.toLsp(op->nameRange().begin)}}}};
    actions.push_back(actionOf(view.client, explainKind, command));
  };
  bool isUpstreams = op->traits().known && !op->traits().foreign;
  if (isUpstreams)
    add("Which pass lowers this " + op->opName().str() + "?", whichPassCommand);
  if ((isUpstreams || view.snapshot().compiler()) &&
      features::mayBeSimplified(view.snapshot(), *op))
    add("Why does this not simplify?", whyNotCommand);
}

void addPreview(const View &view, const features::PreviewAction &action, Actions &actions) {
  std::string title = "Preview: " + action.what;
  protocol::Command command{title,
                            previewCommand,
                            {PreviewParams{.textDocument = {view.uri},
                                           .transform = nameOf(action.kind),
                                           .range = view.toLsp(action.range),
                                           .steps = action.kind == features::TransformKind::Lower
                                                        ? std::optional(json(true))
                                                        : std::nullopt,
                                           .title = title}}};
  actions.push_back(actionOf(view.client, previewKind, command));
}

/// The actions whose edits take a run of MLIR, and are computed only once one is chosen.
void addDeferred(const View &view, ArrayRef<Problem> problems, const ActionParams &params,
                 Actions &actions) {
  auto add = [&](std::string title, const char *kind, Range where, std::string transform) {
    title.front() = llvm::toUpper(title.front());
    if (params.wants(kind))
      actions.emplace_back(CodeAction{
          .title = title,
          .kind = kind,
          .data = Deferred{{view.uri}, view.version, view.toLsp(where), std::move(transform)}});
  };
  Range range = view.rangeOf(params.range);
  for (const features::PreviewAction &action :
       features::applicableActions(view.snapshot(), problems, range))
    add(action.what, action.kind == features::TransformKind::Inline ? inlineKind : rewriteKind,
        action.range, nameOf(action.kind));
  if (const Item *function = features::functionToCheck(view.snapshot(), range))
    add("Write CHECK lines for " + function->symbol()->str().str(), rewriteKind,
        function->nameRange(), writeChecks);
  auto failsHere = [&](const Problem &each) {
    return each.code == Code::TestFailure && each.range.touches(range);
  };
  if (features::touchesDirective(view.snapshot(), range)) {
    const char *kind = llvm::any_of(problems, failsHere) ? fixKind : rewriteKind;
    add("Update this function's failing CHECK lines", kind, range, updateChecks);
    add("Update failing CHECK lines in this file", kind, {0, view.text.size()}, updateChecks);
  }
}

Task<Actions> codeActions(const features::Addons &addons, const View &view,
                          const ActionParams &params) {
  Range range = view.rangeOf(params.range);
  const Document *document = co_await view.revision.settle();
  std::vector<Problem> problems;
  if (document)
    problems = features::diagnostics(*document);

  Actions actions;
  if (params.wants(fixKind)) {
    features::Fixes fixes = co_await features::quickFixes(view.revision, problems, range, addons);
    for (const features::Fix &fix : fixes)
      actions.push_back(actionOf(view, view.version, fix));
    if (view.client.hasActionLiterals)
      addCompilerOffer(view, problems, range, actions);
  }
  if (params.wants(previewKind))
    for (const features::PreviewAction &action :
         features::previewActions(view.snapshot(), problems, range, addons))
      addPreview(view, action, actions);
  if (params.wants(explainKind) && llvm::none_of(problems, [&](const Problem &each) {
        return each.isError() && each.range.touches(range);
      }))
    addQuestions(view, range, actions);
  if (view.client.resolvesActionEdits)
    addDeferred(view, problems, params, actions);
  co_return actions;
}

Task<llvm::Expected<features::Application>> editsOfChecks(Workspace &workspace, const View &view,
                                                          features::ChecksRequest::Kind kind,
                                                          Range range) {
  llvm::Expected<features::ChecksEdit> result =
      co_await editChecks(workspace, view.revision.share(), kind, range);
  if (!result)
    co_return result.takeError();
  std::string left;
  for (const Problem &each : ArrayRef(result->left).take_front(3))
    left += "Line " + std::to_string(view.text.lineOf(each.range.begin) + 1) +
            " is left: " + each.message + ". ";
  if (result->edits.empty() && kind == features::ChecksRequest::Update)
    co_return llvm::createStringError(left.empty() ? "No CHECK line fails here." : left);
  if (!left.empty())
    workspace.showMessage(left);
  co_return features::Application{std::move(result->edits)};
}

protocol::WorkspaceEdit editToConfirm(const View &view, ArrayRef<Edit> edits) {
  protocol::WorkspaceEdit whole = view.workspaceEdit(edits);
  for (protocol::TextEdit &edit : whole.documentChanges->front().edits)
    edit.annotationId = "differs";
  whole.changeAnnotations.emplace()["differs"] = {"Changes what the function does"};
  return whole;
}

/// The client wants its own action back, with whatever it has added.
Task<json> resolve(Workspace &workspace, json action) {
  if (!action.contains("data"))
    co_return action;
  Deferred deferred = action["data"];
  View view = co_await workspace.loadedViewOf(deferred.textDocument);
  std::shared_ptr<OpenDocument> open = workspace.find(view.uri);
  RequestError outdated{ErrorCode::ContentModified,
                        "the document has changed since the action was offered"};
  if (deferred.version != view.version)
    throw outdated;

  Range range = view.rangeOf(deferred.range);
  using features::ChecksRequest;
  auto work =
      deferred.transform == writeChecks
          ? editsOfChecks(workspace, view, ChecksRequest::Write, range)
      : deferred.transform == updateChecks
          ? editsOfChecks(workspace, view, ChecksRequest::Update, range)
          : features::applyTransform(view.revision, transformNamed(deferred.transform), range);
  uint64_t editsBefore = open->edits;
  auto hasChanged = [&] { return !open->document || open->edits != editsBefore; };
  auto edits = co_await worker::unless(workspace.pool(), hasChanged, std::move(work));
  if (!edits)
    throw outdated;
  if (*edits && (*edits)->difference.empty()) {
    action["edit"] = view.workspaceEdit((*edits)->edits);
    co_return action;
  }
  std::string reason = *edits ? "This changes what the function does: " +
                                    llvm::join(llvm::split((*edits)->difference, '\n'), "; ")
                              : llvm::toString(edits->takeError());
  workspace.showMessage(reason);
  if (*edits && view.client.confirmsEdits)
    action["edit"] = editToConfirm(view, (*edits)->edits);
  else
    action["disabled"]["reason"] = reason;
  co_return action;
}

} // namespace

void addCodeActions(Workspace &workspace) {
  workspace.capabilities["codeActionProvider"] = {
      {"codeActionKinds", {fixKind, previewKind, explainKind, inlineKind, rewriteKind}},
      {"resolveProvider", true}};
  workspace.onDocumentRequest<ActionParams>(
      "textDocument/codeAction", std::bind_front(codeActions, std::cref(workspace.addons)));
  workspace.onCommand<json>(applyEditCommand, [&workspace](const json &edit) {
    workspace.applyEdit(edit);
    return nullptr;
  });
  workspace.connection.onRequest<json>(
      "codeAction/resolve", std::bind_front(resolve, std::ref(workspace)), Connection::Long);
}

} // namespace mlird::lsp
