#include "engine/preview/ValueNames.h"

#include "engine/preview/Heirs.h"
#include "engine/preview/kept/KeptOps.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/ScopedHashTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;
using Rightful = llvm::DenseMap<const void *, NameGroups>;

/// Arguments with no name are `%arg0`, `%arg1` and so on.
constexpr char argumentStem[] = "arg";

/// The names that a value would like, and whether it has a right to them.
struct Wish {
  NameGroups groups;
  bool own = false;
};

std::string sanitized(StringRef hint) {
  std::string name = hint.str();
  std::ranges::replace_if(
      name, [](char c) { return !llvm::isAlnum(c) && !StringRef("$._-").contains(c); }, '_');
  return !name.empty() && llvm::isDigit(name.front()) ? "_" + name : name;
}

/// Names the values of one isolated op.
class Namer {
public:
  Namer(const Program &program, const Rightful &rightful, ValueNames &names, const Namer *outer)
      : program(program), rightful(rightful), names(names), outer(outer) {}

  void nameInside(mlir::Operation &scope) {
    auto symbol = scope.getAttrOfType<mlir::StringAttr>("sym_name");
    StringRef function = symbol ? symbol.getValue() : "";
    nextNumber = program.nextNumbers.lookup(function);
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
    names.nextNumbers[function] = std::max(nextNumber, names.nextNumbers.lookup(function));
  }

private:
  Wish wishOf(mlir::Operation &op) {
    if (op.getNumResults() == 0)
      return {};
    if (auto found = rightful.find(&op); found != rightful.end())
      return {found->second, true};
    // A copy, as of an inlined op, is named after its model.
    const Written *source = program.writtenFor(op);
    if (source && source->op == op.getName() && llvm::equal(source->types, op.getResultTypes()) &&
        isWord(source->names) && llvm::isa<mlir::CallSiteLoc>(op.getLoc()))
      return {source->names};
    std::string hint;
    if (auto suggester = llvm::dyn_cast<mlir::OpAsmOpInterface>(op))
      suggester.getAsmResultNames(
          [&](mlir::Value, StringRef name) { hint = hint.empty() ? sanitized(name) : hint; });
    return {{{hint, op.getNumResults()}}};
  }

  Wish wishOf(mlir::BlockArgument argument) {
    if (auto found = rightful.find(argument.getAsOpaquePointer()); found != rightful.end())
      return {found->second, true};
    const Written *source = program.writtenAt(argument.getLoc());
    if (source && !source->op && isWord(source->names) &&
        llvm::isa<mlir::CallSiteLoc>(argument.getLoc()))
      return {source->names};
    return {{{argumentStem, 1}}};
  }

  static bool isWord(const NameGroups &groups) {
    return !groups.empty() && !llvm::isDigit(groups.front().first.front());
  }

  /// A new value gets a number above all others, so never that of one which is gone.
  void reserve(const Wish &wish) {
    for (const auto &[name, count] : wish.own ? wish.groups : NameGroups()) {
      reserved.insert(name);
      if (uint16_t number = 0; !StringRef(name).getAsInteger(10, number))
        nextNumber = std::max(nextNumber, number + 1U);
    }
  }

  bool isVisible(StringRef name) const {
    return visible.count(name) || (outer && outer->isVisible(name));
  }

  StringRef claim(const std::string &wanted, bool own) {
    bool numbered = wanted.empty() || llvm::isDigit(wanted.front());
    bool isStem = !own && wanted == argumentStem;
    std::string name = isStem ? "" : wanted;
    while (name.empty() || isVisible(name) || (reserved.contains(name) && !(own && name == wanted)))
      name = numbered ? std::to_string(nextNumber++)
                      : wanted + (isStem ? "" : "_") + std::to_string(nextSuffix[wanted]++);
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
          StringRef unshared, &name = isKept(op) && block.isEntryBlock() && wanted != argumentStem
                                          ? shared[wanted]
                                          : unshared;
          if (name.empty())
            name = claim(wanted, wish.own);
          else
            visible.insert(name, true);
          names.uses[argument] = ("%" + name).str();
          names.groups[argument.getAsOpaquePointer()] = {{name.str(), 1}};
        }
        for (mlir::Operation &inner : block)
          nameOp(inner);
      }
    }
  }

  /// As in MLIR's parser, results become visible after the op's regions.
  void nameOp(mlir::Operation &op) {
    if (op.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
      Namer(program, rightful, names, this).nameInside(op);
    else
      nameRegions(op);
    const Wish &wish = wishes[&op];
    unsigned next = 0;
    for (const auto &[wanted, count] : wish.groups) {
      std::string name = ("%" + claim(wanted, wish.own)).str();
      names.groups[&op].emplace_back(name.substr(1), count);
      std::string &list = names.definitions[&op];
      list += (list.empty() ? "" : ", ") + name + (count == 1 ? "" : ":" + std::to_string(count));
      for (unsigned number = 0; number < count; ++number)
        names.uses[op.getResult(next++)] = count == 1 ? name : name + "#" + std::to_string(number);
    }
  }

  const Program &program;
  const Rightful &rightful;
  ValueNames &names;
  const Namer *outer;
  llvm::DenseMap<const void *, Wish> wishes;
  llvm::StringSet<> reserved;
  llvm::ScopedHashTable<StringRef, bool> visible;
  llvm::StringMap<unsigned> nextSuffix;
  unsigned nextNumber = 0;
};

} // namespace

ValueNames::ValueNames(const Program &program, mlir::Operation &root) {
  Namer(program, findRightfulNames(program, root), *this, nullptr).nameInside(root);
}

} // namespace mlird::engine
