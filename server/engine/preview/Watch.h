#pragma once

#include "engine/preview/Program.h"

namespace mlird::engine {

/// For as long as it lives, knows which pass and pattern MLIR is running, and on what.
class Watch {
public:
  explicit Watch(Program &program);
  Watch(const Watch &) = delete;
  ~Watch();

  /// Says where a crash or a hang of the pass `name` happened.
  Remark blame(llvm::StringRef name, const platform::Fault &fault, std::chrono::seconds limit);

private:
  /// It points at nothing that a crash could have damaged.
  struct Work {
    mlir::OperationName op;
    mlir::Location location;
    /// The symbol around the op; or null.
    mlir::StringAttr function;
    std::optional<std::string> pattern;
  };
  static Work workOn(mlir::Operation &op);
  std::optional<Work> findCrashingFold() const;

  Program &program;
  std::vector<Work> running;
  /// The last pattern that was tried, which for a hang is as good as one that is running.
  std::optional<Work> lastPattern;
};

} // namespace mlird::engine
