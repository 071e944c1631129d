#include "syntax/lit/PassFlags.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {

bool isDriverOption(StringRef name) {
  static constexpr std::array<StringRef, 14> prefixes{
      "mlir-",         "run-reproducer", "verify-",
      "split-input",   "output-",        "allow-unregistered",
      "emit-bytecode", "debug",          "no-implicit-module",
      "load-",         "irdl-file",      "dump-pass-pipeline",
      "log-",          "remark"};
  return name.empty() || name == "o" ||
         llvm::any_of(prefixes, [&](StringRef prefix) { return name.starts_with(prefix); });
}

PassFlags readPassFlags(ArrayRef<Command> commands, PassTest isPass) {
  PassFlags found;
  std::vector<std::string> passes;
  for (const Command &command : llvm::make_filter_range(commands, std::mem_fn(&Command::isOpt))) {
    size_t before = passes.size();
    for (StringRef flag : {"pass-pipeline", "p"})
      for (StringRef text : command.valuesOf(flag))
        passes.push_back(text.trim().str());
    // An opt tool refuses a pass's flag beside a pipeline.
    bool hasPipeline = passes.size() > before;
    for (StringRef word : command.words) {
      auto [name, options] = word.ltrim('-').split('=');
      if (!word.starts_with("-") || isDriverOption(name) || name == "pass-pipeline" || name == "p")
        continue;
      if (hasPipeline || (isPass && !isPass(name, options)))
        found.others.push_back(word.str());
      else
        passes.push_back(options.empty() ? name.str() : (name + "{" + options + "}").str());
    }
  }
  if (passes.size() > 1)
    for (std::string &pass : passes)
      if (StringRef inner = pass; inner.consume_front("builtin.module(") && inner.consume_back(")"))
        pass = inner.str();
  found.pipeline = llvm::join(passes, ",");
  return found;
}

bool areFlags(StringRef text) {
  StringRef first = llvm::getToken(text).first;
  // A pipeline has no space after its first pass.
  return first.starts_with("-") ||
         (first.find_first_of("{(,") == StringRef::npos && text.contains(" -"));
}

PassFlags readPassFlags(StringRef text, PassTest isPass) {
  if (!areFlags(text))
    return {text.str()};
  std::string script = "mlir-opt " + text.str() + " ";
  std::ranges::replace_if(script, llvm::isSpace, ' ');
  // The backslash that continues a line, also where pasting has made a space of the line break.
  return readPassFlags(parseCommands(llvm::join(llvm::split(script, "\\ "), " ")), isPass);
}

} // namespace mlird::syntax
