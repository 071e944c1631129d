#include "engine/run/Values.h"

#include "engine/analysis/verify/Explain.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <charconv>
#include <cmath>

namespace mlird::engine::run {
namespace {

constexpr uint64_t maxArgumentElements = 1 << 24;

/// The sizes of the first list at each depth.
llvm::SmallVector<int64_t, 4> shapeOfList(StringRef text) {
  llvm::SmallVector<int64_t, 4> shape(
      text.take_while([](char c) { return c == '[' || c == ' '; }).count('['), 1);
  size_t depth = 0, open = shape.size();
  for (char c : text) {
    depth += (c == '[') - (c == ']');
    if (c == ']')
      open = std::min(open, depth);
    if (c == ',' && depth > 0 && depth == open)
      ++shape[depth - 1];
  }
  if (!shape.empty() && text.ltrim("[ ").starts_with("]"))
    shape.back() = 0;
  return shape;
}

llvm::APFloat floatOf(mlir::FloatType type, uint64_t bits) {
  return {type.getFloatSemantics(),
          llvm::APInt(type.getWidth(), bits, /*isSigned=*/false, /*implicitTrunc=*/true)};
}

std::string formatElement(mlir::Type element, uint64_t bits, Style style) {
  auto real = llvm::dyn_cast<mlir::FloatType>(element);
  if (element.isInteger(1))
    return bits & 1 ? "true" : "false";
  if (!real)
    return element.isUnsignedInteger() ? std::to_string(bits)
                                       : std::to_string(llvm::SignExtend64(bits, bitsOf(element)));
  std::string text;
  if (style == Style::Exact) {
    llvm::raw_string_ostream stream(text);
    mlir::FloatAttr::get(real, floatOf(real, bits)).print(stream, /*elideType=*/true);
    return text;
  }
  std::array<char, 32> digits{};
  double number = numberOf(element, bits);
  text.assign(digits.data(),
              real.getWidth() > 32
                  ? std::to_chars(digits.begin(), digits.end(), number).ptr
                  : std::to_chars(digits.begin(), digits.end(), static_cast<float>(number)).ptr);
  return text.find_first_of(".ein") == std::string::npos ? text + ".0" : text;
}

} // namespace

llvm::Expected<Array> emptyArray(mlir::Type type, llvm::ArrayRef<int64_t> given) {
  Array array{mlir::getElementTypeOrSelf(type)};
  if (auto shaped = llvm::dyn_cast<mlir::ShapedType>(type); shaped && shaped.hasRank())
    llvm::append_range(array.shape, shaped.getShape());
  else if (shaped)
    array.shape.assign(std::max<size_t>(given.size(), 1), mlir::ShapedType::kDynamic);
  for (auto [index, size] : llvm::enumerate(array.shape))
    if (mlir::ShapedType::isDynamic(size))
      size = index < given.size() ? given[index] : dynamicSize;
  if (auto complex = llvm::dyn_cast<mlir::ComplexType>(array.element)) {
    array.element = complex.getElementType();
    array.shape.push_back(2);
  }
  if (array.size() > maxArgumentElements)
    return llvm::createStringError("it has more than mlird's limit of 16,777,216 elements");
  return array;
}

uint64_t bitsOfNumber(mlir::Type element, double number) {
  if (auto real = llvm::dyn_cast<mlir::FloatType>(element))
    return mlir::FloatAttr::get(real, number).getValue().bitcastToAPInt().getZExtValue();
  return static_cast<uint64_t>(static_cast<int64_t>(number)) & llvm::maxUIntN(bitsOf(element));
}

uint64_t Array::size() const {
  uint64_t count = 1;
  for (int64_t each : shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, each);
  return count;
}

unsigned bitsOf(mlir::Type element) {
  return element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
}

bool isPlain(mlir::Type type) {
  auto vector = llvm::dyn_cast<mlir::VectorType>(type);
  auto tensor = llvm::dyn_cast<mlir::RankedTensorType>(type);
  mlir::Type element = mlir::getElementTypeOrSelf(type);
  return element.isIntOrIndexOrFloat() && bitsOf(element) > 0 && bitsOf(element) <= 64 &&
         !(vector && vector.isScalable()) && !(tensor && tensor.getEncoding());
}

mlir::Type partsOf(mlir::Type type) {
  auto complex = llvm::dyn_cast<mlir::ComplexType>(mlir::getElementTypeOrSelf(type));
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  if (!complex || !complex.getElementType().isFloat() || llvm::isa<mlir::VectorType>(type) ||
      (shaped && !shaped.hasRank()))
    return type;
  return shaped ? shaped.clone(complex.getElementType()) : complex.getElementType();
}

llvm::Expected<Array> parseArray(StringRef text, mlir::Type type) {
  std::string literal = text.str(), error;
  // MLIR writes a complex number in parentheses.
  std::ranges::replace(literal, '(', '[');
  std::ranges::replace(literal, ')', ']');
  llvm::Expected<Array> array = emptyArray(type, shapeOfList(literal));
  if (!array)
    return array;
  // MLIR has no words for these, and takes their bits.
  for (auto [word, number] :
       {std::pair<StringRef, double>("-inf", -HUGE_VAL), {"inf", HUGE_VAL}, {"nan", NAN}})
    for (size_t at; array->element.isFloat() &&
                    (at = StringRef(literal).find_insensitive(word)) != StringRef::npos;)
      literal.replace(at, word.size(),
                      "0x" + llvm::utohexstr(bitsOfNumber(array->element, number)));
  // MLIR wants a point in a float, and people write `[1, 2]`.
  static const llvm::Regex whole("(^|[[, -])([0-9]+)($|[], e])");
  for (size_t at = 0; llvm::isa<mlir::FloatType>(array->element) && at < literal.size();) {
    llvm::SmallVector<StringRef, 4> parts;
    if (!whole.match(StringRef(literal).substr(at), &parts))
      break;
    at = parts[2].end() - literal.data();
    bool isExponent = StringRef(literal.data(), parts[2].data() - literal.data())
                          .rtrim("-+")
                          .ends_with_insensitive("e");
    literal.insert(at, isExponent ? "" : ".0");
    at += isExponent ? 0 : 2;
  }
  mlir::ScopedDiagnosticHandler listener(type.getContext(),
                                         [&](mlir::Diagnostic &said) { error = said.str(); });
  auto elements = llvm::dyn_cast_if_present<mlir::DenseIntOrFPElementsAttr>(mlir::parseAttribute(
      "dense<" + (array->size() == 0 ? "" : literal) +
          "> : " + print(mlir::RankedTensorType::get(array->shape, array->element)),
      type.getContext()));
  if (!elements)
    return llvm::createStringError(error.empty() ? "it is no number, and no list of them" : error);
  if (llvm::isa<mlir::FloatType>(array->element))
    for (const llvm::APFloat &each : elements.getValues<llvm::APFloat>())
      array->bits.push_back(each.bitcastToAPInt().getZExtValue());
  else
    for (const llvm::APInt &each : elements.getValues<llvm::APInt>())
      array->bits.push_back(each.getZExtValue());
  return array;
}

double numberOf(mlir::Type element, uint64_t bits) {
  auto real = llvm::dyn_cast<mlir::FloatType>(element);
  return real ? mlir::FloatAttr::getValueAsDouble(floatOf(real, bits))
              : static_cast<double>(llvm::SignExtend64(bits, bitsOf(element)));
}

std::string format(const Array &array, Style style, size_t maxElements) {
  if (array.size() == 0)
    return "[]";
  std::string text;
  size_t shown = std::min(maxElements, array.bits.size());
  // How many lists start at an element.
  auto listsAt = [&](uint64_t index) {
    size_t count = 0;
    for (; count < array.shape.size() && index % array.shape.rbegin()[count] == 0; ++count)
      index /= array.shape.rbegin()[count];
    return count;
  };
  for (size_t index = 0; index < shown; ++index)
    text += (index > 0 ? ", " : "") + std::string(listsAt(index), '[') +
            (array.stateOf(index) != State::Defined
                 ? wordFor(array.stateOf(index))
                 : formatElement(array.element, array.bits[index], style)) +
            std::string(listsAt(index + 1), ']');
  return shown < array.size() ? text + ", …" + std::string(array.shape.size() - listsAt(shown), ']')
                              : text;
}

} // namespace mlird::engine::run
