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
  const Environment &environment() const { return extension ? extension->environment() : base; }
  Verdict verdict();

  const Environment &base;
  std::optional<Extension> extension;
  std::optional<Analysis> analysis;
};

} // namespace mlird::engine
