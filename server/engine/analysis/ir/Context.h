#pragma once

#include "engine/Environment.h"
#include "mlir/IR/Location.h"
#include "mlir/IR/MLIRContext.h"
#include "platform/Guard.h"
#include "problem/Code.h"

namespace mlird::engine {

/// Something that MLIR reported.
struct Diagnostic {
  Severity severity;
  mlir::Location location;
  std::string message;
  std::vector<std::pair<mlir::Location, std::string>> notes;
  /// The attributes that the message shows, and its types as `TypeAttr`s.
  std::vector<mlir::Attribute> quoted;
};

struct Outcome {
  bool succeeded = false;
  std::optional<platform::Fault> fault;
  std::vector<Diagnostic> diagnostics;
};

/// An MLIR context that is safe to call into, and behaves as that of `mlir-opt`.
class Context {
public:
  explicit Context(const Environment &environment);

  /// Runs MLIR's code under a guard, and gathers what it reports. `beforeMessage` is called before
  /// each message is put into words.
  Outcome run(llvm::function_ref<bool()> work, std::chrono::seconds limit = std::chrono::seconds(3),
              llvm::function_ref<void()> beforeMessage = nullptr);

  const Environment &environment;
  mlir::MLIRContext mlir;
  /// Why an IRDL file of the environment could not be loaded; else empty.
  std::string irdlError;

private:
  void loadIrdl(const std::string &path);

  std::vector<Diagnostic> reported;
  llvm::function_ref<void()> onMessage;
};

} // namespace mlird::engine
