#pragma once

#include "features/preview/Preview.h"
#include "features/run/CompareFunctions.h"

// Whether a transformation has kept the meaning of the functions that it changed.

namespace mlird::features {

struct Soundness {
  /// The worst verdict, with the functions' names if there are several; nothing if none changed.
  std::optional<engine::Comparison> summary() const;
  bool differs() const;

  std::vector<Compared> functions;
};

/// For what a preview of `request` has printed, with no constant elided. The snapshot must outlive
/// the task. `only` may name the one function to judge.
Task<Soundness> judgePrinted(worker::Pool &pool, const Snapshot &snapshot, PreviewRequest request,
                             std::string before, std::string after, uint32_t seconds,
                             std::string only = "");

/// Runs a preview and judges it. The detail of a difference names the rewrite or pass at fault.
Task<llvm::Expected<Soundness>> judgePreview(Revision revision, PreviewRequest request);

} // namespace mlird::features
