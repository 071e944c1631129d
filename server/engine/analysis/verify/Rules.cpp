#include "engine/analysis/verify/Rules.h"

#include "engine/analysis/defined/Reading.h"
#include "engine/analysis/ir/Dialects.h"
#include "engine/analysis/ir/ProjectOps.h"
#include "engine/analysis/ir/Scaffold.h"
#include "engine/analysis/verify/Explain.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using llvm::formatv;

Place placeOf(Occurrence occurrence) { return Place::of(*occurrence.item, *occurrence.ref); }

Place placeOfUse(const Item &user, Name name) {
  for (const Ref &ref : user.refs)
    if (ref.name == name && ref.kind != RefKind::Result)
      return Place::of(user, ref);
  return Place::of(user);
}

/// Whether the names in an op's regions may hide those outside. MLIR leaves that to its parser.
bool mayShadow(const Item &op) {
  const Node &node = *nodeOf(op);
  if (node.state != Node::Parsed)
    return !op.traits().known || (op.traits().isolated && !op.traits().definesSymbol);
  return !op.generic && op.traits().isolated && !op.traits().symbolTable &&
         !llvm::isa<mlir::FunctionOpInterface>(node.ops.front());
}

/// A definition that the syntax tree only guessed at cannot be blamed.
bool isCertain(Occurrence definition) {
  return nodeOf(*definition.item)->state == Node::Parsed ||
         (definition.ref->kind == RefKind::Result && definition.item->name &&
          !definition.item->doubtful);
}

void checkValueName(Occurrence definition, std::vector<Finding> &findings) {
  const Item &item = *definition.item;
  Occurrence earlier = syntax::findEarlierValue(definition.ref->name, item, findArgument);
  if (!earlier || !isCertain(earlier) || !isCertain(definition))
    return;
  if (definition.ref->kind != RefKind::Result && item.kind == ItemKind::Op && mayShadow(item))
    return;
  for (const Item *inner = &item;
       inner->region() != earlier.item->region() && inner->parent() != earlier.item;
       inner = inner->parent())
    if (mayShadow(*inner->parent()))
      return;
  Finding &finding =
      findings.emplace_back(placeOf(definition), Code::Redefinition,
                            formatv("redefinition of SSA value '{0}'", definition.ref->str()));
  finding.notes.emplace_back(placeOf(earlier), "previously defined here");
}

void checkSymbolName(const ChunkState &state, const Node &node, std::vector<Finding> &findings) {
  auto isSymbol = [&](const Node &each) {
    // A `custom<>` may give the symbol another name than the one that comes first.
    if (const schema::Definition *definition = definitionOf(each.item, state))
      return definition->has(schema::DefinesSymbol) &&
             (definition->format.empty() || !each.read().reading ||
              each.read().reading->attributes.contains(mlir::SymbolTable::getSymbolAttrName()));
    return each.state == Node::Parsed &&
           each.ops.front()->hasAttr(mlir::SymbolTable::getSymbolAttrName());
  };
  const Ref *name = node.item.symbol();
  if (!name || !node.item.parent() || !isSymbol(node))
    return;
  Occurrence first = syntax::findIn(*node.item.region(), name->name);
  const Item &parent = *node.item.parent();
  if (first.item == &node.item || !isSymbol(*nodeOf(*first.item)) ||
      !(parent.kind == ItemKind::Root || parent.traits().symbolTable))
    return;
  Finding &finding = findings.emplace_back(
      Place::of(node.item, *name), Code::Redefinition,
      formatv("redefinition of symbol named '{0}'", name->str().drop_front()));
  finding.notes.emplace_back(placeOf(first), "see existing symbol definition here");
}

void checkLocation(ChunkState &state, const Item &item, const Ref &ref,
                   std::vector<Finding> &findings) {
  Occurrence alias = syntax::findIn(state.chunk.region(), ref.name);
  if (!alias) {
    findings.emplace_back(Place::of(item, ref), Code::Parse,
                          "operation location alias was never defined");
    return;
  }
  mlir::Attribute value = nodeOf(*alias.item)->read().attribute;
  if (value && !llvm::isa<mlir::LocationAttr>(value))
    findings.emplace_back(Place::of(item, ref), Code::Parse,
                          formatv("expected location, but found '{0}'", print(value)));
}

/// A stand-in for a known op keeps that op's rules.
bool isIsolated(ChunkState &state, mlir::Operation &op) {
  if (!llvm::isa<StandInOp>(op))
    return op.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>();
  auto name = lookUpOp(nodeOf(&op)->item, *state.context);
  return name && name->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>();
}

/// In `acme.launch(%a) { ... %a ... }`, a parser that we lack may make a new value of `%a`.
bool mayMeanAnotherValue(const Item &user, Occurrence definition) {
  for (const Item *outer = user.parent(); definition && outer && outer->region() &&
                                          !definition.item->isInside(*outer->regions.front());
       outer = outer->parent())
    if (outer->traits().foreign && !outer->generic &&
        llvm::any_of(outer->refs, [&](const Ref &ref) {
          return ref.name == definition.ref->name && ref.kind != RefKind::Result;
        }))
      return true;
  return false;
}

