#include "engine/compiler/Locations.h"

#include "syntax/Scopes.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::compiler {

using enum syntax::TokenKind;
using syntax::Item, syntax::Lexer, syntax::Token;

std::optional<Offset> Locations::follow(StringRef alias, const Item &user) {
  const Item *definition =
      syntax::findIn(syntax::chunkRegionOf(user), printed.names().find(alias)).item;
  if (!definition)
    return std::nullopt;
  if (auto [known, isNew] = aliases.try_emplace(definition); !isNew)
    return known->second;
  Lexer lexer(printed.text(), definition->range());
  lexer.next();
  Token last;
  std::optional<Offset> origin = lexer.next().is(Equal) && lexer.next().isWord("loc")
                                     ? read(lexer, *definition, last)
                                     : std::nullopt;
  return aliases[definition] = origin;
}

std::optional<Offset> Locations::read(Lexer &lexer, const Item &user, Token &last) {
  std::optional<Offset> origin;
  int depth = 0;
  do {
    last = lexer.next();
    depth += last.is(LParen) - last.is(RParen);
    if (!origin && last.is(Hash)) {
      origin = follow(last.text, user);
    } else if (Lexer ahead = lexer; !origin && last.is(String) && ahead.next().is(Colon)) {
      Token line = ahead.next();
      ahead.next();
      origin = source.offsetOf(last.text.drop_front().drop_back(), line.text, ahead.next().text);
    }
  } while (depth > 0 && !last.is(End));
  return origin;
}

std::vector<Locations::Mark> Locations::marksOf(const Item &item) {
  std::vector<Mark> marks;
  for (Range own : item.ownRanges()) {
    Lexer lexer(printed.text(), own);
    for (Token before, token; !(token = lexer.next()).is(End); before = token) {
      // After those, a location is the value of an attribute.
      if (!token.isWord("loc") || before.opens() || before.is(Equal, Comma) ||
          !Lexer(lexer).next().is(LParen))
        continue;
      std::optional<Offset> origin = read(lexer, item, token);
      marks.push_back({{before.is(End) ? own.begin : before.end(), token.end()}, origin});
    }
  }
  return marks;
}

std::optional<Offset> Locations::originOf(const Item &op) {
  // The tree may take a later line of an op for another op.
  for (const Item *piece = &op; piece && (piece == &op || piece->doubtful); piece = piece->next)
    if (std::vector<Mark> marks = marksOf(*piece);
        !marks.empty() && marks.back().range.end == piece->range().end)
      return marks.back().origin;
  return std::nullopt;
}

std::string keepOrigins(StringRef printed) {
  std::string text = printed.str(), origin = ("loc(\"" + Source::originFile + "\":").str();
  for (StringRef input : {"loc(\"<stdin>\":", "loc(\"-\":"})
    text = llvm::join(llvm::split(text, input), origin);
  return text;
}

} // namespace mlird::engine::compiler
