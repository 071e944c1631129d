#include "document/CommentNeeds.h"

#include "engine/api/Pipeline.h"
#include "syntax/lit/CheckedNames.h"
#include "syntax/lit/PassFlags.h"

#include <set>

namespace mlird {

std::vector<std::string> findNeedsOfComments(const Snapshot &snapshot) {
  const schema::Index &schema = snapshot.schema();
  if (!snapshot.project()->index)
    return {};
  std::set<std::string> needs;
  for (const syntax::RunLine &line : syntax::findRunLines(snapshot.tree())) {
    syntax::PassFlags flags = syntax::readPassFlags(line.commands);
    auto isUnknown = [&](const engine::PipelineStep &step) {
      return !schema.has<schema::Pass>(step.pass);
    };
    // Upstream's tool has none of the project's passes.
    auto isOwnTool = [](const syntax::Command &command) {
      return command.isOpt() && !command.tool().starts_with("mlir-opt");
    };
    if (llvm::any_of(engine::splitPipeline(flags.pipeline), isUnknown) ||
        llvm::any_of(line.commands, isOwnTool))
      needs.insert(engine::Survey::passes);
  }
  for (Range comment : snapshot.tree().directives())
    for (const syntax::CheckedName &each : syntax::findCheckedNames(snapshot.text(), comment))
      if (!schema.has<schema::Dialect>(each.dialect()))
        needs.insert(each.dialect().str());
  return {needs.begin(), needs.end()};
}

} // namespace mlird
