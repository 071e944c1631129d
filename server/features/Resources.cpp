#include "features/Resources.h"

#include "syntax/OpText.h"

namespace mlird::features {

using enum syntax::TokenKind;

std::optional<Resource> resourceAt(const Snapshot &snapshot, const Item &item, const Token &token) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), item);
  ArrayRef<Token> before = tokensBefore(tokens, token.begin);
  if (!token.is(Word, String) || before.size() < 2 || !before.back().is(Less) ||
      !before.drop_back().back().isWord("dense_resource"))
    return std::nullopt;
  return syntax::findResources(snapshot.text(), syntax::chunkRegionOf(item))
      .lookup(token.text.trim('"'));
}

} // namespace mlird::features
