#include "features/preview/Passes.h"

namespace mlird::features {
namespace {

std::vector<Pass> passesIn(const docs::Index &docs) {
  std::vector<Pass> passes;
  for (llvm::StringRef key : docs.keys("-"))
    passes.push_back({key.drop_front().str(), docs.find(key)->summary});
  return passes;
}

} // namespace

Task<llvm::Expected<std::vector<Pass>>>
listPasses(worker::Pool &pool, std::shared_ptr<const project::Project> project) {
  engine::ListPasses request{project->configuration.settings.optTool};
  if (request.tool.empty())
    co_return passesIn(project->docs);
  auto described = co_await worker::startJob(pool, request, std::chrono::seconds(10));
  if (!described)
    co_return llvm::createStringError(request.tool + " " + described.failure().what);
  if (!described->error.empty())
    co_return llvm::createStringError(described->error);
  co_return passesIn(docs::Index().extendedBy(described->docs));
}

} // namespace mlird::features
