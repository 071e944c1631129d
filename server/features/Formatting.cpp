#include "features/Formatting.h"

#include "syntax/Firrtl.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

using syntax::Item;
using syntax::ItemKind;
using syntax::Token;
using enum syntax::TokenKind;

/// People line these up with each other, not with the code.
bool isTestDirective(const Token &comment) {
  static const llvm::Regex directive("^//+[ \t]*[A-Z][A-Z0-9_-]+(\\{LITERAL\\})?:");
  return directive.match(comment.text) && !comment.text.contains("TODO:") &&
         !comment.text.contains("NOTE:");
}

/// In another dialect's function, `constant` need not be `func.constant`.
bool isSurelyUpstream(const Item &op) {
  bool isBare = op.nameLength < op.opName().size() && op.parent()->kind != ItemKind::Root;
  auto isKnown = [](const Item &item) { return item.traits().known && !item.traits().foreign; };
  return isKnown(op) && (!isBare || isKnown(*op.parent()));
}

/// The brackets that are open. `>` closes only a `<`, so the one in `(d0 >= 0)` closes nothing.
class Brackets {
public:
  void take(const Token &token) {
    if (token.closes() && !token.is(Greater))
      while (!open.empty() && open.back() == Less)
        pop();
    if (token.opens()) {
      open.push_back(token.kind);
      angles += token.is(Less);
    } else if (token.closes() && !open.empty() && token.is(Greater) == (open.back() == Less)) {
      pop();
    }
  }
  bool empty() const { return open.empty(); }
  bool inAngles() const { return angles > 0; }

private:
  void pop() { angles -= open.pop_back_val() == Less; }

  llvm::SmallVector<syntax::TokenKind> open;
  int angles = 0;
};

class Formatter {
public:
  Formatter(const Text &text, Range lines, StringRef unit) : text(text), lines(lines), unit(unit) {}

  void formatChunk(const syntax::Chunk &chunk) {
    Range range = chunk.root.range();
    if (range.empty())
      return;
    done = range.begin + (range.begin == 0 && text.pageFrom(0).starts_with(byteOrderMark)
                              ? byteOrderMark.size()
                              : 0);
    lineIndent.clear();
    formatRegion(chunk.region(), "", "");
    if (range.end < text.size())
      return fillGap(range.end, "", std::nullopt);
    // The last line gets its line break.
    bool unended = done > text.lineAround(range.end).begin;
    fillGap(range.end, "", unended ? text.lineBreak() : "");
  }

  std::vector<Edit> edits;

private:
  /// Rewrites the white space up to `end`. Across lines it keeps the breaks and ends with `indent`;
  /// within one it becomes `space`, or stays if there is none.
  void fillGap(Offset end, StringRef indent, std::optional<StringRef> space) {
    Range gap{std::exchange(done, end), end};
    if (!gap.empty() && gap.begin < text.lineAround(end).begin)
      lineIndent = indent;
    if (!gap.touches(lines))
      return;
    for (Range line = text.lineAround(gap.begin); line.end < gap.end;
         line = text.lineAround(gap.begin)) {
      // Without its spaces, a line between a CR and an LF would vanish into one break.
      if (gap.begin == 0 || text.slice({gap.begin - 1, gap.begin}) != "\r" ||
          !text.pageFrom(line.end).starts_with("\n"))
        replace({gap.begin, line.end}, "");
      gap.begin = text.lineRange(text.lineOf(gap.begin) + 1).begin;
      space = indent;
    }
    if (gap.begin == 0 ||
        (gap.begin == byteOrderMark.size() && text.pageFrom(0).starts_with(byteOrderMark)))
      space = indent;
    if (space)
      replace(gap, *space);
  }

  void replace(Range range, StringRef with) {
    if (lines.covers(range) && text.view(range) != with)
      edits.push_back({range, with.str()});
  }

  void place(const Token &token, StringRef indent, std::optional<StringRef> space) {
    bool isComment = token.is(Comment);
    fillGap(token.begin, isComment && isTestDirective(token) ? text.indentAt(token.begin) : indent,
            isComment ? std::nullopt : space);
    done = isComment ? token.begin + token.text.rtrim().size() : token.end();
  }

  void placeComments(Offset end, StringRef indent) {
    syntax::Lexer lexer(text, {done, end});
    for (Token token = lexer.nextOrComment(); token.is(Comment); token = lexer.nextOrComment())
      place(token, indent, std::nullopt);
  }

  void formatRegion(const syntax::Region &region, StringRef indent, StringRef outdent) {
    for (const Item *item = region.first(); item; item = item->next) {
      Range range = item->range();
      StringRef own = item->kind == ItemKind::Label ? outdent : indent;
      placeComments(range.begin, own);
      fillGap(range.begin, own, " ");
      if (range.touches(lines) && item->kind != ItemKind::Metadata &&
          item->kind != ItemKind::BlockComment)
        formatItem(*item, own);
      done = range.end;
    }
    placeComments(region.inside().end, indent);
  }

