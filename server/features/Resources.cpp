#include "features/Resources.h"

#include "syntax/OpText.h"
#include "llvm/ADT/bit.h"

namespace mlird::features {
namespace {

using enum syntax::TokenKind;

/// A blob is `"0x`, its alignment in eight digits with the lowest byte first, and its bytes.
Resource readBlob(const Token &key, StringRef blob) {
  Resource resource{key.range()};
  StringRef digits = blob.trim('"');
  if (digits.consume_front("0x") && !digits.take_front(8).getAsInteger(16, resource.alignment)) {
    resource.alignment = llvm::byteswap(resource.alignment);
    resource.bytes = digits.substr(8).size() / 2;
  }
  return resource;
}

} // namespace

std::optional<Resource> resourceAt(const Snapshot &snapshot, const Item &item, const Token &token) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), item);
  ArrayRef<Token> before = tokensBefore(tokens, token.begin);
  if (!token.is(Word, String) || before.size() < 2 || !before.back().is(Less) ||
      !before.drop_back().back().isWord("dense_resource"))
    return std::nullopt;
  for (const Item *each = syntax::chunkRegionOf(item).last(); each; each = each->previous) {
    if (each->kind != ItemKind::Metadata)
      continue;
    std::vector<Token> all = syntax::tokenize(snapshot.text(), each->range());
    for (size_t at = 0; at + 2 < all.size(); ++at)
      if (all[at].text.trim('"') == token.text.trim('"') && all[at + 1].is(Colon) &&
          all[at + 2].is(String))
        return readBlob(all[at], all[at + 2].text);
  }
  return Resource();
}

} // namespace mlird::features
