#include "engine/analysis/Verifier.h"

#include "engine/analysis/Explain.h"
#include "engine/analysis/Fragment.h"
#include "engine/analysis/Rules.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

/// What a parent's region verifier finds again, after the op that it is about has been checked.
bool repeatsARule(StringRef message) {
  return message.contains("using value defined outside the region") ||
         message.starts_with("redefinition of symbol named");
}

class Verifier {
public:
  explicit Verifier(ChunkState &state) : state(state) {}

  void verifyAll(const Item &item) {
    Node *node = nodeOf(item);
    if (!node)
      return;
    for (const auto &region : item.regions)
      for (const Item *inner = region->first(); inner; inner = inner->next)
        verifyAll(*inner);
    verify(*node);
  }

  void verify(Node &node) {
    bool wasClean = node.verified && node.read().findings.empty();
    // An attribute's verifier may visit every op inside, but only to follow symbols.
    skipsAttributes = wasClean && !state.symbolsChanged &&
                      (isLarge(node.item) || node.item.kind == ItemKind::Root);
    keepsBlocks = wasClean && node.hasSoundBlocks && !state.blocksChanged && isLarge(node.item);
    node.hasSoundBlocks = false;
    current = &node;
    findings.clear();

    checkLooseUses(node, findings);
    bool usable = node.state == Node::Parsed && findings.empty() &&
                  !hasError(node.read().parseFindings) && !branchesToStandIn(node);
    for (mlir::Operation *op : node.ops)
      usable = usable && verifyOp(*op);
    if (node.failed == usable && !node.ops.empty() && node.ops.back()->getBlock())
      state.blocksChanged |= lastWrittenNode(*node.ops.back()->getBlock()) == &node;
    node.failed = !usable;
    checkNames(state, node, findings);
    if (usable)
      state.chipChecks.check(node, findings);
    else
      state.chipChecks.forget(node);
    node.verified = true;

    // It may have lost a finding only because an op around it is broken for now.
    if (findings.size() < node.read().findings.size())
      for (const Item *outer = node.item.parent(); outer; outer = outer->parent())
        nodeOf(*outer)->hidesChecks |= nodeOf(*outer)->state == Node::StandIn;
    if (node.details || !findings.empty())
      node.edit().findings = findings;
    setMembership(state.withFindings, node,
                  !findings.empty() || !node.read().parseFindings.empty());
    setMembership(state.unused, node, usable && isUnused(node));
  }

private:
  static void setMembership(llvm::DenseSet<Node *> &set, Node &node, bool member) {
    if (member)
      set.insert(&node);
    else
      set.erase(&node);
  }

  static bool branchesToStandIn(const Node &node) {
    return llvm::any_of(node.item.refs, [&](const Ref &ref) {
      Occurrence label =
          ref.kind == RefKind::Block ? syntax::findIn(*node.item.region(), ref.name) : Occurrence();
      return label && nodeOf(*label.item)->state != Node::Parsed;
    });
  }

  bool isUnused(const Node &node) {
    if (node.item.results().empty() || node.ops.size() != 1 || !node.ops.front()->use_empty() ||
        (isLarge(node.item) && !node.item.regions.empty()))
      return false;
    return state.context->run([&] { return mlir::wouldOpBeTriviallyDead(node.ops.front()); })
        .succeeded;
  }

  /// Follows the order of `mlir::verify`. False if the op itself is not to be trusted.
  bool verifyOp(mlir::Operation &op) {
    if (mlir::Dialect *dialect = op.getDialect();
        !op.isRegistered() && dialect && !dialect->allowsUnknownOperations()) {
      findings.emplace_back(Place::of(current->item), code::unknownOp,
                            llvm::formatv("unregistered operation '{0}' found in dialect ('{1}') "
                                          "that does not allow unknown operations",
                                          op.getName().getStringRef(), dialect->getNamespace()));
      return false;
    }
    if (!run(op, Finding::OpVerifier, [&] { return verifyInvariants(op); }))
      return false;
    if (op.getNumSuccessors() != 0 && &op != &op.getBlock()->back()) {
      findings.emplace_back(Place::of(current->item), code::verify,
                            "operation with block successors must terminate its parent block",
                            Finding::OpVerifier);
      return false;
    }

    if (verifyBlocks(op) && op.isRegistered() && needsRegionVerifier(op) &&
        !run(op, Finding::RegionVerifier,
             [&] { return mlir::succeeded(op.getName().verifyRegionInvariants(&op)); }))
      return op.getNumRegions() != 0;

    if (op.getBlock())
      checkOperands(state, op, findings);
    verifySymbolUses(op);
    warnOfMisspelledAttributes(op, state.tree.text(), findings);
    return true;
  }

  /// False if a block ends badly. An edit inside one of thousands of blocks visits no other.
  bool verifyBlocks(mlir::Operation &op) {
    bool isMain = &op == current->ops.front();
    if (isMain && keepsBlocks && !current->addsTerminator && op.getNumRegions() == 1 &&
        !op.getRegion(0).hasOneBlock())
      return current->hasSoundBlocks = true;
    size_t before = findings.size();
    if (current->read().parseFindings.empty())
      checkBlocks(op, findings);
    bool sound = verifyOwnedOps(op) && findings.size() == before;
    current->hasSoundBlocks |= isMain && sound;
    return sound;
  }

  bool verifyInvariants(mlir::Operation &op) const {
    if (!skipsAttributes)
      for (mlir::NamedAttribute attribute : op.getDiscardableAttrDictionary())
        if (mlir::Dialect *dialect = attribute.getNameDialect())
          if (mlir::failed(dialect->verifyOperationAttribute(&op, attribute)))
            return false;
    return !op.isRegistered() || mlir::succeeded(op.getName().verifyInvariants(&op));
  }

