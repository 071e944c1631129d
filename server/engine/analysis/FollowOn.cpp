#include "engine/analysis/FollowOn.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Regex.h"

// MLIR does not say what a verifier looked at, so this goes by the words of its message.

namespace mlird::engine {
namespace {

/// How far back a value is followed in search of a broken op.
constexpr unsigned maxTracedOps = 64;

/// The message without the op's name, whose words say nothing of the error.
StringRef complaintOf(const Finding &finding) {
  StringRef message = finding.message;
  return message.starts_with("'") && message.contains("' op ") ? message.split("' op ").second
                                                               : message;
}

bool says(const Finding &finding, const llvm::Regex &words) {
  return words.match(complaintOf(finding));
}

/// Whether it is a constraint that TableGen put on the op's own operands, results or attributes.
bool isLocal(const Finding &finding) {
  static const llvm::Regex words(
      "^((operand|result) #[0-9]+ must be |attribute '[^']*' failed to satisfy|"
      "requires attribute|requires the same (element )?type)");
  return says(finding, words);
}

bool isUnreliable(const Node &node) {
  return !node.isSound() || (!node.ops.empty() && !node.ops.front()->isRegistered());
}

/// An op whose verifier may fail because of the ops inside is no excuse for them. Each would hide
/// the other.
bool misleadsItsOps(const Node &node) {
  auto isItsOwn = [](const Finding &finding) {
    return finding.severity == Severity::Error &&
           (finding.source == Finding::Structure || isLocal(finding));
  };
  return node.state != Node::Parsed || (!node.ops.empty() && !node.ops.front()->isRegistered()) ||
         !node.read().parseFindings.empty() ||
         (node.failed && llvm::any_of(node.read().findings, isItsOwn));
}

bool isFault(const Finding &finding) {
  return finding.code == code::crash || finding.code == code::hang;
}

/// MLIR never verifies the ops inside an invalid op, so their verifiers may crash there.
bool hasUnreliableAncestor(const Item &item, bool crashed) {
  for (const Item *parent = item.parent(); parent; parent = parent->parent())
    if (misleadsItsOps(*nodeOf(*parent)) || (crashed && nodeOf(*parent)->failed))
      return true;
  return false;
}

bool hasFlawInside(const Item &op) {
  bool flawed = false;
  op.walk([&](const Item &item) {
    const Node *node = nodeOf(item);
    flawed |= node && &item != &op && (!node->isSound() || !node->read().looseUses.empty()) &&
              (!nodeOf(op)->failed || llvm::none_of(node->read().findings, isFault));
    return !flawed;
  });
  return flawed;
}

bool usesUnreliableValue(const Node &node) {
  llvm::SmallVector<const Node *> pending{&node};
  for (size_t index = 0; index < pending.size() && index < maxTracedOps; ++index) {
    if (!pending[index]->read().looseUses.empty())
      return true;
    for (mlir::Operation *op : pending[index]->ops) {
      for (mlir::Value operand : op->getOperands()) {
        const Node *source = nodeOf(operand.getLoc());
        if (source == &node)
          continue;
        if (!source || (operand.getDefiningOp() ? isUnreliable(*source) : misleadsItsOps(*source)))
          return true;
        // Only an index is followed further than the op that defines it.
        if (operand.getDefiningOp() && operand.getType().isIndex() &&
            !llvm::is_contained(pending, source))
          pending.push_back(source);
      }
    }
  }
  return pending.size() > maxTracedOps;
}

/// Whether a stand-in may define a value or symbol of this name in a way that its text hides.
bool standInMentions(const ChunkState &state, Name name) {
  auto users = state.mentions.find(name);
  return users != state.mentions.end() && llvm::any_of(users->second, [&](const Node *user) {
           const Ref *symbol = user->item.symbol();
           return user->state != Node::Parsed &&
                  (symbol ? symbol->name == name
                          : (!user->item.traits().known || user->item.traits().foreign) &&
                                user->item.results().empty());
         });
}

bool usesUnreliableSymbol(const ChunkState &state, Item &item) {
  return llvm::any_of(item.refs, [&](const Ref &ref) {
    if (ref.kind != RefKind::Symbol && ref.kind != RefKind::NestedSymbol)
      return false;
    Occurrence definition = syntax::resolve({&item, &ref});
    if (!definition)
      return standInMentions(state, ref.name);
    const Node *node = nodeOf(*definition.item);
    return !node || isUnreliable(*node) ||
           (!definition.item->regions.empty() && node->mentionsForeign);
  });
}

bool involvesForeignType(const Node &node) {
  auto isOpaque = [](auto root) {
    return root
        .walk([](mlir::OpaqueType) { return mlir::WalkResult::interrupt(); },
              [](mlir::OpaqueAttr) { return mlir::WalkResult::interrupt(); })
        .wasInterrupted();
  };
  return llvm::any_of(node.ops, [&](mlir::Operation *op) {
    mlir::Attribute properties = op->isRegistered() ? op->getPropertiesAsAttribute() : nullptr;
    return llvm::any_of(op->getOperandTypes(), isOpaque) ||
           llvm::any_of(op->getResultTypes(), isOpaque) || (properties && isOpaque(properties)) ||
           (node.mentionsForeign && op->getNumRegions() != 0);
  });
}

bool isFollowedByStandIn(const Item &item) {
  return item.next && nodeOf(*item.next)->state == Node::StandIn;
}

bool verifierWasMisled(const ChunkState &state, const Node &node, const Finding &finding) {
  static const llvm::Regex quotesBuiltinType("but got '[^!#']*'$");
  if (involvesForeignType(node) && !says(finding, quotesBuiltinType))
    return true;
  // Its regular expression is the cheapest test only for an op with regions.
  if (!node.item.regions.empty() && isLocal(finding))
    return false;
  bool crashed = isFault(finding);
  static const llvm::Regex aboutSurroundings(
      "parent|enclos|nested|scope|region|inside|within|outside|ancestor|appear|symbol|dimension id|"
      "function|terminat|reference|module|used in|child|loop|wrapper|yield|return",
      llvm::Regex::IgnoreCase);
  static const llvm::Regex aboutSources(
      "defin|symbol|dimension id|constant|produc|result of|come from|created|operation| op|[a-z]Op|"
      "block argument|generat|shared_outs|output|induction|parent",
      llvm::Regex::IgnoreCase);
  static const llvm::Regex aboutPosition("last operation|terminate its parent");
  static const llvm::Regex aboutTerminatorTypes("control flow edge|yield|result types?|return");
  bool misled =
      (isFollowedByStandIn(node.item) && says(finding, aboutPosition)) ||
      (hasUnreliableAncestor(node.item, crashed) &&
       (crashed || says(finding, aboutSurroundings))) ||
      (usesUnreliableValue(node) && (crashed || says(finding, aboutSources))) ||
      usesUnreliableSymbol(state, node.item) ||
      (node.item.kind != ItemKind::Root && hasFlawInside(node.item) &&
       !(finding.source == Finding::RegionVerifier && says(finding, aboutTerminatorTypes)));
  return misled && !isLocal(finding);
}

bool hasUnclosedRegion(const Item *item) {
  return item && llvm::any_of(item->regions, [](const auto &region) { return !region->closed; });
}

/// After a lost `}`, the op's next region (`else {` or `, {`) is read as a part of the one before.
/// Whether an item is such an op, or inside one.
bool isInMergedRegions(const ChunkState &state, const Item &item) {
  return llvm::any_of(state.chunk.repairs, [&](const syntax::Repair &repair) {
    const Item *rest = state.tree.itemAt(repair.offset);
    if (!hasUnclosedRegion(rest) || !rest->parent()->name || rest->parent()->symbol() ||
        rest->parent()->traits().symbolTable || !rest->parent()->range().covers(item.range()))
      return false;
    return !rest->opName().contains('.') || rest->traits().terminator ||
           (rest->generic && rest->parent()->generic);
  });
}

/// What stood after a lost `}`, such as `-> f32`, is missing from its op, and is read as the end of
/// the region's last item or as the next one.
bool followsFromLostBrace(const ChunkState &state, const Item &item, const Finding &finding) {
  if (state.chunk.repairs.empty() || finding.code == code::unbalancedBrace)
    return false;
  if ((hasUnclosedRegion(&item) && !item.symbol()) || isInMergedRegions(state, item))
    return true;
  if (finding.source != Finding::Parser)
    return false;
  const Text &text = state.tree.text();
  bool endsUnclosed = !item.next && hasUnclosedRegion(item.parent()) && item.region()->depth > 0;
  bool mayHoldTheRest = item.indent == syntax::Token::midLine ||
                        text.lineOf(item.ownRanges().back().begin) < text.lineOf(item.range().end);
  return (endsUnclosed && mayHoldTheRest) ||
         (hasUnclosedRegion(item.previous) && !item.traits().known);
}

/// Whether the parser complains only because it saw the item apart from a mistake around it.
bool lacksContext(const Node &node, const Finding &finding) {
  StringRef message = finding.message;
  // An op that redefines one of its own operands seems to use its result.
  if (message.starts_with("definition of SSA value"))
    return llvm::any_of(node.read().findings,
                        [](const Finding &each) { return each.code == code::redefinition; });
  // A name such as `return` gets its dialect from the op around it, which may be the wrong one.
  const Item &item = node.item;
  return item.traits().known && item.nameLength < item.opName().size() &&
         nodeOf(*item.parent())->state == Node::StandIn &&
         (message.contains("is unknown") || message.contains("not found for custom op"));
}

bool mentionsForeignType(StringRef type) { return type.contains('!') || type.contains('#'); }

} // namespace

bool mayFollowFromAnother(const ChunkState &state, const Node &node, const Finding &finding) {
  if (const Node *cause = finding.cause ? nodeOf(*finding.cause) : nullptr;
      cause && (!cause->isSound() || hasError(cause->read().findings)))
    return true;
  if (followsFromLostBrace(state, node.item, finding))
    return true;
  switch (finding.source) {
  case Finding::Structure:
    if (finding.code == code::typeMismatch) {
      // MLIR compares the types of unknown dialects by their spelling.
      auto [written, actual] = StringRef(finding.subject).split('\n');
      return involvesForeignType(node) && mentionsForeignType(written) &&
             mentionsForeignType(actual);
    }
    return false;
  case Finding::Parser: {
    // It may be the rest of the broken op before it.
    if (node.item.doubtful && !node.item.name &&
        nodeOf(*node.item.previous)->state == Node::StandIn)
      return true;
    if (lacksContext(node, finding))
      return true;
    static const llvm::Regex plainSyntax(
        "^(custom op '[^']*' )?expected ('.'$|SSA operand)|is unknown");
    bool inMetadata =
        node.item.kind == ItemKind::Metadata && StringRef(finding.message).contains("is unknown");
    return inMetadata ||
           (node.mentionsForeign && !node.item.generic && !plainSyntax.match(finding.message)) ||
           (node.mentionsForeign && node.item.generic &&
            !StringRef(finding.message).starts_with("expected"));
  }
  case Finding::OpVerifier:
  case Finding::RegionVerifier:
    const Node &about = *nodeOf(*finding.place.item);
    return about.state != Node::Parsed || verifierWasMisled(state, node, finding) ||
           (&about != &node && verifierWasMisled(state, about, finding));
  }
  return false;
}

} // namespace mlird::engine
