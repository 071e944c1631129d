#include "engine/analysis/parse/Builder.h"

#include "engine/analysis/defined/Reading.h"
#include "engine/analysis/ir/Dialects.h"
#include "engine/analysis/ir/Scaffold.h"
#include "engine/analysis/link/Linker.h"
#include "engine/analysis/parse/Binder.h"
#include "engine/analysis/parse/Captures.h"
#include "syntax/Limits.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

/// Enough to spread the parser's set-up thinly, and little to parse again after an error.
constexpr Offset batchBytes = 8 * 1024;

bool isRepaired(const syntax::Region &region) { return !region.opened || !region.closed; }

/// What keeps an item from MLIR's parser altogether.
std::optional<Finding> refusal(const Item &item) {
  if (item.tooDeep)
    return Finding{Place::of(item), Code::Limit, syntax::tooDeep()};
  if (item.unclosedBrace)
    return Finding{Place::at(item, item.begin() + item.unclosedBrace), Code::UnbalancedBrace,
                   "this '{' is never closed"};
  return std::nullopt;
}

/// Whether a label is a name and a colon, which needs no parser.
bool isPlainLabel(const Item &label) {
  Offset nameLength = label.refs.front().length;
  return nameLength > 1 && label.length == nameLength + 1 && label.boundary.complete;
}

void reportRepairs(Node &node) {
  for (const auto &region : node.item.regions) {
    if (!isRepaired(*region))
      continue;
    Offset place = region->opened ? region->begin() : region->begin() - 1;
    node.edit().parseFindings.push_back(
        {Place::at(node.item, place), Code::UnbalancedBrace,
         region->opened ? "this '{' is never closed" : "expected '{' to begin a region"});
  }
}

/// Gives the body of a project's own function the arguments whose types could be read.
void addArguments(Node &function, mlir::Block &entry) {
  std::vector<NamedArgument> &arguments = function.edit().arguments;
  for (auto [name, type] : function.read().reading->arguments)
    if (type)
      arguments.push_back({name, entry.addArgument(type, function.location())});
  std::ranges::stable_sort(arguments, {}, &NamedArgument::name);
}

} // namespace

bool continuesPrevious(const Item &item) {
  return item.doubtful && item.kind == ItemKind::Op && item.previous &&
         item.previous->kind == ItemKind::Op && !isLarge(item) && !isLarge(*item.previous);
}

/// Whether an op could parse in one piece.
bool Builder::isWhole(const Item &op) const {
  bool whole = !isLarge(op);
  op.walk([&](const Item &item) {
    whole = whole && (item.kind == ItemKind::Op || item.kind == ItemKind::Label) && !item.tooDeep &&
            !item.unclosedBrace &&
            llvm::none_of(item.regions, [](auto &r) { return isRepaired(*r); }) &&
            (item.kind == ItemKind::Label || (!hasForeignSyntax(item, *state.context) &&
                                              !isMissingFromDialect(item, *state.context)));
    return whole;
  });
  return whole;
}

void Builder::build(Item *first, Item *end) {
  llvm::SmallVector<Unit> batch;
  Offset bytes = 0;
  auto flush = [&] {
    buildUnits(batch);
    batch.clear();
    bytes = 0;
  };
  for (Item *item = first; item != end; item = item->next) {
    if (item->kind == ItemKind::Label && item->parent()->kind != ItemKind::Root) {
      continue; // Its block exists already.
    }
    if (state.postponed.contains(item)) {
      flush();
    } else if (item->kind == ItemKind::Alias && item->parent()->kind == ItemKind::Root) {
      flush();
      item = buildAliases(*item, end);
    } else if (item->kind != ItemKind::Op) {
      flush();
      buildOther(*item);
    } else if (!isWhole(*item)) {
      flush();
      buildApart(*item);
    } else {
      if (!batch.empty() && continuesPrevious(*item)) {
        batch.back().last = item;
        continue;
      }
      if (bytes > batchBytes)
        flush();
      batch.push_back({item, item});
      bytes += item->length;
    }
  }
  flush();
}

