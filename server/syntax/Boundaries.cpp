#include "syntax/Boundaries.h"

namespace mlird::syntax {
namespace {

using enum TokenKind;

bool isDotted(const Token &token) { return token.is(Word) && token.text.contains('.'); }

OpTraits traitsOf(const Token &word, const Lookahead &ahead) {
  return *ahead.names.op(word.text, ahead.dialect)->getValue();
}

/// Whether something must follow this token.
bool connects(TokenKind kind) {
  return kind == Comma || kind == Colon || kind == Equal || kind == Arrow;
}

/// Reads the rest of `%a, %b:2 =` and returns the token after it; nothing if it is not such a list.
std::optional<Token> skipResults(Lexer &lexer) {
  while (true) {
    Token token = lexer.nextOnLine();
    if (token.is(Colon)) {
      if (!lexer.nextOnLine().is(Number))
        return std::nullopt;
      token = lexer.nextOnLine();
    }
    if (token.is(Equal))
      return lexer.nextOnLine();
    if (!token.is(Comma) || !lexer.nextOnLine().is(Value))
      return std::nullopt;
  }
}

/// Whether the token starts a line that is indented no deeper than the item before it, and that
/// item could be complete: it has no open bracket, and does not end in `,`, `:`, `=` or `->`.
bool isAligned(const Item &before, const Token &token) {
  return token.startsLine() && token.indent <= before.indent && !before.boundary.inBrackets &&
         !connects(before.boundary.last);
}

/// `%x = arith.addi` starts an op. But `%i = 0` in a loop's header does not, nor an operand that
/// was wrapped to the next line.
Start valueStarts(const Item &before, const Lookahead &ahead) {
  const Token &token = ahead.token;
  if (!token.startsLine() && (before.boundary.inBrackets || connects(before.boundary.last)))
    return Start::No;
  // The results of one op may fill several lines.
  if (before.boundary.needsName && before.boundary.last == Comma)
    return Start::No;
  Lexer lexer = ahead.rest;
  std::optional<Token> name = skipResults(lexer);
  // An op with regions may name their arguments mid-line. In `affine.for %i = max #map`, `max` is a
  // keyword, although an op has that name too.
  bool mayBind = !token.startsLine() && before.boundary.last != RBrace &&
                 (before.traits().hasRegions || !before.traits().known);
  if (name && (isDotted(*name) || (name->is(String) && lexer.nextOnLine().is(LParen)) ||
               (name->is(Word) && !mayBind && traitsOf(*name, ahead).known)))
    return Start::Yes;
  if (!token.startsLine())
    return Start::No;
  // From here on no op's name follows: `%x = ad` or `%x =` may be an op that is being typed.
  if (name && name->is(Word, End) && token.indent <= before.indent)
    return Start::Doubtful;
  if (name && !before.boundary.inBrackets && !connects(before.boundary.last) &&
      (token.indent <= before.indent || name->is(End) ||
       (before.traits().known && !before.traits().hasRegions)))
    return Start::Doubtful;
  return isAligned(before, token) ? Start::Doubtful : Start::No;
}

/// An op with no results starts with its name: `memref.store`, `return` or `"acme.op"(`. A word
/// such as `else` or `step` goes on with the op before it.
Start nameStarts(const Item &before, const Lookahead &ahead) {
  const Token &token = ahead.token;
  const Boundary &boundary = before.boundary;
  bool unfinished = boundary.inBrackets || connects(boundary.last);
  if (unfinished && (!token.startsLine() || token.indent > before.indent))
    return Start::No;
  if (boundary.needsName && !token.startsLine())
    return Start::No;
  if (!token.startsLine() && !isDotted(token) && boundary.last != RBrace)
    return Start::No;

  Token after = Lexer(ahead.rest).nextOnLine();
  bool known = token.is(Word) && traitsOf(token, ahead).known;
  // No parser could tell us that in `acme.reduce %x applies acme.add`, the second is only a name.
  if (known && !token.startsLine() && before.traits().foreign && boundary.last == Word)
    return Start::No;
  if (known || (token.is(String) && after.is(LParen) && token.startsLine()) ||
      (isDotted(token) && token.startsLine() && !after.is(Equal))) {
    // A name with no dot, such as `call`, can also be a keyword of the op before it, if its line is
    // indented deeper.
    bool sure = token.startsLine() && !unfinished &&
                (!token.is(Word) || isDotted(token) || token.indent <= before.indent);
    return sure ? Start::Yes : Start::Doubtful;
  }
  // An unknown word that starts a line is a half-typed op, unless it looks like `outs(` or `step
  // 2`.
  bool isClause = after.is(LParen, Equal, LBrace, Less, LSquare, Number);
  return isAligned(before, token) && !isClause ? Start::Doubtful : Start::No;
}

/// `^bb1(%x: i32):` is a label, and the `^bb1(%x : i32)` of a branch is not.
Start blockStarts(const Item &before, const Lookahead &ahead) {
  Lexer lexer = ahead.rest;
  Token token = lexer.nextOnLine();
  if (token.is(LParen)) {
    for (int depth = 1; depth > 0 && !token.is(End, LBrace, RBrace);) {
      token = lexer.nextOnLine();
      depth += token.is(LParen) - token.is(RParen);
    }
    token = token.is(RParen) ? lexer.nextOnLine() : Token();
  }
  if (token.is(Colon)) {
    // A branch can have a colon after its target too, as in `acme.br ^bb1 : i32`, but then a type.
    Token after = lexer.nextOnLine();
    if (after.is(Value, String, RBrace) ||
        (after.is(Word) && (isDotted(after) || traitsOf(after, ahead).known)) ||
        (after.is(End) && ahead.token.startsLine()))
      return Start::Yes;
  }
  return isAligned(before, ahead.token) ? Start::Yes : Start::No;
}

} // namespace

Start startsItem(const Item &before, const Lookahead &ahead) {
  const Token &token = ahead.token;
  if (before.boundary.complete)
    return Start::Yes;
  if (before.boundary.inComment || before.kind == ItemKind::Metadata)
    return Start::No;
  switch (token.kind) {
  case Value:
    return valueStarts(before, ahead);
  case Word:
  case String:
    return nameStarts(before, ahead);
  case Block:
    return blockStarts(before, ahead);
  case Hash:
  case Bang: {
    // `#map = ...` defines an alias, unless it is a key inside another item, or is followed by
    // a value as in `llvm.intr.dbg.value #var = %x`.
    Lexer lexer = ahead.rest;
    bool defines = lexer.nextOnLine().is(Equal) && !lexer.nextOnLine().is(Value);
    bool placed = token.startsLine()
                      ? token.indent <= before.indent || before.kind == ItemKind::Alias
                      : (before.kind == ItemKind::Alias ||
                         (before.traits().known && !before.traits().foreign)) &&
                            !before.boundary.inBrackets;
    return (defines && placed) || (isAligned(before, token) && token.indent == 0) ? Start::Yes
                                                                                  : Start::No;
  }
  case MetadataBegin:
    return Start::Yes;
  case BlockCommentBegin:
    return token.startsLine() && !before.boundary.inBrackets ? Start::Yes : Start::No;
  default:
    return Start::No;
  }
}

Definition definitionKind(Name op) {
  OpTraits traits = op ? *op->getValue() : OpTraits();
  if (traits.symbolTable && traits.isolated)
    return Definition::Module;
  bool isFunction = traits.known ? traits.definesSymbol && traits.isolated
                                 : op && op->getKey().ends_with(".func");
  return isFunction ? Definition::Function : Definition::None;
}

Definition startsDefinition(const Token &token, Names &names) {
  return token.startsLine() && token.is(Word) ? definitionKind(names.op(token.text, "builtin"))
                                              : Definition::None;
}

bool startsBody(Lexer rest) {
  Token first = rest.next();
  return first.startsLine() && first.is(Value, Block);
}

bool opensRegion(const Lookahead &ahead) {
  Lexer lexer = ahead.rest;
  Token first = lexer.next();
  if (first.is(Block))
    return true;
  if (first.is(Value))
    return first.startsLine() || skipResults(lexer);
  if (!first.is(Word, String))
    return first.startsLine();

  Token second = lexer.next();
  // It is a key of a dictionary, unless the format of a project's op starts that way.
  if (second.is(Equal, Comma))
    return isDotted(first) && traitsOf(first, ahead).foreign &&
           ahead.names.vocabulary.takesWord(
               first.text, [] { return std::vector<Token>(); }, second, /*guess=*/false) == true;
  if (first.is(String))
    return second.is(LParen) || first.startsLine();
  if (first.startsLine())
    return true;
  // On one line, `{ arith.addf }` names an op without being one, and `{ gpu.kernel }` is a flag.
  OpTraits traits = traitsOf(first, ahead);
  if (second.is(RBrace))
    return traits.terminator;
  if (second.is(LBrace) && traits.known)
    return traits.hasRegions;
  return traits.known || isDotted(first);
}

} // namespace mlird::syntax
