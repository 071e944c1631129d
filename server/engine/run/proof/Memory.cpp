// Buffers. A memref is known by its elements and not by its layout, so no op here can tell that.

#include "engine/run/proof/Meanings.h"

#include "engine/analysis/verify/Explain.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlird::engine::proof {
namespace {

namespace memref = mlir::memref;

Value subview(Machine &machine, memref::SubViewOp op) {
  Slice slice(machine, *op);
  Value view = machine.get(op.getSource());
  for (auto [offset, step, stride] : llvm::zip(slice.offsets, slice.strides, view.view->strides)) {
    view.view->offset = advance(view.view->offset, offset, indexTerm(stride));
    stride *= step;
  }
  view.view->isSubview = true;
  view.shape = without(slice.sizes, op.getDroppedDims());
  view.view->strides = without(view.view->strides, op.getDroppedDims());
  return view;
}

Value collapse(Machine &machine, memref::CollapseShapeOp op) {
  Value source = machine.get(op.getSrc()), view = source;
  view.shape = view.view->strides = {};
  for (const mlir::ReassociationIndices &group : op.getReassociationIndices()) {
    int64_t &size = view.shape.emplace_back(1), &stride = view.view->strides.emplace_back(1);
    for (int64_t dimension : llvm::reverse(group)) {
      if (size == 1)
        stride = source.view->strides[dimension];
      else if (source.shape[dimension] != 1 && source.view->strides[dimension] != size * stride)
        throw NoMeaning{"it collapses dimensions that are not contiguous"};
      size *= source.shape[dimension];
    }
  }
  return view;
}

Value expand(Machine &machine, memref::ExpandShapeOp op) {
  Value source = machine.get(op.getSrc()), view = source;
  view.shape = shapeOf(machine, op.getResultType(), op.getOutputShape());
  view.view->strides.assign(view.shape.size(), 1);
  for (auto [group, size, step] :
       llvm::zip(op.getReassociationIndices(), source.shape, source.view->strides)) {
    int64_t count = 1;
    for (int64_t dimension : llvm::reverse(group))
      view.view->strides[dimension] = step * std::exchange(count, count * view.shape[dimension]);
    if (count != size)
      throw NoMeaning{"the sizes of an 'expand_shape' do not fit"};
  }
  return view;
}

Value global(Machine &machine, memref::GetGlobalOp op) {
  auto declared =
      mlir::SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(op, op.getNameAttr());
  std::string name = "@" + op.getName().str();
  if (!declared)
    throw NoMeaning{name + " is not declared"};
  // Any other may have been written since the program began.
  mlir::ElementsAttr constant = declared.getConstantInitValue();
  if (!declared.getConstant())
    machine.outcome.initialValues[name] = declared.getInitialValueAttr();
  return machine.allocate(constant ? valueOf(constant, constant.getType())
                                   : machine.inputs.get(name, op.getType()),
                          name, declared.getConstant());
}

/// Whether it gives a number to a stride or an offset that its operand's type leaves open.
bool narrowsLayout(memref::CastOp op) {
  std::array<llvm::SmallVector<int64_t>, 2> layouts;
  for (auto [layout, type] :
       llvm::zip(layouts, std::array<mlir::Type, 2>{op.getSource().getType(), op.getType()})) {
    int64_t offset = 0;
    if (mlir::failed(llvm::cast<mlir::MemRefType>(type).getStridesAndOffset(layout, offset)))
      return true;
    layout.push_back(offset);
  }
  auto isDense = [](mlir::Type type) {
    return llvm::cast<mlir::MemRefType>(type).getLayout().isIdentity();
  };
  // Between dense ones the sizes decide, and those are checked.
  if (isDense(op.getType()))
    return !isDense(op.getSource().getType()) &&
           (layouts[0] != layouts[1] || llvm::any_of(layouts[0], mlir::ShapedType::isDynamic));
  return llvm::any_of(llvm::zip(layouts[0], layouts[1]), [](auto pair) {
    return mlir::ShapedType::isDynamic(std::get<0>(pair)) &&
           !mlir::ShapedType::isDynamic(std::get<1>(pair));
  });
}

void copy(Machine &machine, const Value &source, Value target) {
  if (source.shape != target.shape)
    throw NoMeaning{"it copies between buffers of unequal sizes"};
  Value contents = machine.contentsOf(source);
  forEachPosition(source.shape, [&](llvm::ArrayRef<int64_t> position) {
    machine.write(target, termsOf(position), machine.read(contents, termsOf(position)));
  });
}

} // namespace

std::optional<Values> meaningOfMemoryOp(Machine &machine, mlir::Operation &any) {
  auto load = [&](mlir::Value from, const Terms &position) {
    Value buffer = machine.get(from);
    return Values{valueOf(buffer.element, machine.read(buffer, position))};
  };
  auto store = [&](mlir::Value stored, mlir::Value to, const Terms &position) {
    Value buffer = machine.get(to);
    machine.write(buffer, position, machine.get(stored).elements.front());
    return Values();
  };
  auto positionOf = [&](auto op) {
    return apply(machine, op.getAffineMap(), machine.decisive(op.getMapOperands()));
  };
  return llvm::TypeSwitch<mlir::Operation *, std::optional<Values>>(&any)
      .Case<memref::AllocOp, memref::AllocaOp>([&](auto op) {
        Value contents = machine.unwritten(op.getType().getElementType(),
                                           shapeOf(machine, op.getType(), op.getDynamicSizes()));
        return Values{llvm::isa<memref::AllocaOp>(any) ? machine.allocateOnStack(contents)
                                                       : machine.allocate(contents)};
      })
      .Case([&](memref::DeallocOp op) {
        machine.release(machine.get(op.getMemref()));
        return Values();
      })
      .Case([&](memref::LoadOp op) {
        return load(op.getMemRef(), machine.decisive(op.getIndices()));
      })
      .Case([&](memref::StoreOp op) {
        return store(op.getValue(), op.getMemRef(), machine.decisive(op.getIndices()));
      })
      .Case([&](mlir::affine::AffineLoadOp op) { return load(op.getMemRef(), positionOf(op)); })
      .Case([&](mlir::affine::AffineStoreOp op) {
        return store(op.getValue(), op.getMemRef(), positionOf(op));
      })
      .Case([&](memref::CopyOp op) {
        copy(machine, machine.get(op.getSource()), machine.get(op.getTarget()));
        return Values();
      })
      .Case([&](memref::CastOp op) {
        if (narrowsLayout(op))
          machine.outcome.promises.insert("the layout of " + print(op.getType()));
        return Values{machine.get(op.getSource())};
      })
      .Case([&](memref::MemorySpaceCastOp op) { return Values{machine.get(op.getSource())}; })
      .Case([&](memref::SubViewOp op) { return Values{subview(machine, op)}; })
      .Case([&](memref::CollapseShapeOp op) { return Values{collapse(machine, op)}; })
      .Case([&](memref::ExpandShapeOp op) { return Values{expand(machine, op)}; })
      .Case([&](memref::GetGlobalOp op) { return Values{global(machine, op)}; })
      .Case([&](mlir::bufferization::ToTensorOp op) {
        return Values{machine.contentsOf(machine.get(op->getOperand(0)))};
      })
      .Default(std::optional<Values>());
}

} // namespace mlird::engine::proof
