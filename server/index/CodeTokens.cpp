#include "index/CodeTokens.h"

namespace mlird::index {
namespace {

size_t lengthThrough(StringRef rest, StringRef closer, size_t from) {
  size_t at = rest.find(closer, from);
  return at == StringRef::npos ? rest.size() : at + closer.size();
}

size_t stringLength(StringRef rest) {
  size_t length = 1;
  while (length < rest.size() && rest[length] != rest[0] && rest[length] != '\n')
    length += rest[length] == '\\' ? 2 : 1;
  return length + 1;
}

/// The length of a comment, or of a line for the preprocessor, that starts the text; or 0.
size_t skippedLength(StringRef rest, Language language) {
  if (rest[0] == '#' && language != Language::TableGen)
    return language == Language::Cpp && rest.starts_with("#define") ? 7
                                                                    : lengthThrough(rest, "\n", 1);
  if (rest[0] != '/' || language == Language::Python)
    return 0;
  return rest.starts_with("//")   ? lengthThrough(rest, "\n", 2)
         : rest.starts_with("/*") ? lengthThrough(rest, "*/", 2)
                                  : 0;
}

size_t tokenLength(StringRef rest, Language language, bool isRaw) {
  if (isWordCharacter(rest[0]))
    // A number may have quotes between its digits.
    return llvm::isDigit(rest[0])
               ? rest.take_while([](char c) { return isWordCharacter(c) || c == '\''; }).size()
               : rest.take_while(isWordCharacter).size();
  if (isRaw && rest[0] == '"')
    return lengthThrough(rest,
                         (")" + rest.take_front(17).drop_front().split('(').first + "\"").str(), 1);
  if (language == Language::Python && (rest.starts_with(R"(""")") || rest.starts_with("'''")))
    return lengthThrough(rest, rest.take_front(3), 3);
  if (rest[0] == '"' || (rest[0] == '\'' && language != Language::TableGen))
    return stringLength(rest);
  if (language == Language::TableGen && rest.starts_with("[{"))
    return lengthThrough(rest, "}]", 2);
  return rest.starts_with("::") || rest.starts_with("->") ? 2 : 1;
}

} // namespace

std::vector<CodeToken> tokenize(StringRef text, Language language) {
  std::vector<CodeToken> tokens;
  tokens.reserve(text.size() / 5);
  for (size_t at = 0; at < text.size();) {
    if (static_cast<unsigned char>(text[at]) <= ' ') {
      ++at;
      continue;
    }
    StringRef rest = text.drop_front(at);
    if (size_t skipped = skippedLength(rest, language)) {
      at += skipped;
      continue;
    }
    bool isRaw = language == Language::Cpp && at > 0 && text[at - 1] == 'R';
    tokens.push_back({rest.take_front(tokenLength(rest, language, isRaw))});
    at += tokens.back().size();
  }
  return tokens;
}

size_t skipBrackets(ArrayRef<CodeToken> tokens, size_t open) {
  StringRef opener = tokens[open], closer = opener == "(" ? ")" : opener == "{" ? "}" : ">";
  int depth = 0;
  for (size_t index = open; index < tokens.size(); ++index) {
    depth += (tokens[index] == opener) - (tokens[index] == closer);
    // A `<` may have been a comparison.
    if (depth == 0 || (opener == "<" && tokens[index] == ";"))
      return index + 1;
  }
  return tokens.size();
}

std::string takeString(ArrayRef<CodeToken> tokens, size_t &index) {
  std::string value;
  for (; index < tokens.size() && tokens[index].isString(); ++index)
    for (StringRef rest = tokens[index].inside(); !rest.empty(); rest = rest.drop_front()) {
      bool isEscaped = rest.size() > 1 && rest.consume_front("\\");
      value += isEscaped && rest[0] == 'n' ? '\n' : rest[0];
    }
  return value;
}

} // namespace mlird::index
