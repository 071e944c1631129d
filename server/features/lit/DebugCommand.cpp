#include "features/lit/DebugCommand.h"

#include "features/preview/ToolCommands.h"
#include "project/Builds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace mlird::features {

std::string DebugCommand::withGdb() const {
  return "gdb --cd=" + quotedForShell(folder) + " --args " + quotedForShell(program) + " " +
         llvm::join(llvm::map_range(arguments, quotedForShell), " ");
}

bool mayBeDebugged(const syntax::RunLine &line) {
  return !line.commands.empty() && line.commands.front().isOpt() &&
         (line.commands.front().input == "%s" ||
          llvm::is_contained(line.commands.front().words, "%s"));
}

llvm::Expected<DebugCommand> debugCommandOf(const Snapshot &snapshot, const syntax::RunLine &line,
                                            StringRef temporary) {
  if (!mayBeDebugged(line) || snapshot.path().empty())
    return llvm::createStringError(
        "this RUN line does not start with an opt tool that reads a saved test");
  const syntax::Command &command = line.commands.front();
  StringRef name = StringRef(command.words.front()).ltrim('%');
  const project::KnownCompiler *compiler = snapshot.compiler();
  DebugCommand debug{.folder = llvm::sys::path::parent_path(snapshot.path()).str()};
  if (compiler && !compiler->isPython() && StringRef(compiler->name).starts_with(name))
    debug.program = compiler->program;
  else if (auto found = project::findTool(snapshot.configuration().root, name, snapshot.path()))
    debug.program = found->path;
  else
    return llvm::createStringError(name + " was not found in the project's builds, or on PATH");

  std::vector<std::string> words(command.words.begin() + 1, command.words.end());
  if (!command.input.empty())
    words.push_back(command.input);
  for (StringRef rest : words) {
    std::string &word = debug.arguments.emplace_back();
    for (size_t at; (at = rest.find('%')) != StringRef::npos; rest = rest.substr(at + 2)) {
      StringRef key = rest.substr(at + 1, 1);
      if (!llvm::is_contained({"s", "S", "p", "t", "%"}, key) ||
          (key != "%" && rest.size() > at + 2 &&
           (llvm::isAlpha(rest[at + 2]) || rest[at + 2] == '_')))
        return llvm::createStringError("only lit knows what '" + rest.substr(at) +
                                       "' stands for; \"litSubstitutions\" can say");
      word += rest.take_front(at);
      word += key == "s"   ? StringRef(snapshot.path())
              : key == "t" ? temporary
              : key == "%" ? key
                           : StringRef(debug.folder);
    }
    word += rest;
  }
  // A breakpoint in a pass is then reached in the order of the text.
  if (!command.hasFlag("mlir-disable-threading"))
    debug.arguments.emplace_back("--mlir-disable-threading");
  return debug;
}

} // namespace mlird::features
