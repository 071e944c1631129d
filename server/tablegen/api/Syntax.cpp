#include "tablegen/api/Syntax.h"

namespace mlird::tablegen {

static bool opens(StringRef token) { return llvm::is_contained({"<", "(", "[", "{"}, token); }
static bool closes(StringRef token) { return llvm::is_contained({">", ")", "]", "}"}, token); }

Syntax::Syntax(std::string content)
    : text(std::move(content)), tokens(index::tokenize(text, index::Language::TableGen)),
      statements(schema::splitStatements(text)) {}

Range Syntax::rangeOf(StringRef part) const {
  auto begin = static_cast<Offset>(part.data() - text.data());
  return {begin, static_cast<Offset>(begin + part.size())};
}

std::optional<size_t> Syntax::tokenAt(Offset offset) const {
  auto next =
      llvm::partition_point(tokens, [&](StringRef token) { return rangeOf(token).end < offset; });
  if (next == tokens.end() || rangeOf(*next).begin > offset)
    return std::nullopt;
  bool prefersNext =
      !next->isWord() && next + 1 != tokens.end() && rangeOf(next[1]).begin == offset;
  return next - tokens.begin() + prefersNext;
}

ArrayRef<CodeToken> Syntax::tokensOf(const Statement &statement) const {
  auto at = [&](const char *place) {
    return tokens.data() +
           (llvm::partition_point(tokens, [&](StringRef token) { return token.data() < place; }) -
            tokens.begin());
  };
  return {at(statement.text.begin()), at(statement.text.end())};
}

ArrayRef<CodeToken> Syntax::tokensBefore(Offset offset) const {
  const Statement *statement = statementAt(offset);
  return statement ? tokensOf(*statement).take_while([&](StringRef token) {
    return rangeOf(token).end <= offset;
  })
                   : ArrayRef<CodeToken>();
}

const Statement *Syntax::statementAt(Offset offset) const {
  auto found = llvm::partition_point(
      statements, [&](const Statement &each) { return rangeOf(each.text).end < offset; });
  return found != statements.end() && rangeOf(found->text).begin <= offset ? &*found : nullptr;
}

StringRef Syntax::nameOf(const Statement &statement) const {
  ArrayRef<CodeToken> own = tokensOf(statement);
  return own.size() > 1 && own[1].isWord() ? StringRef(own[1]) : "";
}

const Statement *Syntax::find(StringRef name) const {
  auto found = llvm::find_if(statements, [&](const Statement &each) {
    return each.name() == name && nameOf(each) == name;
  });
  return found == statements.end() ? nullptr : &*found;
}

std::vector<StringRef> Syntax::basesOf(const Statement &statement) const {
  std::vector<StringRef> bases;
  int depth = 0;
  StringRef before;
  for (const CodeToken &token : tokensOf(statement)) {
    if (depth == 0 && token == "{")
      break;
    if (depth == 0 && token.isWord() && (before == ":" || before == ","))
      bases.push_back(token);
    depth += opens(token) - closes(token);
    before = token;
  }
  return bases;
}

std::vector<StringRef> Syntax::parametersOf(const Statement &statement) const {
  std::vector<StringRef> parameters;
  ArrayRef<CodeToken> own = tokensOf(statement);
  if (!statement.isClass() || own.size() < 4 || own[2] != "<")
    return parameters;
  const char *start = own[3].begin();
  int depth = 0;
  for (const CodeToken &token : own.drop_front(2)) {
    depth += opens(token) - closes(token);
    if (depth == 0 || (depth == 1 && token == ",")) {
      parameters.emplace_back(start, std::max((&token)[-1].end(), start) - start);
      start = &token == &own.back() ? token.end() : (&token)[1].begin();
    }
    if (depth == 0)
      break;
  }
  return parameters;
}

ArrayRef<CodeToken> Syntax::valueOf(const Statement &statement, StringRef field) const {
  ArrayRef<CodeToken> own = tokensOf(statement);
  for (size_t at = 0; at + 3 < own.size(); ++at)
    if (own[at] == "let" && own[at + 1] == field && own[at + 2] == "=")
      return own.drop_front(at + 3).take_until(
          [](StringRef token) { return token == ";" || token == "let"; });
  return {};
}

} // namespace mlird::tablegen
