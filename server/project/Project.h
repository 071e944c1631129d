#pragma once

#include "dialect/schema/Index.h"
#include "engine/api/Messages.h"
#include "project/Compilers.h"
#include "project/Configuration.h"
#include "project/IndexLink.h"
#include "worker/Job.h"

namespace mlird::project {

/// Some files' settings, and the dialects that those add. A change makes a new one.
struct Project {
  Configuration configuration;
  /// It has only the plugins and IRDL that could be loaded.
  engine::Setup setup;
  schema::Index schema;
  /// The include folder of the MLIR that the project pins, or empty.
  std::string ownMlir;
  Compilers compilers;
  /// When each `.td` file that has been read was written, in nanoseconds.
  std::map<std::string, uint64_t> recordTimes;
  /// Null if it has no folder to search.
  std::shared_ptr<IndexLink> index;
  /// The schema with the passes that the workspace declares, which the engine cannot run; and as
  /// `Unreadable`, each string of its code that may be a name. Both are read only if a text needs
  /// them.
  schema::Index withPasses;
  bool knowsWorkspace = false;
  /// Its builds' `tablegen_compile_commands.yml` files.
  std::vector<std::string> databases;

  /// Starts a job in a worker that has this project's dialects.
  template <typename Request, typename OnProgress = std::nullptr_t>
  auto startJob(worker::Pool &pool, const Request &request, worker::milliseconds timeLimit,
                OnProgress onProgress = nullptr) const {
    if constexpr (requires { request.compiler; })
      compilers.wake(pool, request.compiler);
    return worker::startJob(pool, request, timeLimit, worker::encodeRequest(setup), onProgress);
  }
};

} // namespace mlird::project
