#include "engine/compiler/Aliases.h"

#include "syntax/OpText.h"
#include "syntax/Scopes.h"

namespace mlird::engine::compiler {

using enum syntax::TokenKind;
using syntax::Item;

void Aliases::useNamesOf(const syntax::Tree &other) {
  Aliases theirs(other, maxBytes);
  for (const Item *item = other.chunks().front()->region().first(); item; item = item->next)
    if (const syntax::Ref *name = item->firstRef(syntax::RefKind::AliasDefinition))
      names.try_emplace(syntax::withoutSpaces(theirs.valueOf(*item)), name->str());
  names.erase("");
}

/// Empty if it is too long, or refers to itself.
const std::string &Aliases::valueOf(const Item &alias) {
  auto [entry, isNew] = values.try_emplace(&alias);
  if (!isNew)
    return entry->second;
  syntax::Lexer lexer(tree.text(), alias.range());
  lexer.next();
  lexer.next();
  syntax::Token first = lexer.next();
  // What is inside a value is compared in full, and named only as a whole.
  llvm::StringMap<std::string> outer = std::exchange(names, {});
  std::string value = first.is(End) ? "" : spellOut(alias, {first.begin, alias.range().end});
  names = std::move(outer);
  return entry->second = value.size() > maxBytes ? "" : std::move(value);
}

std::string Aliases::spellOut(const Item &item, Range range) {
  const syntax::Region &chunk = syntax::chunkRegionOf(item);
  std::string out;
  Offset done = range.begin;
  syntax::Lexer lexer(tree.text(), range);
  for (syntax::Token token; !(token = lexer.next()).is(End);) {
    const Item *alias = token.is(Hash, Bang) && !token.text.contains('.')
                            ? syntax::findIn(chunk, tree.names().find(token.text)).item
                            : nullptr;
    if (!alias || valueOf(*alias).empty())
      continue;
    const std::string &value = valueOf(*alias);
    auto name = names.empty() ? names.end() : names.find(syntax::withoutSpaces(value));
    tree.text().appendTo(out, {done, token.begin});
    out += name == names.end() ? value : name->second;
    done = token.end();
  }
  tree.text().appendTo(out, {done, range.end});
  return out;
}

} // namespace mlird::engine::compiler
