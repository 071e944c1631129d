#include "features/Conversion.h"

namespace mlird::features {

using namespace std::chrono_literals;

std::unique_ptr<Job> startConversion(worker::Pool &pool, const Project &project,
                                     engine::Convert request,
                                     std::function<void(engine::Converted)> done) {
  request.tool = project.configuration.settings.optTool;
  worker::milliseconds limit = 30s + 1s * (request.input.size() >> 18);
  return std::make_unique<Job>(
      pool, std::vector<engine::Request>{project.setup, std::move(request)}, limit,
      [limit, done = std::move(done)](Job::Result result) {
        auto *converted = replyIn<engine::Converted>(result);
        done(converted ? std::move(*converted)
                       : engine::Converted{.error = "MLIR " + describeEnding(result, limit)});
      });
}

} // namespace mlird::features
