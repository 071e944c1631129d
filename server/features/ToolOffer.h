#pragma once

#include "document/Snapshot.h"
#include "project/Builds.h"

namespace mlird::features {

struct ToolOffer {
  std::string name;
  project::FoundTool found;
  /// The RUN line that names it.
  Range line;
};

/// The first opt tool of a RUN line that exists and may know more than mlird, unless the settings
/// name one.
std::optional<ToolOffer> findToolOffer(const Snapshot &snapshot);

/// Adds the tool to the document's `.mlird.json`, whose other text stays. With none in the
/// project's root, it makes one there. Returns its path.
llvm::Expected<std::string> acceptToolOffer(const Snapshot &snapshot, const ToolOffer &offer);

} // namespace mlird::features