  /// Verifies the ops inside `op` that have no node of their own. False if a block ends badly.
  bool verifyOwnedOps(mlir::Operation &op) {
    bool sound = true;
    for (mlir::Region &region : op.getRegions()) {
      bool terminated = !op.mightHaveTrait<mlir::OpTrait::NoTerminator>() || !region.hasOneBlock();
      for (mlir::Block &block : region) {
        if (const Node *last = lastWrittenNode(block)) {
          // After a stand-in, an implicit terminator may be there only in its place.
          bool endsWell =
              last->isSound() || (last->state == Node::Parsed && nodeOf(&block.back()) == current);
          sound &= endsWell || !terminated;
          if (endsWell && nodeOf(&block.back()) == current)
            sound &= verifyOp(block.back());
        } else {
          for (mlir::Operation &owned : block)
            sound = sound && verifyOp(owned);
        }
      }
    }
    return sound;
  }

  /// Isolation and symbols are checked op by op, so a large op with no other rule is not walked.
  bool needsRegionVerifier(mlir::Operation &op) const {
    if (current->item.kind == ItemKind::Root)
      return false;
    if (op.getNumRegions() == 0 || !isLarge(current->item))
      return true;
    uint32_t flags = state.context->environment.docs.flagsOf(op.getName().getStringRef());
    return (flags & docs::VerifiesRegions) || !(flags & (docs::IsIsolated | docs::IsSymbolTable));
  }

  void verifySymbolUses(mlir::Operation &op) {
    auto user = llvm::dyn_cast<mlir::SymbolUserOpInterface>(op);
    auto attributes =
        llvm::make_filter_range(op.getDiscardableAttrDictionary(), [](mlir::NamedAttribute each) {
          return llvm::isa<mlir::SymbolUserAttrInterface>(each.getValue());
        });
    if (!user && attributes.empty())
      return;
    if (current->item.firstRef(RefKind::Alias))
      state.mention(*current, nullptr);
    run(op, Finding::OpVerifier, [&] {
      return (!user || mlir::succeeded(user.verifySymbolUses(state.symbolTables))) &&
             llvm::all_of(attributes, [&](mlir::NamedAttribute each) {
               auto attribute = llvm::cast<mlir::SymbolUserAttrInterface>(each.getValue());
               return mlir::succeeded(attribute.verifySymbolUses(&op, state.symbolTables));
             });
    });
  }

  /// Runs one of MLIR's verifiers. False if it blames this node.
  bool run(mlir::Operation &op, Finding::Source source, llvm::function_ref<bool()> verifier) {
    Outcome outcome = state.context->run(verifier);
    if (outcome.fault) {
      findings.push_back(faultFinding(*outcome.fault, current->item, "verifying"));
      findings.back().source = source;
      return false;
    }
    if (!outcome.succeeded && outcome.diagnostics.empty())
      findings.emplace_back(Place::of(current->item), code::verify,
                            "MLIR rejects this op, and does not say why", source);
    for (const Diagnostic &diagnostic : outcome.diagnostics) {
      const Node *about = nodeOf(diagnostic.location);
      if (repeatsARule(diagnostic.message) ||
          (about && about != current && hasError(about->read().findings)))
        continue;
      Finding &finding = findings.emplace_back(placeOf(diagnostic.location), code::verify,
                                               diagnostic.message, source);
      finding.severity = outcome.succeeded ? std::max(diagnostic.severity, Severity::Warning)
                                           : diagnostic.severity;
      for (const auto &[location, message] : diagnostic.notes)
        finding.notes.emplace_back(placeOf(location), message);
      if (finding.place.item == &current->item)
        explainConstraint(finding, op, state.context->environment.docs);
    }
    return outcome.succeeded;
  }

  Place placeOf(mlir::Location location) const {
    const Node *node = nodeOf(location);
    return Place::of(node ? node->item : current->item);
  }

  ChunkState &state;
  Node *current = nullptr;
  bool skipsAttributes = false, keepsBlocks = false;
  std::vector<Finding> findings;
};

} // namespace

void verifyChunk(ChunkState &state) {
  if (state.blocksChanged)
    state.dominance.invalidate();
  Verifier verifier(state);
  if (std::exchange(state.fresh, false)) {
    verifier.verifyAll(state.chunk.root);
  } else {
    // Findings point at other items, which may be gone. A hang is not worth waiting for twice, and
    // a warning about the op alone still holds.
    for (Node *node : state.withFindings)
      if (llvm::any_of(node->read().findings, [&](const Finding &finding) {
            return finding.code != code::hang &&
                   (finding.severity == Severity::Error || finding.source != Finding::Structure ||
                    finding.place.item != &node->item);
          }))
        state.dirty.insert(node);
    std::vector<Node *> due(state.dirty.begin(), state.dirty.end());
    for (size_t index = 0; index < due.size(); ++index)
      if (const Item *parent = due[index]->item.parent();
          parent && state.dirty.insert(nodeOf(*parent)).second)
        due.push_back(nodeOf(*parent));
    // An op's region verifier relies on the verdicts of the ops inside.
    auto depth = [](const Node *node) {
      return node->item.region() ? node->item.region()->depth : -1;
    };
    llvm::sort(due, [&](const Node *a, const Node *b) { return depth(a) > depth(b); });
    for (Node *node : due)
      verifier.verify(*node);
    if (state.blocksChanged)
      state.chipChecks.retarget();
  }
  state.dirty = {};
  state.symbolsChanged = state.blocksChanged = false;
}

} // namespace mlird::engine
