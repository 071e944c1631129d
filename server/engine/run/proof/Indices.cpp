// Affine maps, and the ops that take an index apart and put it together.

#include "engine/run/proof/Meanings.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlird::engine::proof {
namespace {

/// MLIR simplifies affine maps as if they never overflowed.
void assumeSmall(Machine &machine, const Term &index) {
  Term isLarge =
      no(isBelow(advance(index, indexTerm(1), indexTerm(int64_t{1} << 31)), int64_t{1} << 32));
  if (isLarge.is_true())
    throw NoMeaning{"an affine map has an index of more than 32 bits"};
  machine.outcome.hasLargeIndex =
      either(machine.outcome.hasLargeIndex, both(machine.now(), isLarge));
}

Term floorOf(const Term &a, const Term &positive) {
  return z3::ite(z3::srem(a, positive) < 0, a / positive - 1, a / positive);
}

Term evaluate(Machine &machine, mlir::AffineExpr expression, llvm::ArrayRef<Term> operands,
              unsigned dimensions) {
  using Kind = mlir::AffineExprKind;
  if (auto constant = llvm::dyn_cast<mlir::AffineConstantExpr>(expression))
    return indexTerm(constant.getValue());
  if (auto dimension = llvm::dyn_cast<mlir::AffineDimExpr>(expression))
    return operands[dimension.getPosition()];
  if (auto symbol = llvm::dyn_cast<mlir::AffineSymbolExpr>(expression))
    return operands[dimensions + symbol.getPosition()];
  auto binary = llvm::cast<mlir::AffineBinaryOpExpr>(expression);
  Term a = evaluate(machine, binary.getLHS(), operands, dimensions),
       b = evaluate(machine, binary.getRHS(), operands, dimensions);
  assumeSmall(machine, a);
  assumeSmall(machine, b);
  if (binary.getKind() == Kind::Add || binary.getKind() == Kind::Mul)
    return binary.getKind() == Kind::Add ? advance(a, b, indexTerm(1))
                                         : advance(indexTerm(0), a, b);
  if (numberIn(b).value_or(0) <= 0)
    throw NoMeaning{"an affine map divides by what is not a positive constant"};
  Term rest = z3::smod(a, b), floor = floorOf(a, b);
  return settled(binary.getKind() == Kind::Mod        ? rest
                 : binary.getKind() == Kind::FloorDiv ? floor
                                                      : z3::ite(rest == 0, floor, floor + 1),
                 {a});
}

/// The sizes in which an index is counted. What breaks their promises gives poison.
class Basis {
public:
  Basis(Machine &machine, llvm::ArrayRef<mlir::OpFoldResult> padded) : machine(machine) {
    for (mlir::OpFoldResult size : padded)
      sizes.push_back(size ? std::optional(take(size)) : std::nullopt);
  }

  Values delinearize(mlir::Value linear) {
    Term rest = take(linear);
    Terms parts(sizes.size(), rest);
    for (size_t place = sizes.size(); place-- > 1;) {
      const Term &size = *sizes[place];
      promise(size > 0, {size});
      parts[place] = settled(z3::smod(rest, size), {rest, size});
      rest = settled(floorOf(rest, size), {rest, size});
    }
    parts.front() = rest;
    if (sizes.front())
      promise(rest >= 0 && rest < *sizes.front(), {rest, *sizes.front()});
    Values results;
    for (const Term &part : parts)
      results.push_back(valueOf(linear.getType(), {part, isPoison}));
    return results;
  }

  Values linearize(mlir::affine::AffineLinearizeIndexOp op) {
    Term sum = indexTerm(0);
    for (auto [place, value, size] : llvm::enumerate(op.getMultiIndex(), sizes)) {
      Term index = take(value);
      if (size && place == 0 && !op.getDisjoint())
        assumeWithinOuterBound(settled(index >= 0 && index < *size, {index, *size}));
      if (size && op.getDisjoint())
        promise(index >= 0 && index < *size, {index, *size});
      if (size)
        promise(*size > 0, {*size});
      sum = place == 0 ? index : advance(index, sum, *size);
      assumeSmall(machine, sum);
    }
    return {valueOf(op.getType(), {sum, isPoison})};
  }

private:
  Term take(mlir::OpFoldResult given) {
    auto value = llvm::dyn_cast<mlir::Value>(given);
    Scalar scalar = value ? machine.get(value).elements.front() : Scalar{machine.decisive(given)};
    isPoison = either(isPoison, scalar.isPoison);
    assumeSmall(machine, scalar.term);
    return scalar.term;
  }
  /// MLIR's patterns disagree on whether this bound is a promise, so an input that passes it is
  /// left out of the proof.
  void assumeWithinOuterBound(const Term &claim) {
    if (claim.is_false())
      throw NoMeaning{"an index passes its outer bound"};
    machine.outcome.passesOuterBound =
        either(machine.outcome.passesOuterBound, both(machine.now(), no(claim)));
  }
  void promise(const Term &claim, llvm::ArrayRef<Term> operands) {
    isPoison = either(isPoison, no(settled(claim, operands)));
  }

  Machine &machine;
  /// The first may be missing.
  std::vector<std::optional<Term>> sizes;
  Term isPoison = truth(false);
};

} // namespace

Terms apply(Machine &machine, mlir::AffineMap map, llvm::ArrayRef<Term> operands) {
  Terms results;
  for (mlir::AffineExpr result : map.getResults())
    results.push_back(evaluate(machine, result, operands, map.getNumDims()));
  return results;
}

std::optional<Values> meaningOfIndexOp(Machine &machine, mlir::Operation &any) {
  if (auto op = llvm::dyn_cast<mlir::affine::AffineDelinearizeIndexOp>(any))
    return Basis(machine, op.getPaddedBasis()).delinearize(op.getLinearIndex());
  if (auto op = llvm::dyn_cast<mlir::affine::AffineLinearizeIndexOp>(any))
    return Basis(machine, op.getPaddedBasis()).linearize(op);
  return std::nullopt;
}

} // namespace mlird::engine::proof
