#pragma once

#include "features/preview/Actions.h"

namespace mlird::features {

/// The previews at `range` that can also be made as edits: those inside a function with no error.
std::vector<PreviewAction> applicableActions(const Snapshot &snapshot, ArrayRef<Problem> problems,
                                             Range range);

struct Application {
  std::vector<Edit> edits;
  /// If they change what the function does: an input, and both outcomes.
  std::string difference;
};

/// The edits that make a preview come true. Whoever made it has checked that the edited text is
/// valid, and is the previewed IR.
Task<llvm::Expected<Application>> applyTransform(const Revision &revision, TransformKind kind,
                                                 Range range);

} // namespace mlird::features
