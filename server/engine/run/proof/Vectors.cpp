// The ops of `vector` that move, load, store and reduce elements.

#include "engine/run/proof/Meanings.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlird::engine::proof {
namespace {

namespace vector = mlir::vector;
using Position = llvm::ArrayRef<int64_t>;

Shape shapeOfResult(mlir::Operation &op) {
  auto type = llvm::dyn_cast<mlir::VectorType>(op.getResult(0).getType());
  return type ? Shape(type.getShape()) : Shape();
}

/// The leading indices of an `extract` or an `insert`. One out of bounds gives poison.
struct Place {
  Place(Machine &machine, llvm::ArrayRef<mlir::OpFoldResult> given, const Shape &shape) {
    for (auto [each, size] : llvm::zip(given, shape)) {
      auto value = llvm::dyn_cast<mlir::Value>(each);
      Scalar index = value ? machine.get(value).elements.front() : Scalar{machine.decisive(each)};
      Term fits = both(no(index.isPoison), isBelow(index.term, size));
      isOutside = either(isOutside, no(fits));
      leading.push_back(choose(fits, index.term, indexTerm(0)));
    }
  }
  Terms followedBy(Position position) const {
    Terms whole = leading;
    whole.append(termsOf(position));
    return whole;
  }
  Values taint(Value result) const {
    for (Scalar &scalar : result.elements)
      scalar.isPoison = either(scalar.isPoison, isOutside);
    return {result};
  }

  Terms leading;
  Term isOutside = truth(false);
};

Scalar combine(Machine &machine, mlir::Operation &op, vector::CombiningKind kind,
               mlir::Type element, const Scalar &a, const Scalar &b) {
  using Kind = vector::CombiningKind;
  std::string name = "arith." + stringifyEnum(kind).str();
  if (llvm::is_contained({Kind::ADD, Kind::MUL, Kind::AND, Kind::OR, Kind::XOR}, kind))
    name += element.isFloat() ? "f" : "i";
  machine.outcome.mayRoundOtherwise |= element.isFloat();
  return compute(machine, name, op, {a, b}, element, element);
}

/// Its lanes are set below the size in each dimension.
Value mask(mlir::Operation &op, const Values &sizes) {
  auto type = llvm::cast<mlir::VectorType>(op.getResult(0).getType());
  return generate(type.getElementType(), shapeOfResult(op), [&](Position lane) {
    Term isSet = truth(true), isPoison = truth(false);
    for (auto [index, given] : llvm::enumerate(sizes)) {
      const Scalar &size = given.elements.front();
      isSet =
          both(isSet, settled(indexTerm(lane.empty() ? 0 : lane[index]) < size.term, {size.term}));
      isPoison = either(isPoison, size.isPoison);
    }
    return Scalar{choose(isSet, terms().bv_val(1, 1), terms().bv_val(0, 1)), isPoison};
  });
}

/// A row of a buffer. It may run on into the next, which the layout decides.
Terms positionInRow(const Value &buffer, Terms start, Position lane, mlir::VectorType type) {
  if (type.getRank() != 1 || start.empty())
    throw NoMeaning{"it accesses a vector of several dimensions"};
  start.back() = advance(start.back(), indexTerm(lane.front()), indexTerm(1));
  if (!isBelow(start.back(), buffer.shape.back()).is_true())
    throw NoMeaning{"an access of a vector may leave its row"};
  return start;
}

/// Calls `access` with each lane of a transfer, where that is in its array, and whether it is
/// there.
void transfer(Machine &machine, mlir::VectorTransferOpInterface op, const Value &array,
              llvm::function_ref<void(Position, const Terms &, const Term &)> access) {
  Terms start = machine.decisive(op.getIndices());
  Value mask = op.getMask() ? machine.get(op.getMask()) : Value();
  if (op.getMask() && !op.getPermutationMap().isMinorIdentity())
    throw NoMeaning{"a transfer has both a mask and a permutation"};
  forEachPosition(op.getVectorType().getShape(), [&](Position lane) {
    Terms position = start;
    Term isThere = op.getMask() ? same(machine.read(mask, termsOf(lane)).term, terms().bv_val(1, 1))
                                : truth(true);
    for (auto [index, result] : llvm::enumerate(op.getPermutationMap().getResults()))
      if (auto dimension = llvm::dyn_cast<mlir::AffineDimExpr>(result)) {
        Term &place = position[dimension.getPosition()];
        place = advance(place, indexTerm(lane[index]), indexTerm(1));
        if (!op.isDimInBounds(index))
          isThere = both(isThere,
                         settled(place < indexTerm(array.shape[dimension.getPosition()]), {place}));
      }
    access(lane, position, isThere);
  });
}

Value readTransfer(Machine &machine, vector::TransferReadOp op) {
  Value array = machine.get(op.getBase()), padding = machine.get(op.getPadding()),
        result{array.element, shapeOfResult(*op)};
  transfer(machine, op, array, [&](Position, const Terms &position, const Term &isThere) {
    Values lane = machine.branch(
        isThere, [&] { return Values{valueOf(array.element, machine.read(array, position))}; },
        [&] { return Values{padding}; });
    result.elements.push_back(lane.front().elements.front());
  });
  return result;
}

Values writeTransfer(Machine &machine, vector::TransferWriteOp op) {
  Value array = machine.get(op.getBase()), lanes = machine.get(op.getValueToStore());
  transfer(machine, op, array, [&](Position lane, const Terms &position, const Term &isThere) {
    auto written = [&] {
      Values copy{array};
      machine.write(copy.front(), position, machine.read(lanes, termsOf(lane)));
      return copy;
    };
    array = machine.branch(isThere, written, [&] { return Values{array}; }).front();
  });
  return array.view ? Values() : Values{array};
}

} // namespace

