#include "features/fixes/Fixers.h"
#include "syntax/OpText.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {

Task<Fixes> fixIntegerForFloat(const Flaw &flaw) {
  std::vector<Token> tokens = ownTokens(flaw.snapshot.text(), *flaw.item);
  // MLIR blames the number, the type after it, or the `dense` before it.
  std::vector<Edit> edits;
  Offset blamed = flaw.problem.range.begin;
  for (size_t first = 0; first < tokens.size(); ++first) {
    if (!tokens[first].is(TokenKind::Number) && !tokens[first].isWord("dense"))
      continue;
    size_t colon = first + 1;
    for (int depth = 0; colon < tokens.size() && (depth > 0 || tokens[colon].is(TokenKind::Less));
         ++colon)
      depth += tokens[colon].opens() - tokens[colon].closes();
    if (colon == tokens.size() || !tokens[colon].is(TokenKind::Colon) ||
        (!edits.empty() && tokens[first].begin > blamed))
      continue;
    edits.clear();
    for (const Token &token : ArrayRef(tokens).slice(first, colon - first))
      if (token.is(TokenKind::Number) && llvm::all_of(token.text, llvm::isDigit))
        edits.push_back({token.range(), token.text.str() + ".0"});
  }
  std::string title =
      edits.size() == 1 ? "Change to '" + edits.front().text + "'" : "Write the numbers as floats";
  co_return Fixes{{title, edits, Fix::Standing::Guess}};
}

} // namespace mlird::features