void Builder::buildUnits(ArrayRef<Unit> units) {
  while (!units.empty()) {
    Item &first = *units.front().first, &last = *units.back().last;
    Fragment fragment(*state.context, state.tree);
    std::optional<Offset> culprit;
    Captures captures;
    bool nests = llvm::any_of(units, [](const Unit &unit) {
      return !unit.first->regions.empty() || unit.first != unit.last;
    });
    for (Item *op = &first; op != last.next; op = op->next) {
      if (op->kind == ItemKind::Label)
        continue;
      fragment.declareBlocks(*op);
      op->walk([&](const Item &item) {
        if (!culprit && (!fragment.declareNames(item) || (nests && captures.add(item))))
          culprit = op->begin();
        return !culprit;
      });
    }
    bool parsed =
        !culprit &&
        fragment.parseOps(first, last, defaultDialectAt(first, *state.context).value_or(""));
    // A warning must be traced to its op as well.
    bool isAlone = &first == &last && first.regions.empty();
    if (parsed && (fragment.outcome.diagnostics.empty() || isAlone)) {
      Binder binder(state, fragment);
      bool bound = binder.bindOps(first, last.next);
      if (!bound && &first == &last)
        binder.bindWhole(first);
      if (!fragment.outcome.diagnostics.empty())
        llvm::append_range(nodeOf(first)->edit().parseFindings, fragment.findings(first));
      if (bound || &first == &last)
        return;
    }

    if (isAlone && !culprit) {
      makeStandIn(first, findingsOf(fragment, first));
    } else if (&first == &last) {
      buildApart(first);
    } else if (units.size() == 1) {
      for (Item *op = &first; op != last.next; op = op->next)
        buildUnits(Unit{op, op});
    } else if (culprit || (culprit = fragment.errorOffset())) {
      size_t index = llvm::partition_point(
                         units.drop_back(),
                         [&](const Unit &unit) { return unit.last->range().end < *culprit; }) -
                     units.begin();
      buildUnits(units.take_front(index));
      buildUnits(units[index]);
      units = units.drop_front(index + 1);
      continue;
    } else {
      for (const Unit &unit : units)
        buildUnits(unit);
    }
    return;
  }
}

std::vector<Finding> Builder::findingsOf(Fragment &fragment, const Item &item) {
  state.mayConflict |= fragment.mayConflict();
  return fragment.findings(item);
}

void Builder::buildApart(Item &op, llvm::MutableArrayRef<mlir::Region> bodies) {
  buildShell(op);
  Node &node = *nodeOf(op);
  reportRepairs(node);
  for (auto [index, region] : llvm::enumerate(op.regions))
    if (mlir::Region *built = node.regionFor(*region))
      buildRegion(*region, *built, bodies.empty() ? nullptr : &bodies[index]);
}

void Builder::buildShell(Item &op) {
  if (std::optional<Finding> finding = refusal(op)) {
    makeStandIn(op, {*finding});
    return;
  }
  if (hasForeignSyntax(op, *state.context))
    return buildForeign(op);
  // MLIR would parse it, and leave it to the verifier. As a stand-in it misleads no other op.
  if (isMissingFromDialect(op, *state.context)) {
    makeStandIn(
        op, {{Place::of(op), Code::UnknownOp,
              llvm::formatv("unregistered operation '{0}' found in dialect ('{1}') that does not "
                            "allow unknown operations",
                            op.opName(), op.opName().split('.').first)}});
    return;
  }

  Fragment fragment(*state.context, state.tree);
  fragment.declareBlocks(op);
  fragment.declareNames(op);
  for (const auto &region : op.regions)
    if (const Item *first = region->first(); first && first->kind == ItemKind::Label)
      fragment.declareNames(*first);
  bool parsed = fragment.parseShell(op, defaultDialectAt(op, *state.context).value_or(""));
  // An alias that has an error of its own excuses the op only from there on.
  if (fragment.brokenAlias &&
      fragment.errorOffset().value_or(UINT32_MAX) >= *fragment.brokenAlias) {
    makeStandIn(op);
    return;
  }
  if (!parsed) {
    makeStandIn(op, findingsOf(fragment, op));
    return;
  }
  if (!Binder(state, fragment).bindShell(op)) {
    makeStandIn(op, {{Place::of(op), Code::Parse, "this op does not take such a region"}});
    return;
  }
  if (!fragment.outcome.diagnostics.empty())
    llvm::append_range(nodeOf(op)->edit().parseFindings, fragment.findings(op));
}

