#include "cli/Commands.h"
#include "engine/api/LitFolders.h"
#include "features/diagnostics/Diagnostics.h"
#include "syntax/lit/MeantToFail.h"
#include "tablegen/features/Document.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"

#include <set>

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

/// Whether it says that a file could not be checked, which nothing may hide.
bool saysUnchecked(const Problem &problem) {
  return problem.isError() && (problem.code == Code::Limit || problem.code == Code::ToolFailure);
}

std::string counted(size_t count, StringRef noun) {
  return llvm::formatv("{0:N} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string firstFewOf(const std::set<std::string> &names) {
  size_t shown = std::min<size_t>(names.size(), 3);
  return llvm::join(llvm::drop_end(names, names.size() - shown), ", ") +
         (shown < names.size() ? llvm::formatv(" and {0:N} more", names.size() - shown).str() : "");
}

class Checker {
public:
  Checker(Session &session, const CheckOptions &options)
      : session(session), options(options),
        files(findFiles(options.paths, /*withBytecode=*/true).files), rows(files.size()) {}

  ExitStatus checkAll() {
    std::vector<Lane> lanes(llvm::hardware_concurrency().compute_thread_count());
    for (size_t next = 0;;) {
      for (Lane &lane : lanes) {
        if (lane.isFinished() && !session.learnDialects(*lane.document) &&
            !Session::wakeDumps(*lane.document))
          collect(lane);
        while (!lane.file && next < files.size())
          start(lane, next++);
      }
      if (llvm::none_of(lanes, [](const Lane &lane) { return lane.file; }))
        break;
      showProgress(llvm::formatv("Checking file {0:N} of {1:N}", next, files.size()));
      session.toolkit.pool.runUntil(
          [&] { return llvm::any_of(lanes, std::mem_fn(&Lane::isFinished)); });
    }
    showProgress("");
    return report();
  }

private:
  /// The cursor stays at the start of the line, so any message takes its place.
  void showProgress(const std::string &line) const {
    if (files.size() > 1 && llvm::sys::Process::StandardErrIsDisplayed())
      llvm::errs() << "\x1b[K" << line << "\r";
  }

  void start(Lane &lane, size_t file) {
    if (files[file].ends_with(".td")) {
      std::optional<std::vector<Row>> found = checkTableGen(session, files[file]);
      unread += !found;
      rows[file] = found.value_or(std::vector<Row>());
    } else if (session.open(files[file], lane.document)) {
      lane.file = file;
    } else {
      ++unread;
    }
  }

  void collect(Lane &lane) {
    const Snapshot &snapshot = lane.document->snapshot();
    std::vector<Problem> problems = features::diagnostics(*lane.document);
    auto isOfTheIr = [](const Problem &problem) {
      return problem.isError() && !saysUnchecked(problem);
    };
    if (llvm::any_of(problems, isOfTheIr) &&
        (syntax::isMeantToFail(snapshot.tree(), snapshot.settings().lit.features) ||
         (!llvm::is_contained(options.paths, files[*lane.file]) &&
          engine::isSkippedByLit(snapshot.path())))) {
      llvm::erase_if(problems, isOfTheIr);
      meantToFail.emplace(displayName(files[*lane.file]));
    }
    for (const Problem &problem : problems)
      if (problem.severity != Severity::Hint)
        rows[*lane.file].push_back(
            makeRow(displayName(files[*lane.file]), snapshot.text(), problem));
    lane.file.reset();
  }

  ExitStatus report() {
    std::vector<Row> all = session.settingsProblems;
    for (std::vector<Row> &some : rows)
      llvm::copy_if(some, std::back_inserter(all), [&](const Row &row) {
        return options.only.empty() || saysUnchecked(row.problem) ||
               llvm::is_contained(options.only, nameOf(row.problem.code));
      });
    printReport(all, options.format, options.version, llvm::outs());
    llvm::outs().flush();
    auto countOf = [&](Severity severity) {
      return llvm::count_if(all, [&](const Row &row) { return row.problem.severity == severity; });
    };
    // One file that is named needs no summary.
    if (options.format == ReportFormat::Text && (files.size() > 1 || files != options.paths))
      llvm::errs() << "Checked " << counted(files.size() - unread, "file") << ": "
                   << counted(countOf(Severity::Error), "error") << ", "
                   << counted(countOf(Severity::Warning), "warning") << ".\n";
    if (!meantToFail.empty())
      llvm::errs() << "Left out: the errors in " << counted(meantToFail.size(), "test")
                   << " where lit would not mind them: " << firstFewOf(meantToFail) << ".\n";
    bool fails = countOf(Severity::Error) > 0 || countOf(options.failOn) > 0;
    return unread > 0 ? BadUsage : fails ? HasErrors : Fine;
  }

  Session &session;
  const CheckOptions &options;
  std::vector<std::string> files;
  std::vector<std::vector<Row>> rows;
  std::set<std::string> meantToFail;
  size_t unread = 0;
};

} // namespace

ExitStatus check(Session &session, const CheckOptions &options) {
  return Checker(session, options).checkAll();
}

} // namespace mlird::cli
