#include "engine/preview/kept/Roles.h"

#include "dialect/schema/Traits.h"
#include "engine/analysis/ir/Node.h"
#include "engine/analysis/ir/ProjectOps.h"
#include "syntax/OpText.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine {
namespace {

using syntax::Token, syntax::TokenKind;

bool hasSeveralBlocks(const syntax::Region &region) {
  for (const Item *item = region.first(); item; item = item->next)
    if (item->kind == ItemKind::Label && item != region.first())
      return true;
  return false;
}

/// `private @f` in custom form, or `sym_visibility = "private"`.
bool isPrivate(ArrayRef<Token> tokens, Offset symbol) {
  for (auto [index, token] : llvm::enumerate(tokens))
    if (token.text.trim('"') == "private" &&
        (token.begin < symbol || (index > 1 && tokens[index - 2].isWord("sym_visibility"))))
      return true;
  return false;
}

/// Only a dialect's inliner interface knows which attribute forbids inlining. Those in use are
/// `noinline`, `no_inline` and `inlining_policy`, so any such name counts, unless it is `false`.
bool mayForbidInlining(ArrayRef<Token> tokens) {
  for (auto [index, token] : llvm::enumerate(tokens))
    if (token.is(TokenKind::Word) && token.text.contains("inlin") &&
        !(index + 2 < tokens.size() && tokens[index + 2].isWord("false")))
      return true;
  return false;
}

} // namespace

bool holdsOps(const syntax::Region &region) {
  for (const Item *item = region.first(); item; item = item->next)
    if (!nodeOf(*item) || (item->kind != ItemKind::Op && item->kind != ItemKind::Label))
      return false;
  return region.closed;
}

const schema::Definition *fittingRecordOf(const Item &op) {
  const Node *node = nodeOf(op);
  const schema::Definition *record = node->ops.empty() ? nullptr : recordOf(*node->ops.front());
  // The next item may be the rest of this op, and must not be left behind.
  if (!record || (op.next && op.next->doubtful && nodeOf(*op.next)->state == Node::StandIn))
    return nullptr;
  auto regions = llvm::make_pointee_range(op.regions);
  bool needsOneBlock = schema::mayHaveGraphRegions(*record) || record->has(schema::IsSymbolTable);
  bool fits = llvm::all_of(regions, holdsOps) &&
              (!needsOneBlock || llvm::none_of(regions, hasSeveralBlocks)) &&
              (!record->has(schema::IsSymbolTable) || op.regions.size() == 1) &&
              (record->has(schema::IsTerminator) || !op.firstRef(RefKind::Block)) &&
              // A parser in C++ may make a region of other text, whose ops have effects.
              (!op.regions.empty() || !record->hasTrait("HasRecursiveMemoryEffects"));
  return fits ? record : nullptr;
}

std::string roleAttributes(const Text &text, const Item &op, const schema::Definition &record) {
  if (!record.has(schema::DefinesSymbol) && !record.has(schema::IsCall))
    return "";
  std::string attributes;
  llvm::raw_string_ostream out(attributes);
  std::vector<Token> tokens = syntax::ownTokens(text, op);
  if (const Ref *symbol = record.has(schema::DefinesSymbol) ? op.symbol() : nullptr) {
    out << ", sym_name = \"";
    llvm::printEscapedString(symbol->str().drop_front(), out);
    out << '"'
        << (isPrivate(tokens, op.rangeOf(*symbol).begin) ? ", sym_visibility = \"private\"" : "");
  }
  if (const Ref *callee = op.firstRef(RefKind::Symbol);
      callee && record.has(schema::IsCall) && op.regions.empty() &&
      llvm::count_if(op.refs, std::mem_fn(&Ref::isSymbol)) == 1)
    out << ", callee = " << text.slice(op.rangeOf(*callee));
  if (mayForbidInlining(tokens))
    out << ", no_inline";
  return attributes;
}

} // namespace mlird::engine
