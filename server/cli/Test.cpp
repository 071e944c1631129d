#include "cli/Commands.h"
#include "features/lit/EditChecks.h"
#include "features/lit/RunTest.h"
#include "platform/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"

#include <list>

namespace mlird::cli {
namespace {

using engine::TestResult;

class Tester {
public:
  Tester(Session &session, const TestOptions &options, std::vector<std::string> files)
      : session(session), options(options), pool(session.toolkit.pool), files(std::move(files)) {}

  ExitStatus runAll() {
    std::list<Task<>> running;
    auto hasRoom = [&] {
      return running.size() < llvm::hardware_concurrency().compute_thread_count();
    };
    auto isOver = [](const Task<> &each) { return !each.isRunning(); };
    for (size_t next = 0; next < files.size() || !running.empty(); running.remove_if(isOver)) {
      for (; next < files.size() && hasRoom(); ++next) {
        if (std::optional<std::string> text = readInput(files[next]))
          running.push_back(
              run(files[next], session.projectOf(absolutePath(files[next])), std::move(*text)));
        else
          status = BadUsage;
      }
      pool.runUntil([&] { return running.empty() || llvm::any_of(running, isOver); });
    }
    printReport(session.settingsProblems, ReportFormat::Text, "", llvm::outs());
    return summarize();
  }

private:
  Task<> run(std::string file, std::shared_ptr<const project::Project> project, std::string text) {
    engine::RunTest request{.path = absolutePath(file),
                            .text = std::move(text),
                            .scratchFolder = session.makeScratchPath(),
                            .isNamed = llvm::is_contained(options.paths, file)};
    TestResult result = co_await features::runTest(pool, project->configuration, request);
    std::vector<std::string> remarks;
    if (options.updates && result.status == TestResult::Failed && file != "-")
      if (co_await update(project, request, remarks))
        result = co_await features::runTest(pool, project->configuration, request);
    report(file, Text(request.text), result, remarks);
  }

  /// True if it has changed the file, and the request's text with it.
  Task<bool> update(std::shared_ptr<const project::Project> project, engine::RunTest &test,
                    std::vector<std::string> &remarks) {
    auto snapshot = std::make_shared<const Snapshot>(project, test.path, test.text);
    features::ChecksRequest request{
        features::ChecksRequest::Update, {0, snapshot->text().size()}, test.scratchFolder};
    llvm::Expected<features::ChecksEdit> edit =
        co_await features::editChecks(pool, snapshot, request);
    if (!edit) {
      remarks.push_back("not updated: " + llvm::toString(edit.takeError()));
      co_return false;
    }
    for (const Problem &left : edit->left)
      remarks.push_back(llvm::formatv("line {0} is left: {1}",
                                      snapshot->text().lineOf(left.range.begin) + 1, left.message));
    if (edit->edits.empty())
      co_return false;
    std::string text = applyEdits(test.text, edit->edits);
    if (llvm::Error error = platform::saveUserFile(
            {test.path, test.text, text, writableFolderOf(test.path, options.paths)})) {
      remarks.push_back("not updated: " + llvm::toString(std::move(error)));
      co_return false;
    }
    remarks.insert(remarks.begin(), llvm::formatv("updated {0} CHECK line{1}", edit->updated,
                                                  edit->updated == 1 ? "" : "s"));
    test.text = std::move(text);
    co_return true;
  }

  void report(const std::string &file, const Text &text, const TestResult &result,
              ArrayRef<std::string> remarks) {
    constexpr std::array labels{"PASS", "FAIL", "SKIP", "CANNOT RUN"};
    ++done;
    if (result.status == TestResult::Excluded)
      return;
    ++counts[result.status];
    llvm::raw_ostream &out = llvm::outs();
    out << llvm::formatv("[{0}/{1}] {2} {3}", done, files.size(), labels[result.status],
                         printable(displayName(file)))
        << (result.failures.empty() && !result.message.empty() ? ": " + printable(result.message)
                                                               : "")
        << "\n";
    for (const std::string &remark : remarks)
      out << "  " << printable(remark) << "\n";
    std::vector<Row> rows;
    for (const Problem &failure : result.failures)
      rows.push_back(makeRow(displayName(file), text, failure));
    printReport(rows, ReportFormat::Text, "", out);
    if (options.isVerbose && result.status != TestResult::Passed)
      for (StringRef line : llvm::split(StringRef(result.output).rtrim(), '\n'))
        out << "  " << printable(line) << "\n";
    if (result.status == TestResult::Failed)
      failed.push_back(file);
    out.flush();
  }

  ExitStatus summarize() {
    if (llvm::all_of(counts, [](size_t count) { return count == 0; })) {
      if (status == Fine)
        llvm::errs() << "mlird test: no test was found\n";
      return BadUsage;
    }
    llvm::sort(failed);
    for (const std::string &file : files.size() > 1 ? failed : std::vector<std::string>())
      llvm::outs() << (file == failed.front() ? "\nFailed:\n  " : "  ") << printable(file) << "\n";
    llvm::outs() << llvm::formatv("\n{0} passed, {1} failed, {2} skipped, {3} could not be run\n",
                                  counts[TestResult::Passed], counts[TestResult::Failed],
                                  counts[TestResult::Skipped], counts[TestResult::Refused]);
    return std::max(status, counts[TestResult::Failed] + counts[TestResult::Refused] > 0 ? HasErrors
                                                                                         : Fine);
  }

  Session &session;
  const TestOptions &options;
  worker::Pool &pool;
  std::vector<std::string> files, failed;
  size_t done = 0;
  std::array<size_t, TestResult::Excluded> counts{};
  ExitStatus status = Fine;
};

} // namespace

ExitStatus test(Session &session, const TestOptions &options) {
  FoundFiles found = findFiles(options.paths, /*withBytecode=*/false);
  if (options.updates && !mayChange(found))
    return BadUsage;
  return Tester(session, options, std::move(found.files)).runAll();
}

} // namespace mlird::cli
