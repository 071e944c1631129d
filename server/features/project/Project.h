#pragma once

#include "dialect/docs/Index.h"
#include "engine/api/Messages.h"
#include "features/project/Configuration.h"

namespace mlird::features {

/// Some files' settings, and the dialects that those add. A change makes a new one.
struct Project {
  Configuration configuration;
  /// It has only the plugins and IRDL that could be loaded.
  engine::Setup setup;
  docs::Index docs;
};

} // namespace mlird::features
