#pragma once

#include "engine/Environment.h"
#include "engine/api/Messages.h"

#include <memory>

namespace mlird::engine {

/// An environment with a project's plugins, IRDL and docs. Plugins stay loaded for good, and
/// can do anything to the process.
class Extension {
public:
  Extension(const Environment &base, const Setup &setup);
  ~Extension();

  const Environment &environment() const { return extended; }
  /// The ops, dialects and passes that the docs lack; or why something was not loaded.
  Described describe() const;

private:
  void loadPlugin(const std::string &path, bool hasPasses);

  std::unique_ptr<mlir::DialectRegistry> registry;
  schema::Index schema;
  Environment extended;
  std::string error;
};

} // namespace mlird::engine
