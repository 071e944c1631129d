#include "features/fixes/Fixers.h"
#include "syntax/OpText.h"

namespace mlird::features {

Task<Fixes> fixWrittenType(const Flaw &flaw) {
  const Snapshot &snapshot = flaw.snapshot;
  const Problem &problem = flaw.problem;
  Item &item = *flaw.item;
  const auto &[written, actual] = std::get<payload::WrongType>(problem.payload);
  std::vector<Token> tokens = ownTokens(snapshot.text(), item);
  size_t use = tokensBefore(tokens, problem.range.begin).size();

  // The use's types follow the first colon that is in no more brackets than it is.
  size_t colon = use;
  for (int depth = 0; colon < tokens.size() && (depth > 0 || !tokens[colon].is(TokenKind::Colon));
       ++colon)
    depth = std::max(0, depth + tokens[colon].opens() - tokens[colon].closes());
  if (colon == tokens.size())
    co_return {};
  size_t listStart =
      openBracket(ArrayRef(tokens).take_front(colon)).value_or(item.results().size());
  size_t position = std::count_if(
      tokens.begin() + std::min(listStart, use), tokens.begin() + use, [&](const Token &token) {
        return token.is(TokenKind::Value) && token.begin > item.nameRange().begin;
      });

  std::vector<Range> types = typesIn(ArrayRef(tokens).drop_front(colon + 1));
  auto isWrong = [&](Range type) {
    std::string spelled = snapshot.text().slice(type);
    bool isAlias = spelled.starts_with('!') && spelled.find('.') == std::string::npos;
    return isAlias || syntax::withoutSpaces(spelled) == syntax::withoutSpaces(written);
  };
  auto wrong = position < types.size() && isWrong(types[position]) ? types.begin() + position
                                                                   : llvm::find_if(types, isWrong);
  if (wrong == types.end())
    co_return {};
  co_return Fixes{{"Change the type to '" + actual + "'", {{*wrong, actual}}}};
}

Task<Fixes> fixArgumentType(const Flaw &flaw) {
  const Snapshot &snapshot = flaw.snapshot;
  Occurrence argument =
      syntax::resolve(syntax::occurrenceAt(snapshot.tree(), flaw.problem.range.begin));
  if (!argument || !argument.ref->isValue() || argument.ref->kind == RefKind::Result)
    co_return {};
  std::vector<Token> tokens = ownTokens(snapshot.text(), *argument.item);
  ArrayRef<Token> after =
      ArrayRef(tokens).drop_front(tokensBefore(tokens, argument.range().end).size());
  std::vector<Range> types = typesIn(after);
  if (types.empty() || !after.front().is(TokenKind::Colon))
    co_return {};
  const std::string &written = std::get<payload::WrongType>(flaw.problem.payload).written;
  co_return Fixes{{"Declare " + argument.ref->str().str() + " as '" + written + "'",
                   {{types.front(), written}},
                   Fix::Standing::Guess}};
}

} // namespace mlird::features
