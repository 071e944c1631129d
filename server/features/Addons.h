#pragma once

#include "features/completion/Completion.h"
#include "features/fixes/Fix.h"
#include "features/preview/Actions.h"

namespace mlird::features {

/// What other folders add to the features. `app/` lists them.
struct Addons {
  std::vector<Fixer> fixers;
  /// Each gives Markdown to stand above an op's docs; empty if it has nothing to say.
  std::vector<Task<std::string> (*)(const Revision &, const Item &op)> opDescribers;
  /// The first that has completions for a place is the only one used.
  std::vector<Task<std::optional<Completions>> (*)(const Revision &, Offset)> completers;
  /// Each offers one more preview of the function at a range, or none.
  std::vector<std::optional<PreviewAction> (*)(const Snapshot &, const Item &function, Range)>
      previews;
};

} // namespace mlird::features
