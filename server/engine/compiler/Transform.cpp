#include "engine/api/Pipeline.h"
#include "engine/api/Vocabulary.h"
#include "engine/compiler/Compiler.h"
#include "engine/compiler/Descent.h"
#include "engine/compiler/Input.h"
#include "engine/compiler/Locations.h"
#include "engine/compiler/Patterns.h"
#include "engine/compiler/Targets.h"
#include "engine/compiler/Version.h"
#include "problem/Wording.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::compiler {
namespace {

/// The search for patterns runs the pass dozens of times.
constexpr size_t maxExplainedBytes = 64 << 10;
constexpr std::chrono::seconds timeForNotes(2), timeForRewrites(15);
constexpr size_t maxFrameBytes = 160;

class Session {
public:
  Session(Driver &driver, const Transform &request, const schema::Index &schema)
      : driver(driver), request(request), schema(schema) {
    for (auto [index, piece] : llvm::enumerate(request.pieces)) {
      State state{static_cast<uint32_t>(index), Version::ofUser(piece.text, vocabularyOf(schema))};
      state.input = locatedByPlace(state.user->tree);
      Run plain = driver.run({allowUnregistered, printLocations}, state.input);
      if (plain.succeeded && plain.output.empty()) {
        result.failure = {.message = driver.compiler.name + " prints nothing"};
      } else if (plain.succeeded) {
        adopt(state, keepOrigins(plain.output));
        states.push_back(std::move(state));
      } else if (plain.failure) {
        result.failure = remarkOf(plain.reason(), index, "");
      } else {
        result.skipped.push_back(remarkOf(plain.reason(), index, ""));
      }
    }
  }

  Transformed transform(llvm::function_ref<void(Progress)> report) {
    if (states.empty() || result.failure)
      return std::move(result);
    Progress progress{.before = printAll()};
    std::string pipeline = pipelineOf(request);
    if (request.kind == TransformKind::Lower)
      pipeline = progress.pipeline = findDescent(driver, request, joinedText(), schema);
    std::vector<PipelineStep> steps = splitPipeline(pipeline);
    if (steps.empty())
      report(progress);
    for (const PipelineStep &step : steps) {
      progress.running = request.kind == TransformKind::Fold ? "fold" : step.pass;
      std::string name = progress.running;
      report(std::exchange(progress, {}));
      auto start = std::chrono::steady_clock::now();
      for (State &state : states)
        if (!result.failure)
          advance(state, name, flagsFor(pipeline, step), report);
      if (result.failure)
        return std::move(result);
      std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
      if (request.steps)
        progress.finished = {(hasShownRewrites ? "the rest of " : "") + name, printAll(),
                             time.count()};
    }
    result.finished = std::move(progress.finished);
    result.after = printAll();
    if (request.kind == TransformKind::Lower && (result.failure = findLeftover()))
      report({});
    return std::move(result);
  }

private:
  struct State {
    uint32_t index;
    std::unique_ptr<Version> user, shown;
    /// The user's text, until a pass has run: the compiler may not read back all that it prints.
    std::string input;
    /// As the compiler last printed it, with origins.
    std::string printed;
  };

  void adopt(State &state, std::string printed) const {
    state.shown = Version::ofCompiler(printed, *state.user,
                                      state.shown ? *state.shown : *state.user, request.keepNames);
    state.printed = std::move(printed);
  }

  static Remark remarkOf(const Problem &problem, uint32_t piece, const std::string &lead) {
    auto remarkAt = [&](Range range, const std::string &message) {
      return Remark{piece, range == nowhere ? std::nullopt : std::optional(range.begin), message};
    };
    Remark remark = remarkAt(problem.range, lead + problem.message +
                                                (problem.help.empty() ? "" : ": " + problem.help));
    remark.symptom = problem.message;
    for (const Note &note : problem.notes)
      remark.notes.push_back(remarkAt(note.range, note.message));
    return remark;
  }

  static Remark failureOf(const Run &run, uint32_t piece, const std::string &pass) {
    bool isDenied = says(run.reason().fullMessage(), Phrase::PermissionDenied);
    Remark failure =
        remarkOf(run.reason(), piece, "'" + pass + "' " + (isDenied ? denialNote : "fails") + ": ");
    failure.isCrash = run.hasCrashed;
    failure.symptom = isDenied ? denialNote : failure.symptom + run.stack.signature;
    for (StringRef function : run.stack.functions)
      failure.notes.push_back({.message = "at " + function.take_front(maxFrameBytes).str()});
    return failure;
  }

  /// The inliner would also simplify, and might erase the focus.
  bool needsTargets(const Piece &piece) const {
    return piece.focus &&
           (request.kind == TransformKind::Inline ||
            ((request.kind == TransformKind::Fold || request.kind == TransformKind::Canonicalize) &&
             !llvm::is_contained(piece.targets, *piece.focus)));
  }

