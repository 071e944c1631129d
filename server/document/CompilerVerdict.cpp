#include "document/CompilerVerdict.h"

#include "document/Units.h"
#include "syntax/lit/Expected.h"
#include "syntax/lit/RunLines.h"

namespace mlird {
namespace {

/// A smaller chunk takes a compiler no longer than a part of it.
constexpr size_t smallChunkBytes = 16 << 10;
/// So much goes into one request. What a larger chunk means is not asked, which would take seconds.
constexpr size_t requestBytes = 2 << 20;
constexpr worker::milliseconds pause(1000);

bool touchesAny(ArrayRef<Range> ranges, Range range) {
  return llvm::any_of(ranges, [&](Range each) { return each.touches(range); });
}

/// `ranges` are in order.
bool isInAny(ArrayRef<Range> ranges, Offset offset) {
  const Range *after = std::ranges::upper_bound(ranges, offset, {}, &Range::begin);
  return after != ranges.begin() && std::prev(after)->touches(offset);
}

/// Whether nothing outside a function can depend on these lines: they are inside its body, and have
/// no symbol.
bool isPrivateToFunction(const syntax::Tree &tree, Range range) {
  const Text &text = tree.text();
  Range lines = text.lineAround(range.begin).joinedWith(text.lineAround(range.end));
  const Item *owner = tree.regionAround(lines).owner;
  return owner->kind != ItemKind::Root && !owner->traits().symbolTable &&
         !StringRef(text.slice(lines)).contains('@');
}

bool expectsErrors(const syntax::Tree &tree, Range chunk) {
  return syntax::hasExpected(tree, chunk) && syntax::mayVerifyDiagnostics(tree) &&
         llvm::any_of(syntax::findExpected(tree, chunk),
                      [](const syntax::Expected &each) { return each.kind == "error"; });
}

} // namespace

struct CompilerVerdict::Context {
  Toolkit &toolkit;
  const Snapshot &snapshot;
  std::function<ArrayRef<Problem>()> ours;
  std::function<void()> onNews;
};

std::optional<engine::Judging> judgingOf(const Snapshot &snapshot, const Toolkit &toolkit) {
  const project::KnownCompiler *compiler = snapshot.compiler();
  if (!compiler)
    return std::nullopt;
  bool allowsUnregistered =
      llvm::any_of(syntax::findRunLines(snapshot.tree()), [](const syntax::RunLine &line) {
        return line.mayHaveFlag("allow-unregistered-dialect");
      });
  return engine::Judging{*compiler, allowsUnregistered, toolkit.isInteractive};
}

bool CompilerVerdict::overrules(const Problem &ours) const {
  return llvm::any_of(std::ranges::equal_range(overruled, ours.range, {}, &Problem::range),
                      [&](const Problem &then) { return then.message == ours.message; });
}

const engine::Understood *CompilerVerdict::understoodAt(Offset offset) const {
  auto found = std::ranges::lower_bound(understood, offset, {}, &engine::Understood::offset);
  return found != understood.end() && found->offset == offset ? &*found : nullptr;
}

void CompilerVerdict::noteEdit(const Snapshot &snapshot, const Edit &edit) {
  work = {};
  isStale = true;
  isDone = false;
  const Text &text = snapshot.text();
  Range lines = text.lineAround(edit.range.begin).joinedWith(text.lineAround(edit.range.end));
  auto touched = std::ranges::stable_partition(
      problems, [&](const Problem &problem) { return !problem.range.touches(lines); });
  std::ranges::move(touched, std::back_inserter(outdated));
  problems.erase(touched.begin(), touched.end());
  for (Problem &problem : llvm::concat<Problem>(problems, outdated, overruled)) {
    problem.range = edit.moved(problem.range);
    for (Note &note : problem.notes)
      note.range = edit.moved(note.range);
  }
  llvm::erase_if(understood,
                 [&](const engine::Understood &each) { return edit.range.contains(each.offset); });
  for (engine::Understood &each : understood)
    each.offset += each.offset >= edit.range.end ? edit.shift() : 0;
  for (Range &range : llvm::concat<Range>(unjudged, due, unconfirmed))
    range = edit.moved(range);
  Range typed{edit.range.begin, edit.range.end + edit.shift()};
  addRange(due, typed);
  if (!isPrivateToFunction(snapshot.tree(), edit.range))
    addRange(unconfirmed, typed);
}

void CompilerVerdict::start(Toolkit &toolkit, const Snapshot &snapshot,
                            std::function<ArrayRef<Problem>()> ours, std::function<void()> onNews) {
  if (std::exchange(isStale, false))
    work = judge({toolkit, snapshot, std::move(ours), std::move(onNews)});
}

std::vector<CompilerVerdict::Case> CompilerVerdict::findCases(const Snapshot &snapshot) {
  const syntax::Tree &tree = snapshot.tree();
  std::vector<Case> cases;
  for (const auto &chunk : tree.chunks()) {
    Range range = chunk->root.range();
    if (!chunk->isIr || !(isAllDue || touchesAny(due, range.joinedWith(tree.markerOf(*chunk)))))
      continue;
    std::vector<Unit> units;
    bool isWhole = isAllDue || range.size() <= smallChunkBytes || !chunk->repairs.empty() ||
                   expectsErrors(tree, range) ||
                   llvm::any_of(unjudged, [&](Range open) { return open.covers(range); }) ||
                   llvm::any_of(due, [&](Range edited) { return touchesShared(tree, edited); });
    if (!isWhole)
      addUnits(chunk->region(), due, units);
    std::vector<Item *> ops;
    for (const Unit &unit : units)
      llvm::append_range(ops, unit.ops);
    if (isWhole || !ops.empty())
      cases.push_back({isWhole ? sliceChunk(snapshot, *chunk) : sliceForVerifier(snapshot, ops),
                       chunk.get(), isWhole});
  }
  return cases;
}

Task<> CompilerVerdict::judge(Context context) {
  const syntax::Tree &tree = context.snapshot.tree();
  for (Range range : due)
    if (!isPrivateToFunction(tree, range))
      addRange(unconfirmed, range);
  std::vector<Case> cases = findCases(context.snapshot);
  co_await hear(context, cases);
  if (!failure) {
    due.clear();
    isAllDue = false;
    answered = true;
  }
  cases.clear();
  for (const auto &chunk : tree.chunks())
    if (!failure && chunk->isIr && touchesAny(unconfirmed, chunk->root.range()))
      cases.push_back({{}, chunk.get(), /*isWholeChunk=*/true});
  if (!cases.empty()) {
    context.onNews();
    co_await context.toolkit.pool.until([] { return false; }, pause);
    for (Case &each : cases)
      each.slice = sliceChunk(context.snapshot, *each.chunk);
    co_await hear(context, cases);
  }
  unconfirmed.clear();
  isDone = true;
  context.onNews();
}

Task<> CompilerVerdict::hear(const Context &context, ArrayRef<Case> cases) {
  while (!cases.empty()) {
    engine::Judge request{how};
    size_t bytes = 0;
    for (; request.parts.size() < cases.size() && bytes < requestBytes;) {
      const Case &each = cases[request.parts.size()];
      request.parts.push_back({each.slice.excerpt.str(),
                               expectsErrors(context.snapshot.tree(), each.chunk->root.range())});
      bytes += each.slice.excerpt.size();
    }
    request.how.explains &= bytes < 2 * requestBytes;
    ArrayRef<Case> some = cases.take_front(request.parts.size());
    cases = cases.drop_front(some.size());
    auto adoptAll = [&](engine::Judged judged) {
      for (auto [each, part] : llvm::zip(some, judged.parts))
        adopt(each, std::move(part), context.ours());
      std::ranges::stable_sort(problems, {}, &Problem::range);
      std::ranges::stable_sort(overruled, {}, &Problem::range);
    };
    auto onProgress = [&](engine::Judged soFar) {
      adoptAll(std::move(soFar));
      context.onNews();
    };
    auto job = context.toolkit.standby.judge(context.snapshot.project(), std::move(request),
                                             context.toolkit.isInteractive, onProgress);
    worker::Result<engine::Judged> result = co_await job;
    failure = result
                  ? result->failure
                  : Problem{{},
                            result.failure().kind == worker::Failure::Shortage ? Code::Limit
                                                                               : Code::ToolFailure,
                            how.compiler.name + " " + result.failure().what};
    if (failure) {
      problems = outdated = overruled = {};
      isAllDue = true;
      answered = false;
      co_return;
    }
    adoptAll(std::move(*result));
  }
}

void CompilerVerdict::adopt(const Case &each, engine::Judged::Part part, ArrayRef<Problem> ours) {
  const Excerpt &excerpt = each.slice.excerpt;
  ArrayRef<Range> whole = each.slice.whole;
  auto isInside = [&](const Problem &problem) { return isInAny(whole, problem.range.begin); };
  auto toSource = [&](Range range) {
    return Range{excerpt.toSource(range.begin), excerpt.toSource(range.end)};
  };
  if (each.isWholeChunk)
    llvm::erase_if(unconfirmed, [&](Range range) { return whole.front().covers(range); });
  else if (!part.problems.empty() || !part.unjudged.empty())
    addRange(unconfirmed, {whole.front().begin, whole.front().begin});

  for (std::vector<Problem> *known : {&problems, &outdated})
    llvm::erase_if(*known, isInside);
  for (Problem &problem : part.problems) {
    problem.range = toSource(problem.range);
    for (Note &note : problem.notes)
      note.range = toSource(note.range);
    if (isInside(problem))
      problems.push_back(std::move(problem));
  }

  llvm::erase_if(unjudged, [&](Range range) { return isInAny(whole, range.begin); });
  std::vector<Range> open;
  for (Range range : llvm::map_range(part.unjudged, toSource))
    for (Range judged : whole)
      if (judged.begin < range.end && range.begin < judged.end)
        open.push_back({std::max(range.begin, judged.begin), std::min(range.end, judged.end)});
  llvm::append_range(unjudged, open);

  // What it has overruled stays so for as long as it cannot judge that place again.
  auto isJudged = [&](const Problem &problem) {
    return isInside(problem) && !touchesAny(open, problem.range);
  };
  llvm::erase_if(overruled, isJudged);
  llvm::copy_if(ours, std::back_inserter(overruled), isJudged);

  if (part.understood.empty())
    return;
  llvm::erase_if(understood,
                 [&](const engine::Understood &old) { return isInAny(whole, old.offset); });
  size_t kept = understood.size();
  for (engine::Understood &fresh : part.understood)
    if (isInAny(whole, fresh.offset = excerpt.toSource(fresh.offset)))
      understood.push_back(std::move(fresh));
  std::ranges::inplace_merge(understood, understood.begin() + kept, {},
                             &engine::Understood::offset);
}

} // namespace mlird
