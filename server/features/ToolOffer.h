#pragma once

#include "document/Snapshot.h"
#include "engine/api/Tools.h"

namespace mlird::features {

struct ToolOffer {
  std::string name;
  engine::FoundTool found;
  /// The RUN line that names it.
  Range line;
};

/// The first opt tool of a RUN line that exists and may know more than mlird, unless the settings
/// name one.
std::optional<ToolOffer> findToolOffer(const Snapshot &snapshot);

/// Adds the tool to the document's `.mlird.json`, whose other text stays. Without one, it makes one
/// beside the tool's build folder, or else in `root` or beside the document. Returns its path.
llvm::Expected<std::string> acceptToolOffer(const Snapshot &snapshot, const ToolOffer &offer,
                                            StringRef root);

} // namespace mlird::features
