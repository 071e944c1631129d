#include "engine/analysis/facts/Buffers.h"
#include "engine/analysis/verify/Explain.h"
#include "engine/review/Review.h"
#include "engine/review/Witness.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "syntax/PlainTree.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

namespace effect = mlir::MemoryEffects;
using mlir::linalg::LinalgOp;

/// Whether a value gets into a result or into memory, on a way that no `select` can cut.
bool hasConsequence(mlir::Value start) {
  llvm::SetVector<mlir::Value> reached;
  reached.insert(start);
  for (size_t index = 0; index < reached.size(); ++index)
    for (mlir::Operation *user : reached[index].getUsers()) {
      if (user->getBlock() != start.getParentBlock() ||
          llvm::isa<mlir::SelectLikeOpInterface>(user))
        continue;
      if (user->hasTrait<mlir::OpTrait::IsTerminator>() || !mlir::isMemoryEffectFree(user))
        return true;
      // An insert may overwrite all of it.
      if (user->hasTrait<mlir::OpTrait::Elementwise>() ||
          !llvm::isa<mlir::ShapedType>(reached[index].getType()))
        reached.insert(user->result_begin(), user->result_end());
    }
  return false;
}

/// Whether an op computes with the elements of an operand. A copy only passes them on.
bool computesWith(mlir::OpOperand &operand) {
  mlir::Operation &op = *operand.getOwner();
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(operand.get().getType());
  if (shaped && shaped.hasRank() && llvm::is_contained(shaped.getShape(), 0))
    return false;
  if (auto structured = llvm::dyn_cast<LinalgOp>(op)) {
    mlir::BlockArgument element = structured.payloadUsesValueFromOperand(&operand)
                                      ? structured.getMatchingBlockArgument(&operand)
                                      : nullptr;
    auto isYield = [](mlir::Operation *user) {
      return user->hasTrait<mlir::OpTrait::IsTerminator>();
    };
    return element && !llvm::all_of(element.getUsers(), isYield) && hasConsequence(element);
  }
  bool loads = llvm::isa<mlir::tensor::ExtractOp>(op) ||
               (affects<effect::Read>(operand) && !affects<effect::Write>(operand));
  // A masked load takes vectors too, and may read nothing.
  return loads && op.getNumResults() == 1 && op.getNumRegions() == 0 &&
         op.getResult(0).getType() == shaped.getElementType() && hasConsequence(op.getResult(0));
}

/// The `tensor.empty` that a tensor still is, at least on a loop's first trip; or null.
mlir::Value findEmpty(mlir::Value tensor, mlir::Operation &reader) {
  using namespace mlir::tensor;
  constexpr unsigned maxLinks = 100;
  for (unsigned link = 0; link < maxLinks; ++link) {
    mlir::Operation *source = tensor.getDefiningOp();
    // An empty sparse tensor is all zeros.
    if (auto empty = llvm::dyn_cast_if_present<EmptyOp>(source))
      return empty.getType().getEncoding() ? nullptr : tensor;
    if (llvm::isa_and_present<CastOp, ExtractSliceOp, CollapseShapeOp, ExpandShapeOp>(source)) {
      tensor = source->getOperand(0);
      continue;
    }
    auto argument = llvm::dyn_cast<mlir::BlockArgument>(tensor);
    auto loop = argument
                    ? llvm::dyn_cast<mlir::LoopLikeOpInterface>(argument.getOwner()->getParentOp())
                    : nullptr;
    mlir::OpOperand *initial =
        loop && !countersOf(*loop).empty() ? loop.getTiedLoopInit(argument) : nullptr;
    // The first trip may skip what is under a condition, or in a loop that depends on the counter.
    for (mlir::Operation *around = reader.getParentOp(); initial && around != loop;
         around = around->getParentOp())
      if (countersOf(*around).empty() ||
          llvm::any_of(countersOf(*around), [&](const Counter &counter) {
            return llvm::any_of(
                llvm::concat<const mlir::Value>(counter.lower.inputs(), counter.upper.inputs()),
                [](mlir::Value bound) {
                  return !bound.getDefiningOp() ||
                         !bound.getDefiningOp()->hasTrait<mlir::OpTrait::ConstantLike>();
                });
          }))
        return nullptr;
    if (!initial)
      return nullptr;
    tensor = initial->get();
  }
  return nullptr;
}

