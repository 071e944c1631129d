#include "cli/Commands.h"
#include "engine/api/IrFiles.h"
#include "features/diagnostics/Diagnostics.h"
#include "tablegen/features/Document.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::cli {
namespace {

/// A document that goes from file to file, so that its worker's dialects stay loaded.
struct Lane {
  std::shared_ptr<Document> document;
  std::optional<size_t> file;

  bool isFinished() const { return file && document->isComplete(); }
};

/// Nothing, after a message, if it cannot be read.
std::optional<std::vector<Row>> checkTableGen(Session &session, const std::string &file) {
  std::optional<std::string> text = readInput(file);
  if (!text)
    return std::nullopt;
  tablegen::Document document(
      session.toolkit.pool, absolutePath(file), *text, [] { return project::Unsaved(); }, [] {});
  document.check(session.projectOf(document.path));
  session.toolkit.pool.runUntil([&] { return document.isSettled(); });
  std::vector<Row> rows;
  for (const Problem &problem : document.problems())
    rows.push_back(makeRow(file, document.text(), problem));
  return rows;
}

} // namespace

ExitStatus check(Session &session, const CheckOptions &options) {
  std::vector<std::string> files = engine::expandPaths(options.paths);
  std::vector<std::vector<Row>> rows(files.size());
  std::vector<Lane> lanes(llvm::hardware_concurrency().compute_thread_count());
  ExitStatus status = Fine;

  auto collect = [&](Lane &lane) {
    for (const Problem &problem : features::diagnostics(*lane.document)) {
      if (problem.severity != Severity::Hint)
        rows[*lane.file].push_back(
            makeRow(displayName(files[*lane.file]), lane.document->snapshot().text(), problem));
    }
    lane.file.reset();
  };
  auto start = [&](Lane &lane, size_t file) {
    if (files[file].ends_with(".td")) {
      std::optional<std::vector<Row>> found = checkTableGen(session, files[file]);
      status = found ? status : BadUsage;
      rows[file] = found.value_or(std::vector<Row>());
    } else if (session.open(files[file], lane.document))
      lane.file = file;
    else
      status = BadUsage;
  };

  for (size_t next = 0;;) {
    for (Lane &lane : lanes) {
      if (lane.isFinished() && !session.learnDialects(*lane.document))
        collect(lane);
      while (!lane.file && next < files.size())
        start(lane, next++);
    }
    if (llvm::none_of(lanes, [](const Lane &lane) { return lane.file; }))
      break;
    session.toolkit.pool.runUntil(
        [&] { return llvm::any_of(lanes, std::mem_fn(&Lane::isFinished)); });
  }

  std::vector<Row> all = session.settingsProblems;
  for (std::vector<Row> &some : rows)
    std::ranges::move(some, std::back_inserter(all));
  if (llvm::any_of(all, [](const Row &row) { return row.problem.isError(); }))
    status = std::max(status, HasErrors);
  printReport(all, options.format, options.version, llvm::outs());
  return status;
}

} // namespace mlird::cli
