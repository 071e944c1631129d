#include "features/lit/RunTest.h"

#include "project/Builds.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

namespace mlird::features {

Task<engine::TestResult> runTest(worker::Pool &pool, const project::Configuration &configuration,
                                 engine::RunTest request) {
  llvm::scope_exit cleanUp([&] { (void)llvm::sys::fs::remove_directories(request.scratchFolder); });
  const project::Root &root = configuration.root;
  request.settings = configuration.settings.lit;
  request.optTool = configuration.settings.optTool;
  request.root = root.folder;
  request.owners = root.owners();
  request.builds = project::buildsNamedBy(configuration.settings);
  std::vector<std::string> found = project::findBuilds(root, request.path);
  llvm::append_range(request.builds, found);
  llvm::append_range(request.settings.toolFolders, project::toolFoldersOf(root, found));
  auto result = co_await worker::startJob(pool, request, std::chrono::minutes(10));
  if (!result)
    co_return engine::TestResult{engine::TestResult::Refused, "the test " + result.failure().what};
  co_return std::move(*result);
}

bool needsBuild(const project::Configuration &configuration, StringRef test,
                const syntax::RunLine &line) {
  auto isMissing = [&](const syntax::Command &command) {
    // Only lit knows what a substitution or a variable stands for.
    return command.isOpt() && !command.tool().starts_with("mlir-opt") &&
           command.words.front().find_first_of("%$(") == std::string::npos &&
           !project::findTool(configuration.root, command.words.front(), test);
  };
  return !configuration.namesTool && configuration.settings.lit.toolFolders.empty() &&
         llvm::any_of(line.commands, isMissing) &&
         project::findBuilds(configuration.root, test).empty();
}

} // namespace mlird::features
