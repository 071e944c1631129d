#include "engine/analysis/open/Halves.h"

#include "engine/analysis/link/Linker.h"
#include "engine/analysis/open/Postponed.h"
#include "engine/analysis/parse/Builder.h"
#include "engine/analysis/report/Report.h"
#include "engine/analysis/verify/Schedule.h"
#include "engine/analysis/verify/Verifier.h"
#include "platform/Copy.h"
#include "syntax/lit/Expected.h"

namespace mlird::engine {
namespace {

/// With less, the copy costs more than it saves.
constexpr Offset minBytesToBuild = 128 << 10, minBytesToVerify = 1 << 20;
constexpr char clean = '1', unclean = '0';

/// How many of the functions make the first half. None if the second would be too small a share.
size_t findMiddle(const ChunkState &state, ArrayRef<Item *> functions) {
  Offset total = 0, first = 0;
  for (const Item *function : functions)
    total += function->length;
  size_t middle = 0;
  while (middle < functions.size() && first + functions[middle]->length / 2 <= total / 2)
    first += functions[middle++]->length;
  return std::min(first, total - first) < state.chunk.root.length / 5 ? 0 : middle;
}

void buildWithout(ChunkState &state, ArrayRef<Item *> functions) {
  state.postponed.insert_range(functions);
  Builder(state).build(state.chunk.region().first(), nullptr);
  finishLinking(state);
}

void verify(ChunkState &state) {
  buildCalledHeaders(state);
  verifyChunk(state);
}

/// A broken or unknown op that names a symbol may define it, which excuses others.
bool hasNothingToSay(const ChunkState &state, const Item &whole) {
  bool isQuiet = true;
  whole.walk([&](const Item &item) {
    Node *node = nodeOf(item);
    isQuiet = isQuiet && !(node && state.withFindings.contains(node)) &&
              (node && node->state == Node::Parsed
                   ? !node->failed
                   : llvm::none_of(item.refs, std::mem_fn(&Ref::isSymbol)));
    return isQuiet;
  });
  for (const Item *outer = whole.parent(); outer; outer = outer->parent())
    isQuiet &= !state.withFindings.contains(nodeOf(*outer));
  return isQuiet;
}

/// A character for each item: whether the verdict would be the same without it.
std::string findClean(ChunkState &state, ArrayRef<Item *> items) {
  std::vector<Question> questions;
  const std::map<Question, std::string> noAnswers;
  CheckerReport report{{}, noAnswers, questions};
  for (const auto &checker : state.checkers)
    checker->report(report);
  std::vector<Problem> dialects;
  reportUnknownDialects(state, dialects);

  std::string marks;
  for (const Item *item : items)
    marks += questions.empty() && hasNothingToSay(state, *item) ? clean : unclean;
  for (const Problem &problem : llvm::concat<Problem>(report.problems, dialects)) {
    const auto *holder = llvm::partition_point(
        items, [&](const Item *each) { return each->range().end <= problem.range.begin; });
    if (holder != items.end() && (*holder)->range().covers(problem.range))
      marks[holder - items.begin()] = unclean;
  }
  return marks;
}

/// A chunk's items, sorted by whether they lie before its middle, after it, or around it.
struct Sides {
  std::vector<Item *> before, after;
  /// The innermost first.
  std::vector<const Item *> around;

  void add(const Item &outer, Offset middle) {
    for (const auto &region : outer.regions)
      for (Item *item = region->first(); item; item = item->next)
        if (item->begin() >= middle)
          after.push_back(item);
        else if (item->range().end > middle && nodeOf(*item))
          add(*item, middle);
        else
          before.push_back(item);
    around.push_back(&outer);
  }
};

/// A huge function's ops use each other's values, so one process must parse them all. Only the
/// verifying is split.
void verifyInHalves(ChunkState &state) {
  Range range = state.chunk.root.range();
  Sides sides;
  sides.add(state.chunk.root, range.begin + range.size() / 2);
  platform::Copy copy([&] {
    for (const Item *item : sides.after)
      verifyAll(state, *item);
    return findClean(state, sides.after);
  });
  for (const Item *item : sides.before)
    verifyAll(state, *item);
  std::string marks = copy.result().value_or(std::string(sides.after.size(), unclean));
  copy.dismiss();
  for (auto [item, mark] : llvm::zip_equal(sides.after, marks))
    if (mark == clean)
      state.unverified.push_back(item);
    else
      verifyAll(state, *item);
  for (const Item *item : sides.around)
    verifyNode(state, *nodeOf(*item));
  state.markAllVerified();
}

} // namespace

void buildInHalves(ChunkState &state) {
  // A test's expectations are met by a replay of the whole chunk.
  Range range = state.chunk.root.range();
  if (range.size() < minBytesToBuild || syntax::hasExpected(state.tree, range))
    return buildWithout(state, {});
  std::vector<Item *> functions = findIndependentFunctions(state);
  size_t middle = findMiddle(state, functions);
  if (middle == 0) {
    buildWithout(state, {});
    if (range.size() >= minBytesToVerify && !state.mayConflict)
      verifyInHalves(state);
    return;
  }

  ArrayRef<Item *> ours = ArrayRef(functions).take_front(middle),
                   theirs = ArrayRef(functions).drop_front(middle);
  platform::Copy copy([&] {
    buildWithout(state, ours);
    verify(state);
    return findClean(state, theirs);
  });
  buildWithout(state, theirs);
  verify(state);
  std::string marks = copy.result().value_or(std::string(theirs.size(), unclean));
  copy.dismiss();
  llvm::DenseSet<const Item *> needed;
  for (auto [function, mark] : llvm::zip_equal(theirs, marks))
    if (mark == unclean)
      needed.insert(function);
  buildPostponed(state, [&](const Item &function) { return needed.contains(&function); });
  // An edit could move the note on an unknown dialect to a use that is not built.
  if (!state.postponed.empty() && !state.hasUnknownDialects())
    state.editable = std::move(functions);
}

} // namespace mlird::engine