/// The innermost isolated op that holds `user`, and not the region of a value; or null.
mlir::Operation *findIsolation(ChunkState &state, mlir::Operation &user, mlir::Region &home) {
  for (mlir::Region *region = user.getParentRegion(); region && !region->isAncestor(&home);
       region = region->getParentRegion())
    if (isIsolated(state, *region->getParentOp()))
      return region->getParentOp();
  return nullptr;
}

Finding breachOfIsolation(const Item &user, StringRef name, mlir::Operation &isolated) {
  return {
      .place = Place::of(user),
      .code = Code::Verify,
      .message = ("'" + name + "' op using value defined outside the region").str(),
      .notes = {{Place::of(nodeOf(&isolated)->item), "required by region isolation constraints"}}};
}

Finding breachOfDominance(Place use, unsigned number, Place definition) {
  return {.place = use,
          .code = Code::Verify,
          .message = formatv("operand #{0} does not dominate this use", number),
          .notes = {{definition, "operand defined here"}}};
}

/// For the last op of a block. A stand-in with an error may be anything.
bool mayBeTerminator(mlir::Operation &op) {
  if (!recordOf(op))
    return llvm::isa<StandInOp>(op) || mightHaveTrait<mlir::OpTrait::IsTerminator>(op);
  // Text that C++ reads may have a terminator after it on its line.
  const Reading *reading = nodeOf(&op)->read().reading.get();
  return op.hasTrait<mlir::OpTrait::IsTerminator>() || (reading && !reading->isComplete);
}

/// Whether a value may be used above its definition in a region of one block.
bool mayBeGraph(ChunkState &state, mlir::Block &block) {
  mlir::Operation &op = *block.getParentOp();
  if (recordOf(op))
    return llvm::isa<mlir::RegionKindInterface>(op);
  if (!llvm::isa<StandInOp>(op))
    return isUnknownOp(op) || !state.dominance.hasSSADominance(&block);
  auto name = lookUpOp(nodeOf(&op)->item, *state.context);
  return !name || name->hasInterface<mlir::RegionKindInterface>();
}

bool dominates(ChunkState &state, mlir::Value value, mlir::Operation &user) {
  mlir::Block *block = value.getParentBlock();
  mlir::Operation *peer = block->getParent()->findAncestorOpInRegion(user);
  if (!peer)
    return false;
  if (peer->getBlock() != block)
    return state.dominance.dominates(block, peer->getBlock());
  mlir::Operation *source = value.getDefiningOp();
  if (!source)
    return true;
  // The text gives the order. MLIR would number the whole block again after each insertion.
  const Item &above = nodeOf(source)->item, &below = nodeOf(peer)->item;
  bool ordered =
      &above != &below && above.region() == below.region()
          ? std::pair(above.run->offset, above.offset) < std::pair(below.run->offset, below.offset)
          : source != peer && source->isBeforeInBlock(peer);
  return ordered || (block->getParent()->hasOneBlock() && mayBeGraph(state, *block));
}

std::string opError(mlir::Operation &op, const llvm::Twine &message) {
  return ("'" + op.getName().getStringRef() + "' op " + message).str();
}

} // namespace

void checkNames(ChunkState &state, const Node &node, std::vector<Finding> &findings) {
  if (node.state == Node::Absorbed)
    return;
  for (Occurrence definition : definitionsIn(node))
    checkValueName(definition, findings);
  checkSymbolName(state, node, findings);
  for (const Ref &ref : node.item.refs)
    if (ref.kind == RefKind::LocationAlias && node.state == Node::Parsed)
      checkLocation(state, node.item, ref, findings);
}

Finding typeMismatch(Place use, Occurrence definition, mlir::Value value, mlir::Type written) {
  payload::WrongType types{print(written), print(value.getType())};
  return {
      .place = use,
      .code = Code::TypeMismatch,
      .message =
          formatv("use of value '{0}' expects different type than prior uses: '{1}' vs '{2}'",
                  definition.ref->str(), types.written, types.actual),
      .payload = types,
      .notes = {{placeOf(definition), formatv("prior use here, with type '{0}'", types.actual)}},
      .value = value,
      .written = written};
}

