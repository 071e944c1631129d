#pragma once

#include "engine/analysis/Analysis.h"
#include "engine/compiler/Driver.h"
#include "engine/project/Extension.h"
#include "worker/Router.h"

namespace mlird::engine {

class Context;

/// What a worker runs: the engine's state, and a handler for each of its requests.
class Service {
public:
  Service(const Environment &base, worker::Router &router);

  /// Of the text that was last opened.
  Analysis &analysis() { return opened ? *opened : opened.emplace(environment()); }

private:
  /// Loads what the setup names when it is first needed; a project's compiler needs none of it
  /// here.
  const Extension &extended() { return extension ? *extension : extension.emplace(base, setup); }
  const Environment &environment() { return extended().environment(); }
  /// The same schema, without loading any dialect.
  const schema::Index &schema();
  compiler::Driver &driverOf(const Compiler &compiler);
  std::string passesFolder() const { return base.scratchFolder + "/passes"; }
  /// From now on this worker writes only in its scratch folder, and starts no program but `tool`
  /// and what that needs. False if the kernel cannot enforce it.
  bool confinePasses(const std::string &tool = "", bool isTrusted = false);

  const Environment &base;
  Setup setup;
  std::optional<Extension> extension;
  std::optional<Analysis> opened;
  /// A context takes longer to set up than most functions take to review.
  std::shared_ptr<Context> reviewContext;
  std::optional<schema::Index> projectSchema;
  std::optional<compiler::Driver> driver;
};

} // namespace mlird::engine
