#include "engine/analysis/Analysis.h"

#include "engine/analysis/inspect/Constants.h"
#include "engine/analysis/inspect/Facts.h"
#include "engine/analysis/inspect/Inspect.h"
#include "engine/analysis/link/Linker.h"
#include "engine/analysis/open/EarlyEdits.h"
#include "engine/analysis/open/Halves.h"
#include "engine/analysis/open/Postponed.h"
#include "engine/analysis/parse/Builder.h"
#include "engine/analysis/report/Replay.h"
#include "engine/analysis/report/Report.h"
#include "engine/analysis/update/Updater.h"
#include "engine/analysis/verify/Schedule.h"
#include "engine/api/Vocabulary.h"
#include "platform/Memory.h"
#include "syntax/Dumps.h"
#include "syntax/lit/Expected.h"

namespace mlird::engine {
namespace {

/// While a text is edited, its context is replaced once it has parsed this much more than four
/// times the text. One that goes from file to file lasts longer, since it has many dialects to
/// load.
constexpr size_t editingSlackBytes = 256 << 10, reuseBytes = 8 << 20;

/// With this many edits at once, as from formatting, starting over is quicker.
constexpr size_t maxEditsAtOnce = 2000;

/// How much text `workAhead` builds at a time. The module is verified again after each slice, so a
/// huge module is cut into fewer, larger slices.
constexpr Offset sliceBytes = 64 << 10, maxSlices = 64;

/// Publishing costs time on every key, and past this many nobody reads them.
constexpr size_t maxHints = 200;

/// About what the tree and the IR of a line take.
constexpr size_t bytesPerLine = 600;
/// Ours, the parser's, and the constants that it decodes and stores.
constexpr size_t copiesOfText = 3;

} // namespace

Analysis::Analysis(const Environment &environment) : environment(environment) {}
Analysis::~Analysis() = default;

size_t Analysis::parsedBytes() const { return shared->parsedBytes; }

void Analysis::open(StringRef text, ArrayRef<Edit> wakings) {
  states.clear();
  replays.clear();
  answers.clear();
  if (!shared || shared->parsedBytes > reuseBytes)
    shared = std::make_shared<Workbench>(environment);
  // Only a guess, before there is a tree: most of such a log will not be built.
  bool isLargeLog =
      text.size() > syntax::Tree::largeLogBytes && text.take_front(sliceBytes).contains("IR Dump");
  platform::AllocationBurst burst(
      isLargeLog ? text.size() : bytesPerLine * countLines(text) + copiesOfText * text.size());
  syntaxTree.emplace(text, vocabularyOf(environment.schema));
  syntax::wake(*syntaxTree, wakings);
  for (const auto &chunk : tree().chunks())
    buildInHalves(startChunk(*chunk, shared));
  settle();
  // Each error has some text parsed again, so one open may take several times the text.
  parsedBeforeEdits = shared->parsedBytes;
}

void Analysis::apply(ArrayRef<Edit> edits) {
  if (edits.size() > maxEditsAtOnce || shared->parsedBytes - parsedBeforeEdits >
                                           editingSlackBytes + 4 * size_t{tree().text().size()}) {
    shared.reset();
    if (!tree().wakings().empty()) {
      states.clear();
      for (const Edit &edit : edits)
        syntaxTree->apply(edit);
      return open(tree().text().str(), tree().wakings());
    }
    Text text = tree().text();
    for (const Edit &edit : edits)
      text.apply(edit);
    return open(text.str());
  }
  const Item *early = edits.empty() ? nullptr : prepareForEarlyEdit(edits.front());
  for (const Edit &edit : edits) {
    if (early && !isInBody(*early, edit.range))
      early = nullptr;
    while (!early && workAhead()) {
    }
    syntax::Change change = syntaxTree->apply(edit);
    for (const auto &chunk : change.removedChunks) {
      states.erase(chunk.get());
      replays.erase(chunk.get());
    }
    replays.erase(&tree().chunkAt(edit.range.begin));
    auto state =
        change.region ? states.find(&tree().chunkAt(change.region->begin())) : states.end();
    if (state == states.end()) {
      early = nullptr;
    } else if (early && !concernsOnly(*early, change, *state->second)) {
      // It is too late to build the rest for the old text, so the chunk starts over.
      states.erase(state);
      early = nullptr;
    } else {
      applyChange(*state->second, change);
      finishLinking(*state->second);
    }
  }
  settle();
}

/// Gives the function whose body can be edited while others stay postponed; or null.
const Item *Analysis::prepareForEarlyEdit(const Edit &edit) {
  ChunkState &state = *states[&tree().chunkAt(edit.range.begin)];
  llvm::SmallVector<Item *> needs = findNeedsOfEarlyEdit(state, edit);
  if (needs.empty())
    return nullptr;
  if (llvm::any_of(needs, [&](Item *each) { return state.postponed.contains(each); })) {
    catchUp(state, [&](const Item &function) { return llvm::is_contained(needs, &function); });
    settle();
  }
  return needs.front();
}

void Analysis::catchUp(ChunkState &state, llvm::function_ref<bool(const Item &)> wanted) {
  size_t before = shared->parsedBytes;
  buildPostponed(state, wanted);
  parsedBeforeEdits += shared->parsedBytes - before;
}

bool Analysis::workAhead() {
  for (const auto &[chunk, state] : states) {
    Offset slice = std::max(sliceBytes, chunk->root.length / maxSlices);
    if (std::vector<Item *> &items = state->unverified; !items.empty()) {
      for (Offset done = 0; done < slice && !items.empty(); items.pop_back()) {
        verifyAll(*state, *items.back());
        done += items.back()->length;
      }
      return true;
    }
    if (state->postponed.empty())
      continue;
    Offset end = state->postponed.front()->begin() + slice;
    catchUp(*state, [&](const Item &function) { return function.begin() < end; });
    settle();
    return true;
  }
  return false;
}

ChunkState &Analysis::startChunk(syntax::Chunk &chunk, std::shared_ptr<Workbench> context) {
  std::unique_ptr<ChunkState> &state = states[&chunk];
  state.reset();
  state = std::make_unique<ChunkState>(tree(), chunk, std::move(context));
  return *state;
}

void Analysis::settle() {
  auto build = [&](syntax::Chunk &chunk, std::shared_ptr<Workbench> context) {
    ChunkState &state = startChunk(chunk, std::move(context));
    Builder(state).build(chunk.region().first(), nullptr);
    finishLinking(state);
    return &state;
  };
  for (const auto &chunk : tree().chunks()) {
    ChunkState *state =
        states.contains(chunk.get()) ? states[chunk.get()].get() : build(*chunk, shared);
    if (!state->fresh && state->dirty.empty())
      continue;
    if (state->mayConflict)
      state = build(*chunk, std::make_shared<Workbench>(environment));
    buildCalledHeaders(*state);
    verifyChunk(*state);
  }
}

void Analysis::addReplays(Verdict &verdict) {
  for (const auto &chunk : tree().chunks()) {
    auto [known, isNew] = replays.try_emplace(chunk.get());
    if (isNew && syntax::hasExpected(tree(), chunk->root.range()))
      known->second = replay(*states[chunk.get()]);
    if (known->second)
      verdict.replays.emplace_back(*known->second).chunk = chunk->root.range();
  }
}

Verdict Analysis::verdict() {
  Verdict verdict;
  CheckerReport report{{}, answers, verdict.questions};
  std::vector<Problem> &problems = report.problems, dialects;
  for (const auto &chunk : tree().chunks()) {
    ChunkState &state = *states[chunk.get()];
    reportFindings(state, problems);
    for (const auto &checker : state.checkers)
      checker->report(report);
    reportUnknownDialects(state, dialects);
  }
  llvm::append_range(problems, dialects);
  auto key = [](const Problem &problem) {
    return std::tie(problem.range, problem.severity, problem.message);
  };
  std::ranges::sort(problems, {}, key);
  problems.erase(std::ranges::unique(problems, {}, key).begin(), problems.end());
  size_t hints = 0;
  llvm::erase_if(problems, [&](const Problem &problem) {
    return problem.severity == Severity::Hint && ++hints > maxHints;
  });
  verdict.problems = std::move(problems);
  addReplays(verdict);
  return verdict;
}

ChunkState &Analysis::stateAt(Offset offset) {
  const syntax::Chunk *chunk = &tree().chunkAt(offset);
  if (!states[chunk]->postponed.empty()) {
    catchUp(*states[chunk], [&](const Item &function) { return function.range().touches(offset); });
    settle();
  }
  return *states[chunk];
}

Values Analysis::inspect(const Inspect &request) {
  Values values;
  Constants constants;
  Facts analyses;
  for (Offset offset : request.offsets)
    values.facts.push_back(inspectValue(stateAt(offset), syntax::occurrenceAt(tree(), offset),
                                        request, constants, analyses));
  return values;
}

void Analysis::learn(Question question, std::string answer) {
  answers.emplace(std::move(question), std::move(answer));
}

} // namespace mlird::engine
