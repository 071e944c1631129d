#include "engine/preview/kept/KeptOps.h"

#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;
namespace trait = mlir::OpTrait;

constexpr llvm::StringLiteral dialectName = "mlird_kept";
constexpr llvm::StringLiteral opNames[] = {"mlird_kept.unknown", "mlird_kept.pure",
                                           "mlird_kept.function", "mlird_kept.graph",
                                           "mlird_kept.table"};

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
  printer << ' ';
  for (mlir::Attribute part : op->getAttrOfType<mlir::ArrayAttr>("text")) {
    if (auto text = llvm::dyn_cast<mlir::StringAttr>(part))
      printer.getStream() << text.getValue();
    else
      printHole(*op, llvm::cast<mlir::DenseI32ArrayAttr>(part), printer);
  }
}

template <typename Self, KeptKind Kind, template <typename> class... Traits>
struct KeptOp : mlir::Op<Self, Traits...> {
  using mlir::Op<Self, Traits...>::Op;
  using mlir::Op<Self, Traits...>::print;

  static StringRef getOperationName() { return opNames[static_cast<size_t>(Kind)]; }
  static llvm::ArrayRef<StringRef> getAttributeNames() { return {}; }
  void print(mlir::OpAsmPrinter &printer) { printKept(this->getOperation(), printer); }
};

struct PureOp : KeptOp<PureOp, KeptKind::Pure, mlir::MemoryEffectOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PureOp)
  using KeptOp::KeptOp;
  void getEffects(llvm::SmallVectorImpl<mlir::MemoryEffects::EffectInstance> &) {}
};

template <typename Self, KeptKind Kind, template <typename> class... Traits>
using IsolatedOp = KeptOp<Self, Kind, trait::IsIsolatedFromAbove, trait::NoTerminator,
                          trait::AffineScope, trait::AutomaticAllocationScope, Traits...>;

struct FunctionOp : IsolatedOp<FunctionOp, KeptKind::Function> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FunctionOp)
  using KeptOp::KeptOp;
};

struct GraphOp : IsolatedOp<GraphOp, KeptKind::Graph, mlir::RegionKindInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GraphOp)
  using KeptOp::KeptOp;
  static mlir::RegionKind getRegionKind(unsigned) { return mlir::RegionKind::Graph; }
};

struct TableOp : IsolatedOp<TableOp, KeptKind::SymbolTable, trait::SymbolTable,
                            mlir::RegionKindInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TableOp)
  using KeptOp::KeptOp;
  static mlir::RegionKind getRegionKind(unsigned) { return mlir::RegionKind::Graph; }
};

/// Like nearly every dialect's, it lets ops be inlined, and lets its regions take any.
struct Inliner : mlir::DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  using DialectInlinerInterface::isLegalToInline;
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
    addOperations<PureOp, FunctionOp, GraphOp, TableOp>();
    addInterfaces<Inliner>();
  }
  static StringRef getDialectNamespace() { return dialectName; }

  llvm::unique_function<void(mlir::Operation *, mlir::OpAsmPrinter &)>
  getOperationPrinter(mlir::Operation *) const override {
    return printKept;
  }
};

} // namespace

std::string opNameOf(KeptKind kind) { return opNames[static_cast<size_t>(kind)].str(); }

void loadKeptOps(mlir::MLIRContext &context) { context.getOrLoadDialect<KeptDialect>(); }

bool isKept(mlir::Operation &op) { return op.getName().getDialectNamespace() == dialectName; }

StringRef writtenNameOf(mlir::Operation &op) {
  return isKept(op) ? op.getAttrOfType<mlir::StringAttr>("name").getValue()
                    : op.getName().getStringRef();
}

std::string withoutKeptNames(StringRef printed) {
  std::string text;
  for (size_t at; (at = printed.find(dialectName)) != StringRef::npos;) {
    auto [word, rest] = printed.substr(at).split(' ');
    bool isName = llvm::is_contained(opNames, word);
    text += printed.take_front(isName ? at : at + 1);
    printed = isName ? rest : printed.drop_front(at + 1);
  }
  return text += printed;
}

} // namespace mlird::engine
