#include "features/steps/Aliases.h"

#include "syntax/Dumps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlird::features {
namespace {

/// Aliases that each use the one before twice would double without end.
constexpr size_t maxExpandedBytes = size_t{1} << 16;

} // namespace

std::string respell(const Text &text, Range range,
                    llvm::function_ref<std::string(StringRef)> spell) {
  using enum syntax::TokenKind;
  std::string out;
  Offset done = range.begin;
  syntax::Lexer lexer(text, range);
  for (Token token = lexer.next(); !token.is(End); token = lexer.next()) {
    bool isLocation = token.isWord("loc") && text.pageFrom(token.end()).starts_with("(");
    bool isAlias = token.is(Hash, Bang) && token.text.size() > 1 && !token.text.contains('.') &&
                   !llvm::isDigit(token.text[1]) && !text.pageFrom(token.end()).starts_with("<");
    if (!isLocation && !isAlias)
      continue;
    text.appendTo(out, {done, token.begin});
    // `key = loc(...)` is an attribute's value, and stays.
    if (isLocation && StringRef(out).rtrim().ends_with("=")) {
      done = token.begin;
      continue;
    }
    if (isAlias)
      out += spell(token.text);
    else if (out.ends_with(' '))
      out.pop_back();
    for (int depth = 0; isLocation && (depth > 0 || token.is(Word)) && !token.is(End);) {
      token = lexer.next();
      depth += token.is(LParen) - token.is(RParen);
    }
    done = token.is(End) ? range.end : token.end();
  }
  text.appendTo(out, {done, range.end});
  return out;
}

Aliases::Aliases(const Text &text, Range ir) : text(text) {
  syntax::forEachLine(text, ir, [&](Offset begin, StringRef line) {
    if (!line.starts_with("#") && !line.starts_with("!"))
      // Only those of locations come after the first op.
      return line.trim().empty() || line.ltrim().starts_with("//");
    Offset end = begin + line.rtrim().size();
    syntax::Lexer lexer(text, {begin, end});
    StringRef name = lexer.next().text;
    lexer.next();
    Token first = lexer.next();
    if (first.is(TokenKind::End) || first.isWord("loc"))
      return true;
    Range value{first.begin, end};
    std::string expanded = expand(value);
    if (expanded.size() > maxExpandedBytes)
      expanded = name.take_front().str() + "large_" + llvm::utohexstr(llvm::xxh3_64bits(expanded));
    places[name] = all.size();
    all.push_back({name, value, std::move(expanded)});
    return true;
  });
}

const Aliases::Alias *Aliases::find(StringRef name) const {
  auto found = places.find(name);
  return found == places.end() ? nullptr : &all[found->second];
}

std::string Aliases::expand(Range range) const {
  return respell(text, range, [&](StringRef name) {
    const Alias *alias = find(name);
    return alias ? alias->expanded : name.str();
  });
}

} // namespace mlird::features