void Builder::buildForeign(Item &op) {
  const schema::Definition *definition = op.generic ? nullptr : definitionOf(op, state);
  if (!definition) {
    makeStandIn(op);
    return;
  }
  std::vector<Finding> findings;
  auto reading = std::make_shared<Reading>(readCustomOp(state, op, *definition, findings));
  // Where the project pins another MLIR, the name may be that of one of our own MLIR's ops.
  bool isNameFree = !state.context->knowsDialect(op.opName().split('.').first);
  auto name = isNameFree && findings.empty() ? state.context->unknownOps.declare(*definition)
                                             : std::nullopt;
  makeStandIn(op, std::move(findings), reading->resultTypes(), name).edit().reading = reading;
}

void Builder::buildRegion(const syntax::Region &region, mlir::Region &built, mlir::Region *body) {
  Node &owner = *nodeOf(*region.owner);
  mlir::Operation *implicitTerminator = nullptr;
  if (!built.empty()) {
    mlir::Block &entry = built.front();
    if (!llvm::isa<HoleOp>(entry.back())) {
      implicitTerminator = &entry.back();
      implicitTerminator->remove();
      owner.addsTerminator = true;
    }
    mlir::Operation *hole = *entry.getOps<HoleOp>().begin();
    if (implicitTerminator && !hole->use_empty()) {
      implicitTerminator->setOperands({});
      state.yieldingResults.insert(&owner);
    }
    hole->dropAllUses();
    hole->erase();
  } else if (region.first()->kind == ItemKind::Label) {
    buildLabel(*region.first(), built);
  } else {
    built.emplaceBlock();
    if (owner.read().reading && &region == region.owner->regions.front().get())
      addArguments(owner, built.front());
  }

  if (body) {
    mlir::Block &oldEntry = body->front();
    built.front().getOperations().splice(built.front().end(), oldEntry.getOperations());
    oldEntry.replaceAllUsesWith(&built.front());
    built.getBlocks().splice(built.end(), body->getBlocks(), std::next(body->begin()), body->end());
  } else {
    // Blocks come first, so that a branch finds its target wherever that is.
    for (Item *item = region.first()->next; item; item = item->next)
      if (item->kind == ItemKind::Label)
        buildLabel(*item, built);
    build(region.first(), nullptr);
  }

  if (!implicitTerminator)
    return;
  mlir::Block &last = built.back();
  if (!last.empty() && last.back().hasTrait<mlir::OpTrait::IsTerminator>())
    implicitTerminator->destroy();
  else
    last.push_back(implicitTerminator);
}

void Builder::buildLabel(Item &label, mlir::Region &region) {
  Fragment fragment(*state.context, state.tree);
  std::optional<Finding> refused = refusal(label);
  bool attempted = !refused && fragment.declareNames(label);
  if (isPlainLabel(label)) {
    state.attach(label, Node::Parsed).edit().block = &region.emplaceBlock();
  } else if (attempted && fragment.parseLabel(label) && fragment.body().empty()) {
    mlir::Block &block = fragment.body();
    block.moveBefore(&region, region.end());
    Binder(state, fragment).bindLabel(label, block);
  } else {
    Node &node = makeStandIn(label, refused     ? std::vector{*refused}
                                    : attempted ? findingsOf(fragment, label)
                                                : std::vector<Finding>());
    node.edit().block = &region.emplaceBlock();
  }
  const Ref &name = label.refs.front();
  if (syntax::findIn(*label.region(), name.name).item != &label)
    nodeOf(label)->edit().parseFindings.push_back(
        {Place::of(label), Code::Redefinition,
         ("redefinition of block '" + name.str() + "'").str()});
}

void Builder::buildOther(Item &item) {
  bool atTop = item.parent()->kind == ItemKind::Root;
  auto refuse = [&](Code code, const char *message) {
    makeStandIn(item, {{Place::of(item), code, message}});
  };
  switch (item.kind) {
  case ItemKind::Label:
    return refuse(Code::Parse, "a block can only stand inside a region");
  case ItemKind::StrayBrace:
    return refuse(Code::UnbalancedBrace, "this '}' closes nothing");
  case ItemKind::BlockComment:
    return refuse(Code::BlockComment, "MLIR has no /* */ comments; use //");
  default:
    if (!atTop && !defaultDialectAt(item, *state.context)) {
      makeStandIn(item);
      return;
    } // An unknown op's braces can hold anything.
    if (!atTop)
      return refuse(Code::Parse, "this can only stand at the top level of a file");
    return buildTopLevel(item);
  }
}

