#pragma once

#include "engine/analysis/Analysis.h"

namespace mlird::engine {

/// What a worker runs: it answers requests, one at a time.
class Service {
public:
  explicit Service(const Environment &environment)
      : environment(environment), analysis(environment) {}

  void handle(const Request &request, llvm::function_ref<void(const Reply &)> reply);

private:
  const Environment &environment;
  Analysis analysis;
};

} // namespace mlird::engine
