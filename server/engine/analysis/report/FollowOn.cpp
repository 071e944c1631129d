#include "engine/analysis/report/FollowOn.h"

#include "engine/analysis/ir/Dialects.h"
#include "engine/analysis/report/LostBraces.h"
#include "engine/analysis/report/Mismatches.h"
#include "engine/analysis/verify/Rules.h"
#include "problem/Wording.h"

namespace mlird::engine {
namespace {

bool isStandIn(const Item *item) {
  return item && nodeOf(*item) && nodeOf(*item)->state == Node::StandIn;
}

/// Whether nobody can tell what the op declares or holds: it is a stand-in, or an unknown op.
bool isOpaque(const Item &op) {
  const Node *node = nodeOf(op);
  return !node || node->state != Node::Parsed || (!node->ops.empty() && isUnknownOp(*node->ops[0]));
}

/// `acme.declare @g` may define `@g`, although the syntax tree takes it for a use.
bool mayBeDefinedUnseen(const ChunkState &state, Name symbol) {
  return llvm::any_of(state.mentions.lookup(symbol), [&](const Node *node) {
    const Item &item = node->item;
    bool isUnknown = !item.traits().known || item.traits().foreign;
    return node->state != Node::Parsed &&
           (item.symbol() ? item.symbol()->name == symbol : isUnknown && item.results().empty());
  });
}

/// The dump of one function has none of the symbols around it. That of a module has them all.
bool mayBeLeftOutOfDump(const ChunkState &state, const Item &user) {
  const Item *table = user.parent();
  while (table->parent() && !table->traits().symbolTable)
    table = table->parent();
  return !table->parent() && state.chunk.isDump;
}

/// Nor has it the op around it, which a `gpu.func` needs.
bool lacksParentInDump(const ChunkState &state, const Item &op) {
  const schema::Definition *entry = state.chunk.isDump && op.region() == &state.chunk.region()
                                        ? state.context->environment.schema.find(op.opName())
                                        : nullptr;
  return entry && !entry->parents.empty();
}

/// Whether the op names a symbol that MLIR cannot find or read here, though the real tool may.
bool usesOpaqueSymbol(const ChunkState &state, Item &user) {
  return llvm::any_of(user.refs, [&](const Ref &ref) {
    if (ref.kind != RefKind::Symbol && ref.kind != RefKind::NestedSymbol)
      return false;
    if (Occurrence definition = syntax::resolve({&user, &ref}))
      return isOpaque(*definition.item) || isOpaque(*definition.item->parent());
    return mayBeDefinedUnseen(state, ref.name) || mayBeLeftOutOfDump(state, user);
  });
}

/// The types and attributes that an op's verifier is likely to compare.
std::vector<mlir::Attribute> comparableParts(mlir::Operation &op) {
  std::vector<mlir::Attribute> parts;
  auto add = [&](mlir::TypeRange types) {
    for (mlir::Type type : types)
      parts.push_back(mlir::TypeAttr::get(type));
  };
  add(op.getOperandTypes());
  add(op.getResultTypes());
  if (mlir::Attribute properties = op.getPropertiesAsAttribute())
    parts.push_back(properties);
  for (mlir::Block *successor : op.getSuccessors())
    add(successor->getArgumentTypes());
  for (mlir::Region &region : op.getRegions()) {
    add(region.getArgumentTypes());
    if (!region.empty() && !region.back().empty())
      add(region.back().back().getOperandTypes());
  }
  if (op.hasTrait<mlir::OpTrait::IsTerminator>())
    add(op.getParentOp()->getResultTypes());
  return parts;
}

/// Whether the verifier may have compared two spellings of one unknown type. A message that shows
/// two types says which it compared.
bool mayCompareSpellings(const ChunkState &state, const Finding &finding) {
  return state.hasUnknownDialects() &&
         hasRivalSpellings(finding.quoted.size() > 1 ? finding.quoted
                                                     : comparableParts(*finding.op));
}

/// An op's verifier may read its terminators, which then have an error of their own.
bool hasBadTerminator(mlir::Operation &op) {
  for (mlir::Region &region : op.getRegions())
    for (mlir::Block &block : region)
      if (const Node *last = lastWrittenNode(block);
          last && !op.hasTrait<mlir::OpTrait::NoTerminator>() &&
          (last->state == Node::StandIn ||
           (last->failed && last->ops.back()->hasTrait<mlir::OpTrait::IsTerminator>())))
        return true;
  return false;
}

/// MLIR stops at the first invalid op, so a verifier may crash on one: around its op, inside it, or
/// behind an operand or a symbol.
bool isNearInvalidOp(const ChunkState &state, const Node &node) {
  auto isInvalid = [](const Node *other) {
    return other && (!other->isSound() || isOpaque(other->item));
  };
  auto hasFault = [](const Node &other) {
    return llvm::any_of(other.read().findings, std::mem_fn(&Finding::isFault));
  };
  bool found = !node.read().looseUses.empty() || usesOpaqueSymbol(state, node.item);
  for (const Item *outer = node.item.parent(); outer; outer = outer->parent())
    found |= isInvalid(nodeOf(*outer));
  for (mlir::Operation *op : node.ops)
    for (mlir::Value operand : op->getOperands())
      found |= nodeOf(operand.getLoc()) != &node && isInvalid(nodeOf(operand.getLoc()));
  for (const Ref &ref : node.item.refs)
    if (Occurrence used = ref.isSymbol() ? syntax::resolve({&node.item, &ref}) : Occurrence())
      found |= used.item != &node.item && isInvalid(nodeOf(*used.item));
  // A fault inside is held back for this one, so it cannot be its cause too.
  node.item.walk([&](const Item &inner) {
    found |= &inner != &node.item && isInvalid(nodeOf(inner)) && !hasFault(*nodeOf(inner));
    return !found;
  });
  return found;
}

bool wasVerifierMisled(const ChunkState &state, const Node &node, const Finding &finding) {
  if (finding.isFault())
    return isNearInvalidOp(state, node);
  // An op's verifier may complain of an op inside it.
  const Node &about = *nodeOf(*finding.place.item);
  if (about.state != Node::Parsed || mayCompareSpellings(state, finding))
    return true;
  // What follows a terminator may be no op at all, but the broken rest of the terminator.
  bool mayBeLast = isStandIn(node.item.next) &&
                   (node.item.traits().terminator || finding.op->getNumSuccessors() != 0);
  bool readsBrokenOp = mayBeLast || hasBadTerminator(*finding.op) ||
                       usesOpaqueSymbol(state, node.item) || usesOpaqueSymbol(state, about.item);
  return readsBrokenOp && !says(finding.message, Phrase::OwnConstraint);
}

/// The syntax tree takes the `//` in `!acme.url<http://x>` for a comment, and MLIR does not.
bool isCutByFalseComment(const Text &text, const Finding &finding) {
  Range line = text.lineAround(finding.place.range(text).begin);
  std::vector<syntax::Token> tokens = syntax::tokenize(text, line);
  return !tokens.empty() && tokens.back().is(syntax::TokenKind::Colon) &&
         text.view({tokens.back().end(), line.end}).starts_with("//");
}

/// Whether it names a type or an attribute of upstream's that the project's MLIR defines otherwise.
bool namesOtherVersion(const ChunkState &state, const Item &item) {
  return llvm::any_of(item.refs, [&](const Ref &ref) {
    return ref.kind == RefKind::DialectName &&
           (state.context->environment.schema.flagsOf(ref.str()) & schema::Foreign) &&
           state.context->knowsDialect(ref.str().drop_front().split('.').first);
  });
}

bool wasParserMisled(const ChunkState &state, const Node &node, const Finding &finding) {
  const Item &item = node.item;
  if (state.hasUnknownDialects() && isCutByFalseComment(state.tree.text(), finding))
    return true;
  if (namesOtherVersion(state, item))
    return true;
  // It may be the rest of the broken op before it.
  if (!isSurelyAnOp(item) && !item.name && isStandIn(item.previous))
    return true;
  // `return` gets its dialect from the op around it, which may be the wrong one.
  if (finding.code == Code::UnknownOp)
    return item.traits().known && isStandIn(item.parent());
  // In a second `%a = arith.negf %a`, the parser takes the operand for the result.
  if (says(finding.message, Phrase::ResultConflictsWithUse))
    return llvm::any_of(node.read().findings,
                        [](const Finding &each) { return each.code == Code::Redefinition; });
  return item.kind == ItemKind::Metadata && says(finding.message, Phrase::UnknownResourceDialect);
}

/// One wrong type in an op's text usually covers several of its operands, and upsets its verifier.
/// So only the first use that is surely wrong is shown. Null if there is none.
const Finding *firstWrongUse(ChunkState &state, const Node &node) {
  auto first = llvm::find_if(node.read().findings, [&](const Finding &each) {
    return each.code == Code::TypeMismatch && !mayBeRightUse(state, node, each);
  });
  return first == node.read().findings.end() ? nullptr : &*first;
}

} // namespace

StringRef whyHeldBack(ChunkState &state, const Node &node, const Finding &finding) {
  if (finding.dependsOnUnknown)
    return "it depends on an op, a type or an attribute that is broken or unknown";
  if (followsFromLostBrace(state, node.item, finding))
    return "it follows from a lost brace";
  if (finding.stage == Finding::Rule)
    return finding.code == Code::TypeMismatch && firstWrongUse(state, node) != &finding
               ? "the use may be right, or is not the op's first wrong one"
               : "";
  if (finding.stage == Finding::Parser)
    return wasParserMisled(state, node, finding) ? "the parser may have been misled" : "";
  if (firstWrongUse(state, node))
    return "an operand has a wrong type";
  if (lacksParentInDump(state, node.item))
    return "the dump lacks the op's parent";
  return wasVerifierMisled(state, node, finding)
             ? "the verifier may have read what is broken or unknown"
             : "";
}

} // namespace mlird::engine
