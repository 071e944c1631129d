#include "engine/analysis/ir/ProjectOps.h"

#include "dialect/schema/Traits.h"
#include "engine/analysis/ir/PlainOpModel.h"
#include "engine/analysis/ir/Scaffold.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "platform/Invariant.h"

namespace mlird::engine {
namespace {

using namespace mlir;

/// Only `ProjectOpModel` has it.
template <typename Op>
struct HasRecord {};

/// Marks a function whose type a pass has changed. Its text would still show the old one.
constexpr StringLiteral retypedMark = "mlird.retyped";

/// What a verifier says after this may not be what it would say of the real op.
void noteGuess(Dialect *owner) {
  if (auto *scaffold = dyn_cast<ScaffoldDialect>(owner))
    scaffold->wasAskedAboutOp = true;
}

/// The methods of the interfaces. An op has only those interfaces that its record lists.
class ProjectOp
    : public Op<ProjectOp, SymbolOpInterface::Trait, ArgAndResultAttrsOpInterface::Trait,
                CallableOpInterface::Trait, FunctionOpInterface::Trait, CallOpInterface::Trait,
                MemoryEffectOpInterface::Trait, ConditionallySpeculatable::Trait,
                RegionKindInterface::Trait> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProjectOp)
  using Op::Op;
  static bool classof(Operation *op) { return op->hasTrait<HasRecord>(); }
  static StringRef getOperationName() { return "a project's op"; }

  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
    uint8_t own = recordOf(*getOperation())->effects;
    if (own & schema::Reads)
      effects.emplace_back(MemoryEffects::Read::get());
    if (own & schema::Writes)
      effects.emplace_back(MemoryEffects::Write::get());
    if (own & schema::Allocates)
      effects.emplace_back(MemoryEffects::Allocate::get());
    if (own & schema::Frees)
      effects.emplace_back(MemoryEffects::Free::get());
  }

  Speculation::Speculatability getSpeculatability() {
    return recordOf(*getOperation())->hasTrait("AlwaysSpeculatableImplTrait")
               ? Speculation::Speculatable
               : Speculation::RecursivelySpeculatable;
  }

  static RegionKind getRegionKind(unsigned) { return RegionKind::Graph; }
  bool isOptionalSymbol() { return true; }
  bool isDeclaration() {
    return recordOf(*getOperation())->has(schema::IsFunction) && !getCallableRegion();
  }

  Region *getCallableRegion() {
    Operation *op = getOperation();
    return op->getNumRegions() > 0 && !op->getRegion(0).empty() ? &op->getRegion(0) : nullptr;
  }

  /// C++ reads a function's signature, so this goes by its arguments and by what it returns.
  FunctionType getFunctionType() {
    noteGuess(getOperation()->getDialect());
    Region *body = getCallableRegion();
    if (!body)
      return FunctionType::get(getContext(), {}, {});
    Block &last = body->back();
    return FunctionType::get(getContext(), body->getArgumentTypes(),
                             last.empty() ? TypeRange() : TypeRange(last.back().getOperands()));
  }
  void setFunctionTypeAttr(TypeAttr type) { getOperation()->setAttr(retypedMark, type); }
  ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
  ArrayRef<Type> getResultTypes() { return getFunctionType().getResults(); }

  ArrayAttr getArgAttrsAttr() { return {}; }
  ArrayAttr getResAttrsAttr() { return {}; }
  void setArgAttrsAttr(ArrayAttr) {}
  void setResAttrsAttr(ArrayAttr) {}
  Attribute removeArgAttrsAttr() { return {}; }
  Attribute removeResAttrsAttr() { return {}; }

  /// No symbol has the empty name, so with that the callee counts as unknown.
  CallInterfaceCallable getCallableForCallee() {
    noteGuess(getOperation()->getDialect());
    auto callee = getOperation()->getAttrOfType<SymbolRefAttr>("callee");
    return callee ? callee : SymbolRefAttr(SymbolRefAttr::get(getContext(), ""));
  }
  void setCalleeFromCallable(CallInterfaceCallable callee) {
    getOperation()->setAttr("callee", dyn_cast<SymbolRefAttr>(callee));
  }
  Operation::operand_range getArgOperands() { return getOperation()->getOperands(); }
  MutableOperandRange getArgOperandsMutable() { return {getOperation()}; }
};

