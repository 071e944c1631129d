#pragma once

#include "engine/Environment.h"
#include "features/Addons.h"
#include "lsp/Server.h"

// The one list of what is plugged into the layers. None of them knows `amdgpu/`.

namespace mlird {

const engine::Addons &engineAddons();
const features::Addons &featureAddons();
decltype(project::Host::settingsChecks) settingsChecks();
decltype(lsp::ServerOptions::moreHandlers) moreHandlers();

/// Makes a worker process answer the engine's requests.
void serveEngine(const engine::Environment &environment, worker::Router &router);

} // namespace mlird