  void advance(State &state, const std::string &name, Flags pass,
               llvm::function_ref<void(Progress)> report) {
    const Piece &piece = request.pieces[state.index];
    const Text &origin = state.user->tree.text();
    llvm::append_range(pass, request.toolFlags);
    std::string given = state.printed;
    Run step;
    if (needsTargets(piece)) {
      step = runOnTargets(driver, pass, request.kind, piece, state.printed, origin,
                          [&](StringRef input) { given = input; });
    } else {
      Flags flags = pass;
      llvm::append_values(flags, allowUnregistered, printLocations);
      step = state.input.empty() ? driver.run(flags, state.printed, &origin)
                                 : driver.run(flags, state.input);
      if (!state.input.empty())
        step.output = keepOrigins(step.output);
    }
    state.input.clear();
    if (!step.succeeded) {
      result.failure = failureOf(step, state.index, name);
      return;
    }
    for (const Problem &problem : step.problems)
      result.notes.push_back(remarkOf(problem, state.index, name + ": "));
    bool mayExplain = request.kind == TransformKind::Canonicalize && states.size() == 1 &&
                      piece.text.size() <= maxExplainedBytes;
    bool showsRewrites = mayExplain && request.rewrites && !needsTargets(piece);
    if (showsRewrites)
      explain(state, PatternSearch(driver, pass, given, origin), report);
    std::string before = state.shown->tree.text().str();
    adopt(state, std::move(step.output));
    if (mayExplain && !showsRewrites && request.namesPatterns &&
        before != state.shown->tree.text().str())
      explain(state, PatternSearch(driver, pass, given, origin), nullptr);
  }

  /// Notes the patterns that apply. With `report`, each is also a step.
  void explain(State &state, PatternSearch search, llvm::function_ref<void(Progress)> report) {
    auto addStep = [&](const std::string &name, size_t countOfTries) {
      if (!report || search.resultAfter(countOfTries).empty())
        return;
      adopt(state, search.resultAfter(countOfTries));
      report({.running = "canonicalize", .finished = Step{name, printAll()}});
      hasShownRewrites = true;
    };
    addStep("folds and dead code", 0);
    std::optional<Offset> name = request.pieces[state.index].focus;
    const syntax::Item *focus = name ? state.user->tree.itemAt(*name + 1) : nullptr;
    for (size_t applied : search.findApplied(report ? timeForRewrites : timeForNotes)) {
      Remark note = remarkOn(search.tries[applied]);
      note.piece = state.index;
      // The compiler has also rewritten the functions that the focus calls, which are not shown.
      if (search.tries[applied].op.empty() ||
          (focus && note.offset && !focus->range().contains(*note.offset)))
        continue;
      addStep(result.notes.emplace_back(note).message, applied + 1);
    }
    if (search.isCutShort)
      result.notes.push_back(
          {.message = "There was no time to find the other patterns that apply."});
  }

  std::string joinedText() const {
    return llvm::join(llvm::map_range(states, std::mem_fn(&State::printed)),
                      ("\n" + chunkMarker + "\n").str());
  }

  /// The first op that still needs the compiler; or else the first type.
  std::optional<Remark> findLeftover() const {
    std::optional<Remark> found;
    for (const State &state : states)
      for (const syntax::Item *op : state.shown->ops) {
        StringRef name = findPrivateName(state.shown->tree.text(), *op, schema);
        if (name.empty() || (found && name != op->opName()))
          continue;
        auto origin = state.shown->origins.find(op);
        found = {state.index,
                 origin == state.shown->origins.end() ? std::nullopt
                                                      : std::optional(origin->second),
                 "no pass of " + driver.compiler.name + " was found that lowers '" + name.str() +
                     "' here; one of the settings' \"pipelines\" could name it"};
        if (name == op->opName())
          return found;
      }
    return found;
  }

  Printed printAll() const {
    Printed all;
    uint32_t lines = 0;
    for (const State &state : states) {
      if (!all.text.empty()) {
        all.text += ("\n" + chunkMarker + "\n").str();
        lines += 2;
      }
      Printed one = state.shown->print(*state.user, request.pieces[state.index].focus,
                                       request.elideConstants);
      for (Origin origin : one.origins)
        all.origins.push_back({origin.line + lines, state.index, origin.offset});
      lines += countLines(one.text);
      all.text += one.text;
      all.ops += one.ops;
    }
    return all;
  }

  Driver &driver;
  const Transform &request;
  const schema::Index &schema;
  std::vector<State> states;
  Transformed result;
  bool hasShownRewrites = false;
};

} // namespace

Transformed transform(Driver &driver, const Transform &request, const schema::Index &schema,
                      llvm::function_ref<void(Progress)> report) {
  return Session(driver, request, schema).transform(report);
}

} // namespace mlird::engine::compiler
