#include "features/reduce/Reduce.h"

#include "engine/api/Pipeline.h"
#include "features/Formatting.h"
#include "features/preview/Soundness.h"
#include "features/reduce/Cuts.h"
#include "text/Diff.h"
#include "llvm/ADT/DenseSet.h"

namespace mlird::features {
namespace {

using namespace std::chrono_literals;
using Steps = std::vector<engine::PipelineStep>;

/// A use of freed memory crashes now here, now there. So many runs show the usual place.
constexpr int runsOfACrash = 4;
/// What an opt tool may take before it reads its input.
constexpr worker::milliseconds toolStartUp = 300ms;

/// Both the `symptom` and the `failedPass` where passes change what a function does.
constexpr char differenceSymptom[] = "a difference";
constexpr uint32_t proofSeconds = 1;

/// A pass that takes longer than this on a text hangs.
worker::milliseconds patienceFor(StringRef text) { return 4s + 1s * (text.size() / 50'000); }

std::string withoutBlankLines(StringRef text) {
  std::string kept;
  for (StringRef line : splitLines(text))
    if (!line.trim().empty())
      kept += line.rtrim().str() + "\n";
  return kept;
}

class Reducer {
public:
  Reducer(const Revision &revision, const PreviewRequest &request,
          std::function<void(const Reduced &)> onBetter)
      : toolkit(revision.toolkit()), project(revision.snapshot().project()),
        path(revision.snapshot().path()), pipeline(pipelineOf(request)),
        compiler(revision.snapshot().compilerOrNone()), isPipelineTyped(request.isPipelineTyped),
        steps(engine::splitPipeline(pipeline)), onBetter(std::move(onBetter)) {
    const Snapshot &snapshot = revision.snapshot();
    for (const auto &chunk : snapshot.tree().chunks())
      if (!request.range || chunk.get() == &snapshot.tree().chunkAt(request.range->begin))
        chunks.push_back(sliceChunk(snapshot, *chunk).excerpt.str());
  }

  Task<llvm::Expected<Reduced>> run() {
    Preview first;
    for (size_t index = 0;
         index < chunks.size() && first.failedPass.empty() && !first.isBadPipeline; ++index)
      first = co_await attempt(text = chunks[index], steps, patienceFor(chunks[index]));
    // Only if no pass fails is there time to look for one that changes what a function does.
    seeksDifference = first.failedPass.empty() && !first.isBadPipeline;
    for (size_t index = 0; seeksDifference && index < chunks.size() && first.failedPass.empty();
         ++index)
      first = co_await attempt(text = chunks[index], steps, patienceFor(chunks[index]));
    if (first.failedPass.empty())
      co_return llvm::createStringError(first.error.empty()
                                            ? "no pass fails, and none was found to change what a "
                                              "function does, so there is nothing to reduce"
                                            : first.error);
    failure = first;
    originalLines = splitLines(text).size();
    co_await setLimit();
    Reduced whole = best = co_await handOver(text, steps, limit + toolStartUp);
    followsTool = best.failsAlike;
    onBetter(best);

    symptoms.insert(failure.symptom);
    for (int run = 1;
         run < runsOfACrash && failure.symptom != engine::hangSymptom && !seeksDifference; ++run)
      if (Preview again = co_await attempt(text, steps, limit);
          again.failedPass == failure.failedPass)
        symptoms.insert(again.symptom);
    co_await cutPipeline();
    co_await accept(withoutComments());
    // Removing goes first, since the other cuts are wasted on what will go anyway.
    for (bool isSmaller = true; std::exchange(isSmaller, false);)
      for (Cuts::Cut cut : {&Cuts::remove, &Cuts::bypass, &Cuts::unwrap, &Cuts::dropResults,
                            &Cuts::dropUnusedArguments})
        isSmaller |= co_await cutIr(cut);
    if (failure.symptom != engine::hangSymptom)
      co_return best;
    // A short limit may have taken a pass that is only slow for one that hangs.
    auto inTool = handOver(text, steps, patienceFor(text));
    bool isSure = co_await failsAlike(text, steps, patienceFor(text));
    best = co_await inTool;
    co_return isSure && (best.failsAlike || !followsTool) ? best : whole;
  }

private:
  Task<Preview> attempt(std::string candidate, Steps passes, worker::milliseconds timeLimit,
                        bool keepNames = false) const {
    Snapshot snapshot(project, path, candidate);
    PreviewRequest request{.kind = TransformKind::Pipeline,
                           .pipeline = engine::joinSteps(pipeline, passes),
                           .elideConstants = false,
                           .keepNames = keepNames,
                           .timeLimit = timeLimit,
                           .compiler = compiler,
                           .isPipelineTyped = isPipelineTyped,
                           .explains = false};
    Preview preview = co_await runPreview(toolkit.pool, snapshot, request);
    if (seeksDifference && preview.error.empty() &&
        !(co_await findDifference(preview.before.text, preview.after.text)).empty())
      preview.failedPass = preview.symptom = differenceSymptom;
    co_return preview;
  }

  /// An input and both outcomes; or empty.
  Task<std::string> findDifference(std::string before, std::string after) const {
    Snapshot snapshot(project, path, before);
    Soundness soundness = co_await judgePrinted(
        toolkit.pool, snapshot, {.kind = TransformKind::Pipeline}, before, after, proofSeconds);
    co_return soundness.differs() ? soundness.summary()->detail : "";
  }

  /// Each attempt that still hangs takes all of its time, so that is a few times what reading
  /// takes.
  Task<> setLimit() {
    limit = patienceFor(text);
    if (failure.symptom != engine::hangSymptom)
      co_return;
    worker::Clock::time_point start = worker::Clock::now();
    co_await attempt(text, {}, limit);
    limit = 200ms + 4 * std::chrono::ceil<worker::milliseconds>(worker::Clock::now() - start);
  }

  Task<bool> failsAlike(std::string candidate, Steps passes, worker::milliseconds timeLimit) const {
    for (int run = 0; run < runsOfACrash; ++run) {
      Preview preview = co_await attempt(candidate, passes, timeLimit);
      if (preview.failedPass != failure.failedPass)
        break;
      if (symptoms.contains(preview.symptom))
        co_return true;
      if (preview.symptom == engine::hangSymptom)
        break;
    }
    co_return false;
  }

  Task<Reduced> handOver(std::string ir, Steps passes, worker::milliseconds timeLimit) const {
    Snapshot snapshot(project, path, ir);
    ir = withoutBlankLines(applyEdits(ir, format(snapshot.tree(), {0, snapshot.text().size()})));
    Reproducer reproducer = co_await reproduce(toolkit.pool, project, failure,
                                               engine::joinSteps(pipeline, passes), ir, timeLimit);
    if (seeksDifference && !reproducer.output.empty()) {
      std::string difference = co_await findDifference(ir, reproducer.output);
      reproducer.failsAlike = !difference.empty();
      reproducer.trial = reproducer.tool + (difference.empty() ? " was not found to miscompile it."
                                                               : " miscompiles it too.");
      for (StringRef line : splitLines(difference))
        reproducer.test += "// " + line.rtrim().str() + "\n";
    }
    co_return Reduced{reproducer, static_cast<uint32_t>(splitLines(ir).size()), originalLines};
  }

  /// Takes the candidate if it fails in the same way.
  Task<bool> accept(std::string candidate, std::optional<Steps> passes = std::nullopt) {
    if (!passes && (candidate == text || !rejected.insert(llvm::hash_value(candidate)).second))
      co_return false;
    if (!co_await failsAlike(candidate, passes.value_or(steps), limit))
      co_return false;
    Reduced smaller = co_await handOver(candidate, passes.value_or(steps), limit + toolStartUp);
    if (followsTool && !smaller.failsAlike)
      co_return false;
    text = std::move(candidate);
    steps = passes.value_or(steps);
    best = std::move(smaller);
    onBetter(best);
    co_await setLimit();
    co_return true;
  }

  /// Best is the failing pass alone, on the text or on what the passes before it make of that.
  Task<> cutPipeline() {
    for (size_t index = 0; index < steps.size() && steps.size() > 1; ++index) {
      if (!seeksDifference && steps[index].pass != failure.failedPass)
        continue;
      Steps alone{steps[index]}, earlier(steps.begin(), steps.begin() + index);
      if (co_await accept(text, alone))
        break;
      if (Preview input = co_await attempt(text, earlier, patienceFor(text), /*keepNames=*/true);
          input.error.empty())
        co_await accept(input.after.text, alone);
    }
    for (size_t index = steps.size(); index-- > 0 && steps.size() > 1;) {
      Steps fewer = steps;
      fewer.erase(fewer.begin() + index);
      co_await accept(text, fewer);
    }
  }

  std::string withoutComments() const {
    Text all(text);
    std::vector<Edit> edits;
    syntax::Lexer lexer(all, {0, all.size()});
    for (Token token; !(token = lexer.nextOrComment()).is(TokenKind::End);)
      if (token.is(TokenKind::Comment))
        edits.push_back({token.range(), ""});
    return applyEdits(text, edits);
  }

  /// The cuts of the text as it is now, which last as long as the document is not opened again.
  Task<Cuts> study() {
    document->open(project, path, text);
    co_await toolkit.pool.until(
        [&] { return compiler ? document->isComplete() : document->isSettled(); },
        patienceFor(text));
    Cuts cuts(document->snapshot());
    std::vector<Offset> places;
    for (Occurrence value : cuts.values)
      places.push_back(value.range().begin);
    Revision revision(*document);
    std::vector<engine::ValueFacts> facts = co_await revision.inspect(places);
    for (auto [value, known] : llvm::zip(cuts.values, facts))
      if (known.types.size() == 1 && known.types.front() != "?")
        cuts.types[value.ref] = known.types.front();
    co_return cuts;
  }

  /// Tries a cut on halves of the ops, then on quarters, and so on. True if it worked.
  Task<bool> cutIr(Cuts::Cut cut) {
    bool isSmaller = false;
    auto cuts = std::make_unique<Cuts>(co_await study());
    auto count = [&] { return cuts->items.size(); };
    size_t size = count();
    do {
      size = (std::min(size, count()) + 1) / 2;
      // From the end, since users go before what they use.
      for (size_t end = count(); end > 0; end = std::min(end - std::min(end, size), count())) {
        std::vector<Edit> edits =
            std::invoke(cut, *cuts, ArrayRef(cuts->items).take_front(end).take_back(size));
        if (edits.empty() || !co_await accept(applyEdits(text, edits)))
          continue;
        cuts = std::make_unique<Cuts>(co_await study());
        isSmaller = true;
      }
    } while (size > 1);
    co_return isSmaller;
  }

  Toolkit &toolkit;
  std::shared_ptr<const project::Project> project;
  std::string path, pipeline;
  /// That of the whole text, whose RUN lines will be cut away.
  engine::Compiler compiler;
  bool isPipelineTyped;
  std::vector<std::string> chunks;
  /// The best so far.
  Steps steps;
  std::string text;
  std::function<void(const Reduced &)> onBetter;
  Reduced best;
  /// Whether the real tool fails on the whole text, so that it must on each smaller one.
  bool followsTool = false;
  Preview failure;
  /// The failure is that the passes change what a function does.
  bool seeksDifference = false;
  llvm::StringSet<> symptoms;
  worker::milliseconds limit{};
  uint32_t originalLines = 0;
  llvm::DenseSet<llvm::hash_code> rejected;
  /// Tells the types of values.
  std::shared_ptr<Document> document = std::make_shared<Document>(toolkit);
};

} // namespace

Task<llvm::Expected<Reduced>> reduce(Revision revision, PreviewRequest request,
                                     std::function<void(const Reduced &)> onBetter) {
  Reducer reducer(revision, request, std::move(onBetter));
  revision.release();
  co_return co_await reducer.run();
}

} // namespace mlird::features
