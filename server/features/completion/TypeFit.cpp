#include "features/completion/TypeFit.h"

#include "syntax/OpText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

/// The types among some tokens, each between bars.
std::string listTypes(const Text &text, ArrayRef<Token> tokens) {
  std::string list = "|";
  for (Range type : typesIn(tokens))
    list += syntax::withoutSpaces(text.slice(type)) + "|";
  return list;
}

ArrayRef<Token> after(ArrayRef<Token> tokens, TokenKind kind) {
  return tokens.drop_until([&](const Token &token) { return token.is(kind); });
}

} // namespace

TypeFit::TypeFit(const Snapshot &snapshot, const Item *op, const schema::Field *operand,
                 Offset offset) {
  if (operand)
    constraint = StringRef(operand->constraint).lower();
  if (!op)
    return;
  const Text &text = snapshot.text();
  std::vector<Token> tokens = ownTokens(text, *op);
  ArrayRef<Token> types =
      after(ArrayRef(tokens).drop_front(tokensBefore(tokens, offset).size()), TokenKind::Colon);
  const schema::Definition *entry = snapshot.definitionOf(*op);
  std::optional<Offset> earlier;
  for (const Ref &ref : op->refs)
    if (ref.kind == RefKind::Value && op->rangeOf(ref).end < offset)
      earlier = op->rangeOf(ref).begin;

  if (!types.empty()) {
    written = listTypes(text, types.take_until([](const Token &token) {
      return token.is(TokenKind::Arrow) || token.isWord("to");
    }));
  } else if (op->traits().terminator && op->parent()->name) {
    written = listTypes(text, after(ownTokens(text, *op->parent()), TokenKind::Arrow));
  } else if (entry && llvm::any_of(entry->traits, [](StringRef trait) {
               return trait.starts_with("Same") && trait.contains("Type");
             })) {
    sibling = earlier;
  }
}

void TypeFit::prefer(ArrayRef<std::string> types) {
  for (StringRef type : types)
    written += "|" + syntax::withoutSpaces(type) + "|";
}

int TypeFit::rate(StringRef type) const {
  static const llvm::Regex shaped("^(vector|tensor|memref)<(.*[0-9?*]]?x)?([^,>]*)"),
      integer("^[su]?i[0-9]+$"), real("^(b|t)?f[0-9]");
  if (type.empty())
    return 0;
  StringRef wanted = constraint, element = type;
  auto admits = [&](std::initializer_list<StringRef> words) {
    return llvm::any_of(words, [&](StringRef word) { return wanted.contains(word); });
  };
  bool fits = true;
  if (llvm::SmallVector<StringRef, 4> parts; shaped.match(type, &parts)) {
    element = parts[3];
    fits = admits({parts[1], "shaped"}) || (admits({"-like"}) && parts[1] != "memref");
  } else {
    fits = !wanted.contains(" of ") || admits({" or ", "variadic of"});
  }
  fits &= admits({"any type"}) || (element == "index" && admits({"index", "integer-like"})) ||
          (element == "i1" && admits({"bool", "1-bit"})) ||
          (integer.match(element) && admits({"integer"}) && !wanted.starts_with("1-bit")) ||
          (real.match(element) && admits({"float"})) ||
          (element.starts_with("!") && admits({"type", "pointer", "token"}));
  fits |= wanted.empty() || wanted == "any type" || wanted == "variadic of any type";
  return fits + (fits && StringRef(written).contains("|" + syntax::withoutSpaces(type) + "|"));
}

} // namespace mlird::features
