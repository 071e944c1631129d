#include "engine/compiler/Input.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::compiler {

using enum syntax::TokenKind;

void blank(std::string &text, Range range) {
  std::replace_if(
      text.begin() + range.begin, text.begin() + range.end,
      [](char c) { return c != '\n' && c != '\r'; }, ' ');
}

std::string withoutComments(const syntax::Tree &tree) {
  std::string text = tree.text().str();
  if (text.starts_with(byteOrderMark))
    blank(text, {0, static_cast<Offset>(byteOrderMark.size())});
  syntax::Lexer lexer(tree.text(), {0, StringRef(text).contains("//") ? tree.text().size() : 0});
  for (syntax::Token token; !(token = lexer.nextOrComment()).is(End);)
    // Inside a dialect's brackets it is no comment, as in `!acme.url<http://x>`.
    if (token.is(Comment) && (token.begin == 0 || llvm::isSpace(text[token.begin - 1])))
      blank(text, token.range());
  for (const auto &chunk : tree.chunks()) {
    blank(text, {chunk->root.range().end, chunk->logged().end});
    blank(text, tree.markerOf(*chunk));
  }
  // MLIR's splitter stumbles over a marker at the very start, which separates nothing.
  for (const auto &chunk : tree.chunks())
    if (Range marker = tree.markerOf(*chunk);
        marker.begin > 0 && marker.size() >= chunkMarker.size())
      llvm::copy(chunkMarker, text.begin() + marker.begin);
  return text;
}

std::vector<Range> findOpLocations(const syntax::Tree &tree) {
  std::vector<Range> found;
  tree.walk([&](const syntax::Item &item) {
    if (item.kind != syntax::ItemKind::Op || item.boundary.last != RParen)
      return true;
    std::vector<syntax::Token> tokens = syntax::tokenize(tree.text(), item.ownRanges().back());
    if (tokens.empty() || !tokens.back().is(RParen))
      return true;
    size_t open = tokens.size() - 1;
    for (int depth = 1; depth > 0 && open > 0;) {
      --open;
      depth += tokens[open].is(RParen) - tokens[open].is(LParen);
    }
    if (open > 0 && tokens[open - 1].isWord("loc"))
      found.push_back({tokens[open - 1].begin, tokens.back().end()});
    return true;
  });
  return found;
}

std::string locatedByPlace(const syntax::Tree &tree) {
  std::string text = withoutComments(tree);
  for (Range location : findOpLocations(tree))
    blank(text, location);
  return text;
}

} // namespace mlird::engine::compiler
