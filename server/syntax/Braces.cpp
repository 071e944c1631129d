#include "syntax/Braces.h"

#include "syntax/Boundaries.h"
#include "llvm/ADT/STLExtras.h"

namespace mlird::syntax {
namespace {

constexpr uint32_t maxHeaderLines = 200;

struct Brace {
  Offset offset;
  bool opens;
  bool startsLine;
};

/// Visits the lines that hold either character, and finds those at the speed of `memchr`.
void forEachLineWith(const Text &text, Range range, char first, char second,
                     llvm::function_ref<void(Lexer &)> visit) {
  while (range.begin < range.end) {
    StringRef page = text.view(range);
    size_t atFirst = page.find(first), atSecond = page.find(second);
    while (std::min(atFirst, atSecond) != StringRef::npos) {
      Range line = text.lineAround(range.begin + std::min(atFirst, atSecond));
      Lexer lexer(text, {std::max(line.begin, range.begin), std::min(line.end, range.end)});
      visit(lexer);
      size_t rest = line.end - range.begin;
      atFirst = atFirst < rest ? page.find(first, rest) : atFirst;
      atSecond = atSecond < rest ? page.find(second, rest) : atSecond;
    }
    range.begin += page.size();
  }
}

std::vector<Brace> findBraces(const Text &text, Range range) {
  std::vector<Brace> braces;
  forEachLineWith(text, range, '{', '}', [&](Lexer &line) {
    for (Token token = line.next(); !token.is(TokenKind::End); token = line.next())
      if (token.is(TokenKind::LBrace, TokenKind::RBrace))
        braces.push_back({token.begin, token.is(TokenKind::LBrace), token.startsLine()});
  });
  return braces;
}

/// How many more `{` than `}` there are.
int excessOf(ArrayRef<Brace> braces) {
  return 2 * llvm::count_if(braces, [](const Brace &brace) { return brace.opens; }) -
         std::ssize(braces);
}

bool startsOp(const Text &text, Range line) {
  Lexer lexer(text, line);
  Token token = lexer.next();
  if (token.is(TokenKind::Value)) {
    while (token.is(TokenKind::Value, TokenKind::Comma, TokenKind::Colon, TokenKind::Number))
      token = lexer.next();
    token = token.is(TokenKind::Equal) ? lexer.next() : Token();
  }
  return token.is(TokenKind::String, TokenKind::RBrace) || token.isWord("module") ||
         (token.is(TokenKind::Word) && token.text.contains('.'));
}

/// The line where a brace's op starts, which is above it in a long header.
uint32_t headerLine(const Text &text, Range chunk, Offset brace) {
  uint32_t line = text.lineOf(brace), top = text.lineOf(chunk.begin);
  for (uint32_t left = maxHeaderLines;
       left > 0 && line > top && !startsOp(text, text.lineRange(line)); --left)
    --line;
  return line;
}

/// The braces of each function that is still open where the next function or module starts.
std::vector<ArrayRef<Brace>> findUnclosedFunctions(const Text &text, Range chunk, Names &names,
                                                   ArrayRef<Brace> braces) {
  std::vector<ArrayRef<Brace>> unclosed;
  std::optional<Offset> function;
  auto isLeftOpen = [&](ArrayRef<Brace> own) {
    int depth = 0;
    Offset outermost = 0;
    for (const Brace &brace : own) {
      if (depth == 0)
        outermost = brace.offset;
      if ((depth += brace.opens ? 1 : -1) < 0)
        return false;
    }
    return depth > 0 && headerLine(text, chunk, outermost) == text.lineOf(*function);
  };
  forEachLineWith(text, chunk, '{', '@', [&](Lexer &line) {
    Token first = line.next();
    Definition kind = startsDefinition(first, names);
    if (kind == Definition::None)
      return;
    ArrayRef<Brace> own =
        braces.take_while([&](const Brace &brace) { return brace.offset < first.begin; });
    braces = braces.drop_front(own.size());
    if (function && isLeftOpen(own))
      unclosed.push_back(own);
    function = kind == Definition::Function ? std::optional(first.begin) : std::nullopt;
  });
  return unclosed;
}

/// Blames braces by their indentation.
class RepairFinder {
public:
  RepairFinder(const Text &text, Range chunk, Names &names)
      : text(text), chunk(chunk), names(names) {}

  std::vector<Repair> find(ArrayRef<Brace> braces) {
    excess = excessOf(braces);
    for (const Brace &brace : braces) {
      if (brace.opens)
        open.push_back({brace.offset, std::nullopt});
      else
        close(brace);
    }
    for (const Open &brace : open)
      repairs.push_back({brace.offset, Repair::Unclosed});
    return std::move(repairs);
  }

private:
  struct Open {
    Offset offset;
    std::optional<int> indent;
  };

  int indentAt(Offset offset) const { return text.indentAt(offset).size(); }

  /// The indent of the first op after the brace's line, or nothing if a `}` comes first.
  std::optional<int> bodyIndent(const Open &brace) const {
    Lexer lexer(text, {text.lineAround(brace.offset).end, chunk.end});
    for (Token token = lexer.next(); !token.is(TokenKind::End); token = lexer.next())
      if (token.startsLine() && !token.is(TokenKind::Block))
        return token.is(TokenKind::RBrace) ? std::nullopt : std::optional<int>(token.indent);
    return std::nullopt;
  }