std::optional<Values> meaningOfVectorOp(Machine &machine, mlir::Operation &any) {
  if (llvm::isa<vector::LoadOp, vector::StoreOp, mlir::VectorTransferOpInterface>(any))
    for (mlir::Type type : any.getOperandTypes())
      if (auto buffer = llvm::dyn_cast<mlir::MemRefType>(type);
          buffer && (widthOf(buffer.getElementType()) < 8 ||
                     !llvm::isPowerOf2_32(widthOf(buffer.getElementType()))))
        throw NoMeaning{"a vector packs its elements more tightly than its buffer does"};
  auto operand = [&](unsigned index) { return machine.get(any.getOperand(index)); };
  // The result, each of whose elements is one of the first operand's.
  auto gather = [&](auto sourceOf) {
    Value source = operand(0);
    return generate(source.element, shapeOfResult(any),
                    [&](Position position) { return machine.read(source, sourceOf(position)); });
  };
  return llvm::TypeSwitch<mlir::Operation *, std::optional<Values>>(&any)
      .Case([&](vector::BroadcastOp) {
        return Values{gather([shape = operand(0).shape](Position position) {
          Terms source;
          for (auto [index, size] : llvm::zip(position.take_back(shape.size()), shape))
            source.push_back(indexTerm(size == 1 ? 0 : index));
          return source;
        })};
      })
      .Case([&](vector::TransposeOp op) {
        return Values{gather([&](Position position) {
          Shape source(position.size());
          for (auto [dimension, index] : llvm::zip(op.getPermutation(), position))
            source[dimension] = index;
          return termsOf(source);
        })};
      })
      .Case([&](vector::ExtractStridedSliceOp op) {
        return Values{gather([&](Position position) {
          Shape source(position);
          for (auto [index, offset] :
               llvm::zip(source, op.getOffsets().getAsValueRange<mlir::IntegerAttr>()))
            index += offset.getSExtValue();
          return termsOf(source);
        })};
      })
      .Case([&](vector::InsertStridedSliceOp op) {
        Value part = operand(0), whole = operand(1);
        forEachPosition(part.shape, [&](Position position) {
          Shape target;
          for (const llvm::APInt &offset : op.getOffsets().getAsValueRange<mlir::IntegerAttr>())
            target.push_back(offset.getSExtValue());
          for (auto [index, more] : llvm::zip(llvm::reverse(target), llvm::reverse(position)))
            index += more;
          machine.write(whole, termsOf(target), machine.read(part, termsOf(position)));
        });
        return Values{whole};
      })
      .Case([&](vector::ExtractOp op) {
        Place place(machine, op.getMixedPosition(), operand(0).shape);
        return place.taint(gather([&](Position position) { return place.followedBy(position); }));
      })
      .Case([&](vector::InsertOp op) {
        Value part = operand(0), whole = operand(1);
        Place place(machine, op.getMixedPosition(), whole.shape);
        forEachPosition(part.shape, [&](Position position) {
          machine.write(whole, place.followedBy(position), machine.read(part, termsOf(position)));
        });
        return place.taint(whole);
      })
      .Case([&](vector::ShapeCastOp) {
        return Values{{operand(0).element, shapeOfResult(any), operand(0).elements}};
      })
      .Case([&](vector::FromElementsOp op) {
        auto next = op.getElements().begin();
        return Values{generate(operand(0).element, shapeOfResult(any),
                               [&](Position) { return machine.get(*next++).elements.front(); })};
      })
      .Case([&](vector::ToElementsOp) {
        Value source = operand(0);
        Values scalars;
        for (const Scalar &scalar : source.elements)
          scalars.push_back(valueOf(source.element, scalar));
        return scalars;
      })
      .Case([&](vector::StepOp op) {
        return Values{
            generate(op.getType().getElementType(), shapeOfResult(any),
                     [](Position position) { return Scalar{indexTerm(position.front())}; })};
      })
      .Case([&](vector::ConstantMaskOp op) {
        Values sizes;
        for (int64_t size : op.getMaskDimSizes())
          sizes.push_back(valueOf(nullptr, {indexTerm(size)}));
        return Values{mask(any, sizes)};
      })
      .Case([&](vector::CreateMaskOp) { return Values{mask(any, machine.get(any.getOperands()))}; })
      .Case([&](vector::ShuffleOp op) {
        Value rows = operand(0), result{rows.element, shapeOfResult(any)};
        llvm::append_range(rows.elements, operand(1).elements);
        int64_t length = result.size() / result.shape.front();
        for (int64_t row : op.getMask())
          for (int64_t index = 0; index < length; ++index)
            result.elements.push_back(row < 0 ? poisonOf(rows.element)
                                              : rows.elements[row * length + index]);
        return Values{result};
      })
      .Case([&](vector::ReductionOp op) {
        Value source = operand(0);
        if (op.getAcc())
          source.elements.insert(source.elements.begin(), operand(1).elements.front());
        Scalar total = source.elements.front();
        for (const Scalar &next : llvm::drop_begin(source.elements))
          total = combine(machine, any, op.getKind(), source.element, total, next);
        return Values{valueOf(source.element, total)};
      })
      .Case([&](vector::MultiDimReductionOp op) {
        // MLIR's documentation, its folder and its lowering disagree on that.
        if (op.getReductionDims().empty())
          throw NoMeaning{"a 'multi_reduction' reduces no dimension"};
        Value source = operand(0), totals = operand(1);
        llvm::SmallBitVector reduced(source.shape.size());
        for (int64_t dimension : op.getReductionDims())
          reduced.set(dimension);
        forEachPosition(source.shape, [&](Position position) {
          Terms kept = termsOf(without(position, reduced));
          machine.write(totals, kept,
                        combine(machine, any, op.getKind(), source.element,
                                machine.read(totals, kept),
                                machine.read(source, termsOf(position))));
        });
        return Values{totals};
      })
      .Case([&](vector::LoadOp op) {
        Terms start = machine.decisive(op.getIndices());
        return Values{gather([&, buffer = operand(0)](Position lane) {
          return positionInRow(buffer, start, lane, op.getVectorType());
        })};
      })
      .Case([&](vector::StoreOp op) {
        Value lanes = operand(0), buffer = operand(1);
        Terms start = machine.decisive(op.getIndices());
        forEachPosition(lanes.shape, [&](Position lane) {
          machine.write(buffer, positionInRow(buffer, start, lane, op.getVectorType()),
                        machine.read(lanes, termsOf(lane)));
        });
        return Values();
      })
      .Case([&](vector::TransferReadOp op) { return Values{readTransfer(machine, op)}; })
      .Case([&](vector::TransferWriteOp op) { return writeTransfer(machine, op); })
      .Default(std::optional<Values>());
}

} // namespace mlird::engine::proof
