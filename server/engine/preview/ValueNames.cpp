#include "engine/preview/ValueNames.h"

#include "engine/preview/kept/KeptOps.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/ScopedHashTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;
using Groups = std::vector<std::pair<std::string, unsigned>>;

/// The names that a value would like, and whether they are its own or only inherited.
struct Wish {
  Groups groups;
  bool own = false;
};

unsigned valueCount(const Groups &groups) {
  unsigned count = 0;
  for (const auto &group : groups)
    count += group.second;
  return count;
}

std::string sanitized(StringRef hint) {
  std::string name = hint.str();
  std::ranges::replace_if(
      name, [](char c) { return !llvm::isAlnum(c) && !StringRef("$._-").contains(c); }, '_');
  return !name.empty() && llvm::isDigit(name.front()) ? "_" + name : name;
}

/// Names the values of one isolated op.
class Namer {
public:
  Namer(const Program &program, ValueNames &names, const Namer *outer)
      : program(program), names(names), outer(outer) {}

  void nameInside(mlir::Operation &scope) {
    // Those who own a name get it first, wherever they stand.
    scope.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      if (op != &scope)
        reserve(wishes[op] = wishOf(*op));
      if (op != &scope && op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
        return mlir::WalkResult::skip();
      for (mlir::Region &region : op->getRegions())
        for (mlir::Block &block : region)
          for (mlir::BlockArgument argument : block.getArguments())
            reserve(wishes[argument.getAsOpaquePointer()] = wishOf(argument));
      return mlir::WalkResult::advance();
    });
    nameRegions(scope);
  }

private:
  Wish wishOf(mlir::Operation &op) {
    if (op.getNumResults() == 0)
      return {};
    const Written *source = program.writtenFor(op);
    // The helpers that an op is lowered to have its location too, and should not have its name.
    if (source && valueCount(source->names) == op.getNumResults() &&
        (source->op == op.getName() || llvm::equal(source->resultTypes, op.getResultTypes()))) {
      bool inlined = llvm::isa<mlir::CallSiteLoc>(op.getLoc());
      return {source->names,
              !inlined && source->op == op.getName() && owners.insert(source).second};
    }
    std::string hint;
    if (auto suggester = llvm::dyn_cast<mlir::OpAsmOpInterface>(op))
      suggester.getAsmResultNames(
          [&](mlir::Value, StringRef name) { hint = hint.empty() ? sanitized(name) : hint; });
    return {{{hint, op.getNumResults()}}};
  }

  Wish wishOf(mlir::BlockArgument argument) {
    const Written *source = program.writtenAt(argument.getLoc());
    if (!source || valueCount(source->names) != 1)
      return {{{"arg" + std::to_string(argument.getArgNumber()), 1}}};
    return {source->names,
            !source->op && Program::isOriginal(argument.getLoc()) && owners.insert(source).second};
  }

  void reserve(const Wish &wish) {
    if (wish.own)
      for (const auto &[name, count] : wish.groups)
        reserved.insert(name);
  }

  bool isVisible(StringRef name) const {
    return visible.count(name) || (outer && outer->isVisible(name));
  }

  StringRef claim(const std::string &wanted, bool own) {
    bool numbered = wanted.empty() || llvm::isDigit(wanted.front());
    std::string name = wanted;
    while (name.empty() || isVisible(name) || (reserved.contains(name) && !(own && name == wanted)))
      name = numbered ? std::to_string(nextNumber++)
                      : wanted + "_" + std::to_string(nextSuffix[wanted]++);
    StringRef kept = reserved.insert(name).first->getKey();
    visible.insert(kept, true);
    return kept;
  }

  void nameRegions(mlir::Operation &op) {
    // The text of a kept op may name an argument once for several regions.
    llvm::StringMap<StringRef> shared;
    for (mlir::Region &region : op.getRegions()) {
      llvm::ScopedHashTableScope<StringRef, bool> scope(visible);
      for (mlir::Block &block : region) {
        for (mlir::BlockArgument argument : block.getArguments()) {
          const Wish &wish = wishes[argument.getAsOpaquePointer()];
          const std::string &wanted = wish.groups.front().first;
          StringRef unshared,
              &name = isKept(op) && block.isEntryBlock() ? shared[wanted] : unshared;
          if (name.empty())
            name = claim(wanted, wish.own);
          else
            visible.insert(name, true);
          names.uses[argument] = ("%" + name).str();
        }
        for (mlir::Operation &inner : block)
          nameOp(inner);
      }
    }
  }

  /// As in MLIR's parser, results become visible after the op's regions.
  void nameOp(mlir::Operation &op) {
    if (op.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
      Namer(program, names, this).nameInside(op);
    else
      nameRegions(op);
    const Wish &wish = wishes[&op];
    unsigned next = 0;
    for (const auto &[wanted, count] : wish.groups) {
      std::string name = ("%" + claim(wanted, wish.own)).str();
      std::string &list = names.definitions[&op];
      list += (list.empty() ? "" : ", ") + name + (count == 1 ? "" : ":" + std::to_string(count));
      for (unsigned number = 0; number < count; ++number)
        names.uses[op.getResult(next++)] = count == 1 ? name : name + "#" + std::to_string(number);
    }
  }

  const Program &program;
  ValueNames &names;
  const Namer *outer;
  llvm::DenseMap<const void *, Wish> wishes;
  llvm::SmallPtrSet<const Written *, 32> owners;
  llvm::StringSet<> reserved;
  llvm::ScopedHashTable<StringRef, bool> visible;
  llvm::StringMap<unsigned> nextSuffix;
  unsigned nextNumber = 0;
};

} // namespace

ValueNames::ValueNames(const Program &program, mlir::Operation &root) {
  Namer(program, *this, nullptr).nameInside(root);
}

} // namespace mlird::engine
