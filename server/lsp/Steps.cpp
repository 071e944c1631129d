// The steps of a log, and the history of an op through them or through those of a preview.

#include "lsp/Steps.h"

#include "features/steps/DumpHistory.h"
#include "features/steps/DumpText.h"
#include "lsp/Handlers.h"
#include "platform/Files.h"
#include "syntax/Dumps.h"
#include "llvm/Support/Path.h"

namespace mlird::lsp {
namespace {

struct DumpParams {
  protocol::DocumentId textDocument;
  std::optional<bool> texts;
};
MLIRD_RECEIVED(DumpParams, textDocument, texts)

struct Dump {
  struct Step : StepSummary {
    uint32_t line;
    std::string function;
    bool unknown, failed;
    std::optional<std::string> before, after;
  };
  std::vector<Step> steps;
};
MLIRD_SENT(Dump::Step, pass, changed, ops, added, removed, functions, line, function, unknown,
           failed, before, after)
MLIRD_SENT(Dump, steps)

struct StepParams {
  protocol::DocumentId textDocument;
  size_t step = 0;
};
MLIRD_RECEIVED(StepParams, textDocument, step)

struct StepTexts {
  std::string before, after;
};
MLIRD_SENT(StepTexts, before, after)

struct HistoryParams {
  struct Version {
    std::string text;
    std::optional<Origins> origins;
  };
  std::optional<protocol::DocumentId> textDocument;
  std::optional<protocol::Position> position;
  std::optional<std::vector<Version>> versions;
  std::optional<uint32_t> step, line;
  std::optional<std::string> side;

  features::StepPlace place() const {
    return {step.value_or(0), side != "before", line.value_or(0)};
  }
};
MLIRD_RECEIVED(HistoryParams::Version, text, origins)
MLIRD_RECEIVED(HistoryParams, textDocument, position, versions, step, line, side)

struct History {
  struct Event {
    size_t step;
    const char *kind, *side;
    uint32_t line;
    std::vector<std::string> ops;
    std::optional<size_t> otherStep;
  };
  std::string op;
  std::vector<Event> events;
};
MLIRD_SENT(History::Event, step, kind, side, line, ops, otherStep)
MLIRD_SENT(History, op, events)

std::optional<History> toLsp(const std::optional<features::History> &history) {
  constexpr std::array kinds{"made", "changed", "moved", "replaced", "removed"};
  if (!history)
    return std::nullopt;
  History out{history->op};
  for (const auto &[kind, place, ops, otherStep] : history->events)
    out.events.push_back(
        {place.step, kinds[kind], place.after ? "after" : "before", place.line, ops, otherStep});
  return out;
}

class Logs {
public:
  explicit Logs(Workspace &workspace) : workspace(workspace) {}

  Dump list(const View &view, const DumpParams &params) {
    Dump out;
    auto [log, steps] = read(view);
    for (const features::DumpStep &step : steps) {
      Dump::Step &row = out.steps.emplace_back(
          StepSummary{step.summary, step.pass, step.changed,
                      (step.after ? step.after : step.before)->opCount()},
          log.text().lineOf(step.marker.begin), step.function, step.unknown, step.failed);
      if (params.texts.value_or(true))
        std::tie(row.before, row.after) = features::writeSides(log, step);
    }
    return out;
  }

  StepTexts textsOf(const View &view, const StepParams &params) {
    auto [log, steps] = read(view);
    if (params.step >= steps.size())
      throw RequestError{ErrorCode::InvalidParams, "the log has no such step"};
    auto [before, after] = features::writeSides(log, steps[params.step]);
    return {before, after};
  }

  std::optional<History> historyOf(const HistoryParams &params) {
    if (params.versions) {
      std::vector<features::Version> versions;
      for (const auto &[text, origins] : *params.versions) {
        features::Version &version = versions.emplace_back(text);
        for (auto [line, source] : origins.value_or(Origins()))
          version.origins[line] = source;
      }
      return toLsp(
          features::historyOf(workspace.projects.soFar("")->schema, versions, params.place()));
    }
    View view = workspace.viewOf(params.textDocument.value_or(protocol::DocumentId()));
    auto [log, steps] = read(view);
    std::optional<features::StepPlace> place =
        params.position
            ? features::placeInSteps(log, steps, log.text().lineRange(params.position->line).begin)
            : params.place();
    return place ? toLsp(features::historyInDump(log, steps, *place)) : std::nullopt;
  }

  protocol::DocumentId join(const protocol::DocumentId &folder) {
    std::string path = pathOfUri(folder.uri), log = orFail(features::joinDumps(path));
    std::string file = orFail(
        workspace.makeScratchPath(llvm::sys::path::filename(StringRef(path).rtrim('/')) + ".mlir"));
    if (llvm::Error error = platform::writeOwnFile(file, log))
      throw RequestError{requestFailed, llvm::toString(std::move(error))};
    return {uriOfPath(file)};
  }

  void forget(const OpenDocument &open) { known.erase(open.uri); }

private:
  /// The steps are kept until the text changes. The snapshot may lack the log's line prefixes, so
  /// only its line numbers match the document's.
  std::pair<const Snapshot &, const std::vector<features::DumpStep> &> read(const View &view) {
    auto [entry, isNew] = known.try_emplace(view.uri);
    Known &log = entry->second;
    if (std::optional<std::string> plain =
            isNew ? syntax::withoutLinePrefixes(view.snapshot().tree()) : std::nullopt)
      log.withoutPrefixes.emplace(view.snapshot().project(), "", *plain);
    const Snapshot &snapshot = log.withoutPrefixes ? *log.withoutPrefixes : view.snapshot();
    if (isNew)
      log.steps = features::dumpSteps(snapshot);
    return {snapshot, log.steps};
  }

  struct Known {
    std::optional<Snapshot> withoutPrefixes;
    std::vector<features::DumpStep> steps;
  };
  Workspace &workspace;
  std::map<std::string, Known> known;
};

} // namespace

void addSteps(Workspace &workspace) {
  auto logs = std::make_shared<Logs>(workspace);
  workspace.onSyntaxRequest<DumpParams>("mlird/dump", std::bind_front(&Logs::list, logs));
  workspace.onSyntaxRequest<StepParams>("mlird/dumpStep", std::bind_front(&Logs::textsOf, logs));
  workspace.connection.onRequest<HistoryParams>("mlird/opHistory",
                                                std::bind_front(&Logs::historyOf, logs));
  workspace.connection.onRequest<protocol::DocumentId>("mlird/joinDumps",
                                                       std::bind_front(&Logs::join, logs));
  workspace.editListeners.emplace_back(
      [logs](OpenDocument &open, const Edit &) { logs->forget(open); });
  workspace.closeListeners.emplace_back(std::bind_front(&Logs::forget, logs));
}

} // namespace mlird::lsp
