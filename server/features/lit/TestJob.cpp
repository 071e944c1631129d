#include "features/lit/TestJob.h"

#include "llvm/Support/FileSystem.h"

namespace mlird::features {
namespace {

constexpr std::chrono::seconds timeLimit(120);

} // namespace

TestJob::TestJob(const Document &document, uint32_t line, std::string folder,
                 std::function<void(engine::TestResult)> done)
    : scratchFolder(std::move(folder)) {
  job.emplace(
      document.pool(),
      engine::Request(engine::RunTest{document.text().str(), document.path(), scratchFolder, line}),
      timeLimit, [done = std::move(done)](Job::Result result) {
        auto *outcome = replyIn<engine::TestResult>(result);
        done(outcome ? std::move(*outcome)
                     : engine::TestResult{"the test " + describeEnding(result, timeLimit)});
      });
}

TestJob::~TestJob() {
  job.reset();
  (void)llvm::sys::fs::remove_directories(scratchFolder);
}

} // namespace mlird::features
