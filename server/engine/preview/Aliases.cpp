#include "engine/preview/Aliases.h"

#include "syntax/Lexer.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::engine {
namespace {

using Alias = std::pair<std::string, std::string>;
using enum syntax::TokenKind;

/// A text with an alias in place of each value that has one, but for the value of a definition.
std::string abbreviate(const std::string &whole, llvm::ArrayRef<Alias> aliases) {
  llvm::StringMap<std::vector<const Alias *>> byFirstWord;
  for (const Alias &alias : aliases)
    byFirstWord[StringRef(alias.first).take_until([](char c) { return c == '<' || c == ' '; })]
        .push_back(&alias);
  Text text(whole);
  std::vector<syntax::Token> tokens = syntax::tokenize(text, {0, text.size()});
  std::vector<Edit> edits;
  for (auto [index, token] : llvm::enumerate(tokens)) {
    auto candidates = byFirstWord.find(token.text);
    if (candidates == byFirstWord.end() || (!edits.empty() && token.begin < edits.back().range.end))
      continue;
    bool isDefined =
        index >= 2 && tokens[index - 2].indent == 0 && tokens[index - 2].is(Hash, Bang);
    if (isDefined)
      continue;
    for (const Alias *alias : candidates->second)
      if (StringRef rest = StringRef(whole).drop_front(token.begin);
          rest.consume_front(alias->first) && !rest.starts_with("<")) {
        edits.push_back({{token.begin, Offset(token.begin + alias->first.size())}, alias->second});
        break;
      }
  }
  return applyEdits(whole, edits);
}

/// Each alias's name and definition, in order.
std::vector<Alias> definitionsOf(const Program &program) {
  if (program.disguised)
    return {program.disguised->aliases.begin(), program.disguised->aliases.end()};
  std::vector<Alias> definitions;
  for (auto [index, alias] : llvm::enumerate(program.aliases))
    definitions.emplace_back(alias.second,
                             abbreviate(alias.second + " = " + alias.first,
                                        llvm::ArrayRef(program.aliases).take_front(index)));
  return definitions;
}

/// The aliases that a text uses and does not define, and those that they use, in order.
std::string missingDefinitions(const Text &text, const Program &program) {
  llvm::StringSet<> used, defined;
  auto noteUses = [&](const Text &user) {
    for (const syntax::Token &token : syntax::tokenize(user, {0, user.size()}))
      if (token.is(Hash, Bang))
        (token.indent == 0 && &user == &text ? defined : used).insert(token.text);
  };
  noteUses(text);
  std::string missing;
  std::vector<Alias> definitions = definitionsOf(program);
  for (const auto &[name, definition] : llvm::reverse(definitions)) {
    if (!used.contains(name) || defined.contains(name))
      continue;
    noteUses(Text(definition));
    missing.insert(0, definition + "\n");
  }
  return missing;
}

} // namespace

void restoreAliases(Printed &printed, const Program &program, bool define) {
  if (program.aliases.empty() && !program.disguised)
    return;
  // MLIR's own definitions come first, and stay as they are. Ours may use them.
  size_t start = 0;
  for (StringRef rest = program.disguised ? "" : StringRef(printed.text);
       rest.starts_with("#") || rest.starts_with("!"); start = printed.text.size() - rest.size())
    rest = rest.split('\n').second;
  printed.text.replace(start, std::string::npos,
                       abbreviate(printed.text.substr(start), program.aliases));
  if (!define)
    return;
  std::string definitions = missingDefinitions(Text(printed.text), program);
  printed.text.insert(start, definitions);
  for (Origin &origin : printed.origins)
    origin.line += StringRef(definitions).count('\n');
}

} // namespace mlird::engine
