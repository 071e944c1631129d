#include "features/steps/Dump.h"

#include "features/steps/Tracker.h"
#include "features/steps/UnitReader.h"
#include "syntax/Dumps.h"
#include "text/Limits.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mlird::features {
namespace {

/// A step for each dump, with only the side that the dump is of.
std::vector<DumpStep> readDumps(const syntax::Tree &tree,
                                ArrayRef<std::unique_ptr<syntax::Chunk>> chunks) {
  std::vector<DumpStep> steps;
  syntax::Names names(tree.names().vocabulary);
  for (const auto &chunk : chunks) {
    Range marker = tree.markerOf(*chunk);
    std::optional<syntax::DumpHeader> header = syntax::readDumpHeader(tree.text().view(marker));
    std::vector<Unit::Ptr> units =
        header ? readUnits(tree.text(), chunk->ir(), names) : std::vector<Unit::Ptr>();
    if (units.empty())
      continue;
    DumpStep &step = steps.emplace_back(header->pass, marker, header->scope);
    step.isBefore = header->isBefore;
    step.failed = header->failed;
    (step.isBefore ? step.before : step.after) = units.front();
  }
  return steps;
}

Tracker::Sighting see(Tracker &tracker, const DumpStep &step) {
  return step.isBefore ? tracker.see(step.before, "before " + step.pass)
                       : tracker.see(step.after, step.pass);
}

/// Where a log has both sides of a pass, the dump after it is the step.
void dropPairedBefores(std::vector<DumpStep> &steps) {
  // A pass such as the inliner runs others inside itself.
  llvm::StringMap<size_t> open;
  std::vector<bool> isPaired(steps.size());
  for (auto [index, step] : llvm::enumerate(steps)) {
    std::string key = step.pass + " " + step.dumped().name;
    if (step.isBefore) {
      open[key] = index;
    } else if (auto start = open.find(key); start != open.end()) {
      std::tie(step.before, step.unknown) = std::pair(steps[start->second].before, false);
      step.hasBothDumps = true;
      isPaired[start->second] = true;
      open.erase(start);
    }
  }
  std::vector<DumpStep> kept;
  for (auto [step, isDropped] : llvm::zip(steps, isPaired))
    if (!isDropped)
      kept.push_back(std::move(step));
  steps = std::move(kept);
}

/// The numbers that start a file's name, as in `2_0_cse.mlir`.
std::vector<unsigned> countersOf(StringRef path) {
  std::vector<unsigned> counters;
  StringRef name = llvm::sys::path::filename(path);
  for (unsigned number = 0; !name.consumeInteger(10, number) && name.consume_front("_");)
    counters.push_back(number);
  return counters;
}

} // namespace

std::vector<DumpStep> dumpSteps(const Snapshot &snapshot) {
  const syntax::Tree &tree = snapshot.tree();
  size_t half = tree.chunks().size() / 2;
  // The vocabulary's traits are only the docs' flags, which any thread may read.
  auto later = std::async(snapshot.isLarge() ? std::launch::async : std::launch::deferred,
                          readDumps, std::cref(tree), tree.chunks().drop_front(half));
  std::vector<DumpStep> steps = readDumps(tree, tree.chunks().take_front(half));
  llvm::append_range(steps, later.get());
  Tracker forwards(snapshot.text(), false), backwards(snapshot.text(), true);
  for (DumpStep &step : steps) {
    Tracker::Sighting past = see(forwards, step);
    if (step.function.empty())
      step.function = past.path;
    if (!step.isBefore)
      std::tie(step.before, step.unknown) = std::pair(past.known, past.isPartial);
  }
  if (llvm::any_of(steps, std::mem_fn(&DumpStep::isBefore)))
    for (DumpStep &step : llvm::reverse(steps))
      if (Tracker::Sighting future = see(backwards, step); step.isBefore)
        std::tie(step.after, step.unknown) = std::pair(future.known, future.isPartial);
  dropPairedBefores(steps);
  for (DumpStep &step : steps) {
    bool hasBoth = step.before && step.after;
    step.changed = hasBoth ? step.before->hash() != step.after->hash() : !step.isBefore;
    step.unknown = !hasBoth || (step.unknown && !step.changed);
    if (hasBoth && step.changed)
      step.summary = summarize(*step.before, *step.after,
                               step.dumped().name.starts_with('@') ? step.function : "");
  }
  return steps;
}

llvm::Expected<std::string> joinDumps(StringRef folder) {
  std::vector<std::pair<std::vector<unsigned>, std::string>> files;
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator file(folder, error, /*follow_symlinks=*/false),
       end;
       !error && file != end; file.increment(error))
    if (std::vector<unsigned> counters = countersOf(file->path());
        !counters.empty() && file->path().ends_with(".mlir") &&
        llvm::sys::fs::is_regular_file(file->path()))
      files.emplace_back(counters, file->path());
  if (error)
    return llvm::createFileError(folder, error);
  if (files.empty())
    return llvm::createStringError(folder + " has no dumps of --mlir-print-ir-tree-dir");
  llvm::sort(files);
  std::string log;
  for (const auto &[counters, path] : files) {
    auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
      return llvm::createFileError(path, file.getError());
    if (log.size() + (*file)->getBufferSize() > maxTextBytes)
      return llvm::createStringError("together, the dumps are " + tooLarge());
    log += (*file)->getBuffer().rtrim().str() + "\n\n";
  }
  return log;
}

} // namespace mlird::features