  int headerIndent(Offset brace) const {
    int indent = indentAt(brace);
    for (uint32_t line = headerLine(text, chunk, brace); line < text.lineOf(brace); ++line)
      if (Token first = Lexer(text, text.lineRange(line)).next(); !first.is(TokenKind::End))
        indent = std::min<int>(indent, first.indent);
    return indent;
  }

  /// Where the brace's `}` should stand.
  int indentOf(Open &brace) const {
    if (!brace.indent)
      brace.indent = std::min(headerIndent(brace.offset), bodyIndent(brace).value_or(INT_MAX) - 1);
    return *brace.indent;
  }

  /// Whether a `}` is indented as a part of what a `{` on an earlier line holds.
  bool isInsideBody(const Brace &closer, const Open &opener) const {
    if (text.lineOf(closer.offset) == text.lineOf(opener.offset) ||
        (!closer.startsLine && !Lexer(text, {opener.offset + 1, chunk.end}).next().startsLine()))
      return false;
    int indent = indentAt(closer.offset);
    return indent > indentAt(opener.offset) && indent >= bodyIndent(opener).value_or(0);
  }

  /// Whether a line was typed at the left margin, between ops that belong to the outer brace.
  bool isOutdented(const Open &inner, const Open &outer) const {
    std::optional<int> around = bodyIndent(outer);
    return around && *around > indentAt(outer.offset) && headerIndent(inner.offset) < *around &&
           bodyIndent(inner) == around &&
           startsDefinition(
               Lexer(text, text.lineRange(headerLine(text, chunk, inner.offset))).next(), names) ==
               Definition::None;
  }

  void close(const Brace &brace) {
    int indent = brace.startsLine && excess != 0 ? indentAt(brace.offset) : -1;
    while (excess > 0 && indent >= 0 && open.size() > 1) {
      Open &inner = open.back(), &outer = open.end()[-2];
      if (isOutdented(inner, outer))
        repairs.push_back({inner.offset, Repair::Outdented});
      else if (indentOf(inner) <= indent || indentOf(outer) < indent)
        break;
      repairs.push_back({inner.offset, Repair::Unclosed});
      open.pop_back();
      --excess;
    }
    if (!open.empty() && !(excess < 0 && isInsideBody(brace, open.back()))) {
      open.pop_back();
      return;
    }
    ++excess;
    std::optional<Offset> header = brace.startsLine ? findHeader(brace.offset) : std::nullopt;
    repairs.push_back(header ? Repair{*header, Repair::Unopened}
                             : Repair{brace.offset, Repair::Stray});
  }

  /// The line above a `}` that has its indent, with only deeper lines between them.
  std::optional<Offset> findHeader(Offset closer) const {
    int indent = indentAt(closer);
    Offset floor = open.empty() ? chunk.begin : open.back().offset + 1;
    bool sawBody = false;
    for (uint32_t line = text.lineOf(closer); line-- > 0 && text.lineRange(line).begin >= floor;) {
      Token first = Lexer(text, text.lineRange(line)).next();
      if (first.is(TokenKind::End, TokenKind::Block))
        continue;
      if (first.indent > indent) {
        sawBody = true;
        continue;
      }
      bool isBareCloser =
          first.is(TokenKind::RBrace) && text.view(text.lineRange(line)).trim() == "}";
      if (first.indent == indent && sawBody && !isBareCloser)
        return first.begin;
      break;
    }
    return std::nullopt;
  }

  const Text &text;
  Range chunk;
  Names &names;
  /// How many more `{` than `}` are still to be explained.
  int excess = 0;
  std::vector<Open> open;
  std::vector<Repair> repairs;
};

} // namespace

std::vector<Repair> findRepairs(const Text &text, Range chunk, Names &names) {
  std::vector<Brace> braces = findBraces(text, chunk), others;
  int excess = excessOf(braces);
  // Each such function is repaired alone, so that the indentation of others cannot mislead.
  std::vector<ArrayRef<Brace>> functions;
  if (excess > 0)
    functions = findUnclosedFunctions(text, chunk, names, braces);
  for (ArrayRef<Brace> function : functions)
    excess -= excessOf(function);
  // Then some of them do hold a function or a module.
  if (excess < 0)
    functions.clear();

  std::vector<Repair> repairs;
  ArrayRef<Brace> rest = braces;
  for (ArrayRef<Brace> function : functions) {
    llvm::append_range(repairs, RepairFinder(text, chunk, names).find(function));
    others.insert(others.end(), rest.begin(), function.begin());
    rest = {function.end(), rest.end()};
  }
  llvm::append_range(others, rest);
  llvm::append_range(repairs, RepairFinder(text, chunk, names).find(others));
  llvm::sort(repairs);
  return repairs;
}

std::string unmatchedBraces(const Text &text, Range lines) {
  std::string unmatched;
  for (const Brace &brace : findBraces(text, lines)) {
    if (!brace.opens && unmatched.ends_with('{'))
      unmatched.pop_back();
    else
      unmatched += brace.opens ? '{' : '}';
  }
  return unmatched;
}

} // namespace mlird::syntax
