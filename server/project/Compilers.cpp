#include "project/Compilers.h"

#include "dialect/schema/Index.h"
#include "engine/api/Judging.h"
#include "syntax/lit/RunLines.h"

namespace mlird::project {
namespace {

/// Debian adds the version, as in `mlir-opt-19`.
bool isCalled(const KnownCompiler &tool, StringRef name) {
  StringRef rest = tool.name;
  return rest.consume_front(name) && rest.ltrim("-0123456789").empty();
}

} // namespace

bool addsDialect(const KnownCompiler &bindings, const syntax::Tree &tree,
                 const schema::Index &schema) {
  return llvm::any_of(tree.names().dialects(), [&](StringRef name) {
    const auto *dialect = schema.find<schema::Dialect>(name);
    return bindings.dialects.contains(name.str()) && (!dialect || dialect->isForeign);
  });
}

const KnownCompiler *Compilers::forText(const syntax::Tree &tree,
                                        const schema::Index &schema) const {
  if (all.size() > 1)
    for (const syntax::RunLine &line : syntax::findRunLines(tree))
      for (const syntax::Command &command : line.commands)
        for (const KnownCompiler &tool : all)
          if (!tool.isPython() && command.isOpt() && isCalled(tool, command.tool()))
            return &tool;
  for (const KnownCompiler &bindings : all)
    if (bindings.isPython() && addsDialect(bindings, tree, schema))
      return &bindings;
  return all.empty() || all.front().isPython() ? nullptr : &all.front();
}

void Compilers::wake(worker::Pool &pool, const engine::Compiler &compiler) const {
  if (compiler.socket.empty())
    return;
  std::unique_ptr<worker::Worker> &server = (*servers)[compiler.socket];
  if (server && !server->hasEnded())
    return;
  server = std::make_unique<worker::Worker>(pool);
  server->send(worker::encodeRequest(engine::ServeBindings{compiler}));
}

} // namespace mlird::project