class ProjectOpModel : public PlainOpModel {
public:
  ProjectOpModel(const schema::Definition &definition, Dialect &owner)
      : PlainOpModel(definition.name, owner, TypeID()), definition(definition) {
    typeID = ownId.getTypeID();
    addTraits();
    addInterfaces();
  }

  bool hasTrait(TypeID trait) override {
    auto known = traits.find(trait);
    if (known == traits.end())
      noteGuess(getDialect());
    return known != traits.end() && known->second;
  }

  LogicalResult verifyInvariants(mlir::Operation *op) override {
    if (op->getDiscardableAttr(retypedMark))
      return op->emitOpError("has a new signature, which only its own dialect could write");
    return success();
  }

  void printAssembly(mlir::Operation *op, OpAsmPrinter &printer,
                     StringRef defaultDialect) override {
    if (auto print = getDialect()->getOperationPrinter(op))
      return print(op, printer);
    PlainOpModel::printAssembly(op, printer, defaultDialect);
  }

  const schema::Definition &definition;

private:
  template <template <typename> class Trait>
  void answer(bool hasIt) {
    traits[TypeID::get<Trait>()] = hasIt;
  }

  /// Only those that promise no C++: a `ConstantLike` op, say, would have to fold.
  void addTraits() {
    bool addsTerminator = !definition.implicitTerminator.empty();
    answer<HasRecord>(true);
    answer<OpTrait::IsTerminator>(definition.has(schema::IsTerminator));
    answer<OpTrait::IsIsolatedFromAbove>(definition.has(schema::IsIsolated));
    answer<OpTrait::SymbolTable>(definition.has(schema::IsSymbolTable));
    answer<OpTrait::SingleBlock>(definition.hasTrait("SingleBlock") || addsTerminator);
    answer<OpTrait::AffineScope>(definition.hasTrait("AffineScope"));
    answer<OpTrait::AutomaticAllocationScope>(definition.hasTrait("AutomaticAllocationScope"));
    answer<OpTrait::HasRecursiveMemoryEffects>(definition.hasTrait("HasRecursiveMemoryEffects"));
    // The real parser may add a terminator that the text does not have.
    answer<OpTrait::NoTerminator>(definition.hasTrait("NoTerminator") || addsTerminator ||
                                  schema::isPartlyParsedInCpp(definition));
    if (!definition.hasTrait("ConstantLike"))
      answer<OpTrait::ConstantLike>(false);
  }

  template <typename Interface>
  void addIf(bool hasIt) {
    if (hasIt)
      getInterfaceMap().insertModels<typename Interface::template Model<ProjectOp>>();
  }

  /// An interface comes after those that it is derived from.
  void addInterfaces() {
    bool isCallable =
        definition.hasTrait("CallableOpInterface") || definition.has(schema::IsFunction);
    addIf<SymbolOpInterface>(definition.has(schema::DefinesSymbol));
    addIf<ArgAndResultAttrsOpInterface>(isCallable || definition.has(schema::IsCall));
    addIf<CallableOpInterface>(isCallable);
    addIf<FunctionOpInterface>(definition.has(schema::IsFunction));
    addIf<CallOpInterface>(definition.has(schema::IsCall));
    addIf<MemoryEffectOpInterface>(!(definition.effects & schema::UnknownEffects));
    addIf<ConditionallySpeculatable>(definition.hasTrait("AlwaysSpeculatableImplTrait") ||
                                     definition.hasTrait("RecursivelySpeculatableImplTrait"));
    addIf<RegionKindInterface>(schema::mayHaveGraphRegions(definition));
  }

  SelfOwningTypeID ownId;
  llvm::SmallDenseMap<TypeID, bool, 16> traits;
};

} // namespace

RegisteredOperationName registerProjectOp(const schema::Definition &definition, Dialect &owner) {
  invariant(definition.has(schema::IsOp), "only the record of an op is registered as one");
  if (!RegisteredOperationName::lookup(definition.name, owner.getContext()))
    RegisteredOperationName::insert(std::make_unique<ProjectOpModel>(definition, owner), {});
  return *RegisteredOperationName::lookup(definition.name, owner.getContext());
}

const schema::Definition *recordOf(Operation &op) {
  if (!op.hasTrait<HasRecord>())
    return nullptr;
  auto *model = static_cast<OperationName::Impl *>(op.getName().getAsOpaquePointer());
  return &static_cast<ProjectOpModel *>(model)->definition;
}

} // namespace mlird::engine
