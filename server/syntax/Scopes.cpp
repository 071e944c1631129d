#include "syntax/Scopes.h"

#include "syntax/Boundaries.h"

namespace mlird::syntax {
namespace {

Occurrence definitionIn(Item *item, Name name) {
  return {item, llvm::find_if(item->refs, [&](const Ref &ref) { return ref.name == name; })};
}

/// Splits the definitions of a value in the region of `item` into those above it and the rest.
std::pair<ArrayRef<Item *>, ArrayRef<Item *>> splitDefinitions(Name name, const Item &item) {
  ArrayRef<Item *> all = item.region()->definitionsOf(name);
  auto isAbove = [&](Item *other) {
    return std::pair(other->run->offset, other->offset) < std::pair(item.run->offset, item.offset);
  };
  size_t above = llvm::partition_point(all, isAbove) - all.begin();
  return {all.take_front(above), all.drop_front(above)};
}

Occurrence findLaterValue(Name name, const Item &user) {
  for (const Item *item = &user; item->region(); item = item->parent())
    if (ArrayRef<Item *> later = splitDefinitions(name, *item).second; !later.empty())
      return definitionIn(later.front(), name);
  return {};
}

/// Whether a value in an op's own text declares an argument of a region. MLIR forbids shadowing,
/// so it does if it cannot be a use.
bool declaresArgument(const Item &op, const Ref &ref) {
  if (ref.kind == RefKind::Argument)
    return true;
  if (ref.kind != RefKind::Value || op.generic || op.regions.empty() ||
      ref.offset > op.regions.back()->offset)
    return false;
  return !findEarlierValue(ref.name, op) && (ref.parenthesized || !findLaterValue(ref.name, op));
}

/// How many of an op's regions are written before one of its names.
size_t regionsBefore(const Item &op, const Ref &ref) {
  return llvm::partition_point(op.regions, [&](auto &each) { return each->offset < ref.offset; }) -
         op.regions.begin();
}

Occurrence resolveValue(Item &item, const Ref &ref) {
  if (ref.kind == RefKind::Result || ref.kind == RefKind::Argument)
    return {&item, &ref};
  if (!declaresArgument(item, ref))
    return findValue(ref.name, item);
  // The header may go on to use the argument.
  auto isDeclaration = [&](const Ref &other) {
    return other.name == ref.name && other.kind != RefKind::Result &&
           regionsBefore(item, other) == regionsBefore(item, ref);
  };
  return {&item, llvm::find_if(item.refs, isDeclaration)};
}

/// Whether symbols can be defined directly in an op. An unknown one may be a symbol table.
bool mayHoldSymbols(const Item &op) {
  if (op.traits().known)
    return op.traits().symbolTable;
  return op.results().empty() && definitionKind(op.name) != Definition::Function;
}

/// The regions whose symbols an op can name, the nearest first.
llvm::SmallVector<const Region *> symbolScopesOf(const Item &user) {
  llvm::SmallVector<const Region *> scopes;
  for (const Item *item = &user; item->region(); item = item->parent()) {
    scopes.push_back(item->region());
    // A module hides the symbols outside it. Other tables' ops often refer outwards.
    if (item->parent()->opName() == "builtin.module")
      break;
  }
  return scopes;
}

/// `acme.run @f {` looks like a definition. Inside a function it is a use, if there is another @f.
bool isDoubtfulDefinition(const Item &op) {
  return !op.traits().known && !op.generic && !mayHoldSymbols(*op.parent());
}

/// For a symbol that no op surely defines: the first of the outermost unknown ops that may.
Occurrence guessSymbol(Name name, const Item &user) {
  llvm::SmallVector<const Region *> scopes = symbolScopesOf(user);
  for (const Region *scope : llvm::reverse(scopes))
    if (ArrayRef<Item *> items = scope->possibleDefinitionsOf(name);
        !items.empty() && mayHoldSymbols(*scope->owner))
      return definitionIn(items.front(), name);
  return {};
}

Occurrence resolveNestedSymbol(Item &item, const Ref &ref) {
  Occurrence outer = resolve({&item, &ref - 1});
  if (!outer || outer.item->regions.empty())
    return {};
  return findIn(*outer.item->regions.front(), ref.name);
}

} // namespace

Occurrence occurrenceAt(const Tree &tree, Offset offset) {
  Item *item = tree.itemAt(offset);
  if (!item)
    return {};
  Offset relative = offset - item->begin();
  auto *after =
      llvm::partition_point(item->refs, [&](const Ref &ref) { return ref.offset <= relative; });
  if (after == item->refs.begin())
    return {};
  const Ref &ref = *std::prev(after);
  Offset end = item->rangeOf(ref).end;
  // The number of `%x#1` is part of the use.
  if (ref.kind == RefKind::Value && tree.text().pageFrom(end).starts_with("#"))
    end = Lexer(tree.text(), {end, tree.text().size()}).next().end();
  return offset <= end ? Occurrence{item, &ref} : Occurrence();
}

const Ref *guessArgument(const Region &region, Name name) {
  const Item &op = *region.owner;
  const Ref *found = nullptr;
  for (const Ref &ref : op.refs)
    if (ref.name == name && ref.offset < region.offset && ref.kind != RefKind::Result &&
        (!found || ref.kind == RefKind::Argument ||
         regionsBefore(op, ref) > regionsBefore(op, *found)))
      found = &ref;
  return found && declaresArgument(op, *found) ? found : nullptr;
}

Occurrence findEarlierValue(Name name, const Item &user, ArgumentFinder findArgument) {
  for (const Item *item = &user; item->region(); item = item->parent()) {
    if (ArrayRef<Item *> earlier = splitDefinitions(name, *item).first; !earlier.empty())
      return definitionIn(earlier.back(), name);
    if (const Ref *argument = findArgument(*item->region(), name))
      return {item->parent(), argument};
  }
  return {};
}

Occurrence findValue(Name name, const Item &user, ArgumentFinder findArgument) {
  Occurrence earlier = findEarlierValue(name, user, findArgument);
  return earlier ? earlier : findLaterValue(name, user);
}

Occurrence findIn(const Region &region, Name name) {
  ArrayRef<Item *> items = region.definitionsOf(name);
  if (items.empty())
    return {};
  const Ref *symbol = items.front()->symbol();
  return symbol && symbol->name == name ? Occurrence{items.front(), symbol}
                                        : definitionIn(items.front(), name);
}

Occurrence findSymbol(Name name, const Item &user) {
  Occurrence doubtful;
  for (const Region *scope : symbolScopesOf(user)) {
    Occurrence found = findIn(*scope, name);
    if (found && !isDoubtfulDefinition(*found.item))
      return found;
    doubtful = doubtful ? doubtful : found;
  }
  return doubtful;
}

Region &chunkRegionOf(const Item &item) {
  const Item *root = &item;
  while (root->parent())
    root = root->parent();
  return *root->regions.front();
}

Occurrence resolve(Occurrence occurrence) {
  if (!occurrence)
    return {};
  auto [item, ref] = occurrence;
  switch (ref->kind) {
  case RefKind::Result:
  case RefKind::Argument:
  case RefKind::Value:
    return resolveValue(*item, *ref);
  case RefKind::SymbolDefinition:
    if (Occurrence outer = isDoubtfulDefinition(*item) ? findSymbol(ref->name, *item) : occurrence;
        outer && !isDoubtfulDefinition(*outer.item))
      return outer;
    return occurrence;
  case RefKind::BlockDefinition:
  case RefKind::AliasDefinition:
    return occurrence;
  case RefKind::Block:
    return findIn(*item->region(), ref->name);
  case RefKind::Symbol:
    if (Occurrence found = findSymbol(ref->name, *item))
      return found;
    // A symbol table's own attributes may name the symbols inside it.
    if (Occurrence inner =
            item->regions.empty() ? Occurrence() : findIn(*item->regions.front(), ref->name))
      return inner;
    return guessSymbol(ref->name, *item);
  case RefKind::NestedSymbol:
    return ref == item->refs.begin() ? Occurrence() : resolveNestedSymbol(*item, *ref);
  case RefKind::Alias:
  case RefKind::LocationAlias:
    return findIn(chunkRegionOf(*item), ref->name);
  case RefKind::DialectName:
    break;
  }
  return {};
}

std::vector<Occurrence> findOccurrences(Occurrence definition) {
  std::vector<Occurrence> found;
  auto collect = [&](Item &item) {
    for (const Ref &ref : item.refs)
      if (ref.name == definition.ref->name && resolve({&item, &ref}) == definition)
        found.push_back({&item, &ref});
    return true;
  };
  const Item &item = *definition.item;
  if (definition.ref->isSymbol())
    chunkRegionOf(item).owner->walk(collect);
  else if (definition.ref->kind == RefKind::Result || item.kind != ItemKind::Op)
    item.parent()->walk(collect);
  else
    item.walk(collect);
  llvm::sort(found, [](Occurrence a, Occurrence b) { return a.range() < b.range(); });
  return found;
}

void forEachVisibleValue(const Region &start, Offset position,
                         llvm::function_ref<bool(Occurrence)> visit) {
  for (const Region *region = &start; region; region = region->owner->region()) {
    for (Item *item = region->itemBefore(position); item; item = item->previous) {
      bool finished = item->range().end < position;
      for (const Ref &ref : item->refs) {
        bool defines =
            ref.kind == (item->kind == ItemKind::Label ? RefKind::Argument : RefKind::Result);
        if (finished && defines && !visit({item, &ref}))
          return;
      }
    }
    Item &owner = *region->owner;
    for (const Ref &ref : owner.refs)
      if (ref.isValue() && guessArgument(*region, ref.name) == &ref && !visit({&owner, &ref}))
        return;
    if (owner.traits().isolated || owner.symbol())
      return;
  }
}

unsigned resultNumberOf(Occurrence result, const Ref &use) {
  unsigned number = use.number;
  for (const Ref *before = result.item->refs.begin(); before != result.ref; ++before)
    number += std::max(before->number, 1U);
  return number;
}

} // namespace mlird::syntax
