#include "engine/compiler/Descent.h"

#include "dialect/schema/PassHelp.h"
#include "engine/api/Pipeline.h"
#include "engine/api/Vocabulary.h"
#include "syntax/Tree.h"
#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

namespace mlird::engine::compiler {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds maxTime(20);
constexpr size_t maxDepth = 24;

/// Any other pass is tried only if a lead names it.
bool soundsLikeLowering(StringRef pass) {
  constexpr StringRef verbs[] = {"conver",  "-to-",     "lower",    "expand",  "bufferiz",
                                 "legaliz", "decompos", "finalize", "rewrite", "codegen"};
  return !pass.starts_with("test-") && !pass.contains("-to-binary") &&
         llvm::any_of(verbs, [&](StringRef verb) { return pass.contains(verb); });
}

/// What a pass did when it was last tried, the most promising first. One that has failed had work
/// to do, and may only lack an earlier step.
enum class Prospect : int8_t { Failed = -2, Worked, Untried, Idle };

struct State {
  std::vector<std::string> pipelines;
  std::string text;
  /// The ops and types that the engine does not know, and their dialects.
  std::set<std::string> names, dialects;

  auto distance() const { return std::pair(dialects.size(), names.size()); }
};

class Search {
public:
  Search(Driver &driver, const Transform &request, const schema::Index &schema)
      : driver(driver), request(request), schema(schema) {}

  std::string find(StringRef input) {
    State start = stateOf({}, input.str());
    best = start;
    if (!start.names.empty()) {
      listCandidates();
      // A pass may lead into a dead end, so each of the first way's is then done without.
      for (const std::string &pipeline : descend(start, ""))
        descend(start, pipeline);
    }
    std::vector<PipelineStep> steps;
    for (const std::string &pipeline : best.pipelines)
      llvm::append_range(steps, splitPipeline(pipeline));
    return joinSteps("", steps);
  }

private:
  State stateOf(std::vector<std::string> pipelines, std::string text) const {
    State state{std::move(pipelines), std::move(text)};
    syntax::Tree tree(state.text, vocabularyOf(schema));
    tree.walk([&](const syntax::Item &item) {
      if (StringRef name = findPrivateName(tree.text(), item, schema); !name.empty()) {
        state.names.insert(name.str());
        state.dialects.insert(name.ltrim('!').split('.').first.str());
      }
      return true;
    });
    return state;
  }

  void add(const std::string &pipeline) {
    if (!pipeline.empty() && !llvm::is_contained(candidates, pipeline) &&
        llvm::none_of(splitPipeline(pipeline), [&](const PipelineStep &step) {
          return llvm::is_contained(request.shunned, step.pass);
        }))
      candidates.push_back(pipeline);
  }

  void listCandidates() {
    for (const std::string &lead : request.leads) {
      std::vector<PipelineStep> steps = splitPipeline(lead);
      if (llvm::any_of(steps, [&](const PipelineStep &step) { return isOwn(step.pass); }))
        add(lead);
    }
    leadCount = candidates.size();
    for (const std::string &lead : request.leads)
      for (const PipelineStep &step : splitPipeline(lead))
        if (isOwn(step.pass))
          add(step.text);
    for (const schema::Pass &pass : schema::readPassHelp(driver.run({"--help"}, "").output))
      if (soundsLikeLowering(pass.name))
        add(pass.name);
  }

  bool isOwn(StringRef pass) const { return !schema.has<schema::Pass>(pass); }

  /// Those that name a dialect which is left are the likeliest, after the leads. With upstream's
  /// other passes the engine finds its own way.
  std::vector<std::string> candidatesFor(const State &state) const {
    std::vector<std::string> ordered = candidates;
    auto others =
        std::stable_partition(ordered.begin() + leadCount, ordered.end(), [&](StringRef pipeline) {
          return llvm::any_of(state.dialects,
                              [&](StringRef name) { return pipeline.contains(name); });
        });
    ordered.erase(
        std::remove_if(others, ordered.end(), [&](StringRef pass) { return !isOwn(pass); }),
        ordered.end());
    return ordered;
  }

  bool isOver() const { return best.names.empty() || Clock::now() > deadline; }

  /// What a pipeline makes of a state, if some op or type goes, whatever comes instead.
  std::optional<State> tryOn(const State &state, const std::string &pipeline) {
    Flags flags = flagsFor(pipeline, splitPipeline(pipeline));
    llvm::append_values(flags, allowUnregistered, splitInput);
    Run run = driver.run(flags, state.text);
    Prospect &prospect = prospects[pipeline] = run.succeeded ? Prospect::Idle : Prospect::Failed;
    if (!run.succeeded || run.output.empty() || run.output == state.text)
      return std::nullopt;
    State next = stateOf(state.pipelines, std::move(run.output));
    if (std::ranges::includes(next.names, state.names))
      return std::nullopt;
    prospect = Prospect::Worked;
    next.pipelines.push_back(pipeline);
    return next;
  }

  /// Takes the first step that it finds, again and again. Gives the steps.
  std::vector<std::string> descend(State state, StringRef avoided) {
    std::set<std::set<std::string>> seen{state.names};
    for (bool hasMoved = true;
         std::exchange(hasMoved, false) && state.pipelines.size() < maxDepth;) {
      std::vector<std::string> ordered = candidatesFor(state);
      std::ranges::stable_sort(ordered, {},
                               [&](const std::string &each) { return prospects[each]; });
      for (auto next = ordered.begin(); next != ordered.end() && !hasMoved && !isOver(); ++next)
        if (std::optional<State> lower = *next == avoided ? std::nullopt : tryOn(state, *next);
            lower && (hasMoved = seen.insert(lower->names).second))
          state = std::move(*lower);
      if (state.distance() < best.distance())
        best = state;
    }
    return state.pipelines;
  }

  Driver &driver;
  const Transform &request;
  const schema::Index &schema;
  Clock::time_point deadline = Clock::now() + maxTime;
  std::vector<std::string> candidates;
  size_t leadCount = 0;
  std::map<std::string, Prospect> prospects;
  State best;
};

} // namespace

std::string findDescent(Driver &driver, const Transform &request, StringRef input,
                        const schema::Index &schema) {
  return Search(driver, request, schema).find(input);
}

} // namespace mlird::engine::compiler
