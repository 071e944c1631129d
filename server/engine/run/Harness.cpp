#include "engine/analysis/verify/Explain.h"
#include "engine/run/Instrument.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlird::engine::run {
namespace {

using namespace mlir;

MemRefType bufferTypeFor(Type type, const Array &input) {
  // The elements of a vector are read one by one.
  return MemRefType::get(isa<VectorType>(type) ? SmallVector<int64_t, 4>{int64_t(input.size())}
                                               : input.shape,
                         input.element);
}

bool fits(Type type, const Array &input) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!isPlain(type) || getElementTypeOrSelf(type) != input.element ||
      (shaped ? shaped.hasRank() && failed(verifyCompatibleShape(shaped.getShape(), input.shape))
              : !input.shape.empty()))
    return false;
  return !isa<BaseMemRefType>(type) ||
         memref::CastOp::areCastCompatible(TypeRange(bufferTypeFor(type, input)), type);
}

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
  SmallVector<StringAttr> buffers;
  for (auto [parameter, input] : llvm::zip(type.getInputs(), inputs)) {
    if (!fits(parameter, input))
      return "mlird cannot pass an argument of type " + print(parameter);
    buffers.push_back(emitter.addGlobal(bufferTypeFor(parameter, input)));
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
    for (StringAttr buffer : buffers)
      emitter.fill(emitter.global(buffer), "input");
  });
  define("call", [&] {
    SmallVector<Value> arguments;
    for (auto [buffer, parameter] : llvm::zip(buffers, type.getInputs()))
      arguments.push_back(argumentFrom(emitter, emitter.global(buffer), parameter));
    for (Value result :
         func::CallOp::create(emitter, callee, type.getResults(), arguments).getResults())
      sites.results.push_back(record(result));
  });
  define("finish", [&] {
    for (auto [buffer, parameter] : llvm::zip(buffers, type.getInputs()))
      sites.arguments.push_back(isa<BaseMemRefType>(parameter) ? record(emitter.global(buffer))
                                                               : std::nullopt);
  });
  return sites;
}

} // namespace mlird::engine::run
