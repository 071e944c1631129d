#include "tablegen/features/Pdll.h"

#include "index/Store.h"
#include "platform/Process.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::tablegen {

Task<PdllServer> findPdllServer(worker::Pool &pool, std::shared_ptr<const project::Project> project,
                                std::string path) {
  // Without its `#`, an include of PDLL is one of TableGen.
  std::string text = index::readText(path), includes;
  for (StringRef line : llvm::split(text, '\n'))
    if (line.ltrim().starts_with("#include"))
      includes += line.ltrim().drop_front().str() + "\n";
  engine::FindSurroundings search{
      {project->index ? project->index->workspace.root : "", project->ownMlir}, path, includes};
  worker::Result<engine::Surroundings> found =
      co_await worker::startJob(pool, search, std::chrono::seconds(20));
  PdllServer server{platform::sharedFolder() + "/tablegen/bin/mlir-pdll-lsp-server",
                    project->configuration.settings.tablegenIncludeDirs};
  if (found)
    llvm::append_range(server.includeFolders, found->includeFolders);
  server.includeFolders.push_back(project->ownMlir.empty() ? project->schema.includeFolder
                                                           : project->ownMlir);
  co_return server;
}

} // namespace mlird::tablegen
