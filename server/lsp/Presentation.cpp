// The requests that decorate the text: hovers, hints, folds and selections.

#include "features/Folding.h"
#include "features/Hover.h"
#include "features/InlayHints.h"
#include "features/Selection.h"
#include "lsp/Handlers.h"

#include "lsp/answers/Reading.h"
#include <set>

namespace mlird::lsp {
namespace {

using protocol::RangeParams;

Task<json> hover(const features::Addons &addons, const View &view,
                 const protocol::PositionParams &params) {
  co_return hoverOf(
      view, co_await features::hover(view.revision, view.offsetOf(params.position), addons));
}

struct InlayHint {
  protocol::Position position;
  std::string label;
  std::optional<protocol::InlayHintKind> kind;
  std::optional<bool> paddingLeft, paddingRight;
};
MLIRD_SENT(InlayHint, position, label, kind, paddingLeft, paddingRight)

class InlayHints {
public:
  explicit InlayHints(Workspace &workspace) : workspace(workspace) {}

  Task<std::vector<InlayHint>> find(const View &view, const RangeParams &params) {
    features::InlayHintOptions options{isOn("types"), isOn("constants"), isOn("attributeNames"),
                                       isOn("ranges", /*byDefault=*/false)};
    std::vector<features::InlayHint> found =
        co_await features::inlayHints(view.revision, view.rangeOf(params.range), options);
    const CompilerVerdict *compiler = view.revision.compilerVerdict();
    if (!view.revision.settled() || (compiler && !compiler->isCurrent()))
      partial.insert(view.uri);
    std::vector<InlayHint> list;
    for (const features::InlayHint &hint : found) {
      InlayHint &out = list.emplace_back(view.toLsp(hint.offset), hint.label);
      if (hint.kind == features::InlayHint::Type)
        out.kind = protocol::InlayHintKind::Type;
      else if (hint.kind == features::InlayHint::AttributeName)
        std::tie(out.kind, out.paddingRight) = std::pair(protocol::InlayHintKind::Parameter, true);
      else
        out.paddingLeft = true;
    }
    co_return list;
  }

  void noteVerdict(const OpenDocument &open) {
    if (partial.erase(open.uri))
      refresh();
  }

  void refresh() const {
    if (workspace.client.refreshesHints)
      workspace.connection.request("workspace/inlayHint/refresh");
  }

private:
  bool isOn(const std::string &name, bool byDefault = true) const {
    json::json_pointer path("/inlayHints/" + name);
    return workspace.settings.contains(path) ? workspace.settings[path] != false : byDefault;
  }

  Workspace &workspace;
  /// The documents whose hints may have been given without the engine or the compiler, which was
  /// busy.
  std::set<std::string> partial;
};

json foldingRanges(const View &view, const protocol::DocumentParams &) {
  return foldsOf(view, features::foldingRanges(view.snapshot()));
}

struct SelectionParams {
  protocol::DocumentId textDocument;
  std::vector<protocol::Position> positions;
};
MLIRD_RECEIVED(SelectionParams, textDocument, positions)

struct SelectionRange {
  protocol::Range range;
  /// Another `SelectionRange`.
  std::optional<json> parent;
};
MLIRD_SENT(SelectionRange, range, parent)

std::vector<json> selectionRanges(const View &view, const SelectionParams &params) {
  std::vector<json> list;
  for (protocol::Position position : params.positions) {
    std::optional<json> outer;
    std::vector<Range> ranges = features::selectionRanges(view.snapshot(), view.offsetOf(position));
    for (Range range : llvm::reverse(ranges))
      outer = json(SelectionRange{view.toLsp(range), std::move(outer)});
    list.push_back(std::move(outer).value_or(json()));
  }
  return list;
}

} // namespace

void addPresentation(Workspace &workspace) {
  for (const char *provider :
       {"hoverProvider", "inlayHintProvider", "foldingRangeProvider", "selectionRangeProvider"})
    workspace.capabilities[provider] = true;
  workspace.onLocalRequest("textDocument/hover",
                           std::bind_front(hover, std::cref(workspace.addons)));
  workspace.onSyntaxRequest<SelectionParams>("textDocument/selectionRange", selectionRanges);
  workspace.onSweepingRequest<protocol::DocumentParams>("textDocument/foldingRange", foldingRanges);

  auto hints = std::make_shared<InlayHints>(workspace);
  workspace.onDocumentRequest<RangeParams>("textDocument/inlayHint",
                                           std::bind_front(&InlayHints::find, hints));
  workspace.verdictListeners.emplace_back(std::bind_front(&InlayHints::noteVerdict, hints));
  workspace.settingsListeners.emplace_back(std::bind_front(&InlayHints::refresh, hints));
}

} // namespace mlird::lsp
