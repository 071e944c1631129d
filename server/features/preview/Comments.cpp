#include "features/preview/Comments.h"

#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

bool isRemark(StringRef comment) {
  static const llvm::Regex directive("^//+[ \t]*([A-Z][A-Z0-9_-]+(\\{LITERAL\\})?:|expected-)");
  return comment.starts_with("//") && !directive.match(comment);
}

} // namespace

Comments::Comments(const Text &text, Range op) {
  if (Range rest{op.end, text.lineAround(op.end).end}; isRemark(text.view(rest).ltrim()))
    trailing = rest;
  if (text.lineAround(op.begin).begin + text.indentAt(op.begin).size() != op.begin)
    return;
  for (uint32_t line = text.lineOf(op.begin);
       line-- > 0 && isRemark(text.view(text.lineRange(line)).ltrim());)
    above.insert(above.begin(), text.lineRange(line));
}

void keepComments(const Text &text, Edit &edit, ArrayRef<Range> moved) {
  StringRef indent = text.indentAt(edit.range.begin);
  bool startsLine = edit.range.begin == text.lineAround(edit.range.begin).begin;
  std::string kept;
  syntax::Lexer lexer(text, edit.range);
  for (Token token = lexer.nextOrComment(); !token.is(TokenKind::End);
       token = lexer.nextOrComment())
    if (token.is(TokenKind::Comment) &&
        llvm::none_of(moved, [&](Range range) { return range.contains(token.begin); }))
      kept += startsLine ? (indent + token.text + text.lineBreak()).str()
                         : (token.text + text.lineBreak() + indent).str();
  edit.text.insert(0, kept);
}

} // namespace mlird::features
