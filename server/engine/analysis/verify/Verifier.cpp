#include "engine/analysis/verify/Verifier.h"

#include "engine/analysis/defined/DefinedOps.h"
#include "engine/analysis/verify/Explain.h"
#include "engine/analysis/verify/Placeholders.h"
#include "engine/analysis/verify/Rules.h"
#include "engine/analysis/verify/Stages.h"
#include "problem/Wording.h"

namespace mlird::engine {
namespace {

class Verifier {
public:
  Verifier(ChunkState &state, Node &node) : state(state), node(node) {
    // A large op is verified again on every key inside it, so it leaves out two walks of its
    // regions where it passed last time and the edit cannot have changed their outcome.
    bool passedBefore = node.verified && node.read().findings.empty();
    // An attribute's verifier walks the regions only to follow symbols.
    skipsAttributes = passedBefore && !state.symbolsChanged &&
                      (isLarge(node.item) || node.item.kind == ItemKind::Root);
    skipsBlocks = passedBefore && node.hasSoundBlocks && !state.blocksChanged && isLarge(node.item);
  }

  void verify() {
    node.hasSoundBlocks = false;
    checkLooseUses(node, findings);
    // A value that is undefined, or has another type, has a placeholder of the type that the op
    // wants.
    bool isValid = node.state == Node::Parsed && !hasError(node.read().parseFindings) &&
                   !llvm::any_of(findings, is<Code::Parse>) && !branchesToStandIn();
    bool hasAllOperands = findings.empty();
    bool hasWrongType = llvm::any_of(findings, is<Code::TypeMismatch>);
    for (mlir::Operation *op : node.ops)
      isValid = isValid && verifyOp(*op);
    isValid &= !hasWrongType;
    if (node.failed == isValid && endsItsBlock())
      state.blocksChanged = true;
    node.failed = !isValid;
    const schema::Definition *definition = checkDefinedOp(state, node, findings);
    checkNames(state, node, findings);
    for (const auto &checker : state.checkers) {
      if (node.verified)
        checker->forget(node);
      if (isValid && hasAllOperands && !node.ops.empty())
        checker->check(node, findings);
      if (definition)
        checker->checkDefined(node, *definition, findings);
    }
    store();
  }

private:
  template <Code code>
  static bool is(const Finding &finding) {
    return finding.code == code;
  }

  bool endsItsBlock() const {
    mlir::Block *block = node.ops.empty() ? nullptr : node.ops.back()->getBlock();
    return block && lastWrittenNode(*block) == &node;
  }

  bool branchesToStandIn() const {
    return llvm::any_of(node.item.refs, [&](const Ref &ref) {
      Occurrence label =
          ref.kind == RefKind::Block ? syntax::findIn(*node.item.region(), ref.name) : Occurrence();
      return label && nodeOf(*label.item)->state != Node::Parsed;
    });
  }

  void store() {
    node.verified = true;
    if (!findings.empty() || !node.read().parseFindings.empty())
      state.withFindings.insert(&node);
    else
      state.withFindings.erase(&node);
    if (node.details || !findings.empty())
      node.edit().findings = std::move(findings);
  }

  /// Follows the order of `mlir::verify`. False if the op itself is invalid, and not just what it
  /// holds or refers to.
  bool verifyOp(mlir::Operation &op) {
    if (!run(op, Finding::OpVerifier))
      return false;
    if (op.getNumSuccessors() != 0 && &op != &op.getBlock()->back()) {
      add(op, Finding::OpVerifier,
          {Place::of(node.item), Code::Verify,
           "operation with block successors must terminate its parent block"});
      return false;
    }
    // A region verifier would crash on a block that ends badly.
    if (verifyBlocks(op) && needsRegionVerifier(op) && !run(op, Finding::RegionVerifier))
      return op.getNumRegions() != 0;
    if (op.getBlock())
      checkOperands(state, op, findings);
    if (hasSymbolVerifier(op)) {
      // An alias can hold any symbol.
      if (node.item.firstRef(RefKind::Alias))
        state.mention(node, nullptr);
      run(op, Finding::SymbolVerifier);
    }
    return true;
  }

  /// False if a block ends badly.
  bool verifyBlocks(mlir::Operation &op) {
    bool isNodesOwn = &op == node.ops.front();
    if (isNodesOwn && skipsBlocks && !node.addsTerminator && op.getNumRegions() == 1 &&
        !op.getRegion(0).hasOneBlock())
      return node.hasSoundBlocks = true;
    size_t before = findings.size();
    if (node.read().parseFindings.empty())
      checkBlocks(op, findings);
    bool sound = verifyUnwrittenOps(op) && findings.size() == before;
    node.hasSoundBlocks |= isNodesOwn && sound;
    return sound;
  }

