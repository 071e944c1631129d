// Tensors, and the structured ops of `linalg`.

#include "engine/run/proof/Meanings.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlird::engine::proof {
namespace {

namespace linalg = mlir::linalg;
namespace tensor = mlir::tensor;
using Position = llvm::ArrayRef<int64_t>;

/// Of a region that takes a position.
Scalar yieldAt(Machine &machine, mlir::Region &region, Position position) {
  Values indices;
  for (auto [argument, index] : llvm::zip(region.getArguments(), position))
    indices.push_back(valueOf(argument.getType(), {indexTerm(index)}));
  return machine.run(region, indices).front().elements.front();
}

Value reshaped(Value array, Shape shape) {
  array.shape = std::move(shape);
  if (array.size() != std::ssize(array.elements))
    throw NoMeaning{"the sizes of a reshape do not fit"};
  return array;
}

Shape collapsed(Position shape, llvm::ArrayRef<mlir::ReassociationIndices> groups) {
  Shape sizes;
  for (const mlir::ReassociationIndices &group : groups)
    sizes.push_back(mlir::ShapedType::getNumElements(shape.slice(group.front(), group.size())));
  return sizes;
}

Value pad(Machine &machine, tensor::PadOp op) {
  Value source = machine.get(op.getSource());
  Shape low = machine.constants(op.getMixedLowPad()),
        shape = machine.constants(op.getMixedHighPad());
  for (auto [size, before, own] : llvm::zip(shape, low, source.shape))
    size += before + own;
  return generate(source.element, shape, [&](Position position) {
    Shape inside;
    for (auto [index, before, size] : llvm::zip(position, low, source.shape))
      if (index >= before && index < before + size)
        inside.push_back(index - before);
    return inside.size() == shape.size() ? machine.read(source, termsOf(inside))
                                         : yieldAt(machine, op.getRegion(), position);
  });
}

Value concatenate(const Values &parts, size_t dimension) {
  Value whole{parts.front().element, parts.front().shape};
  int64_t rows =
      mlir::ShapedType::getNumElements(llvm::ArrayRef(whole.shape).take_front(dimension));
  for (const Value &part : llvm::drop_begin(parts))
    whole.shape[dimension] += part.shape[dimension];
  for (int64_t row = 0; row < rows; ++row)
    for (const Value &part : parts)
      llvm::append_range(
          whole.elements,
          llvm::ArrayRef(part.elements).slice(row * part.size() / rows, part.size() / rows));
  return reshaped(whole, whole.shape);
}

Values iterate(Machine &machine, linalg::LinalgOp op) {
  Values operands = machine.get(op->getOperands());
  llvm::SmallVector<mlir::AffineMap> maps = op.getIndexingMapsArray();
  Shape counts(op.getNumLoops(), -1);
  for (auto [map, operand] : llvm::zip(maps, operands))
    for (auto [index, size] : llvm::zip(map.getResults(), operand.shape))
      if (auto loop = llvm::dyn_cast<mlir::AffineDimExpr>(index))
        if (int64_t earlier = std::exchange(counts[loop.getPosition()], size);
            earlier >= 0 && earlier != size)
          throw NoMeaning{"the operands of a structured op have unequal sizes"};
  if (llvm::is_contained(counts, -1))
    throw NoMeaning{"no operand gives the count of a structured op's loop"};
  auto outputs = llvm::MutableArrayRef(operands).take_back(op.getNumDpsInits());
  for (auto [loop, kind] : llvm::enumerate(op.getIteratorTypesArray()))
    for (mlir::AffineMap map : llvm::ArrayRef(maps).take_back(outputs.size()))
      if (kind == mlir::utils::IteratorType::parallel && counts[loop] > 1 &&
          !map.isFunctionOfDim(loop))
        machine.outcome.promises.insert("a parallel loop that writes one element many times");
  machine.outcome.mayRoundOtherwise |=
      op.getNumReductionLoops() > 0 &&
      llvm::any_of(outputs, [](const Value &each) { return each.element.isFloat(); });
  forEachPosition(counts, [&](Position position) {
    Terms loops = termsOf(position);
    Values arguments;
    for (mlir::OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
      const Value &array = operands[operand->getOperandNumber()];
      arguments.push_back(
          valueOf(array.element,
                  machine.read(array, apply(machine, maps[operand->getOperandNumber()], loops))));
    }
    llvm::SaveAndRestore outer(machine.iteration, Shape(position));
    for (auto [output, map, result] :
         llvm::zip(outputs, llvm::ArrayRef(maps).take_back(outputs.size()),
                   machine.run(op->getRegion(0), arguments)))
      machine.write(output, apply(machine, map, loops), result.elements.front());
  });
  Values results;
  llvm::copy_if(outputs, std::back_inserter(results),
                [](const Value &output) { return !output.view; });
  return results;
}

} // namespace

Slice::Slice(Machine &machine, mlir::Operation &op) {
  auto slice = llvm::cast<mlir::OffsetSizeAndStrideOpInterface>(op);
  offsets = machine.decisive(slice.getMixedOffsets());
  sizes = machine.constants(slice.getMixedSizes());
  strides = machine.constants(slice.getMixedStrides());
}

Terms Slice::positionInWhole(Position position) const {
  Terms whole;
  for (auto [offset, index, stride] : llvm::zip(offsets, position, strides))
    whole.push_back(advance(offset, indexTerm(index), indexTerm(stride)));
  return whole;
}