  /// Whether a region opens on a continuation line and closes under that line's start, as MLIR
  /// prints `linalg.reduce`.
  bool hangsUnderItsBrace(const syntax::Region &region) const {
    Offset end = region.inside().end;
    StringRef indent = text.indentAt(region.inside().begin);
    return indent.size() > text.indentAt(region.owner->begin()).size() &&
           end == text.lineAround(end).begin + indent.size() && text.indentAt(end) == indent;
  }

  void formatItem(const Item &item, StringRef indent) {
    int oldIndent = text.indentAt(item.begin()).size();
    std::string firstLineIndent = lineIndent;
    Brackets brackets;
    Token previous;
    for (auto [index, own] : llvm::enumerate(item.ownRanges())) {
      std::string closing = indent.str();
      if (index > 0) {
        const syntax::Region &region = *item.regions[index - 1];
        if (hangsUnderItsBrace(region))
          closing = lineIndent;
        formatRegion(region, closing + unit.str(), closing);
      }
      syntax::Lexer lexer(text, own);
      for (Token token = lexer.nextOrComment(); !token.is(End); token = lexer.nextOrComment()) {
        bool closesRegion = index > 0 && token.begin == own.begin;
        bool opensRegion = index < item.regions.size() && token.end() == own.end;
        if (brackets.inAngles() && !closesRegion) {
          done = token.end();
        } else {
          // A continuation line keeps its distance from the op's first line.
          int extra =
              closesRegion || !token.startsLine() ? 0 : std::max(0, token.indent - oldIndent);
          std::optional<StringRef> space =
              closesRegion ? std::nullopt
                           : spaceBetween(item, previous, token, brackets.empty(), opensRegion);
          place(token,
                closesRegion ? closing
                             : firstLineIndent + text.indentAt(token.begin).take_back(extra).str(),
                space);
        }
        if (token.is(Comment))
          continue;
        brackets.take(token);
        previous = token;
      }
    }
  }

  /// No type starts with `[`, so the colon of `offset: [0]` gets no space before it.
  bool startsList(const Token &colon) const {
    return colon.is(Colon) && syntax::Lexer(text, {colon.end(), text.size()}).next().is(LSquare);
  }

  /// Only where MLIR's own style has no exceptions. Other gaps shrink to one space at most.
  std::optional<StringRef> spaceBetween(const Item &item, const Token &left, const Token &right,
                                        bool atTop, bool opensRegion) const {
    bool touching = left.end() == right.begin;
    bool isUnknownSyntax = item.name && !item.generic && right.begin > item.nameRange().begin &&
                           !isSurelyUpstream(item);
    // Such as `>=`, `=>` and `==`.
    bool isOperator = touching && left.is(Equal, Greater, Other) && right.is(Equal, Greater);
    // MLIR prints `linalg.elementwise kind=#linalg.elementwise_kind<exp>`.
    bool mayBeTight = atTop && item.kind == ItemKind::Op &&
                      text.pageFrom(left.is(Equal) ? left.begin : right.begin).starts_with("=#");
    if (isUnknownSyntax || isOperator || mayBeTight)
      return touching ? "" : " ";
    if (left.is(End) || right.is(Comma, RParen, RSquare) || left.is(LParen, LSquare))
      return "";
    if (left.is(Comma, Arrow, Equal) || right.is(Arrow, Equal) || opensRegion)
      return " ";
    bool inResults = right.begin < item.nameRange().begin;
    bool separatesType = atTop && item.kind == ItemKind::Op && !inResults &&
                         left.is(Colon) != right.is(Colon) && !startsList(right) &&
                         !text.pageFrom(right.begin).starts_with("::") && !right.is(Symbol);
    if (separatesType || (left.is(Colon) && !inResults && right.is(Word, Bang)))
      return " ";
    return touching ? "" : " ";
  }

  const Text &text;
  Range lines;
  StringRef unit;
  /// The end of what has been placed.
  Offset done = 0;
  /// The new indent of the line that holds it.
  std::string lineIndent;
};

} // namespace

std::vector<Edit> format(const syntax::Tree &tree, Range range, StringRef indentUnit) {
  const Text &text = tree.text();
  // FIRRTL's indentation is part of its syntax.
  if (syntax::startsLikeFirrtl(text.pageFrom(0)))
    return {};
  // A selection of whole lines ends at the start of the next one.
  if (!range.empty() && range.end < text.size() && text.lineAround(range.end).begin == range.end)
    --range.end;
  Range lines = text.lineAround(range.begin).joinedWith(text.lineAround(range.end));
  Formatter formatter(text, lines, indentUnit);
  for (const auto &chunk : tree.chunks())
    if (chunk->repairs.empty() && chunk->isIr && !chunk->isDump &&
        chunk->root.range().touches(lines))
      formatter.formatChunk(*chunk);
  return std::move(formatter.edits);
}

} // namespace mlird::features
