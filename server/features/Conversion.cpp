#include "features/Conversion.h"

namespace mlird::features {

using namespace std::chrono_literals;

Task<engine::Converted> convert(worker::Pool &pool, std::shared_ptr<const project::Project> project,
                                engine::Convert request) {
  request.compiler = project->compilers.usual();
  auto converted =
      co_await project->startJob(pool, request, 30s + 1s * (request.input.size() >> 18));
  if (!converted)
    co_return engine::Converted{.error = "MLIR " + converted.failure().what};
  co_return std::move(*converted);
}

} // namespace mlird::features
