#include "syntax/Resources.h"

#include "llvm/ADT/bit.h"

namespace mlird::syntax {
namespace {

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

llvm::StringMap<Resource> findResources(const Text &text, const Region &chunk) {
  llvm::StringMap<Resource> resources;
  for (const Item *each = chunk.last(); each; each = each->previous) {
    std::vector<Token> all =
        tokenize(text, each->kind == ItemKind::Metadata ? each->range() : Range());
    for (size_t at = 0; at + 2 < all.size(); ++at)
      if (all[at + 1].is(TokenKind::Colon) && all[at + 2].is(TokenKind::String))
        resources.try_emplace(all[at].text.trim('"'), readBlob(all[at], all[at + 2].text));
  }
  return resources;
}

} // namespace mlird::syntax
