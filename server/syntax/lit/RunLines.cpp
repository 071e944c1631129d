#include "syntax/lit/RunLines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace mlird::syntax {
namespace {

constexpr std::array<StringRef, 4> keywords{"RUN:", "REDEFINE:", "DEFINE:", "END."};

/// Substitutions that double each other's length would never end.
constexpr size_t maxExpandedBytes = 1 << 16;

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

/// The first keyword in a comment, and what follows it. lit finds one anywhere in a line.
std::pair<StringRef, StringRef> splitAtKeyword(StringRef comment) {
  StringRef first =
      *std::ranges::min_element(keywords, {}, [&](StringRef each) { return comment.find(each); });
  size_t at = comment.find(first);
  return at == StringRef::npos ? std::pair<StringRef, StringRef>()
                               : std::pair(first, comment.substr(at + first.size()));
}

std::string withoutConditionals(std::string script) {
  static const llvm::Regex conditional(
      "%if [^%]*%\\{([^%]|%[^}])*%\\}( *%else *%\\{(([^%]|%[^}])*)%\\})?");
  while (conditional.match(script))
    script = conditional.sub("\\3", script);
  return script;
}

bool mayStandForFlags(const Command &command) {
  for (auto [index, word] : llvm::enumerate(command.words)) {
    static const llvm::Regex litsOwn("^%([sStpT/:%]|\\{[sStp/]+:)");
    if (word.starts_with("%") && !litsOwn.match(word) && (index > 0 || word.starts_with("%{")))
      return true;
  }
  return false;
}

class Reader {
public:
  explicit Reader(Substitutions given) : substitutions(given.begin(), given.end()) {
    std::ranges::stable_sort(substitutions, std::greater(),
                             [](const auto &each) { return each.first.size(); });
  }

  void define(StringRef definition) {
    auto [name, value] = definition.split('=');
    auto old = llvm::find_if(substitutions, [&](auto &each) { return each.first == name.trim(); });
    if (old != substitutions.end())
      old->second = value.trim();
    else if (!name.trim().empty())
      substitutions.emplace(substitutions.begin(), name.trim(), value.trim());
  }

  void finish(RunLine &line, std::string script) const {
    for (const auto &[name, value] : substitutions)
      if (StringRef(script).count(name) * value.size() + script.size() < maxExpandedBytes)
        script = llvm::join(llvm::split(script, name), value);
    line.isConditional = StringRef(script).contains("%if ");
    line.commands = parseCommands(line.isConditional ? withoutConditionals(script) : script);
    line.isOpaque = llvm::any_of(line.commands, mayStandForFlags);
    line.expanded = std::move(script);
  }

private:
  /// In the order in which lit applies them.
  std::vector<std::pair<std::string, std::string>> substitutions;
};

} // namespace

StringRef Command::tool() const {
  return words.empty() ? "" : llvm::sys::path::filename(words.front()).ltrim('%');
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

bool Command::mayRunIr() const {
  bool handlesText = llvm::is_contained({"", "}", "cat", "count", "diff", "echo", "grep", "llc",
                                         "mkdir", "opt", "rm", "sed", "split-file", "true"},
                                        tool());
  return !handlesText && !isOpt() && !isFileCheck() && !tool().contains("-translate");
}

bool RunLine::mayHaveFlag(StringRef name) const {
  return isOpaque || StringRef(expanded).contains(("-" + name).str());
}

std::vector<Command> parseCommands(StringRef rest) {
  std::vector<Command> commands(1);
  while (!(rest = rest.ltrim()).empty()) {
    Command &command = commands.back();
    if (StringRef after = rest.ltrim("12&"); after.consume_front(">")) {
      rest = after.ltrim(">&");
      takeWord(rest);
      command.redirects = true;
    } else if (rest.consume_front("<")) {
      command.input = takeWord(rest);
    } else if (StringRef joint =
                   rest.take_while([](char c) { return StringRef("|&;").contains(c); });
               !joint.empty()) {
      command.piped = joint == "|";
      command.hasFallback = joint == "||";
      rest = rest.drop_front(joint.size());
      commands.emplace_back();
    } else {
      std::string word = takeWord(rest);
      bool leads = command.words.empty() &&
                   (llvm::is_contained({"not", "!", "--crash", "env", "{", "("}, word) ||
                    StringRef(word).contains('='));
      command.negated ^= leads && (word == "not" || word == "!");
      if (!leads)
        command.words.push_back(std::move(word));
    }
  }
  return commands;
}

bool hasLitKeyword(StringRef text) { return !splitAtKeyword(text).first.empty(); }

std::vector<RunLine> findRunLines(const Text &text, ArrayRef<Range> comments,
                                  Substitutions substitutions) {
  std::vector<RunLine> lines;
  Reader reader(substitutions);
  std::string script, definition;
  bool continued = false;
  for (Range range : comments) {
    StringRef comment = text.view(range);
    auto [keyword, rest] = splitAtKeyword(comment);
    if (keyword == "END." && rest.trim().empty())
      break;
    if (keyword.empty() || keyword == "END.")
      continue;
    rest = rest.trim();
    bool goesOn = rest.consume_back("\\");
    if (keyword != "RUN:") {
      definition += rest.rtrim().str() + " ";
      if (!goesOn)
        reader.define(std::exchange(definition, ""));
      continue;
    }
    if (!std::exchange(continued, goesOn))
      lines.push_back({range});
    Offset begin = range.begin + (rest.data() - comment.data());
    lines.back().script.push_back({begin, continued ? Offset(begin + rest.size()) : range.end});
    script += rest.str() + " ";
    if (!continued)
      reader.finish(lines.back(), std::exchange(script, ""));
  }
  if (continued)
    reader.finish(lines.back(), script);
  return lines;
}

} // namespace mlird::syntax