void checkLooseUses(const Node &node, std::vector<Finding> &findings) {
  llvm::SmallVector<const LooseUse *> uses(llvm::make_pointer_range(node.read().looseUses));
  auto order = [&](const LooseUse *use) {
    Place place = placeOfUse(node.item, use->name);
    return std::tuple(place.regions, place.offset, use->number, use->operand->getOperandNumber());
  };
  llvm::sort(uses, [&](auto *a, auto *b) { return order(a) < order(b); });

  llvm::SmallPtrSet<Name, 4> reported;
  for (const LooseUse *use : uses) {
    Place place = placeOfUse(node.item, use->name);
    Occurrence definition = syntax::findValue(use->name, node.item, findArgument);
    auto values = valuesOf(definition);
    if (!definition && reported.insert(use->name).second) {
      findings.emplace_back(place, Code::UndefinedValue, "use of undeclared SSA value name");
    } else if (values.empty()) {
      continue;
    } else if (use->number >= values.size()) {
      if (reported.insert(use->name).second)
        findings.emplace_back(place, Code::Parse, "reference to invalid result number");
    } else if (reported.insert(use->name).second) {
      findings.push_back(typeMismatch(place, definition, values[use->number], use->type));
    }
  }
}

void checkOperands(ChunkState &state, mlir::Operation &op, std::vector<Finding> &findings) {
  for (mlir::OpOperand &operand : op.getOpOperands()) {
    mlir::Value value = operand.get();
    const Node *source = nodeOf(value.getLoc());
    if (!source)
      continue; // A placeholder.
    mlir::Operation *isolated = findIsolation(state, op, *value.getParentRegion());
    if (!isolated &&
        (dominates(state, value, op) ||
         (!op.getBlock()->isEntryBlock() && !state.dominance.isReachableFromEntry(op.getBlock()))))
      continue;
    const Item &user = nodeOf(&op)->item;
    auto [definition, number] = definitionOf(value);
    if (mayMeanAnotherValue(user, definition))
      continue;
    return findings.push_back(
        isolated ? breachOfIsolation(user, op.getName().getStringRef(), *isolated)
                 : breachOfDominance(definition ? placeOfUse(user, definition.ref->name)
                                                : Place::of(user),
                                     operand.getOperandNumber(),
                                     definition ? placeOf(definition) : Place::of(source->item)));
  }
}

void checkUseByStandIn(ChunkState &state, const Item &op, const Ref &use, unsigned number,
                       Occurrence definition, std::vector<Finding> &findings) {
  const Node *source = nodeOf(*definition.item);
  auto values = valuesOf(definition);
  bool isResult = definition.ref->kind == RefKind::Result && source && !source->ops.empty();
  if ((!isResult && values.empty()) || !isCertain(definition) ||
      mayMeanAnotherValue(op, definition))
    return;
  mlir::Block &home =
      isResult ? *source->ops.front()->getBlock() : *values.front().getParentBlock();
  mlir::Operation &user = *nodeOf(op)->ops.front();
  if (mlir::Operation *isolated = findIsolation(state, user, *home.getParent()))
    return findings.push_back(breachOfIsolation(op, op.opName(), *isolated));
  if (isResult && op.begin() < definition.item->range().end && home.isEntryBlock() &&
      home.findAncestorOpInBlock(user) && !mayBeGraph(state, home))
    findings.push_back(breachOfDominance(Place::of(op, use), number, placeOf(definition)));
}

Node *lastWrittenNode(mlir::Block &block) {
  Node *owner = nodeOf(block.getParentOp());
  for (mlir::Operation &op : llvm::reverse(block))
    if (nodeOf(&op) != owner)
      return nodeOf(&op);
  return nullptr;
}

void checkBlocks(mlir::Operation &op, std::vector<Finding> &findings) {
  Place place = Place::of(nodeOf(&op)->item);
  // Of a project's op it is known only that some region may be a graph.
  auto kinds = recordOf(op) ? nullptr : llvm::dyn_cast<mlir::RegionKindInterface>(op);
  for (mlir::Region &region : op.getRegions()) {
    if (region.empty())
      continue;
    if (kinds && !region.hasOneBlock() &&
        kinds.getRegionKind(region.getRegionNumber()) == mlir::RegionKind::Graph)
      findings.emplace_back(place, Code::Verify,
                            opError(op, formatv("expects graph region #{0} to have 0 or 1 blocks",
                                                region.getRegionNumber())));
    if (!region.front().hasNoPredecessors())
      findings.emplace_back(place, Code::Verify, "entry block of region may not have predecessors");
    if (!region.hasOneBlock() || !mightHaveTrait<mlir::OpTrait::NoTerminator>(op))
      checkTerminators(region, findings);
  }
}

void checkTerminators(mlir::Region &region, std::vector<Finding> &findings) {
  for (mlir::Block &block : region) {
    if (block.empty()) {
      findings.emplace_back(Place::of(nodeOf(region.getParentOp())->item), Code::MissingTerminator,
                            "empty block: expect at least a terminator");
    } else if (mlir::Operation &last = block.back(); !mayBeTerminator(last)) {
      const Item &item = nodeOf(&last)->item;
      findings.emplace_back(
          Place::of(item), Code::MissingTerminator,
          formatv("block with no terminator, has '{0}'",
                  llvm::isa<StandInOp>(last) ? item.opName() : last.getName().getStringRef()),
          "", payload::EndsBlock());
    }
  }
}

} // namespace mlird::engine
