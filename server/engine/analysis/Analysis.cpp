#include "engine/analysis/Analysis.h"

#include "engine/analysis/Builder.h"
#include "engine/analysis/Constants.h"
#include "engine/analysis/Inspect.h"
#include "engine/analysis/Linker.h"
#include "engine/analysis/Report.h"
#include "engine/analysis/Updater.h"
#include "engine/analysis/Verifier.h"
#include "engine/api/Vocabulary.h"
#include "platform/Memory.h"
#include "syntax/lit/Expected.h"
#include "syntax/lit/RunLines.h"

namespace mlird::engine {
namespace {

/// While a text is edited, its context is replaced once it has parsed this much more than four
/// times the text. One that goes from file to file lasts longer, since it has many dialects to
/// load.
constexpr size_t editingSlackBytes = 256 << 10, reuseBytes = 8 << 20;

/// With this many edits at once, as from formatting, starting over is quicker.
constexpr size_t maxEditsAtOnce = 2000;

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

void Analysis::open(StringRef text) {
  states.clear();
  expectations.clear();
  testComments.reset();
  answers.clear();
  if (!shared || shared->parsedBytes > reuseBytes)
    shared = std::make_shared<Context>(environment);
  parsedBeforeOpen = shared->parsedBytes;
  platform::AllocationBurst burst(bytesPerLine * countLines(text) + copiesOfText * text.size());
  syntaxTree.emplace(text, vocabularyOf(environment.docs));
  settle();
}

void Analysis::apply(ArrayRef<Edit> edits) {
  if (edits.size() > maxEditsAtOnce || shared->parsedBytes - parsedBeforeOpen >
                                           editingSlackBytes + 4 * size_t{tree().text().size()}) {
    shared.reset();
    Text text = tree().text();
    for (const Edit &edit : edits)
      text.apply(edit);
    return open(text.str());
  }
  for (const Edit &edit : edits) {
    syntax::Change change = syntaxTree->apply(edit);
    for (const auto &chunk : change.removedChunks) {
      states.erase(chunk.get());
      expectations.erase(chunk.get());
    }
    expectations.erase(&tree().chunkAt(edit.range.begin));
    if (!change.region)
      continue;
    if (auto state = states.find(&tree().chunkAt(change.region->begin())); state != states.end()) {
      applyChange(*state->second, change);
      finishLinking(*state->second);
    }
  }
  settle();
}

void Analysis::buildChunk(syntax::Chunk &chunk, std::shared_ptr<Context> context) {
  std::unique_ptr<ChunkState> &state = states[&chunk];
  state.reset();
  state = std::make_unique<ChunkState>(tree(), chunk, std::move(context));
  Builder(*state).build(chunk.region().first(), nullptr);
  finishLinking(*state);
}

void Analysis::settle() {
  for (const auto &chunk : tree().chunks()) {
    if (!states.contains(chunk.get()))
      buildChunk(*chunk, shared);
    ChunkState *state = states[chunk.get()].get();
    if (!state->fresh && state->dirty.empty())
      continue;
    if (state->mayConflict) {
      buildChunk(*chunk, std::make_shared<Context>(environment));
      state = states[chunk.get()].get();
    }
    verifyChunk(*state);
  }
}

std::vector<Problem> Analysis::problems() {
  std::vector<Problem> problems, dialects;
  openQuestions.clear();
  if (!testComments || testComments->version != tree().directivesVersion())
    testComments = {tree().directivesVersion(),
                    !syntax::findExpected(tree(), {0, tree().text().size()}).empty(),
                    syntax::expectsOnlyFromVerifier(tree())};
  for (const auto &chunk : tree().chunks()) {
    ChunkState &state = *states[chunk.get()];
    std::vector<Problem> found;
    reportFindings(state, found);
    state.chipChecks.report(answers, found, openQuestions);
    if (testComments->hasExpectations)
      expectations.try_emplace(chunk.get(), state)
          .first->second.filter(state, testComments->reportsUnmet, found);
    llvm::append_range(problems, found);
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
  return problems;
}

Values Analysis::inspect(const Inspect &request) {
  Values values;
  Constants constants;
  for (Offset offset : request.offsets)
    values.facts.push_back(inspectValue(*states[&tree().chunkAt(offset)],
                                        syntax::occurrenceAt(tree(), offset),
                                        request.constants ? &constants : nullptr));
  return values;
}

OpFacts Analysis::inspect(const InspectOp &request) {
  const Item *item = tree().itemAt(request.offset);
  return item ? inspectOp(*states[&tree().chunkAt(request.offset)], *item, request.waveSize)
              : OpFacts();
}

void Analysis::learn(amdgpu::Question question, amdgpu::Answer answer) {
  answers.emplace(std::move(question), std::move(answer));
}

} // namespace mlird::engine
