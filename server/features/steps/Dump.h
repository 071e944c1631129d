#pragma once

#include "features/steps/Units.h"

namespace mlird::features {

/// One run of one pass, as a log shows it. It is valid while the text and its tree stay as they
/// are.
struct DumpStep {
  std::string pass;
  Range marker;
  /// The path of the op that the pass ran on.
  std::string function;
  /// The op on either side of the pass. One is null if the log does not have it.
  Unit::Ptr before, after;
  /// Whether the dump is of `before`, and `after` comes from later ones.
  bool isBefore = false;
  /// Whether the log has a dump of its own on either side of the pass.
  bool hasBothDumps = false;
  bool changed = false, failed = false;
  /// The log does not show enough to tell whether the pass changed anything.
  bool unknown = false;
  Summary summary;

  const Unit &dumped() const { return isBefore ? *before : *after; }
};

std::vector<DumpStep> dumpSteps(const Snapshot &snapshot);

/// The dumps of a `--mlir-print-ir-tree-dir` folder as one log, in the order of the passes.
llvm::Expected<std::string> joinDumps(StringRef folder);

} // namespace mlird::features
