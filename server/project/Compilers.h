#pragma once

#include "engine/api/Compiler.h"
#include "syntax/Tree.h"
#include "worker/Worker.h"

#include <set>

namespace mlird::schema {
class Index;
}

namespace mlird::project {

/// A compiler that a project's settings allow to run.
struct KnownCompiler : engine::Compiler {
  /// Those that Python bindings have modules for. A tool does not tell.
  std::set<std::string> dialects;
  /// The tool and the libraries of its build, or the bindings' main module.
  std::vector<std::string> files;
  /// When the newest of those was written, in nanoseconds.
  uint64_t builtAt = 0;
};

/// A project's compilers: its `optTool` first, if it has one.
class Compilers {
public:
  /// The one that judges a text; or null. It is the tool that a RUN line names; or else the
  /// bindings that have a dialect which upstream lacks; or else the `optTool`.
  const KnownCompiler *forText(const syntax::Tree &tree, const schema::Index &schema) const;
  /// For what is no text, such as bytecode.
  engine::Compiler usual() const {
    return all.empty() ? engine::Compiler() : engine::Compiler(all.front());
  }

  /// Starts the process that keeps a compiler's bindings loaded, unless it runs. It ends with the
  /// last copy of this.
  void wake(worker::Pool &pool, const engine::Compiler &compiler) const;

  std::vector<KnownCompiler> all;

private:
  using Servers = std::map<std::string, std::unique_ptr<worker::Worker>>;
  std::shared_ptr<Servers> servers = std::make_shared<Servers>();
};

/// Whether bindings have one of a text's dialects that mlird's own MLIR lacks.
bool addsDialect(const KnownCompiler &bindings, const syntax::Tree &tree,
                 const schema::Index &schema);

} // namespace mlird::project
