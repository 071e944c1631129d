#include "syntax/lit/RunLines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace mlird::syntax {
namespace {

/// The name of a `-flag` or `--flag`, and what follows its `=`. An empty name if it is no flag.
std::pair<StringRef, StringRef> splitFlag(StringRef word) {
  return word.starts_with("-") ? word.ltrim('-').split('=') : std::pair<StringRef, StringRef>();
}

/// Takes one word of the shell from the start of `rest`.
std::string takeWord(StringRef &rest) {
  std::string word;
  char quote = 0;
  for (rest = rest.ltrim();
       !rest.empty() && (quote || !StringRef(" \t|&;<>").contains(rest.front()));
       rest = rest.drop_front()) {
    char c = rest.front();
    if (c == '\\' && rest.size() > 1 &&
        (!quote || (quote == '"' && StringRef("\"\\").contains(rest[1]))))
      word += (rest = rest.drop_front()).front();
    else if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? 0 : c;
    else
      word += c;
  }
  return word;
}

void parseCommands(StringRef rest, RunLine &line) {
  line.commands.emplace_back();
  while (!(rest = rest.ltrim()).empty()) {
    Command &command = line.commands.back();
    if (rest.starts_with("||") || rest.starts_with(">>") ||
        (rest.starts_with("&") && !rest.starts_with("&&"))) {
      line.unsupported = rest.take_front(2).trim();
      return;
    }
    if (rest.consume_front("2>&1")) {
      command.errors = "&1";
    } else if (rest.consume_front("2>")) {
      command.errors = takeWord(rest);
    } else if (rest.consume_front(">")) {
      command.output = takeWord(rest);
    } else if (rest.consume_front("<")) {
      command.input = takeWord(rest);
    } else if ((command.piped = rest.consume_front("|")) || rest.consume_front("&&") ||
               rest.consume_front(";")) {
      line.commands.emplace_back();
    } else if (std::string word = takeWord(rest); word == "not" && command.words.empty()) {
      command.negated = !command.negated;
    } else {
      command.words.push_back(std::move(word));
    }
  }
}

} // namespace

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

StringRef Command::tool() const {
  return words.empty() ? "" : llvm::sys::path::filename(words.front());
}

std::vector<StringRef> Command::valuesOf(StringRef name) const {
  std::vector<StringRef> values;
  for (auto [index, word] : llvm::enumerate(words)) {
    if (auto [flag, value] = splitFlag(word); flag == name && StringRef(word).contains('='))
      values.push_back(value);
    else if (flag == name && index + 1 < words.size())
      values.emplace_back(words[index + 1]);
  }
  return values;
}

bool Command::hasFlag(StringRef name) const {
  return llvm::any_of(words, [&](StringRef word) { return splitFlag(word).first == name; });
}

std::vector<std::string> Command::passes() const {
  std::vector<std::string> found;
  for (StringRef flag : {"pass-pipeline", "p"})
    for (StringRef text : valuesOf(flag))
      found.push_back(text.trim().str());
  for (StringRef word : words)
    if (auto [name, options] = splitFlag(word);
        !isDriverOption(name) && name != "pass-pipeline" && name != "p")
      found.push_back(options.empty() ? name.str() : (name + "{" + options + "}").str());
  return found;
}

bool areFlags(StringRef text) {
  StringRef first = llvm::getToken(text).first;
  // A pipeline has no space after its first pass.
  return first.starts_with("-") ||
         (first.find_first_of("{(,") == StringRef::npos && text.contains(" -"));
}

std::string pipelineIn(StringRef text) {
  if (!areFlags(text))
    return text.str();
  std::string script = text.str() + " ";
  std::ranges::replace_if(script, llvm::isSpace, ' ');
  // The backslash that continues a line, also where pasting has made a space of the line break.
  script = llvm::join(llvm::split(script, "\\ "), " ");
  RunLine line;
  parseCommands(script, line);
  line.commands.front().words.insert(line.commands.front().words.begin(), "mlir-opt");
  return line.pipeline();
}

std::string RunLine::pipeline() const {
  std::vector<std::string> passes;
  for (const Command &command : commands)
    if (command.isOpt())
      llvm::append_range(passes, command.passes());
  if (passes.size() > 1)
    for (std::string &pass : passes)
      if (StringRef inner = pass; inner.consume_front("builtin.module(") && inner.consume_back(")"))
        pass = inner.str();
  return llvm::join(passes, ",");
}

std::vector<RunLine> findRunLines(const Tree &tree) {
  std::vector<RunLine> lines;
  std::string script;
  bool continued = false;
  for (Range range : tree.directives()) {
    StringRef comment = tree.text().view(range), rest = comment.ltrim("/ \t");
    if (!rest.consume_front("RUN:"))
      continue;
    if (!continued)
      lines.push_back({range});
    rest = rest.trim();
    continued = rest.consume_back("\\");
    Offset begin = range.begin + (rest.data() - comment.data());
    lines.back().script.push_back({begin, continued ? Offset(begin + rest.size()) : range.end});
    script += rest.str() + " ";
    if (!continued)
      parseCommands(std::exchange(script, ""), lines.back());
  }
  if (continued)
    parseCommands(script, lines.back());
  return lines;
}

bool expectsOnlyFromVerifier(const Tree &tree, StringRef judge) {
  std::vector<RunLine> lines = findRunLines(tree);
  bool verifies = lines.empty();
  for (const RunLine &line : lines) {
    for (const Command &command : line.commands) {
      if (!command.hasFlag("verify-diagnostics"))
        continue;
      // A project's tool has verifiers of its own, even for attributes on upstream's ops.
      if (!(command.tool().starts_with(judge) || judge.starts_with(command.tool())) ||
          !line.pipeline().empty())
        return false;
      verifies = true;
    }
  }
  return verifies;
}

} // namespace mlird::syntax
