#include "engine/run/Emitter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlird::engine::run {

using namespace mlir;

Emitter::Emitter(ModuleOp module, std::vector<Site> &sites)
    : ImplicitLocOpBuilder(UnknownLoc::get(module.getContext()), module.getContext()),
      module(module), sites(sites), symbols(module) {
  getContext()
      ->loadDialect<arith::ArithDialect, func::FuncDialect, memref::MemRefDialect,
                    scf::SCFDialect>();
}

void Emitter::before(Operation &op) {
  setInsertionPoint(&op);
  setLoc(op.getLoc());
}

void Emitter::after(Operation &op) {
  setInsertionPointAfter(&op);
  setLoc(op.getLoc());
}

Value Emitter::site(Site added) {
  sites.push_back(std::move(added));
  return number(std::ssize(sites) - 1);
}

Value Emitter::number(int64_t value) {
  return arith::ConstantOp::create(*this, getI64IntegerAttr(value));
}
Value Emitter::index(int64_t value) {
  return arith::ConstantOp::create(*this, getIndexAttr(value));
}

Value Emitter::call(StringRef function, ValueRange arguments) {
  std::string name = (runtimePrefix + function).str();
  if (!symbols.lookup(name)) {
    auto declaration = func::FuncOp::create(getUnknownLoc(), name,
                                            getFunctionType(arguments.getTypes(), getI64Type()));
    declaration.setPrivate();
    symbols.insert(declaration);
  }
  return func::CallOp::create(*this, name, getI64Type(), arguments).getResult(0);
}

Value Emitter::toBits(Value scalar) {
  Type type = scalar.getType(), signless = getIntegerType(bitsOf(type));
  if (type.isIndex())
    return arith::IndexCastOp::create(*this, signless, scalar);
  if (isa<FloatType>(type))
    scalar = arith::BitcastOp::create(*this, signless, scalar);
  else if (type != signless)
    scalar = UnrealizedConversionCastOp::create(*this, signless, scalar).getResult(0);
  return bitsOf(type) == 64 ? scalar : arith::ExtUIOp::create(*this, getI64Type(), scalar);
}

Value Emitter::fromBits(Value bits, Type type) {
  if (type.isIndex())
    return arith::IndexCastOp::create(*this, type, bits);
  if (bitsOf(type) < 64)
    bits = arith::TruncIOp::create(*this, getIntegerType(bitsOf(type)), bits);
  if (isa<FloatType>(type))
    return arith::BitcastOp::create(*this, type, bits);
  return type == bits.getType()
             ? bits
             : UnrealizedConversionCastOp::create(*this, type, bits).getResult(0);
}

Value Emitter::sizeOf(Value shaped, unsigned dimension) {
  auto type = cast<ShapedType>(shaped.getType());
  if (!type.isDynamicDim(dimension))
    return index(type.getDimSize(dimension));
  if (isa<MemRefType>(type))
    return memref::DimOp::create(*this, shaped, dimension);
  getContext()->loadDialect<tensor::TensorDialect>();
  return tensor::DimOp::create(*this, shaped, dimension);
}

SmallVector<Value> Emitter::sizesOf(Value shaped, Value &product) {
  SmallVector<Value> sizes;
  product = index(1);
  for (unsigned dimension = 0; dimension < cast<ShapedType>(shaped.getType()).getRank();
       ++dimension)
    product = createOrFold<arith::MulIOp>(product, sizes.emplace_back(sizeOf(shaped, dimension)));
  return sizes;
}

std::optional<std::pair<Value, Value>> Emitter::flatPlaceOf(Value shaped, ValueRange indices) {
  auto buffer = dyn_cast<MemRefType>(shaped.getType());
  if (isa<VectorType>(getElementTypeOrSelf(shaped)) ||
      (buffer && buffer.getRank() > 1 && !buffer.getLayout().isIdentity()))
    return std::nullopt;
  Value place = index(0), count;
  for (auto [size, each] : llvm::zip(sizesOf(shaped, count), indices))
    place = createOrFold<arith::AddIOp>(createOrFold<arith::MulIOp>(place, size), each);
  return {{place, count}};
}

SmallVector<Value> Emitter::elementsOf(Value value) {
  if (isa<ComplexType>(value.getType())) {
    getContext()->loadDialect<complex::ComplexDialect>();
    return {complex::ReOp::create(*this, value), complex::ImOp::create(*this, value)};
  }
  if (!isa<VectorType>(value.getType()))
    return {value};
  getContext()->loadDialect<vector::VectorDialect>();
  return vector::ToElementsOp::create(*this, value).getElements();
}

