#include "features/lit/RunTest.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

namespace mlird::features {

Task<engine::TestResult> runTest(worker::Pool &pool, const Snapshot &snapshot, uint32_t line,
                                 std::string scratchFolder) {
  llvm::scope_exit cleanUp([&] { (void)llvm::sys::fs::remove_directories(scratchFolder); });
  engine::RunTest request{snapshot.text().str(), snapshot.path(), scratchFolder, line};
  auto result = co_await worker::startJob(pool, request, std::chrono::seconds(120));
  if (!result)
    co_return engine::TestResult{"the test " + result.failure().what};
  co_return std::move(*result);
}

} // namespace mlird::features
