#pragma once

#include <string>

namespace mlird::engine {

/// Whatever really knows a project's dialects: its opt tool, or Python bindings that take the same
/// flags. It may be of any version of MLIR. It is false if there is none.
struct Compiler {
  /// As users know it, such as `fir-opt` or `jaxlib`.
  std::string name;
  /// The path of the tool, or of the Python interpreter.
  std::string program;
  /// The module of the bindings, such as `jaxlib.mlir`; and the name of the socket at which their
  /// process waits. Both are empty for a tool.
  std::string package, socket;

  explicit operator bool() const { return !program.empty(); }
  bool isPython() const { return !package.empty(); }
  bool operator==(const Compiler &) const = default;
};

} // namespace mlird::engine
