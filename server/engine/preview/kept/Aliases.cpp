#include "engine/preview/kept/Aliases.h"

#include "syntax/PlainTree.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::engine {
namespace {

/// The edits that put an alias in place of each value that has one.
std::vector<Edit> abbreviations(const Text &text, const Program &program) {
  std::vector<Edit> edits;
  std::string whole = text.str();
  for (const syntax::Token &token : syntax::tokenize(text, {0, text.size()})) {
    if (!token.is(syntax::TokenKind::Hash, syntax::TokenKind::Bang) ||
        (!edits.empty() && token.begin < edits.back().range.end))
      continue;
    for (const auto &[value, alias] : program.opaqueAliases) {
      StringRef rest = StringRef(whole).drop_front(token.begin);
      if (value.size() >= token.text.size() && rest.consume_front(value) &&
          !rest.starts_with("<")) {
        edits.push_back({{token.begin, Offset(token.begin + value.size())}, alias});
        break;
      }
    }
  }
  return edits;
}

/// The piece's aliases that a text uses and does not define, and those that they use, in order.
std::string missingDefinitions(const Text &text, const Disguised &piece) {
  llvm::StringSet<> used;
  auto noteUses = [&](const Text &user) {
    for (const syntax::Token &token : syntax::tokenize(user, {0, user.size()}))
      if (token.is(syntax::TokenKind::Hash, syntax::TokenKind::Bang))
        used.insert(token.text);
  };
  noteUses(text);
  syntax::Tree tree = syntax::parsePlainly(text.str());
  std::string definitions;
  for (const auto &[name, definition] : llvm::reverse(piece.aliases)) {
    syntax::Name known = tree.names().find(name);
    if (!used.contains(name) || !tree.chunks().front()->region().definitionsOf(known).empty())
      continue;
    noteUses(Text(definition));
    definitions.insert(0, definition + "\n");
  }
  return definitions;
}

} // namespace

void restoreAliases(Printed &printed, const Program &program, bool define) {
  printed.text = applyEdits(printed.text, abbreviations(Text(printed.text), program));
  if (!define || !program.disguised)
    return;
  std::string definitions = missingDefinitions(Text(printed.text), *program.disguised);
  printed.text.insert(0, definitions);
  for (Origin &origin : printed.origins)
    origin.line += StringRef(definitions).count('\n');
}

} // namespace mlird::engine