  /// Verifies the ops that the parser of `op` made, which have no node of their own: an implicit
  /// terminator, or the body of a `linalg.matmul`. False if a block ends badly.
  bool verifyUnwrittenOps(mlir::Operation &op) {
    bool sound = true;
    for (mlir::Region &region : op.getRegions()) {
      bool needsTerminator =
          !mightHaveTrait<mlir::OpTrait::NoTerminator>(op) || !region.hasOneBlock();
      for (mlir::Block &block : region) {
        const Node *last = lastWrittenNode(block);
        if (!last) {
          for (mlir::Operation &unwritten : block)
            sound = sound && verifyOp(unwritten);
          continue;
        }
        // If the last op is a stand-in, it may be the terminator, and the implicit one be too many.
        bool hasImplicitTerminator = nodeOf(&block.back()) == &node;
        bool endsWell = last->isSound() || (last->state == Node::Parsed && hasImplicitTerminator);
        sound &= endsWell || !needsTerminator;
        if (endsWell && hasImplicitTerminator)
          sound &= verifyOp(block.back());
      }
    }
    return sound;
  }

  /// Rules.h checks isolation and symbols op by op. So the region verifier of a large function or
  /// module, which would walk all of it, runs only if TableGen gives it more to check.
  bool needsRegionVerifier(mlir::Operation &op) const {
    if (node.item.kind == ItemKind::Root)
      return false;
    if (op.getNumRegions() == 0 || !isLarge(node.item))
      return true;
    uint32_t flags = state.context->environment.schema.flagsOf(op.getName().getStringRef());
    return (flags & schema::VerifiesRegions) ||
           !(flags & (schema::IsIsolated | schema::IsSymbolTable));
  }

  /// Runs one of MLIR's verifiers, and makes findings of what it says. False if it fails.
  bool run(mlir::Operation &op, Finding::Stage stage) {
    auto verifier = [&] { return runVerifier(state, op, stage, skipsAttributes); };
    Outcome outcome = state.context->run(verifier);
    if (outcome.fault) {
      add(op, stage, faultFinding(*outcome.fault, node.item, "verifying"));
      return false;
    }
    if (outcome.succeeded && outcome.diagnostics.empty())
      return true;

    Workbench::Suspects suspects = state.suspects();
    // A module's verifier searches all its ops, as for each `gpu.launch_func`. That it passes
    // stand-ins on the way says nothing.
    if (node.item.traits().symbolTable && !outcome.diagnostics.empty() &&
        placeOf(outcome.diagnostics.front().location).item != &node.item)
      suspects.standIns = false;
    // Symbols are not looked up a second time: a fault would leave their tables half made.
    bool dependsOnUnknown = false;
    if (stage != Finding::SymbolVerifier) {
      PlaceholdersInPlace inPlace(op);
      dependsOnUnknown = state.context->dependsOnUnknown(outcome, suspects, verifier);
    }
    if (outcome.diagnostics.empty())
      outcome.diagnostics.push_back(
          {Severity::Error, node.location(), "MLIR rejects this op, and does not say why"});
    for (Diagnostic &diagnostic : outcome.diagnostics) {
      if (isReportedElsewhere(diagnostic))
        continue;
      Finding &finding =
          add(op, stage, {placeOf(diagnostic.location), Code::Verify, diagnostic.message});
      finding.severity = outcome.succeeded ? std::max(diagnostic.severity, Severity::Warning)
                                           : diagnostic.severity;
      finding.dependsOnUnknown = dependsOnUnknown;
      finding.quoted = std::move(diagnostic.quoted);
      for (const auto &[location, message] : diagnostic.notes)
        finding.notes.emplace_back(placeOf(location), message);
      if (finding.place.item == &node.item)
        explainConstraint(finding, op, state.context->environment.schema);
    }
    return outcome.succeeded;
  }

  /// Whether it is about another op that has its own error, or repeats one of Rules.h.
  bool isReportedElsewhere(const Diagnostic &diagnostic) const {
    const Node *about = nodeOf(diagnostic.location);
    return (about && about != &node && hasError(about->read().findings)) ||
           says(diagnostic.message, Phrase::BreaksIsolation) ||
           says(diagnostic.message, Phrase::BreaksDominance) ||
           says(diagnostic.message, Phrase::DuplicateSymbol);
  }

  Finding &add(mlir::Operation &op, Finding::Stage stage, Finding finding) {
    finding.stage = stage;
    finding.op = &op;
    return findings.emplace_back(std::move(finding));
  }

  Place placeOf(mlir::Location location) const {
    const Node *about = nodeOf(location);
    return Place::of(about ? about->item : node.item);
  }

  ChunkState &state;
  Node &node;
  bool skipsAttributes, skipsBlocks;
  std::vector<Finding> findings;
};

} // namespace

void verifyNode(ChunkState &state, Node &node) { Verifier(state, node).verify(); }

} // namespace mlird::engine
