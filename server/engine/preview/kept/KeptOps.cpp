#include "engine/preview/kept/KeptOps.h"

#include "engine/analysis/ir/ProjectOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral dialectName = "mlird_kept";

void printHole(mlir::Operation &op, llvm::ArrayRef<int32_t> hole, mlir::OpAsmPrinter &printer) {
  switch (auto kind = static_cast<Hole>(hole[0])) {
  case Hole::Operand:
    return printer.printOperand(op.getOperand(hole[1]));
  case Hole::Successor:
    return printer.printSuccessor(op.getSuccessor(hole[1]));
  case Hole::Region:
  case Hole::RegionWithoutArguments:
    return printer.printRegion(op.getRegion(hole[1]), kind == Hole::Region);
  case Hole::Argument:
    return printer.printOperand(op.getRegion(hole[1]).getArgument(hole[2]));
  }
}

void printKept(mlir::Operation *op, mlir::OpAsmPrinter &printer) {
  if (!op->isRegistered())
    printer << ' ';
  for (mlir::Attribute part : op->getAttrOfType<mlir::ArrayAttr>("text")) {
    if (auto text = llvm::dyn_cast<mlir::StringAttr>(part))
      printer.getStream() << text.getValue();
    else
      printHole(*op, llvm::cast<mlir::DenseI32ArrayAttr>(part), printer);
  }
}

/// Like nearly every dialect's, it lets ops be inlined and lets its regions take any. It inlines a
/// callee of one block, whose terminator gives the results.
struct Inliner : mlir::DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  using DialectInlinerInterface::handleTerminator;

  bool isLegalToInline(mlir::Operation *call, mlir::Operation *callee, bool) const override {
    mlir::Region *body = llvm::cast<mlir::CallableOpInterface>(callee).getCallableRegion();
    return !call->hasAttr("no_inline") && !callee->hasAttr("no_inline") && body &&
           body->hasOneBlock() && !body->front().empty() &&
           body->front().back().hasTrait<mlir::OpTrait::IsTerminator>();
  }
  void handleTerminator(mlir::Operation *terminator, mlir::ValueRange results) const override {
    for (auto [result, returned] : llvm::zip(results, terminator->getOperands()))
      result.replaceAllUsesWith(returned);
  }
  bool isLegalToInline(mlir::Region *, mlir::Region *, bool, mlir::IRMapping &) const override {
    return true;
  }
  bool isLegalToInline(mlir::Operation *, mlir::Region *, bool, mlir::IRMapping &) const override {
    return true;
  }
};

class KeptDialect : public mlir::Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(KeptDialect)
  explicit KeptDialect(mlir::MLIRContext *context)
      : Dialect(dialectName, context, mlir::TypeID::get<KeptDialect>()) {
    allowUnknownOperations();
    addInterfaces<Inliner>();
  }
  static StringRef getDialectNamespace() { return dialectName; }

  llvm::unique_function<void(mlir::Operation *, mlir::OpAsmPrinter &)>
  getOperationPrinter(mlir::Operation *op) const override {
    if (!op->hasAttr("text"))
      return nullptr;
    return printKept;
  }
};

} // namespace

void loadKeptOps(mlir::MLIRContext &context, llvm::ArrayRef<const schema::Definition *> records) {
  mlir::Dialect &kept = *context.getOrLoadDialect<KeptDialect>();
  for (const schema::Definition *record : records)
    registerProjectOp(*record, kept);
}

bool isKept(mlir::Operation &op) { return op.getName().getDialectNamespace() == dialectName; }

StringRef writtenNameOf(mlir::Operation &op) {
  return isKept(op) && !op.isRegistered() ? op.getAttrOfType<mlir::StringAttr>("name").getValue()
                                          : op.getName().getStringRef();
}

std::string withoutKeptNames(StringRef printed) {
  std::string name = keptStandIn.str() + " ";
  return llvm::join(llvm::split(printed, name), "");
}

} // namespace mlird::engine
