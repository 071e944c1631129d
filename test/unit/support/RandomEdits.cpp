#include "test/unit/support/RandomEdits.h"

#include "syntax/Lexer.h"

namespace mlird::test {

Edit RandomEdits::next(const Text &text) {
  if (below(4) < undo.size()) {
    Edit back = std::move(undo.back());
    undo.pop_back();
    return back;
  }
  Edit edit = invent(text);
  undo.push_back({{edit.range.begin, edit.range.end + edit.shift()}, text.slice(edit.range)});
  return edit;
}

Edit RandomEdits::invent(const Text &text) {
  auto anyLine = [&] {
    // Comments are most of some files, and little comes of editing them.
    uint32_t line = below(text.lineCount());
    for (int tries = 0; tries < 5 && syntax::tokenize(text, text.lineRange(line)).empty(); ++tries)
      line = below(text.lineCount());
    return line;
  };
  auto wholeLines = [&](uint32_t first, uint32_t count) {
    return Range{text.lineRange(first).begin, text.lineRange(first + count).begin};
  };
  uint32_t line = anyLine(),
           nearby = std::clamp<int>(line + below(17) - 8, 0, text.lineCount() - 1);
  Range range = text.lineRange(line);
  Offset place = range.begin + below(range.size() + 1);
  std::vector<syntax::Token> tokens = syntax::tokenize(text, range);
  syntax::Token token =
      tokens.empty() ? syntax::Token{.begin = place} : tokens[below(tokens.size())];

  static const std::vector<std::string> pieces{"{",
                                               "}",
                                               "(",
                                               ")",
                                               "<",
                                               ">",
                                               "[",
                                               "]",
                                               "\"",
                                               "%",
                                               "^",
                                               "@",
                                               "#",
                                               "!",
                                               "=",
                                               ":",
                                               ",",
                                               " ",
                                               "\n",
                                               "//",
                                               "x",
                                               "1",
                                               "/*",
                                               "*/",
                                               "\r\n",
                                               "\n// -----\n",
                                               "\n^bb9:\n",
                                               "\n  %n =",
                                               "\n  return\n",
                                               " acme.op ",
                                               " {\n}",
                                               "é"};
  switch (below(9)) {
  case 0:
    return {{place, place}, pieces[below(pieces.size())]};
  case 1:
    return {{place, std::min<Offset>(text.size(), place + 1 + below(3))}, ""};
  case 2:
    return {token.range(), ""};
  case 3:
    return {wholeLines(line, 1 + below(2) * below(6)), ""};
  case 4:
    return {{range.begin, range.begin}, text.slice(wholeLines(nearby, 1 + below(2) * below(6)))};
  case 5:
    return {wholeLines(line, 2),
            text.slice(wholeLines(line + 1, 1)) + text.slice(wholeLines(line, 1))};
  case 6:
    return {{place, range.end}, ""};
  default:
    // Another name, type or number in the same place usually still parses.
    std::vector<syntax::Token> others =
        syntax::tokenize(text, wholeLines(std::min(line, nearby), 9));
    std::erase_if(others, [&](const syntax::Token &other) { return other.kind != token.kind; });
    return {token.range(), others.empty() ? "" : others[below(others.size())].text.str()};
  }
}

} // namespace mlird::test