void Slice::insert(Machine &machine, const Value &part, Value &whole) const {
  Value source = reshaped(part, sizes);
  auto next = source.elements.begin();
  forEachPosition(
      sizes, [&](Position position) { machine.write(whole, positionInWhole(position), *next++); });
}

Shape shapeOf(Machine &machine, mlir::ShapedType type, mlir::ValueRange dynamicSizes) {
  if (type.getNumDynamicDims() != dynamicSizes.size())
    throw NoMeaning{"an op has other dynamic sizes than its type"};
  return machine.constants(mlir::getMixedValues(type.getShape(), dynamicSizes, type.getContext()));
}

Shape without(llvm::ArrayRef<int64_t> shape, const llvm::SmallBitVector &dropped) {
  Shape kept;
  for (auto [dimension, size] : llvm::enumerate(shape))
    if (!dropped[dimension])
      kept.push_back(size);
  return kept;
}

std::optional<Values> meaningOfTensorOp(Machine &machine, mlir::Operation &any) {
  auto operand = [&](unsigned index) { return machine.get(any.getOperand(index)); };
  auto indexValue = [&](int64_t number) {
    return Values{valueOf(any.getResult(0).getType(), {indexTerm(number)})};
  };
  return llvm::TypeSwitch<mlir::Operation *, std::optional<Values>>(&any)
      .Case([&](linalg::LinalgOp op) { return iterate(machine, op); })
      .Case([&](linalg::IndexOp op) { return indexValue(machine.iteration[op.getDim()]); })
      .Case([&](mlir::ShapedDimOpInterface op) {
        Shape shape = machine.get(op.getShapedValue()).shape;
        uint64_t dimension = machine.constants({op.getDimension()}).front();
        machine.require(truth(dimension < shape.size()), "is out of bounds");
        return indexValue(dimension < shape.size() ? shape[dimension] : 0);
      })
      .Case([&](tensor::EmptyOp op) {
        return Values{machine.unwritten(op.getType().getElementType(),
                                        shapeOf(machine, op.getType(), op.getDynamicSizes()))};
      })
      .Case([&](mlir::bufferization::AllocTensorOp op) {
        return Values{
            op.getCopy() ? machine.get(op.getCopy())
                         : machine.unwritten(op.getType().getElementType(),
                                             shapeOf(machine, op.getType(), op.getDynamicSizes()))};
      })
      .Case([&](tensor::SplatOp op) {
        return Values{filled(operand(0).element,
                             shapeOf(machine, op.getType(), op.getDynamicSizes()),
                             operand(0).elements.front())};
      })
      .Case([&](tensor::GenerateOp op) {
        return Values{generate(
            op.getType().getElementType(), shapeOf(machine, op.getType(), op.getDynamicExtents()),
            [&](Position position) { return yieldAt(machine, op.getBody(), position); })};
      })
      .Case([&](tensor::FromElementsOp op) {
        auto next = op.getElements().begin();
        return Values{generate(op.getType().getElementType(), Shape(op.getType().getShape()),
                               [&](Position) { return machine.get(*next++).elements.front(); })};
      })
      .Case([&](tensor::ExtractOp op) {
        return Values{
            valueOf(op.getType(), machine.read(operand(0), machine.decisive(op.getIndices())))};
      })
      .Case([&](tensor::InsertOp op) {
        Value array = operand(1);
        machine.write(array, machine.decisive(op.getIndices()), operand(0).elements.front());
        return Values{array};
      })
      .Case([&](tensor::CastOp op) {
        Value source = operand(0);
        Shape shape = source.shape;
        for (auto [size, wanted] : llvm::zip(shape, op.getType().getShape()))
          size = mlir::ShapedType::isDynamic(wanted) ? size : wanted;
        machine.require(truth(shape == source.shape),
                        "gives a size that its operand does not have");
        return Values{shape == source.shape
                          ? source
                          : filled(source.element, shape, poisonOf(source.element))};
      })
      .Case([&](tensor::ExpandShapeOp op) {
        Shape shape = machine.constants(op.getMixedOutputShape());
        if (collapsed(shape, op.getReassociationIndices()) != operand(0).shape)
          throw NoMeaning{"the sizes of an 'expand_shape' do not fit"};
        return Values{reshaped(operand(0), shape)};
      })
      .Case([&](tensor::CollapseShapeOp op) {
        return Values{
            reshaped(operand(0), collapsed(operand(0).shape, op.getReassociationIndices()))};
      })
      .Case([&](tensor::ExtractSliceOp op) {
        Slice slice(machine, any);
        Value source = operand(0);
        Value part = generate(source.element, slice.sizes, [&](Position position) {
          return machine.read(source, slice.positionInWhole(position));
        });
        return Values{reshaped(part, without(slice.sizes, op.getDroppedDims()))};
      })
      .Case([&](tensor::InsertSliceOp) {
        Value whole = operand(1);
        Slice(machine, any).insert(machine, operand(0), whole);
        return Values{whole};
      })
      .Case([&](tensor::PadOp op) { return Values{pad(machine, op)}; })
      .Case([&](tensor::ConcatOp op) {
        return Values{concatenate(machine.get(op.getInputs()), op.getDim())};
      })
      .Default(std::optional<Values>());
}

} // namespace mlird::engine::proof
