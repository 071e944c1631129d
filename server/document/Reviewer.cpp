#include "document/Reviewer.h"

#include "document/Slice.h"
#include "document/Units.h"
#include "engine/api/Review.h"
#include "syntax/Resources.h"
#include "llvm/ADT/DenseSet.h"

namespace mlird {
namespace {

/// A larger function is not reviewed. Smaller ones go to a worker in parts of this size, and so
/// many bytes at a time, so that the main loop is never busy for long.
constexpr size_t maxFunctionBytes = 1 << 20, partBytes = 64 << 10, jobBytes = 256 << 10;
/// A context never frees a type.
constexpr size_t bytesForOneWorker = 8 << 20;
constexpr std::chrono::seconds timeLimit(60);
/// How long the typing must pause.
constexpr worker::milliseconds pause(150);

/// The reviewers know only MLIR's own ops, and a constant alone is wrong only by its resource.
bool isWorthReviewing(const Text &text, const Unit &unit) {
  bool isWorth = false;
  for (const Item *op : unit.ops)
    op->walk([&](const Item &item) {
      if (item.traits().known && !item.traits().foreign && !item.traits().isolated)
        isWorth |= item.firstRef(RefKind::Value) ||
                   text.view(item.range()).take_front(1000).contains("_resource");
      return !isWorth;
    });
  return isWorth;
}

engine::Review::Part partOf(const Snapshot &snapshot, const Slice &slice,
                            const syntax::Region &chunk) {
  engine::Review::Part part{slice.excerpt.str()};
  if (!StringRef(part.text).contains("dense_resource"))
    return part;
  for (const auto &each : syntax::findResources(snapshot.text(), chunk))
    part.resourceBytes[each.getKey().str()] = each.getValue().bytes;
  // `--mlir-elide-resource-strings-if-larger` leaves the section, and nothing in it.
  part.mayLackResources = part.resourceBytes.empty() && chunk.last()->kind == ItemKind::Metadata;
  return part;
}

/// Moves a problem from a slice to the document.
Problem adopt(Problem problem, const Slice &slice, const Text &text) {
  auto tokenAt = [&](Range range) {
    return syntax::tokenAt(text, slice.excerpt.toSource(range.begin) + 1).range();
  };
  problem.range = tokenAt(problem.range);
  for (Note &note : problem.notes)
    note.range = tokenAt(note.range);
  if (auto *remedy = std::get_if<payload::Remedy>(&problem.payload))
    for (Edit &edit : remedy->edits) {
      Offset begin = slice.excerpt.toSource(edit.range.begin);
      edit.range = {begin, begin + edit.range.size()};
    }
  return problem;
}

} // namespace

void Reviewer::startOver() {
  Process kept = work.isRunning() ? Process() : std::move(process);
  *this = {};
  process = std::move(kept);
}

/// A command goes from file to file, and a worker takes longer to set up than most take to review.
Task<worker::Result<engine::Reviewed>> Reviewer::ask(Toolkit &toolkit, const Snapshot &snapshot,
                                                     engine::Review request) {
  if (toolkit.isInteractive)
    co_return co_await snapshot.project()->startJob(toolkit.pool, request, timeLimit);
  // It is ours again only once it has answered.
  Process used = std::move(process);
  if (!used.worker || used.worker->hasEnded() || used.project != snapshot.project()) {
    used = {std::make_unique<worker::Worker>(toolkit.pool), snapshot.project()};
    used.worker->send(worker::encodeRequest(used.project->setup));
  }
  used.worker->send(worker::encodeRequest(request));
  auto result = worker::decodeReply<engine::Reviewed>(co_await used.worker->receive(timeLimit));
  if (!result)
    co_return co_await snapshot.project()->startJob(toolkit.pool, request, timeLimit);
  for (const engine::Review::Part &part : request.parts)
    used.bytes += part.text.size();
  if (used.bytes < bytesForOneWorker)
    process = std::move(used);
  co_return result;
}

Task<std::vector<Problem>> Reviewer::reviewSome(Toolkit &toolkit, const Snapshot &snapshot,
                                                ArrayRef<Unit> &rest) {
  engine::Review request;
  std::vector<Slice> slices;
  for (size_t bytes = 0; !rest.empty() && bytes < jobBytes;) {
    const syntax::Region &chunk = syntax::chunkRegionOf(*rest.front().ops.front());
    std::vector<Item *> ops;
    for (size_t end = bytes + partBytes;
         !rest.empty() && bytes < end && chunk.range().covers(rest.front().range);) {
      bytes += rest.front().range.size();
      llvm::append_range(ops, rest.consume_front().ops);
    }
    request.parts.push_back(
        partOf(snapshot, slices.emplace_back(sliceAlone(snapshot, ops)), chunk));
  }
  auto result = co_await ask(toolkit, snapshot, std::move(request));
  std::vector<Problem> problems;
  for (size_t part = 0; result && part < slices.size(); ++part)
    for (Problem &problem : result->problems[part])
      problems.push_back(adopt(std::move(problem), slices[part], snapshot.text()));
  co_return problems;
}

void Reviewer::noteEdit(const Snapshot &snapshot, const Edit &edit) {
  work = {};
  isStale = true;
  isAllDue = isAllDue || (!edit.range.empty() && touchesShared(snapshot.tree(), edit.range));
  // Until the next review a warning stays, so that it does not flicker.
  llvm::erase_if(known, [&](const Problem &problem) { return problem.range.touches(edit.range); });
  for (Problem &problem : known) {
    problem.range = edit.moved(problem.range);
    for (Note &note : problem.notes)
      note.range = edit.moved(note.range);
    if (auto *remedy = std::get_if<payload::Remedy>(&problem.payload))
      for (Edit &each : remedy->edits)
        each.range = edit.moved(each.range);
  }
  for (Range &range : due)
    range = edit.moved(range);
  addRange(due, {edit.range.begin, edit.range.end + edit.shift()});
}

void Reviewer::start(Toolkit &toolkit, const Snapshot &snapshot, ArrayRef<Problem> found,
                     std::function<void()> onNews) {
  if (!std::exchange(isStale, false))
    return;
  std::vector<Offset> errors;
  for (const Problem &problem : llvm::make_filter_range(found, std::mem_fn(&Problem::isError)))
    errors.push_back(problem.range.begin);
  work = review(toolkit, snapshot, std::move(errors), std::move(onNews));
}

Task<> Reviewer::review(Toolkit &toolkit, const Snapshot &snapshot, std::vector<Offset> errors,
                        std::function<void()> onNews) {
  // A large text may take seconds, so it waits for a real pause.
  co_await toolkit.pool.until([] { return false; },
                              pause * toolkit.isInteractive * (snapshot.isLarge() ? 10 : 1));
  const syntax::Tree &tree = snapshot.tree();
  if (isAllDue || llvm::any_of(due, [&](Range range) { return touchesShared(tree, range); }))
    due = {{0, tree.text().size()}};
  // An edit elsewhere may have broken a function, which then loses its warnings.
  for (Offset error : errors)
    addRange(due, {error, error});
  std::vector<Unit> units;
  for (const auto &chunk : tree.chunks())
    if (!chunk->isInLog &&
        llvm::any_of(due, [&](Range range) { return range.touches(chunk->root.range()); }))
      addUnits(chunk->region(), due, units);

  std::vector<Range> broken;
  llvm::DenseSet<const Item *> judged;
  llvm::erase_if(units, [&](const Unit &unit) {
    judged.insert_range(unit.ops);
    auto error = llvm::lower_bound(errors, unit.range.begin);
    bool isBroken = error != errors.end() && *error <= unit.range.end;
    if (isBroken)
      addRange(broken, unit.range);
    return isBroken || unit.range.size() > maxFunctionBytes || !isWorthReviewing(tree.text(), unit);
  });
  std::vector<Problem> fresh;
  for (ArrayRef<Unit> rest = units; !rest.empty();)
    llvm::append_range(fresh, co_await reviewSome(toolkit, snapshot, rest));

  for (const Problem &problem : known) {
    const Item *item = tree.itemAt(problem.range.begin);
    while (item && !judged.contains(item))
      item = item->parent();
    if (!item && llvm::none_of(due, [&](Range range) { return range.touches(problem.range); }))
      fresh.push_back(problem);
  }
  std::ranges::stable_sort(fresh, {}, &Problem::range);
  due = std::move(broken);
  isAllDue = false;
  if (std::exchange(known, fresh) != fresh)
    onNews();
}

} // namespace mlird
