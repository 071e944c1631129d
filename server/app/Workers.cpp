#include "app/Workers.h"

#include "engine/Service.h"

namespace mlird {

worker::Pool::Handler serveEngine(const engine::Environment &environment) {
  return [service = std::make_shared<engine::Service>(environment)](StringRef request, auto reply) {
    service->handle(engine::decodeRequest(request),
                    [&](const engine::Reply &answer) { reply(engine::encode(answer)); });
  };
}

} // namespace mlird
