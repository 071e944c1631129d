#include "cli/Commands.h"
#include "features/Diagnostics.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::cli {
namespace {

/// A document that goes from file to file, so that its worker's dialects stay loaded.
struct Lane {
  std::unique_ptr<features::Document> document;
  std::optional<size_t> file;

  bool isFinished() const { return file && document->isSettled(); }
};

} // namespace

ExitStatus check(features::Toolkit toolkit, const CheckOptions &options) {
  std::vector<std::string> files = expandPaths(options.paths);
  std::vector<std::vector<Row>> rows(files.size());
  std::vector<Lane> lanes(llvm::hardware_concurrency().compute_thread_count());
  ExitStatus status = Fine;

  auto collect = [&](Lane &lane) {
    for (const Problem &problem : features::diagnostics(*lane.document)) {
      if (problem.severity != Severity::Hint)
        rows[*lane.file].push_back(
            makeRow(displayName(files[*lane.file]), lane.document->text(), problem));
      if (problem.severity == Severity::Error)
        status = std::max(status, HasErrors);
    }
    lane.file.reset();
  };
  auto start = [&](Lane &lane, size_t file) {
    std::optional<std::string> text = readInput(files[file]);
    if (!text)
      status = BadUsage;
    else if (lane.document)
      lane.document->reopen(absolutePath(files[file]), *text);
    else
      lane.document =
          std::make_unique<features::Document>(toolkit, absolutePath(files[file]), *text);
    lane.file = text ? std::optional(file) : std::nullopt;
  };

  for (size_t next = 0;;) {
    for (Lane &lane : lanes) {
      if (lane.isFinished())
        collect(lane);
      while (!lane.file && next < files.size())
        start(lane, next++);
    }
    if (llvm::none_of(lanes, [](const Lane &lane) { return lane.file; }))
      break;
    toolkit.pool.runUntil([&] { return llvm::any_of(lanes, std::mem_fn(&Lane::isFinished)); });
  }

  std::vector<Row> all;
  for (std::vector<Row> &some : rows)
    std::ranges::move(some, std::back_inserter(all));
  printReport(all, options.format, options.version, llvm::outs());
  return status;
}

} // namespace mlird::cli