void Builder::buildTopLevel(Item &item) {
  if (std::optional<Finding> finding = refusal(item)) {
    makeStandIn(item, {*finding});
    return;
  }
  const Ref *name = item.firstRef(RefKind::AliasDefinition);
  bool isType = name && name->str().starts_with("!");
  if (name && syntax::findIn(*item.region(), name->name).item != &item) {
    std::string message = llvm::formatv("redefinition of {0} alias id '{1}'",
                                        isType ? "type" : "attribute", name->str().drop_front());
    makeStandIn(item, {{Place::of(item), Code::Redefinition, message}});
    return;
  }
  Fragment fragment(*state.context, state.tree);
  if (!fragment.declareNames(item)) {
    makeStandIn(item);
    return;
  }
  if (!fragment.parseTopLevel(item.range())) {
    makeStandIn(item, findingsOf(fragment, item));
    return;
  }
  bindTopLevel(item, fragment);
}

void Builder::bindTopLevel(Item &item, const Fragment &fragment) {
  Node &node = state.attach(item, Node::Parsed);
  const Ref *definition = item.firstRef(RefKind::AliasDefinition);
  if (StringRef name = definition ? definition->str() : ""; name.consume_front("!"))
    node.edit().type = fragment.state.getTypeAliasDef(name)->value;
  else if (name.consume_front("#"))
    node.edit().attribute = fragment.state.getAttributeAliasDef(name)->value;
}

Item *Builder::buildAliases(Item &first, Item *end) {
  Fragment fragment(*state.context, state.tree);
  llvm::SmallVector<Item *> aliases;
  bool together = true;
  for (Item *item = &first; item != end && item->kind == ItemKind::Alias &&
                            (item == &first || item->range().end - first.begin() < batchBytes);
       item = item->next) {
    aliases.push_back(item);
    together = together && !refusal(*item) &&
               syntax::findIn(*item->region(), item->refs.front().name).item == item &&
               fragment.declareNames(*item, first.begin());
  }
  auto count = [](auto range) { return size_t(std::distance(range.begin(), range.end())); };
  together =
      together && aliases.size() > 1 &&
      fragment.parseTopLevel({first.begin(), aliases.back()->range().end}) &&
      count(fragment.state.getAttributeAliasDefs()) + count(fragment.state.getTypeAliasDefs()) ==
          fragment.declaredAliases() + aliases.size() &&
      count(fragment.state.getOpDefs()) == 0;
  for (Item *alias : aliases)
    together ? bindTopLevel(*alias, fragment) : buildTopLevel(*alias);
  return aliases.back();
}

Node &Builder::makeStandIn(Item &item, std::vector<Finding> findings, mlir::TypeRange results,
                           std::optional<mlir::RegisteredOperationName> ownName) {
  Node &node = state.attach(item, Node::StandIn);
  if (!findings.empty())
    node.edit().parseFindings = std::move(findings);
  if (item.kind != ItemKind::Op)
    return node;
  if (std::optional<StringRef> dialect = foreignDialectOf(item, *state.context))
    state.noteForeign(node, *dialect);

  // With its successors it keeps the region's control flow, and so its dominance.
  llvm::SmallVector<mlir::Block *> successors;
  for (const Ref &ref : item.refs)
    if (mlir::Block *block = ref.kind == RefKind::Block ? findBlock(ref.name, item) : nullptr)
      successors.push_back(block);
  mlir::Operation *op =
      StandInOp::create(node.location(), results, successors, item.regions.size(), ownName);
  auto [block, position] = insertionPoint(item);
  block->getOperations().insert(position, op);
  node.ops.push_back(op);
  for (auto [written, region] : llvm::zip(item.regions, op->getRegions()))
    node.edit().regions.push_back(written->first() ? &region : nullptr);
  return node;
}

} // namespace mlird::engine