/// Whether the first time that `read` happens, nothing can have written its fresh buffer.
bool isFirstToTouch(FunctionReview &review, mlir::OpOperand &read, mlir::Value buffer) {
  mlir::Operation *allocation = buffer.getDefiningOp(), *reader = read.getOwner();
  // One with an operand that is no size, as `realloc` has, may come with contents.
  if (allocationOf(buffer) == Allocation::None ||
      !llvm::all_of(allocation->getOperandTypes(), [](mlir::Type type) { return type.isIndex(); }))
    return false;
  mlir::Block &home = *allocation->getBlock();
  for (mlir::OpOperand *use : usesOfBuffer(buffer)) {
    mlir::Operation *user = use->getOwner();
    // A result that is no number may be a way to the buffer.
    bool isHarmless =
        llvm::isa<mlir::MemoryEffectOpInterface>(user) && !affects<effect::Write>(*use) &&
        !user->hasTrait<mlir::OpTrait::IsTerminator>() &&
        (affects<effect::Read, effect::Free>(*use) || llvm::isa<mlir::ShapedDimOpInterface>(user));
    if (isHarmless || user == reader || review.dominance.properlyDominates(reader, user))
      continue;
    mlir::Operation *ours = home.findAncestorOpInBlock(*reader),
                    *theirs = home.findAncestorOpInBlock(*user);
    if (!ours || !theirs || !ours->isBeforeInBlock(theirs))
      return false;
  }
  return true;
}

std::string freshName(StringRef text, const std::string &wanted) {
  std::string name = wanted;
  for (unsigned number = 1; text.contains(name); ++number)
    name = wanted + "_" + std::to_string(number);
  return name;
}

/// Fills an accumulator first, if the op that accumulates has a neutral value.
std::optional<payload::Remedy> fillFirst(const FunctionReview &review, LinalgOp op,
                                         mlir::OpOperand &output) {
  mlir::BlockArgument element = op.getMatchingBlockArgument(&output);
  std::optional<mlir::TypedAttr> neutral =
      element.hasOneUse() ? mlir::arith::getNeutralElement(*element.user_begin()) : std::nullopt;
  syntax::Tree tree = syntax::parsePlainly(review.part.text);
  const syntax::Item *item = tree.itemAt(review.offsetOf(op.getLoc()));
  std::string name = review.nameOf(output.get()), type = print(output.get().getType());
  if (!neutral || !item || neutral->getType() != element.getType() || StringRef(name).contains('#'))
    return std::nullopt;
  // `outs` comes after `ins`.
  auto refs = llvm::reverse(item->refs);
  auto written = llvm::find_if(refs, [&](const syntax::Ref &ref) { return ref.str() == name; });
  if (written == refs.end())
    return std::nullopt;

  std::string start = freshName(review.part.text, "%neutral"),
              filled = freshName(review.part.text, "%filled"),
              nextLine = (tree.text().lineBreak() + tree.text().indentAt(item->begin())).str(),
              constant;
  llvm::raw_string_ostream(constant) << *neutral;
  std::string fill = llvm::formatv("linalg.fill ins({0} : {1}) outs({2} : {3})", start,
                                   element.getType(), name, type);
  bool isTensor = llvm::isa<mlir::TensorType>(output.get().getType());
  payload::Remedy remedy{"Fill " + name + " with " + StringRef(constant).split(" :").first.str() +
                         " first"};
  remedy.edits.push_back({{item->begin(), item->begin()},
                          start + " = arith.constant " + constant + nextLine +
                              (isTensor ? filled + " = " + fill + " -> " + type : fill) +
                              nextLine});
  if (isTensor)
    remedy.edits.push_back({item->rangeOf(*written), filled});
  return remedy;
}

void check(FunctionReview &review, mlir::OpOperand &operand) {
  mlir::Operation &op = *operand.getOwner();
  bool isTensor = llvm::isa<mlir::TensorType>(operand.get().getType());
  mlir::Value origin = isTensor ? findEmpty(operand.get(), op) : bufferOf(operand.get());
  if (!origin || !origin.getDefiningOp() || !computesWith(operand) ||
      (!isTensor && !isFirstToTouch(review, operand, origin)) || !mayRun(review, op))
    return;
  auto structured = llvm::dyn_cast<LinalgOp>(op);
  bool accumulates = structured && structured.isDpsInit(&operand);
  Problem &problem =
      review.warn(op, Code::UnwrittenRead,
                  (accumulates ? "this accumulates into " : "this reads ") +
                      review.nameOf(operand.get()) + ", which was never written",
                  accumulates ? "Its elements start as garbage, and not as zero." : "");
  review.note(problem, origin.getLoc(), isTensor ? "it has only a shape" : "it is allocated here");
  // In a loop, a fill would undo the trips before.
  bool isOnce = isTensor ? operand.get() == origin : op.getBlock() == origin.getParentBlock();
  if (auto remedy = accumulates && isOnce ? fillFirst(review, structured, operand) : std::nullopt)
    problem.payload = *remedy;
}

} // namespace

void reviewUnwritten(FunctionReview &review) {
  for (mlir::Operation *op : review.ops)
    for (mlir::OpOperand &operand : op->getOpOperands())
      if (llvm::isa<mlir::RankedTensorType, mlir::MemRefType>(operand.get().getType()) &&
          !llvm::is_contained(op->getOperands().drop_front(operand.getOperandNumber() + 1),
                              operand.get()))
        check(review, operand);
}

} // namespace mlird::engine
