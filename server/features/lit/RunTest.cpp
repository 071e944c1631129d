#include "features/lit/RunTest.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

namespace mlird::features {

Task<engine::TestResult> runTest(worker::Pool &pool, const project::Settings &settings,
                                 engine::RunTest request) {
  llvm::scope_exit cleanUp([&] { (void)llvm::sys::fs::remove_directories(request.scratchFolder); });
  request.settings = settings.lit;
  request.optTool = settings.optTool;
  auto result = co_await worker::startJob(pool, request, std::chrono::minutes(10));
  if (!result)
    co_return engine::TestResult{engine::TestResult::Refused, "the test " + result.failure().what};
  co_return std::move(*result);
}

} // namespace mlird::features
