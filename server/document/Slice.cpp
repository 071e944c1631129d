#include "document/Slice.h"

#include "llvm/ADT/DenseSet.h"

namespace mlird {
namespace {

class Slicer {
public:
  Slicer(const Snapshot &snapshot, ArrayRef<Problem> problems, SliceOptions options)
      : snapshot(snapshot), problems(problems), options(options) {}

  Slice slice(Item &op) {
    keep(outermost(op));
    if (options.withUsers)
      keepUsers(op);
    for (Item *other = op.region()->first(); other && options.withConstructors; other = other->next)
      if (llvm::is_contained({"llvm.mlir.global_ctors", "llvm.mlir.global_dtors"}, other->opName()))
        keep(*other);
    for (size_t index = 0; index < pending.size(); ++index)
      follow(*pending[index]);
    return cut(syntax::chunkRegionOf(op).last());
  }

  Slice sliceAlone(ArrayRef<Item *> ops) {
    followsSymbols = false;
    for (Item *op : ops)
      keep(*op);
    for (size_t index = 0; index < pending.size(); ++index)
      follow(*pending[index]);
    return cut(nullptr);
  }

  Slice sliceForVerifier(ArrayRef<Item *> ops) {
    declaresFunctions = true;
    for (Item *op : ops) {
      keep(*op);
      if (const Ref *symbol = op->symbol())
        for (Item *namesake : op->region()->definitionsOf(symbol->name))
          keep(*namesake);
    }
    for (size_t index = 0; index < pending.size(); ++index)
      follow(*pending[index]);
    return cut(syntax::chunkRegionOf(*ops.front()).last());
  }

private:
  /// `last` is the item that may hold the resources, or null.
  Slice cut(const Item *last) {
    std::vector<Range> ranges;
    for (const Item *item : whole)
      ranges.push_back(item->range());
    result.whole = ranges;
    llvm::sort(result.whole);
    llvm::DenseMap<Offset, const Item *> declarationsAt;
    for (Item *function : declared)
      if (!whole.contains(function)) {
        ranges.push_back({function->begin(), function->regions.front()->begin()});
        declarationsAt[function->begin()] = function;
      }
    for (const Item *item : shells)
      llvm::append_range(ranges, item->ownRanges());
    auto usesResource = [&](Range range) {
      return StringRef(snapshot.text().slice(range)).contains("_resource");
    };
    if (last && last->kind == ItemKind::Metadata && llvm::any_of(ranges, usesResource))
      ranges.push_back(last->range());

    std::ranges::sort(ranges, {}, [](Range range) { return std::pair(range.begin, ~range.end); });
    Offset done = 0;
    for (Range range : ranges) {
      if (range.begin < done)
        continue;
      if (const Item *function = declarationsAt.lookup(range.begin)) {
        result.excerpt.add("func.func private ");
        range.begin = function->rangeOf(*function->symbol()).begin;
      }
      result.excerpt.add(snapshot.text(), range);
      result.excerpt.add("\n");
      done = range.end;
    }
    return std::move(result);
  }

  /// The largest op around `item` whose siblings can be left out.
  static Item &outermost(Item &item) {
    Item *found = &item;
    for (Item *inner = &item; inner->parent()->kind != ItemKind::Root; inner = inner->parent())
      if (!inner->parent()->traits().symbolTable)
        found = inner->parent();
    return *found;
  }

  void keep(Item &item) {
    if (!whole.insert(&item).second)
      return;
    item.walk([&](Item &inner) {
      pending.push_back(&inner);
      return true;
    });
    keepShell(*item.parent());
  }

  void keepUsers(Item &op) {
    std::vector<Item *> used{&op};
    for (size_t index = 0; index < used.size(); ++index) {
      const Ref *symbol = used[index]->symbol();
      for (Occurrence use :
           symbol ? syntax::findOccurrences({used[index], symbol}) : std::vector<Occurrence>()) {
        Item &user = outermost(*use.item);
        if (whole.contains(&user))
          continue;
        if (isSound(user))
          keep(*used.emplace_back(&user));
        else if (user.symbol() && !llvm::is_contained(result.omitted, user.symbol()->str()))
          result.omitted.push_back(user.symbol()->str().str());
      }
    }
  }

  void keepShell(Item &op) {
    if (op.kind == ItemKind::Root || !shells.insert(&op).second)
      return;
    pending.push_back(&op);
    for (const auto &region : op.regions)
      for (Item *end : {region->first(), region->last()})
        if (end && (end->kind == ItemKind::Label || end->traits().terminator))
          keep(*end);
    keepShell(*op.parent());
  }

  void follow(Item &item) {
    for (const Ref &ref : item.refs) {
      // An op that is not isolated may use the values of its module.
      Occurrence needed =
          (ref.isValue() && !declaresFunctions) || (ref.isSymbol() && !followsSymbols)
              ? Occurrence()
              : syntax::resolve({&item, &ref});
      if (!needed || needed.item == &item || needed.item->kind == ItemKind::Label ||
          whole.contains(needed.item))
        continue;
      if (&ref != &item.refs.back() && (&ref + 1)->kind == RefKind::NestedSymbol)
        keepShell(*needed.item);
      else if (declaresFunctions && ref.isSymbol() && hasDeclaration(*needed.item))
        declare(*needed.item);
      else if (needed.item->kind == ItemKind::Alias || isSound(*needed.item))
        keep(outermost(*needed.item));
      else if (!llvm::is_contained(result.omitted, ref.str()))
        result.omitted.push_back(ref.str().str());
    }
  }

  static bool hasDeclaration(const Item &op) {
    return op.opName() == "func.func" && !op.generic && op.symbol() && op.regions.size() == 1;
  }

  void declare(Item &function) {
    if (!declared.insert(&function).second)
      return;
    pending.push_back(&function);
    keepShell(*function.parent());
  }

  bool isSound(const Item &op) const {
    Range range = op.range();
    return options.forCompiler || llvm::none_of(problems, [&](const Problem &problem) {
             return problem.isError() && range.covers(problem.range);
           });
  }

  const Snapshot &snapshot;
  ArrayRef<Problem> problems;
  SliceOptions options;
  bool followsSymbols = true, declaresFunctions = false;
  llvm::DenseSet<Item *> whole, shells, declared;
  /// The items whose references are to be followed.
  std::vector<Item *> pending;
  Slice result;
};

} // namespace

Slice sliceChunk(const Snapshot &snapshot, const syntax::Chunk &chunk) {
  Range range = chunk.root.range();
  if (range.begin == 0 && snapshot.text().pageFrom(0).starts_with(byteOrderMark))
    range.begin = byteOrderMark.size();
  Slice slice;
  slice.excerpt.add(snapshot.text(), range);
  slice.whole = {chunk.root.range()};
  return slice;
}

Slice sliceAlone(const Snapshot &snapshot, ArrayRef<Item *> ops) {
  return Slicer(snapshot, {}, {}).sliceAlone(ops);
}

Slice sliceForVerifier(const Snapshot &snapshot, ArrayRef<Item *> ops) {
  return Slicer(snapshot, {}, {}).sliceForVerifier(ops);
}

Slice sliceAround(const Snapshot &snapshot, Item &op, ArrayRef<Problem> problems,
                  SliceOptions options) {
  return Slicer(snapshot, problems, options).slice(op);
}

} // namespace mlird
