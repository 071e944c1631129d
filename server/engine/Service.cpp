#include "engine/Service.h"

#include "engine/lit/Runner.h"
#include "engine/preview/Preview.h"

namespace mlird::engine {

void Service::handle(const Request &request, llvm::function_ref<void(const Reply &)> reply) {
  if (const auto *open = std::get_if<Open>(&request)) {
    analysis.open(open->text);
    reply(Verdict{analysis.problems()});
  } else if (const auto *update = std::get_if<Update>(&request)) {
    analysis.apply(update->edits);
    reply(Verdict{analysis.problems()});
  } else if (const auto *inspect = std::get_if<Inspect>(&request)) {
    reply(analysis.inspect(*inspect));
  } else if (const auto *test = std::get_if<RunTest>(&request)) {
    reply(runTest(*test));
  } else {
    reply(transform(environment, std::get<Transform>(request),
                    [&](Progress progress) { reply(std::move(progress)); }));
  }
}

} // namespace mlird::engine
