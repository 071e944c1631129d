#include "engine/preview/Heirs.h"

#include "llvm/ADT/MapVector.h"

// A pass does not say what it replaced a value with. There are two clues. All the ops that an op is
// lowered to have its location, but only the one that replaces it is used by others. And an op that
// stayed now has the replacement where it had the value.

namespace mlird::engine {
namespace {

bool isCast(mlir::Operation *op) {
  return llvm::isa_and_present<mlir::UnrealizedConversionCastOp>(op);
}

unsigned valueCount(const NameGroups &groups) {
  unsigned count = 0;
  for (const auto &group : groups)
    count += group.second;
  return count;
}

const void *addressOf(mlir::Value value) {
  return value.getDefiningOp() ? value.getDefiningOp() : value.getAsOpaquePointer();
}

class Succession {
public:
  Succession(const Program &program, mlir::Operation &root) : program(program) {
    root.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      noteOp(*op);
      for (mlir::Region &region : op->getRegions())
        for (mlir::Block &block : region)
          for (mlir::BlockArgument argument : block.getArguments())
            noteArgument(argument);
    });
    for (auto &[source, candidates] : claims)
      if (!settled.contains(source))
        inheritByLocation(*source, candidates);
    for (const Written *source : program.remembered)
      if (!settled.contains(source))
        inheritByUse(*source);
  }

  llvm::DenseMap<const void *, NameGroups> names;

private:
  void noteOp(mlir::Operation &op) {
    if (const Written *own = program.ownRecord(op)) {
      survivors[own] = &op;
      if (valueCount(own->names) == op.getNumResults())
        give(&op, *own);
    } else if (const Written *source = program.writtenFor(op);
               source && op.getNumResults() > 0 && !llvm::isa<mlir::CallSiteLoc>(op.getLoc()) &&
               valueCount(source->names) == op.getNumResults()) {
      claims[source].push_back(op.getResult(0));
    }
  }

  void noteArgument(mlir::BlockArgument argument) {
    if (const Written *own = program.ownRecord(argument))
      give(argument.getAsOpaquePointer(), *own);
    else if (const Written *source = program.writtenAt(argument.getLoc());
             source && valueCount(source->names) == 1 &&
             !llvm::isa<mlir::CallSiteLoc>(argument.getLoc()))
      claims[source].push_back(argument);
  }

  void give(const void *address, const Written &source) {
    names[address] = source.names;
    settled.insert(&source);
  }

  bool isUsedByOthers(mlir::ValueRange values, const Written &source) const {
    return llvm::any_of(values, [&](mlir::Value value) {
      return llvm::any_of(value.getUsers(), [&](mlir::Operation *user) {
        return isCast(user) || program.writtenFor(*user) != &source;
      });
    });
  }

  /// 0 for a value that does not replace the source's.
  int rate(mlir::Value value, const Written &source, size_t argumentCount) const {
    mlir::Operation *op = value.getDefiningOp();
    mlir::ValueRange values = op ? mlir::ValueRange(op->getResults()) : mlir::ValueRange(value);
    bool sameTypes = llvm::equal(values.getTypes(), source.types);
    if (!op && !source.op)
      return argumentCount == 1 ? 4 : sameTypes ? 3 : 0;
    bool isUsed = isUsedByOthers(values, source);
    // The result of an op with regions may become the argument of a block after them.
    if (!op)
      return sameTypes && isUsed && !value.getParentBlock()->isEntryBlock();
    if (source.op == op->getName() && sameTypes)
      return 3 + isUsed;
    if (isCast(op) || !(isUsed || (op->use_empty() && !source.uses.front().user)))
      return 0;
    // A constant of another type is a helper that others have come to share.
    bool mayChangeType = source.op && (!op->hasTrait<mlir::OpTrait::ConstantLike>() ||
                                       source.op->hasTrait<mlir::OpTrait::ConstantLike>());
    return sameTypes ? 2 : mayChangeType;
  }

  void inheritByLocation(const Written &source, llvm::ArrayRef<mlir::Value> candidates) {
    if (source.uses.empty())
      return;
    size_t arguments = llvm::count_if(candidates, llvm::IsaPred<mlir::BlockArgument>);
    mlir::Value best;
    int bestRate = 1;
    for (mlir::Value value : candidates)
      if (int rated = rate(value, source, arguments); rated >= bestRate)
        std::tie(best, bestRate) = std::pair(value, rated);
    if (best)
      give(addressOf(best), source);
  }

  void inheritByUse(const Written &source) {
    if (source.names.size() != source.uses.size())
      return;
    for (auto [name, use] : llvm::zip(source.names, source.uses)) {
      mlir::Operation *user = survivors.lookup(use.user);
      if (!user || user->getNumOperands() != use.operandCount)
        continue;
      mlir::Value value = user->getOperand(use.operand);
      while (isCast(value.getDefiningOp()) && value.getDefiningOp()->getNumOperands() == 1 &&
             !names.contains(value.getDefiningOp()))
        value = value.getDefiningOp()->getOperand(0);
      auto result = llvm::dyn_cast<mlir::OpResult>(value);
      size_t count = result ? result.getOwner()->getNumResults() : 1;
      NameGroups &groups =
          names.try_emplace(addressOf(value), count, std::pair("", 1)).first->second;
      if (size_t index = result ? result.getResultNumber() : 0;
          groups.size() == count && groups[index].first.empty())
        groups[index] = name;
    }
  }

  const Program &program;
  /// The records whose names have been given, and the ops that are still there.
  llvm::DenseSet<const Written *> settled;
  llvm::DenseMap<const Written *, mlir::Operation *> survivors;
  /// The new values that have each record's location; of an op, its first.
  llvm::MapVector<const Written *, llvm::SmallVector<mlir::Value, 1>> claims;
};

} // namespace

llvm::DenseMap<const void *, NameGroups> findRightfulNames(const Program &program,
                                                           mlir::Operation &root) {
  return std::move(Succession(program, root).names);
}

} // namespace mlird::engine
