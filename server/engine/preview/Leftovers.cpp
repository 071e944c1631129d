#include "engine/analysis/verify/Explain.h"
#include "engine/api/Pipeline.h"
#include "engine/preview/Lowering.h"
#include "engine/preview/kept/KeptOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::engine {
namespace {

using llvm::formatv;

constexpr size_t maxKinds = 6, maxCasts = 4, maxOps = 50000;

class Explainer {
public:
  Explainer(Program &program, StringRef pipeline)
      : program(program), steps(splitPipeline(pipeline)) {}

  std::vector<Remark> explain() {
    size_t count = 0;
    bool headsForLlvm = llvm::any_of(steps,
                                     [](const PipelineStep &step) {
                                       return step.pass == "convert-func-to-llvm" ||
                                              step.pass == "convert-to-llvm" ||
                                              step.pass == "reconcile-unrealized-casts";
                                     }) &&
                        llvm::any_of(steps, [](const PipelineStep &step) {
                          return step.pass.ends_with("-to-llvm");
                        });
    program.module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      ++count;
      if (llvm::isa<mlir::UnrealizedConversionCastOp>(op))
        casts.push_back(op);
      else if (!lowering::isLowered(*op) && !isKept(*op) && (headsForLlvm || stepMeantFor(*op)) &&
               !op->hasTrait<mlir::OpTrait::IsTerminator>() &&
               !op->hasTrait<mlir::OpTrait::SymbolTable>())
        left[op->getName()].push_back(op);
    });
    // A partial conversion leaves casts on purpose.
    if (count > maxOps || (left.empty() && (casts.empty() || !headsForLlvm)))
      return {};
    way = lowering::climb(*program.module, lowering::Level::Llvm, guardPass);
    for (const auto &[name, ops] : left.getArrayRef().take_front(maxKinds))
      remarks.push_back(program.remarkAt(
          ops.front()->getLoc(),
          formatv("{0}'{1}' {2} left. {3}", ops.size() > 1 ? std::to_string(ops.size()) + " " : "",
                  name.getStringRef(), ops.size() > 1 ? "are" : "is", adviceFor(*ops.front()))));
    if (headsForLlvm)
      explainCasts();
    return std::move(remarks);
  }

private:
  /// One whose name says that it converts all of the op's dialect, as `convert-linalg-to-loops`
  /// does.
  const PipelineStep *stepMeantFor(mlir::Operation &op) const {
    std::string dialect = op.getName().getDialectNamespace().str();
    // The other dialects take several passes each.
    if (!llvm::is_contained({"affine", "linalg", "scf"}, dialect))
      return nullptr;
    auto found = llvm::find_if(llvm::reverse(steps), [&](const PipelineStep &step) {
      return step.pass == "lower-" + dialect || step.pass == "convert-" + dialect + "-to-cf" ||
             (step.pass.starts_with("convert-" + dialect + "-to-") && step.pass.ends_with("loops"));
    });
    return found == steps.rend() ? nullptr : &*found;
  }

  /// The way to LLVM from here shows which pass takes the op, and which must come before that.
  std::string adviceFor(mlir::Operation &op) const {
    std::string name = op.getName().getStringRef().str();
    auto remover = llvm::find_if(way.steps, [&](const lowering::Trial &step) {
      return !lowering::censusOf(*step.result.get()).contains(name);
    });
    if (remover == way.steps.end())
      return "None of the usual passes lowers it.";
    std::string pass = splitPipeline(remover->pass).front().pass;
    const PipelineStep *meant = stepMeantFor(op);
    auto used = llvm::find_if(steps, [&](const PipelineStep &step) { return step.pass == pass; });
    auto hasTensor = [](mlir::TypeRange types) {
      return llvm::any_of(types, llvm::IsaPred<mlir::TensorType>);
    };
    if (meant && (hasTensor(op.getOperandTypes()) || hasTensor(op.getResultTypes())))
      return formatv(
          "{0} takes no tensors: add one-shot-bufferize{{bufferize-function-boundaries} before it.",
          meant->pass);
    if (used != steps.end() && pass != "convert-to-llvm")
      return formatv("It was made after {0} ran: move that to the end, or run it again.", pass);
    // `convert-to-llvm` does all at once, and a pipeline of single conversions lacks just one.
    if (std::string single =
            formatv("{0}-{1}-to-llvm",
                    op.getName().getDialectNamespace() == "memref" ? "finalize" : "convert",
                    op.getName().getDialectNamespace());
        pass == "convert-to-llvm" && used == steps.end() &&
        program.context.environment.schema.find<schema::Pass>(single))
      pass = single;
    bool isThere = llvm::any_of(steps, [&](const PipelineStep &step) { return step.pass == pass; });
    auto firstToLlvm = llvm::find_if(
        steps, [](const PipelineStep &step) { return step.pass.ends_with("-to-llvm"); });
    if (isThere)
      return formatv("{0} ran too early for it: run it again at the end.", pass);
    bool goesFirst = !pass.ends_with("-to-llvm") && firstToLlvm != steps.end();
    return formatv("Add {0}{1}.", pass.ends_with("-to-llvm") ? pass : remover->pass,
                   goesFirst ? " before " + firstToLlvm->pass : "");
  }

  /// The op at either end of a cast that has not been converted.
  static mlir::Operation *holderOf(mlir::Operation &cast) {
    for (mlir::Operation *user : cast.getUsers())
      if (!lowering::isLowered(*user) && !llvm::isa<mlir::UnrealizedConversionCastOp>(user))
        return user->hasTrait<mlir::OpTrait::IsTerminator>() && user->getNumSuccessors() == 0
                   ? user->getParentOp()
                   : user;
    for (mlir::Value input : cast.getOperands()) {
      mlir::Operation *source =
          input.getDefiningOp() ? input.getDefiningOp() : input.getParentRegion()->getParentOp();
      if (!lowering::isLowered(*source) && !llvm::isa<mlir::UnrealizedConversionCastOp>(source))
        return source;
    }
    return nullptr;
  }

  void explainCasts() {
    llvm::MapVector<mlir::Operation *, std::vector<mlir::Operation *>> byHolder;
    for (mlir::Operation *cast : casts)
      byHolder[holderOf(*cast)].push_back(cast);
    for (const auto &[holder, held] : byHolder.getArrayRef().take_front(maxCasts)) {
      mlir::Operation &first = *held.front();
      std::string what =
          formatv("{0} unrealized_conversion_cast{1}", held.size(), held.size() > 1 ? "s" : "");
      if (first.getNumOperands() == 1 && first.getNumResults() == 1)
        what += formatv(" ({0}{1} to {2})", held.size() > 1 ? "such as " : "",
                        print(first.getOperand(0).getType()), print(first.getResult(0).getType()));
      if (holder)
        remarks.push_back(program.remarkAt(
            holder->getLoc(), formatv("'{0}' keeps {1} alive, since it still has the old types.",
                                      writtenNameOf(*holder), what)));
      else if (left.empty())
        remarks.push_back(
            {.message = what + " can go: end the pipeline with reconcile-unrealized-casts."});
    }
  }

  Program &program;
  std::vector<PipelineStep> steps;
  llvm::MapVector<mlir::OperationName, std::vector<mlir::Operation *>> left;
  std::vector<mlir::Operation *> casts;
  lowering::Climb way;
  std::vector<Remark> remarks;
};

} // namespace

std::vector<Remark> explainLeftovers(Program &program, StringRef pipeline) {
  return Explainer(program, pipeline).explain();
}

} // namespace mlird::engine
