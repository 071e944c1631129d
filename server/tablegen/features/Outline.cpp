#include "tablegen/features/Outline.h"

namespace mlird::tablegen {

using features::SemanticToken;

std::vector<features::Symbol> outline(const Snapshot &snapshot) {
  const Syntax &syntax = *snapshot.syntax;
  std::vector<features::Symbol> symbols;
  for (const Statement &statement : syntax.statements) {
    StringRef name = syntax.nameOf(statement);
    if (name.empty())
      continue;
    const Entity *entity = snapshot.find(name);
    using enum features::SymbolKind;
    symbols.push_back({name.str(),
                       entity && !entity->irName.empty()
                           ? entity->irName
                           : llvm::join(syntax.basesOf(statement), ", "),
                       statement.isClass()                    ? Type
                       : entity && entity->kind == Entity::Op ? Function
                                                              : Constant,
                       syntax.rangeOf(statement.text), syntax.rangeOf(name)});
  }
  return symbols;
}

std::vector<features::Fold> foldingRanges(const Syntax &syntax) {
  std::vector<features::Fold> folds;
  // The line with the closing bracket stays in sight.
  auto add = [&](StringRef part) {
    if (StringRef inside = part.rsplit('\n').first; inside.contains('\n'))
      folds.push_back({syntax.rangeOf(inside.rtrim('\r')), features::Fold::Code});
  };
  for (const Statement &statement : syntax.statements)
    add(statement.text);
  for (const CodeToken &token : syntax.tokens)
    add(token);
  std::ranges::sort(folds, {}, &features::Fold::range);
  return folds;
}

std::vector<SemanticToken> semanticTokens(const Snapshot &snapshot) {
  const Syntax &syntax = *snapshot.syntax;
  std::vector<SemanticToken> tokens;
  StringRef before;
  for (const CodeToken &token : syntax.tokens) {
    StringRef last = std::exchange(before, token);
    if (!token.isWord() || last == "let" || last == "!" || last == ".")
      continue;
    const Entity *entity = snapshot.find(token);
    if (last == "$")
      tokens.push_back({syntax.rangeOf(token), SemanticToken::Argument});
    else if (entity && llvm::isUpper(token[0]))
      tokens.push_back({syntax.rangeOf(token),
                        entity->isClass              ? SemanticToken::Type
                        : entity->kind == Entity::Op ? SemanticToken::Symbol
                                                     : SemanticToken::Attribute,
                        last == "def" || last == "class"});
  }
  return tokens;
}

} // namespace mlird::tablegen
