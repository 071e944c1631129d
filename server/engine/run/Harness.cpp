#include "engine/analysis/verify/Explain.h"
#include "engine/run/Instrument.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlird::engine::run {
namespace {

using namespace mlir;

/// In elements, with the gaps of a strided buffer.
constexpr int64_t maxSpan = 1 << 26;

/// Where the elements of an argument are kept.
class Storage {
public:
  /// Nothing if the input does not fit the type.
  static std::optional<Storage> make(Emitter &emitter, Type type, const Array &input) {
    Type element = getElementTypeOrSelf(type);
    ArrayRef<int64_t> shape =
        ArrayRef(input.shape).drop_back(isa<ComplexType>(element) && !input.shape.empty());
    auto shaped = dyn_cast<ShapedType>(type);
    if (!isPlain(partsOf(type)) || partsOf(element) != input.element ||
        (shaped ? shaped.hasRank() && failed(verifyCompatibleShape(shaped.getShape(), shape))
                : !shape.empty()))
      return std::nullopt;
    // The elements of a vector are read one by one.
    auto dense = isa<VectorType>(type) ? MemRefType::get({int64_t(input.size())}, element)
                                       : MemRefType::get(shape, element);
    if (!isa<BaseMemRefType>(type) || memref::CastOp::areCastCompatible(TypeRange(dense), type))
      return Storage{emitter.addGlobal(dense), dense};

    SmallVector<int64_t> strides;
    int64_t offset = 0, span = 1;
    if (!isa<MemRefType>(type) ||
        failed(cast<MemRefType>(type).getStridesAndOffset(strides, offset)))
      return std::nullopt;
    offset = ShapedType::isDynamic(offset) ? 0 : offset;
    // A dynamic stride steps over all that the others span.
    for (bool wantsDynamic : {false, true})
      for (auto [stride, size] : llvm::reverse(llvm::zip(strides, shape))) {
        if (ShapedType::isDynamic(stride) != wantsDynamic)
          continue;
        stride = wantsDynamic ? span : stride;
        if (stride < 0 || stride > maxSpan ||
            (span += stride * std::max<int64_t>(size - 1, 0)) > maxSpan)
          return std::nullopt;
      }
    if (offset < 0 || offset > maxSpan)
      return std::nullopt;
    return Storage{emitter.addGlobal(MemRefType::get({offset + span}, element)),
                   MemRefType::get(shape, element,
                                   StridedLayoutAttr::get(type.getContext(), offset, strides))};
  }

  Value buffer(Emitter &emitter) const {
    Value all = emitter.global(symbol);
    if (all.getType() == type)
      return all;
    auto [strides, offset] = type.getStridesAndOffset();
    return memref::ReinterpretCastOp::create(emitter, type, all, offset, type.getShape(), strides);
  }

  StringAttr symbol;
  MemRefType type;
};

/// An argument of a type, with the contents of a buffer.
Value argumentFrom(Emitter &emitter, Value buffer, Type type) {
  auto held = cast<MemRefType>(buffer.getType());
  if (isa<BaseMemRefType>(type))
    return emitter.createOrFold<memref::CastOp>(type, buffer);
  if (isa<TensorType>(type)) {
    emitter.getContext()->loadDialect<bufferization::BufferizationDialect, tensor::TensorDialect>();
    Value tensor = bufferization::ToTensorOp::create(
        emitter, RankedTensorType::get(held.getShape(), held.getElementType()), buffer,
        /*restrict=*/true, /*writable=*/false);
    return emitter.createOrFold<tensor::CastOp>(type, tensor);
  }
  SmallVector<Value> elements;
  for (int64_t index = 0; index < held.getNumElements(); ++index)
    elements.push_back(memref::LoadOp::create(
        emitter, buffer,
        held.getRank() == 0 ? SmallVector<Value>() : SmallVector<Value>{emitter.index(index)}));
  return emitter.fromElements(elements, type);
}

} // namespace

std::variant<OutcomeSites, std::string> addHarness(Emitter &emitter, StringRef callee,
                                                   FunctionType type, ArrayRef<Array> inputs) {
  if (type.getNumInputs() != inputs.size())
    return "the function takes another number of arguments";
  SmallVector<Storage> storages;
  for (auto [parameter, input] : llvm::zip(type.getInputs(), inputs)) {
    std::optional<Storage> storage = Storage::make(emitter, parameter, input);
    if (!storage)
      return "mlird cannot pass an argument of type " + print(parameter);
    storages.push_back(*storage);
  }
  auto define = [&](StringRef name, function_ref<void()> body) {
    emitter.setLoc(emitter.getUnknownLoc());
    emitter.setInsertionPointToEnd(emitter.module.getBody());
    emitter.setInsertionPointToStart(
        func::FuncOp::create(emitter, (runtimePrefix + name).str(), emitter.getFunctionType({}, {}))
            .addEntryBlock());
    body();
    func::ReturnOp::create(emitter);
  };
  auto record = [&](Value value) {
    return emitter.record(value, {Site::Outcome, emitter.getLoc()})
               ? std::optional<unsigned>(emitter.sites.size() - 1)
               : std::nullopt;
  };

  OutcomeSites sites;
  define("setUp", [&] {
    for (const Storage &storage : storages)
      emitter.fill(storage.buffer(emitter), "input");
  });
  define("call", [&] {
    SmallVector<Value> arguments;
    for (auto [storage, parameter] : llvm::zip(storages, type.getInputs()))
      arguments.push_back(argumentFrom(emitter, storage.buffer(emitter), parameter));
    for (Value result :
         func::CallOp::create(emitter, callee, type.getResults(), arguments).getResults())
      sites.results.push_back(record(result));
  });
  define("finish", [&] {
    for (auto [storage, parameter] : llvm::zip(storages, type.getInputs()))
      sites.arguments.push_back(isa<BaseMemRefType>(parameter) ? record(storage.buffer(emitter))
                                                               : std::nullopt);
  });
  return sites;
}

} // namespace mlird::engine::run