Value Emitter::fromElements(ValueRange elements, Type type) {
  if (!isa<VectorType>(type))
    return elements.front();
  getContext()->loadDialect<vector::VectorDialect>();
  return vector::FromElementsOp::create(*this, type, elements);
}

void Emitter::forEachElement(ValueRange sizes, Value count, function_ref<void(ValueRange)> visit) {
  auto loop = scf::ForOp::create(*this, index(0), count, index(1));
  InsertionGuard restore(*this);
  setInsertionPointToStart(loop.getBody());
  SmallVector<Value> indices(sizes.size());
  Value rest = loop.getInductionVar();
  for (size_t dimension = sizes.size(); dimension-- > 0;) {
    indices[dimension] =
        dimension == 0 ? rest : arith::RemUIOp::create(*this, rest, sizes[dimension]);
    rest = dimension == 0 ? rest : arith::DivUIOp::create(*this, rest, sizes[dimension]);
  }
  visit(indices);
}

void Emitter::fill(Value buffer, StringRef function) {
  Value count;
  SmallVector<Value> sizes = sizesOf(buffer, count);
  forEachElement(sizes, count, [&](ValueRange indices) {
    Type element = getElementTypeOrSelf(buffer);
    Value next = fromBits(call(function, {}), partsOf(element));
    if (isa<ComplexType>(element)) {
      getContext()->loadDialect<complex::ComplexDialect>();
      next = complex::CreateOp::create(*this, element, next,
                                       fromBits(call(function, {}), next.getType()));
    }
    memref::StoreOp::create(*this, next, buffer, indices);
  });
}

bool Emitter::record(Value value, Site added) {
  auto shaped = dyn_cast<ShapedType>(value.getType());
  if (!isPlain(partsOf(value.getType())) || (shaped && !shaped.hasRank()))
    return false;
  bool isComplex = isa<ComplexType>(getElementTypeOrSelf(value));
  added.element = partsOf(getElementTypeOrSelf(value));
  if (!shaped && !isComplex) {
    call("scalar", {site(std::move(added)), toBits(value)});
    return true;
  }
  Value count = index(1), parts = index(isComplex ? 2 : 1);
  SmallVector<Value> sizes = shaped ? sizesOf(value, count) : SmallVector<Value>();
  Value wanted = createOrFold<arith::DivUIOp>(
      fromBits(call("begin",
                    {site(std::move(added)), toBits(createOrFold<arith::MulIOp>(count, parts))}),
               getIndexType()),
      parts);
  for (Value size : sizes)
    call("dimension", toBits(size));
  if (isComplex)
    call("dimension", toBits(parts));
  if (isa<TensorType>(value.getType()))
    getContext()->loadDialect<tensor::TensorDialect>();
  // Only the last index of a vector can be dynamic.
  if (isa<VectorType>(value.getType())) {
    getContext()->loadDialect<vector::VectorDialect>();
    value = createOrFold<vector::ShapeCastOp>(
        VectorType::get(shaped.getNumElements(), shaped.getElementType()), value);
    sizes = {count};
  }
  forEachElement(sizes, wanted, [&](ValueRange indices) {
    Value element =
        !shaped ? value
        : isa<VectorType>(shaped)
            ? vector::ExtractOp::create(*this, value, OpFoldResult(indices.front())).getResult()
        : isa<TensorType>(shaped) ? tensor::ExtractOp::create(*this, value, indices).getResult()
                                  : memref::LoadOp::create(*this, value, indices).getResult();
    for (Value part : elementsOf(element))
      call("element", toBits(part));
  });
  return true;
}

StringAttr Emitter::addGlobal(MemRefType type) {
  // A program may assume any alignment of its arguments, up to a page's.
  constexpr int64_t alignment = 4096;
  OpBuilder detached(getContext());
  return symbols.insert(memref::GlobalOp::create(
      detached, getUnknownLoc(), runtimePrefix + std::string("buffer"), getStringAttr("private"),
      type, getUnitAttr(), /*constant=*/false, getI64IntegerAttr(alignment)));
}

Value Emitter::global(StringAttr symbol) {
  return memref::GetGlobalOp::create(*this, symbols.lookup<memref::GlobalOp>(symbol).getType(),
                                     symbol.getValue());
}

} // namespace mlird::engine::run
