// Runs a function, and finds the passes that lower an op.

#include "lsp/Running.h"

#include "features/run/RunFunction.h"
#include "lsp/Handlers.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::lsp {
namespace {

constexpr size_t maxOutputBytes = 256 << 10;

struct RunParams : protocol::PositionParams {
  std::optional<std::vector<std::string>> arguments;
  std::optional<uint32_t> seed;
  std::optional<std::string> pipeline;
  std::optional<bool> onlyParameters;
};
MLIRD_RECEIVED(RunParams, textDocument, position, arguments, seed, pipeline, onlyParameters)

struct Parameter : engine::Ran::Parameter {};
MLIRD_SENT(Parameter, name, type, value, isGenerated)

struct Value : engine::Ran::Value {
  protocol::Range range;
  uint32_t line;
};
MLIRD_SENT(Value, name, range, line, label, detail, lanes, lanesBefore)

struct Buffer {
  std::string name, value;
};
MLIRD_SENT(Buffer, name, value)

struct Verdict {
  std::string pass;
  const char *verdict;
  std::string detail;
  std::optional<std::string> certainty;
  bool hasLimits;
};
MLIRD_SENT(Verdict, pass, verdict, detail, certainty, hasLimits)

struct Stop {
  protocol::Range range;
  std::string message;
  bool refused;
};
MLIRD_SENT(Stop, range, message, refused)

struct RunResult {
  std::string function;
  protocol::Range range;
  std::string output;
  std::vector<std::string> results, notes;
  std::vector<Parameter> parameters;
  std::vector<Buffer> memory;
  std::vector<Value> values;
  std::vector<protocol::Range> unreached;
  std::vector<Verdict> steps;
  std::optional<Stop> stop;
};
MLIRD_SENT(RunResult, function, range, output, results, notes, parameters, memory, values,
           unreached, steps, stop)

/// A value is shown at the end of its op, or of the line that opens the op's region.
Value place(const View &view, const engine::Ran::Value &value) {
  const Item &item = *view.snapshot().tree().itemAt(value.offset);
  bool isOfOp = item.nameRange().begin == value.offset;
  const Ref *name = llvm::find_if(item.refs, [&](const Ref &ref) {
    return isOfOp ? ref.str() == StringRef(value.name).split('#').first
                  : item.rangeOf(ref).begin == value.offset;
  });
  Range range = name == item.refs.end() ? item.nameRange() : item.rangeOf(*name);
  return {value, view.toLsp(range),
          view.text.lineOf(isOfOp && item.regions.empty() ? item.range().end : value.offset)};
}

RunResult resultOf(const View &view, const Item &function, const features::FunctionRun &run) {
  RunResult out{function.symbol()->str().str(), view.toLsp(function.range()),
                run.output.substr(0, maxOutputBytes), run.results, run.notes};
  if (run.output.size() > maxOutputBytes)
    out.notes.emplace_back("Only the first 256 KiB of its output are shown.");
  for (const engine::Ran::Parameter &parameter : run.parameters)
    out.parameters.push_back({parameter});
  for (const auto &[name, value] : run.memory)
    out.memory.push_back({name, value});
  for (const engine::Ran::Value &value : run.values)
    out.values.push_back(place(view, value));
  for (Offset offset : run.unreached)
    out.unreached.push_back(view.toLsp(view.snapshot().tree().itemAt(offset)->range()));
  for (const engine::Ran::Step &step : run.steps)
    out.steps.push_back(
        {step.pass, std::array{"same", "differs", "unknown"}[step.verdict], step.detail,
         step.certainty.empty() ? std::nullopt : std::optional(step.certainty), step.hasLimits});
  if (run.problem)
    out.stop = {view.toLsp(run.problem->range), run.problem->message, run.refusal.has_value()};
  return out;
}

void forgetFailure(Document &document) {
  llvm::erase_if(document.runFailures,
                 [](const Problem &each) { return each.code == Code::RunFailure; });
}

/// The editor no longer shows the values, so their error goes too.
void endRun(Workspace &workspace, const protocol::DocumentParams &params) {
  if (auto open = workspace.documents.find(params.textDocument.uri);
      open != workspace.documents.end()) {
    forgetFailure(*open->second->document);
    workspace.publishDiagnostics(*open->second);
  }
}

Task<RunResult> run(Workspace &workspace, RunParams params) {
  bool runs = !params.onlyParameters.value_or(false);
  View view = co_await workspace.loadedViewOf(params.textDocument);
  if (runs)
    requireTrust(view.snapshot(), "a function");
  std::shared_ptr<OpenDocument> open = workspace.find(view.uri);
  uint64_t edits = open->edits;
  Item *function = view.snapshot().tree().itemAt(view.offsetOf(params.position));
  while (function && !features::isRunnable(view.snapshot(), *function))
    function = function->parent();
  if (!function)
    throw RequestError{requestFailed, "there is no function here that can be run"};

  engine::RunFunction request{.arguments = params.arguments.value_or(std::vector<std::string>()),
                              .seed = params.seed.value_or(0),
                              .pipeline = params.pipeline.value_or(""),
                              .goal = runs ? engine::RunFunction::Values
                                           : engine::RunFunction::Parameters};
  features::FunctionRun result =
      co_await features::runFunction(view.revision, *function, std::move(request));
  if (result.isBadUsage)
    throw RequestError{ErrorCode::InvalidParams, result.problem->message};
  // A check of passes shows no values, and has its own place for an error.
  if (runs && !params.pipeline && open->document && open->edits == edits) {
    forgetFailure(*open->document);
    if (result.problem && !result.refusal)
      open->document->runFailures.push_back(*result.problem);
    workspace.publishDiagnostics(*open);
  }
  co_return resultOf(view, *function, result);
}

/// For a client that only follows the lens.
Task<RunResult> runAndTell(Workspace &workspace, RunParams params) {
  RunResult result = co_await run(workspace, std::move(params));
  std::string call =
      result.function + "(" +
      llvm::join(llvm::map_range(result.parameters,
                                 [](auto &each) { return each.value.empty() ? "…" : each.value; }),
                 ", ") +
      ")";
  for (const Buffer &buffer : result.memory)
    result.results.push_back(buffer.name + " = " + buffer.value);
  workspace.showMessage(
      result.output + call +
      (result.stop
           ? ": " + result.stop->message
           : " gives " + (result.results.empty() ? "nothing" : llvm::join(result.results, ", "))));
  result.results.resize(result.results.size() - result.memory.size());
  co_return result;
}

struct Pass : engine::PassesForOp::Pass {};
MLIRD_SENT(Pass, pipeline, makes)

struct PassesResult {
  std::string op, before, message;
  std::vector<Pass> passes;
};
MLIRD_SENT(PassesResult, op, before, message, passes)

Task<PassesResult> whichPass(Workspace &workspace, protocol::PositionParams params) {
  View view = co_await workspace.loadedViewOf(params.textDocument);
  engine::PassesForOp found =
      orFail(co_await features::findPassesForOp(view.revision, view.offsetOf(params.position)));
  PassesResult out{found.op, found.before, features::summarize(found)};
  for (const engine::PassesForOp::Pass &pass : found.passes)
    out.passes.push_back({pass});
  if (!workspace.client.presents(whichPassCommand))
    workspace.showMessage(out.message);
  co_return out;
}

} // namespace

void addRunning(Workspace &workspace) {
  workspace.connection.onRequest<RunParams>("mlird/run", std::bind_front(run, std::ref(workspace)),
                                            Connection::Long);
  workspace.connection.onNotification<protocol::DocumentParams>(
      "mlird/endRun", std::bind_front(endRun, std::ref(workspace)));
  workspace.onCommand<RunParams>(runFunctionCommand,
                                 std::bind_front(runAndTell, std::ref(workspace)));
  workspace.onCommand<protocol::PositionParams>(whichPassCommand,
                                                std::bind_front(whichPass, std::ref(workspace)));
}

} // namespace mlird::lsp
