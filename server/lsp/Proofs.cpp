// Compares functions, judges previews, and says why an op does not simplify.

#include "features/preview/Soundness.h"
#include "features/preview/WhyNot.h"
#include "lsp/Handlers.h"
#include "lsp/PreviewParams.h"
#include "lsp/Running.h"

namespace mlird::lsp {
namespace {

constexpr uint32_t compareSeconds = 10;

struct FunctionVerdict {
  std::string function;
  const char *verdict;
  std::string detail;
  bool hasLimits;
  std::optional<size_t> faultyStep;
};
MLIRD_SENT(FunctionVerdict, function, verdict, detail, hasLimits, faultyStep)

struct Verdicts {
  const char *verdict;
  std::string detail;
  std::vector<FunctionVerdict> functions;
};
MLIRD_SENT(Verdicts, verdict, detail, functions)

std::optional<Verdicts> toLsp(const features::Soundness &soundness) {
  std::optional<engine::Comparison> summary = soundness.summary();
  if (!summary)
    return std::nullopt;
  Verdicts out{summary->word(), summary->detail};
  for (const auto &[function, comparison, step] : soundness.functions)
    out.functions.push_back(
        {function, comparison.word(), comparison.detail, comparison.hasLimits, step});
  return out;
}

Task<std::optional<Verdicts>> prove(const Workspace &workspace, const PreviewParams &params) {
  View view = co_await workspace.loadedViewOf(params.textDocument);
  features::PreviewRequest request = requestOf(view, params);
  if (request.kind == features::TransformKind::Isa ||
      request.kind == features::TransformKind::Lower)
    throw RequestError{ErrorCode::InvalidParams, "a lowering is checked by running it"};
  auto work = features::judgePreview(std::move(view.revision), request);
  co_return toLsp(orFail(co_await work));
}

struct CompareParams {
  struct Side {
    protocol::DocumentId textDocument;
    std::optional<protocol::Position> position;
  };
  Side before, after;
};
MLIRD_RECEIVED(CompareParams::Side, textDocument, position)
MLIRD_RECEIVED(CompareParams, before, after)

Item &functionAt(const View &view, protocol::Position position) {
  for (Item *function : features::functionsOf(view.snapshot()))
    if (function->range().touches({view.offsetOf(position), view.offsetOf(position)}))
      return *function;
  throw RequestError{requestFailed, "there is no function with a body here"};
}

Task<Verdicts> compare(const Workspace &workspace, const CompareParams &params) {
  View before = co_await workspace.loadedViewOf(params.before.textDocument);
  View after = co_await workspace.loadedViewOf(params.after.textDocument);
  features::Comparer comparer{workspace.pool(), before.snapshot(), after.snapshot(),
                              compareSeconds};
  features::Soundness soundness;
  if (params.before.position && params.after.position) {
    Item &old = functionAt(before, *params.before.position);
    engine::Comparison comparison =
        co_await comparer.compare(old, functionAt(after, *params.after.position));
    soundness.functions = {{old.symbol()->str().str(), std::move(comparison)}};
  } else {
    soundness.functions = co_await comparer.compareByName();
  }
  if (soundness.functions.empty())
    throw RequestError{requestFailed, "the first file has no function with a body"};
  co_return *toLsp(soundness);
}

struct TriedPattern : engine::Simplifications::Try {};
MLIRD_SENT(TriedPattern, name, pattern, reason)

struct WhyNotResult {
  std::string op, message;
  std::vector<TriedPattern> tries;
};
MLIRD_SENT(WhyNotResult, op, message, tries)

Task<WhyNotResult> whyNot(Workspace &workspace, protocol::PositionParams params) {
  View view = co_await workspace.loadedViewOf(params.textDocument);
  engine::Simplifications found =
      orFail(co_await features::findSimplifications(view.revision, view.offsetOf(params.position)));
  WhyNotResult out{found.op, features::summarize(found)};
  std::string all = out.message;
  for (const engine::Simplifications::Try &each : found.tries) {
    out.tries.push_back({each});
    all += "\n" + each.name + (each.reason.empty() ? "" : ": " + each.reason);
  }
  if (!workspace.client.presents(whyNotCommand))
    workspace.showMessage(all);
  co_return out;
}

} // namespace

void addProofs(Workspace &workspace) {
  workspace.connection.onRequest<PreviewParams>(
      "mlird/prove", std::bind_front(prove, std::cref(workspace)), Connection::Long);
  workspace.connection.onRequest<CompareParams>(
      "mlird/compare", std::bind_front(compare, std::cref(workspace)), Connection::Long);
  workspace.onCommand<protocol::PositionParams>(whyNotCommand,
                                                std::bind_front(whyNot, std::ref(workspace)));
}

} // namespace mlird::lsp
