// How a program's locations carry each op's record through the passes.

#include "engine/preview/Program.h"
#include "engine/preview/ValueNames.h"

namespace mlird::engine {
namespace {

struct WrittenLocation {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WrittenLocation)
};

const Written *recordIn(mlir::Location part) {
  auto opaque = llvm::dyn_cast<mlir::OpaqueLoc>(part);
  return opaque && opaque.getUnderlyingTypeID() == mlir::TypeID::get<WrittenLocation>()
             ? reinterpret_cast<const Written *>(opaque.getUnderlyingLocation())
             : nullptr;
}

const Written *findRecord(mlir::Location location, const Written *wanted = nullptr) {
  const Written *found = nullptr;
  location->walk([&](mlir::Location part) {
    found = !wanted || recordIn(part) == wanted ? recordIn(part) : nullptr;
    return found ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
  });
  return found;
}

} // namespace

mlir::Location Program::locationOf(const Written &record, mlir::Location old) const {
  // An earlier record is of no more use.
  if (recordIn(old))
    old = llvm::cast<mlir::OpaqueLoc>(old).getFallbackLocation();
  return mlir::OpaqueLoc::get(reinterpret_cast<uintptr_t>(&record),
                              mlir::TypeID::get<WrittenLocation>(), old);
}

Written &Program::mark(mlir::Operation &op, Written record) {
  Written &kept = *(records[&op] = &written.emplace_back(std::move(record)));
  kept.op = op.getName();
  op.setLoc(locationOf(kept, op.getLoc()));
  return kept;
}

Written &Program::mark(mlir::BlockArgument argument, Written record) {
  Written &kept =
      *(records[argument.getAsOpaquePointer()] = &written.emplace_back(std::move(record)));
  argument.setLoc(locationOf(kept, argument.getLoc()));
  return kept;
}

std::string Program::nameOf(mlir::Value value) const {
  const Written *written = writtenAt(value.getLoc());
  auto result = llvm::dyn_cast<mlir::OpResult>(value);
  unsigned number = result ? result.getResultNumber() : 0;
  for (const auto &[name, count] : written ? written->names : NameGroups()) {
    if (number < count)
      return "%" + name + (count > 1 ? "#" + std::to_string(number) : "");
    number -= count;
  }
  return "a value";
}

void Program::locateByOffsets() {
  module->walk([&](mlir::Operation *op) {
    const Written *record = writtenFor(*op);
    mlir::Location place = mlir::FileLineColLoc::get(
        &context.mlir, "source", record && record->offset ? *record->offset + 1 : 0, 0);
    op->setLoc(record ? locationOf(*record, place) : place);
  });
}

const Written *Program::writtenAt(mlir::Location location) const { return findRecord(location); }

std::optional<Program::ConstantKey> Program::keyOf(mlir::Operation &op) const {
  mlir::Operation *scope = op.getParentWithTrait<mlir::OpTrait::IsIsolatedFromAbove>();
  if (!op.hasTrait<mlir::OpTrait::ConstantLike>() || op.getNumResults() != 1 || !scope)
    return std::nullopt;
  return ConstantKey(writtenAt(scope->getLoc()), op.getName(), op.getAttrDictionary(),
                     op.getResult(0).getType());
}

const Written *Program::writtenFor(mlir::Operation &op) const {
  if (const Written *found = writtenAt(op.getLoc()))
    return found;
  std::optional<ConstantKey> key = keyOf(op);
  return key ? constants.lookup(*key) : nullptr;
}

Written *Program::ownRecord(mlir::Operation &op) const {
  Written *record = records.lookup(&op);
  if (!record || record->op != op.getName() || llvm::isa<mlir::CallSiteLoc>(op.getLoc()))
    return nullptr;
  // A new op may have the address of one that is gone, and a pass may erase locations.
  const Written *located = writtenFor(op);
  return located == record || findRecord(op.getLoc(), record) || (!located && !keyOf(op)) ? record
                                                                                          : nullptr;
}

Written *Program::ownRecord(mlir::BlockArgument argument) const {
  Written *record = records.lookup(argument.getAsOpaquePointer());
  const Written *located = writtenAt(argument.getLoc());
  return record && !record->op && !llvm::isa<mlir::CallSiteLoc>(argument.getLoc()) &&
                 (!located || located == record)
             ? record
             : nullptr;
}

void Program::remember(const ValueNames &names) {
  // First find every op's record and source line, since marking one op would hide the next one's.
  // An op with no source line takes that of its user, or else of its parent.
  struct Found {
    mlir::Operation *op;
    mlir::BlockArgument argument;
    Written *own;
    std::optional<Offset> offset;
  };
  std::vector<Found> all;
  auto offsetOf = [&](mlir::Operation *op) {
    const Written *source = op ? writtenFor(*op) : nullptr;
    return source ? source->offset : std::nullopt;
  };
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    Written *own = ownRecord(*op);
    std::optional<Offset> offset = own ? own->offset : offsetOf(op);
    if (!offset && !op->use_empty())
      offset = offsetOf(*op->user_begin());
    for (mlir::Operation *outer = op; !offset && (outer = outer->getParentOp());)
      offset = offsetOf(outer);
    all.push_back({op, nullptr, own, offset});
    for (mlir::Region &region : op->getRegions())
      for (mlir::Block &block : region)
        for (mlir::BlockArgument argument : block.getArguments())
          all.push_back({nullptr, argument, ownRecord(argument), offset});
  });

  records.clear();
  constants.clear();
  for (auto &[op, argument, own, offset] : all) {
    if (!own)
      own = op ? &mark(*op, {offset}) : &mark(argument, {offset});
    const void *address = op ? op : argument.getAsOpaquePointer();
    records[address] = own;
    own->names = names.groups.lookup(address);
    if (op)
      op->setLoc(locationOf(*own, op->getLoc()));
    if (std::optional<ConstantKey> key = op ? keyOf(*op) : std::nullopt)
      constants.try_emplace(*key, own);
  }
  for (auto &[op, argument, own, offset] : all) {
    own->types.clear();
    own->uses.clear();
    for (mlir::Value value : op ? mlir::ValueRange(op->getResults()) : mlir::ValueRange(argument)) {
      own->types.push_back(value.getType());
      Written::Use &use = own->uses.emplace_back();
      if (mlir::OpOperand *first = value.use_empty() ? nullptr : &*value.use_begin())
        use = {records.lookup(first->getOwner()), first->getOperandNumber(),
               first->getOwner()->getNumOperands()};
    }
  }
  remembered.clear();
  for (const Found &each : all)
    remembered.push_back(each.own);
  for (const auto &entry : names.nextNumbers)
    nextNumbers[entry.getKey()] = entry.getValue();
}

} // namespace mlird::engine
