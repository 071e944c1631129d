#include "engine/compiler/Descent.h"

#include "dialect/schema/PassHelp.h"
#include "engine/api/Pipeline.h"
#include "engine/api/Vocabulary.h"
#include "syntax/Tree.h"
#include "llvm/ADT/StringExtras.h"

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
      descend(start);
    }
    std::vector<PipelineStep> steps;
    for (const std::string &pipeline : best.pipelines)
      llvm::append_range(steps, splitPipeline(pipeline));
    return joinSteps("", steps);
  }

private:
  State stateOf(std::vector<std::string> pipelines, std::string text) const {
    State state{std::move(pipelines), std::move(text)};
    syntax::Tree(state.text, vocabularyOf(schema)).walk([&](const syntax::Item &item) {
      if (StringRef name = findPrivateName(item, schema); !name.empty()) {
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

  void descend(const State &state) {
    std::vector<State> children;
    for (const std::string &pipeline : candidatesFor(state)) {
      if (isOver())
        return;
      Flags flags = flagsFor(pipeline, splitPipeline(pipeline));
      llvm::append_values(flags, allowUnregistered, splitInput);
      Run run = driver.run(flags, state.text);
      if (!run.succeeded || run.output.empty())
        continue;
      State child = stateOf(state.pipelines, std::move(run.output));
      child.pipelines.push_back(pipeline);
      // It has made progress if some op or type has gone, whatever has come instead.
      if (std::ranges::includes(child.names, state.names) || !seen.insert(child.names).second)
        continue;
      if (child.distance() < best.distance())
        best = child;
      children.push_back(std::move(child));
    }
    std::ranges::stable_sort(children, {}, &State::distance);
    for (const State &child : children)
      if (!isOver() && child.pipelines.size() < maxDepth)
        descend(child);
  }

  Driver &driver;
  const Transform &request;
  const schema::Index &schema;
  Clock::time_point deadline = Clock::now() + maxTime;
  std::vector<std::string> candidates;
  size_t leadCount = 0;
  std::set<std::set<std::string>> seen;
  State best;
};

} // namespace

std::string findDescent(Driver &driver, const Transform &request, StringRef input,
                        const schema::Index &schema) {
  return Search(driver, request, schema).find(input);
}

} // namespace mlird::engine::compiler
