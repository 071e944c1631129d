#include "features/fixes/Fix.h"
#include "features/support/OpText.h"

namespace mlird::features {

std::vector<Fix> fixWrittenType(Document &document, Item &item, const Problem &problem) {
  if (problem.code != code::typeMismatch)
    return {};
  auto [written, actual] = StringRef(problem.subject).split('\n');
  std::vector<Token> tokens = ownTokens(document.text(), item);
  size_t use = tokensBefore(tokens, problem.range.begin).size();

  // The use's types follow the first colon that is in no more brackets than it is.
  size_t colon = use;
  for (int depth = 0; colon < tokens.size() && (depth > 0 || !tokens[colon].is(TokenKind::Colon));
       ++colon)
    depth = std::max(0, depth + tokens[colon].opens() - tokens[colon].closes());
  if (colon == tokens.size())
    return {};
  size_t listStart =
      openBracket(ArrayRef(tokens).take_front(colon)).value_or(item.results().size());
  size_t position = std::count_if(
      tokens.begin() + std::min(listStart, use), tokens.begin() + use, [&](const Token &token) {
        return token.is(TokenKind::Value) && token.begin > item.nameRange().begin;
      });

  std::vector<Range> types = typesIn(ArrayRef(tokens).drop_front(colon + 1));
  auto isWrong = [&](Range type) {
    std::string spelled = document.text().slice(type);
    bool isAlias = spelled.starts_with('!') && spelled.find('.') == std::string::npos;
    return isAlias || withoutSpaces(spelled) == withoutSpaces(written);
  };
  auto wrong = position < types.size() && isWrong(types[position]) ? types.begin() + position
                                                                   : llvm::find_if(types, isWrong);
  if (wrong == types.end())
    return {};
  return {{("Change the type to '" + actual + "'").str(), {{*wrong, actual.str()}}}};
}

} // namespace mlird::features
