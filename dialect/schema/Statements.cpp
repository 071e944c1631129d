#include "dialect/schema/Statements.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::schema {
namespace {

using llvm::StringRef;

bool inWord(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Takes a word, a string, a comment, a block of code or one other character.
StringRef takeToken(StringRef &rest) {
  rest = rest.ltrim();
  auto through = [&](StringRef closer) {
    return std::min(rest.find(closer, 2), rest.size()) + closer.size();
  };
  size_t length = rest.starts_with("//")   ? through("\n")
                  : rest.starts_with("/*") ? through("*/")
                  : rest.starts_with("[{") ? through("}]")
                                           : std::max<size_t>(rest.take_while(inWord).size(), 1);
  if (rest.starts_with("\"")) {
    while (length < rest.size() && rest[length] != '"' && rest[length] != '\n')
      length += rest[length] == '\\' ? 2 : 1;
    ++length;
  }
  StringRef token = rest.take_front(length);
  rest = rest.substr(length);
  return token;
}

Statement takeStatement(StringRef keyword, StringRef &rest) {
  Statement statement{.header = {keyword}};
  // A brace in the header is inside a list or a template's arguments.
  int brackets = 0, braces = 0, conditions = 0;
  // One that is not finished ends with the `#ifndef` that it stands in.
  auto endsCondition = [&] { return conditions == 0 && rest.ltrim().starts_with("#endif"); };
  for (StringRef token; !endsCondition() && !(token = takeToken(rest)).empty();) {
    if (token == "#")
      conditions +=
          rest.starts_with("ifdef") + rest.starts_with("ifndef") - rest.starts_with("endif");
    if (inWord(token.front()) || token.front() == '"')
      (braces > 0 ? statement.body : statement.header).push_back(token);
    brackets +=
        llvm::is_contained({"<", "(", "["}, token) - llvm::is_contained({">", ")", "]"}, token);
    if (brackets <= 0)
      braces += (token == "{") - (token == "}");
    if (keyword == "include" || (brackets <= 0 && braces <= 0 && (token == ";" || token == "}")))
      break;
  }
  statement.text = StringRef(keyword.data(), rest.data() - keyword.data());
  return statement;
}

} // namespace

StringRef Statement::dialectName() const {
  if (header[0] != "def" || header.size() < 3 || !header[2].ends_with("Dialect"))
    return "";
  std::array<StringRef, 2> assignment{"let", "name"};
  auto value = std::ranges::search(body, assignment).end();
  return value == body.end() ? "" : value->trim('"');
}

std::vector<Statement> splitStatements(StringRef text) {
  std::vector<Statement> statements;
  for (StringRef token; !(token = takeToken(text)).empty();)
    if (llvm::is_contained({"include", "class", "multiclass", "def", "defm", "defvar"}, token))
      statements.push_back(takeStatement(token, text));
  return statements;
}

std::vector<StringRef> macrosAfter(StringRef directive, StringRef text) {
  std::vector<StringRef> macros;
  if (!text.contains(("#" + directive).str()))
    return macros;
  for (StringRef token; !(token = takeToken(text)).empty();)
    if (token == "#" && text.consume_front(directive))
      macros.push_back(takeToken(text));
  return macros;
}

} // namespace mlird::schema
