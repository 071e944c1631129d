#include "features/passes/Mentions.h"

#include "syntax/lit/PassFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace mlird::features {
namespace {

/// Takes the text up to the first of `stops` that is outside quotes and, if asked, brackets.
StringRef takeUntil(StringRef &rest, StringRef stops, bool nests = true) {
  size_t at = 0;
  for (int depth = 0; at < rest.size() && (depth > 0 || !stops.contains(rest[at])); ++at) {
    if (rest[at] == '"' || rest[at] == '\'')
      at = std::min(rest.find(rest[at], at + 1), rest.size() - 1);
    else if (nests)
      depth += StringRef("({[").contains(rest[at]) - StringRef(")}]").contains(rest[at]);
  }
  StringRef taken = rest.take_front(at);
  rest = rest.drop_front(at);
  return taken;
}

/// The closing quote may not have been typed yet.
StringRef unquoted(StringRef word) {
  for (StringRef quote : {"\"", "'"})
    if (word.consume_front(quote))
      word.consume_back(quote);
  return word;
}

bool isShellOperator(char c) { return StringRef("|&;<>").contains(c); }

StringRef takeShellWord(StringRef &rest) {
  return unquoted(takeUntil(rest, " \t\n|&;<>", /*nests=*/false));
}

class Scanner {
public:
  explicit Scanner(StringRef text) : text(text) {}

  void readPipeline(StringRef rest) {
    do {
      rest = rest.ltrim();
      StringRef name = takeUntil(rest, "(){}, \t\n", /*nests=*/false);
      if (rest.ltrim().starts_with("("))
        continue; // An op that the passes inside run on.
      add(Mention::Pass, current.pass, name);
      if (rest = rest.ltrim(); rest.consume_front("{"))
        readOptions(takeUntil(rest, "}"));
    } while (takeUntil(rest, "(,", /*nests=*/false),
             rest.consume_front("(") || rest.consume_front(","));
  }

  void readCommands(StringRef rest) {
    bool isFirst = true, isPipeline = false;
    while (!(rest = rest.ltrim()).empty()) {
      if (StringRef joint = rest.take_while(isShellOperator); !joint.empty()) {
        rest = rest.drop_front(joint.size()).ltrim();
        if (joint.find_first_of("<>") != StringRef::npos) {
          takeShellWord(rest);
          continue;
        }
        current = {};
        isFirst = true;
      } else if (StringRef word = takeShellWord(rest); isFirst && !word.starts_with("-")) {
        isFirst = word == "not";
        current.isNegated |= isFirst;
        current.tool = llvm::sys::path::filename(word);
      } else if (std::exchange(isPipeline, false)) {
        readPipeline(word);
      } else if (isFirst = false;
                 word.starts_with("-") &&
                 (current.tool.empty() || syntax::Command{{current.tool}}.isOpt())) {
        isPipeline = readFlag(word);
      }
    }
  }

  std::vector<Mention> found;

private:
  void add(Mention::Kind kind, std::string &field, StringRef written) {
    field = written;
    current.kind = kind;
    auto begin = static_cast<Offset>(written.data() - text.data());
    current.range = {begin, static_cast<Offset>(begin + written.size())};
    found.push_back(current);
  }

  void readOptions(StringRef rest) {
    do {
      rest = rest.ltrim();
      add(Mention::Option, current.option, takeUntil(rest, "= \t\n"));
      if (rest.consume_front("="))
        add(Mention::Value, current.value, takeUntil(rest, " \t\n"));
    } while (!rest.empty());
  }

  /// True if the next word is a pipeline.
  bool readFlag(StringRef word) {
    word = word.ltrim('-');
    StringRef name = takeUntil(word, "=", /*nests=*/false);
    bool hasValue = word.consume_front("=");
    if (name == "pass-pipeline" || (name == "p" && hasValue)) {
      if (hasValue)
        readPipeline(unquoted(word));
      return !hasValue;
    }
    if (!name.empty() && syntax::isDriverOption(name))
      return false;
    add(Mention::Pass, current.pass, name);
    if (hasValue)
      readOptions(unquoted(word));
    return name == "p";
  }

  StringRef text;
  Mention current{};
};

} // namespace

std::vector<Mention> findMentions(StringRef text, bool areFlags) {
  Scanner scanner(text);
  areFlags ? scanner.readCommands(text) : scanner.readPipeline(text);
  return std::move(scanner.found);
}

} // namespace mlird::features
