#include "features/lit/TestJob.h"

#include "llvm/Support/FileSystem.h"

namespace mlird::features {
namespace {

constexpr std::chrono::seconds timeLimit(120);

} // namespace

TestJob::TestJob(const Document &document, uint32_t line, std::string folder,
                 std::function<void(engine::TestResult)> done)
    : scratchFolder(std::move(folder)) {
  auto onMessage = [done](StringRef message) {
    std::optional<engine::Reply> reply = engine::decodeReply(message);
    auto *result = reply ? std::get_if<engine::TestResult>(&*reply) : nullptr;
    done(result ? std::move(*result) : engine::TestResult{"the test runner gave no result"});
  };
  auto onEnd = [done](worker::Ending ending) {
    done({ending == worker::Ending::Died
              ? "the test runner crashed"
              : "the test did not finish in " + std::to_string(timeLimit.count()) + " s"});
  };
  process = std::make_unique<worker::Worker>(document.pool(),
                                             worker::Worker::Callbacks{onMessage, onEnd});
  process->setTimeLimit(timeLimit);
  process->send(engine::encode(engine::Request(
      engine::RunTest{document.text().str(), document.path(), scratchFolder, line})));
}

TestJob::~TestJob() {
  process.reset();
  (void)llvm::sys::fs::remove_directories(scratchFolder);
}

} // namespace mlird::features
