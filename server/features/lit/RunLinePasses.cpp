#include "features/lit/RunLinePasses.h"

#include "engine/api/Pipeline.h"
#include "features/preview/ToolCommands.h"
#include "syntax/lit/PassFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace mlird::features {

std::string passesOf(const Snapshot &snapshot, const syntax::RunLine &line) {
  bool knowsAll = true;
  syntax::PassFlags flags =
      syntax::readPassFlags(line.commands, [&](StringRef name, StringRef options) {
        bool isKnown = snapshot.schema().has<schema::Pass>(name);
        knowsAll &= isKnown;
        // A pass's options have names, as in `max-iterations=1`. `--target=gfx942` has none.
        return isKnown || options.empty() || options.contains('=');
      });
  std::string passes = flags.pipeline;
  if (snapshot.compiler() && !(knowsAll && flags.others.empty())) {
    std::vector<std::string> commands;
    for (const syntax::Command &command : line.commands)
      if (command.isOpt())
        commands.push_back(llvm::join(llvm::map_range(command.words, quotedForShell), " "));
    passes = llvm::join(commands, " | ");
  }
  // An option may name a file beside the test.
  StringRef folder = llvm::sys::path::parent_path(snapshot.path());
  for (StringRef name : {"%p/", "%S/"})
    passes = llvm::join(llvm::split(passes, name), folder.str() + "/");
  return llvm::join(llvm::split(passes, "%%"), "%");
}

bool mayRunPasses(const Snapshot &snapshot, StringRef pipeline) {
  return snapshot.compiler() ||
         llvm::all_of(engine::splitPipeline(pipeline), [&](const engine::PipelineStep &step) {
           return snapshot.schema().has<schema::Pass>(step.pass);
         });
}

} // namespace mlird::features
