#pragma once

#include "engine/analysis/ir/Context.h"
#include "engine/analysis/ir/UnknownOps.h"
#include "engine/analysis/ir/UnknownTypes.h"

namespace mlird::engine {

struct Parameters;

/// A context in which ops are parsed a few at a time, beside others that are broken or unknown.
class Workbench : public Context {
public:
  explicit Workbench(const Environment &environment);

  bool knowsDialect(llvm::StringRef name) const;

  /// What a complaint may have come from, beside a mistake.
  struct Suspects {
    bool standIns = false;
    /// The ops, types and attributes of unknown dialects.
    bool unknownDialects = false;
  };
  /// Whether a parser or verifier that has just failed could have done otherwise, had it known what
  /// we do not. This repeats `work` with the stand-ins hidden, and with every interface given to
  /// the unknown types. The complaint stands only if it comes back word for word, and no unknown op
  /// was asked for a trait or an interface on the way.
  bool dependsOnUnknown(const Outcome &failure, Suspects suspects, llvm::function_ref<bool()> work);

  ScaffoldDialect &scaffold;
  const mlir::AbstractAttribute &nodeLocation;
  UnknownOps unknownOps;
  /// How much text it has parsed. It never frees the types and attributes of any of it.
  size_t parsedBytes = 0;
  /// What `parametersOf` has read, by the text of each type or attribute.
  llvm::StringMap<std::shared_ptr<const Parameters>> parameters;
  /// What `violates` has answered, by the text of each condition.
  llvm::StringMap<llvm::DenseMap<mlir::Type, bool>> violations;

private:
  UnknownTypes unknownTypes;
};

} // namespace mlird::engine
