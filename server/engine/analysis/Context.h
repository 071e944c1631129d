#pragma once

#include "engine/Environment.h"
#include "engine/api/Problem.h"
#include "mlir/IR/Location.h"
#include "mlir/IR/MLIRContext.h"
#include "platform/Guard.h"

namespace mlird::engine {

class ScaffoldDialect;

/// Something that MLIR reported.
struct Diagnostic {
  Severity severity;
  mlir::Location location;
  std::string message;
  std::vector<std::pair<mlir::Location, std::string>> notes;
};

struct Outcome {
  bool succeeded = false;
  std::optional<platform::Fault> fault;
  std::vector<Diagnostic> diagnostics;
};

/// An MLIR context that is safe to call into.
class Context {
public:
  explicit Context(const Environment &environment);

  /// Runs MLIR's code under a guard, and gathers what it reports.
  Outcome run(llvm::function_ref<bool()> work,
              std::chrono::seconds limit = std::chrono::seconds(3));
  bool knowsDialect(llvm::StringRef name) const;

  const Environment &environment;
  mlir::MLIRContext mlir;
  ScaffoldDialect &scaffold;
  const mlir::AbstractAttribute &nodeLocation;
  /// How much text it has parsed. It never frees the types and attributes of any of it.
  size_t parsedBytes = 0;

  /// Why an IRDL file of the environment could not be loaded; else empty.
  std::string irdlError;

private:
  void loadIrdl(const std::string &path);

  std::vector<Diagnostic> reported;
};

} // namespace mlird::engine
