#pragma once

#include "engine/analysis/Analysis.h"
#include "engine/project/Extension.h"

namespace mlird::engine {

/// What a worker runs: it answers requests, one at a time.
class Service {
public:
  explicit Service(const Environment &base) : base(base) {}

  void handle(const Request &request, llvm::function_ref<void(const Reply &)> reply);

private:
  /// Loads what the setup names when it is first needed; a project's tool needs none of it here.
  const Extension &extended() { return extension ? *extension : extension.emplace(base, setup); }
  const Environment &environment() { return extended().environment(); }
  Verdict verdict();

  const Environment &base;
  Setup setup;
  std::optional<Extension> extension;
  std::optional<Analysis> analysis;
};

} // namespace mlird::engine
