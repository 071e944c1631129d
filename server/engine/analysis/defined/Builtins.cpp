#include "engine/analysis/defined/Builtins.h"

#include "engine/analysis/defined/Parameters.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;
using Truth = std::optional<bool>;

Term number(int64_t value) { return {value}; }
Term typeTerm(mlir::Type type) { return type ? Term{type} : Term(); }

// An opaque type or attribute may have any interface, so it is none of these for certain only
// where the class is a concrete one.
#define CONCRETE(Class) .Case(#Class, llvm::isa<mlir::Class>(subject))
#define INTERFACE(Class) .Case(#Class, isOpaque ? Truth() : llvm::isa<mlir::Class>(subject))

Truth isBuiltin(mlir::Type subject, StringRef name) {
  bool isOpaque = llvm::isa<mlir::OpaqueType>(subject);
  // clang-format off
  return llvm::StringSwitch<Truth>(name)
      CONCRETE(IntegerType) CONCRETE(IndexType) CONCRETE(NoneType) CONCRETE(ComplexType)
      CONCRETE(TensorType) CONCRETE(RankedTensorType) CONCRETE(UnrankedTensorType)
      CONCRETE(BaseMemRefType) CONCRETE(MemRefType) CONCRETE(UnrankedMemRefType)
      CONCRETE(VectorType) CONCRETE(FixedVectorType) CONCRETE(ScalableVectorType)
      CONCRETE(TupleType) CONCRETE(FunctionType)
      CONCRETE(BFloat16Type) CONCRETE(Float16Type) CONCRETE(Float32Type) CONCRETE(Float64Type)
      CONCRETE(Float80Type) CONCRETE(Float128Type) CONCRETE(FloatTF32Type)
      CONCRETE(Float8E5M2Type) CONCRETE(Float8E4M3Type) CONCRETE(Float8E4M3FNType)
      CONCRETE(Float8E5M2FNUZType) CONCRETE(Float8E4M3FNUZType) CONCRETE(Float8E4M3B11FNUZType)
      CONCRETE(Float8E3M4Type) CONCRETE(Float8E8M0FNUType) CONCRETE(Float6E2M3FNType)
      CONCRETE(Float6E3M2FNType) CONCRETE(Float4E2M1FNType)
      INTERFACE(FloatType) INTERFACE(ShapedType)
      .Default(Truth());
  // clang-format on
}

Truth isBuiltin(mlir::Attribute subject, StringRef name) {
  bool isOpaque = llvm::isa<mlir::OpaqueAttr>(subject);
  // clang-format off
  return llvm::StringSwitch<Truth>(name)
      CONCRETE(IntegerAttr) CONCRETE(BoolAttr) CONCRETE(FloatAttr) CONCRETE(StringAttr)
      CONCRETE(UnitAttr) CONCRETE(TypeAttr) CONCRETE(ArrayAttr) CONCRETE(DictionaryAttr)
      CONCRETE(SymbolRefAttr) CONCRETE(FlatSymbolRefAttr) CONCRETE(AffineMapAttr)
      CONCRETE(DenseElementsAttr) CONCRETE(DenseIntElementsAttr) CONCRETE(DenseFPElementsAttr)
      CONCRETE(IntegerSetAttr) CONCRETE(DenseBoolArrayAttr) CONCRETE(DenseI32ArrayAttr) CONCRETE(DenseI64ArrayAttr)
      INTERFACE(ElementsAttr) INTERFACE(TypedAttr)
      .Default(Truth());
  // clang-format on
}

#undef CONCRETE
#undef INTERFACE

/// The project's types or attributes whose C++ class a name may mean. Their keys start with
/// `sigil`.
llvm::SmallVector<StringRef> keysOfClass(const schema::Index &schema, StringRef name, char sigil) {
  llvm::SmallVector<StringRef> keys;
  const auto *classes = schema.find<schema::CppClass>(name.substr(name.rfind(':') + 1));
  for (const auto &each :
       classes ? llvm::ArrayRef(classes->members) : llvm::ArrayRef<schema::CppClass::Member>())
    if (StringRef(each.qualifiedName).ends_with(("::" + name).str()) &&
        each.definition.starts_with(sigil))
      keys.push_back(each.definition);
  return keys;
}

/// The methods of a shaped type that follow from its sizes.
Term callOnShape(const Term::List &sizes, StringRef name) {
  int64_t elements = 1;
  bool isStatic = true;
  for (const Term &size : sizes) {
    if (!size.get<int64_t>())
      return {};
    isStatic &=
        *size.get<int64_t>() >= 0 && !llvm::MulOverflow(elements, *size.get<int64_t>(), elements);
  }
  return llvm::StringSwitch<Term>(name)
      .Case("getShape", {sizes})
      .Case("hasRank", number(true))
      .Case("getRank", number(sizes.size()))
      .Case("hasStaticShape", number(isStatic))
      .Case("getNumElements", isStatic ? number(elements) : Term())
      .Default({});
}

Term callOnShaped(mlir::ShapedType type, StringRef name) {
  if (name == "getElementType")
    return {type.getElementType()};
  if (!type.hasRank())
    return name == "hasRank" || name == "hasStaticShape" ? number(false) : Term();
  Term::List sizes;
  llvm::transform(type.getShape(), std::back_inserter(sizes), number);
  return callOnShape(sizes, name);
}

/// The accessors of a project's own type.
Term callOnOpaque(const Bindings &bindings, mlir::Type type, StringRef name) {
  const Parameters &parameters = parametersOf(bindings.context, type);
  if (auto value = parameters.values.find(name); value != parameters.values.end())
    return value->second;
  Term shape = parameters.values.lookup("getShape");
  return shape.get<Term::List>() && parameters.definition->hasTrait("ShapedType")
             ? callOnShape(*shape.get<Term::List>(), name)
             : Term();
}

Term callOnType(const Bindings &bindings, mlir::Type type, StringRef name,
                std::optional<int64_t> width) {
  auto integer = llvm::dyn_cast<mlir::IntegerType>(type);
  bool fits = integer && (!width || integer.getWidth() == *width);
  bool isOpaque = llvm::isa<mlir::OpaqueType>(type);
  if (Truth truth = llvm::StringSwitch<Truth>(name)
                        .Case("isInteger", fits)
                        .Cases({"isSignlessInteger", "isSignless"}, fits && integer.isSignless())
                        .Cases({"isSignedInteger", "isSigned"}, fits && integer.isSigned())
                        .Cases({"isUnsignedInteger", "isUnsigned"}, fits && integer.isUnsigned())
                        .Case("isIndex", type.isIndex())
                        .Case("isIntOrIndex", type.isIntOrIndex())
                        .Case("isSignlessIntOrIndex", type.isSignlessIntOrIndex())
                        .Case("isIntOrFloat", isOpaque ? Truth() : type.isIntOrFloat())
                        .Case("isBF16", type.isBF16())
                        .Case("isF16", type.isF16())
                        .Case("isTF32", type.isTF32())
                        .Case("isF32", type.isF32())
                        .Case("isF64", type.isF64())
                        .Case("isF80", type.isF80())
                        .Case("isF128", type.isF128())
                        .Default(Truth()))
    return termOf(truth);
  if ((name == "getWidth" || name == "getIntOrFloatBitWidth") && type.isIntOrFloat())
    return number(type.getIntOrFloatBitWidth());
  if (auto complex = llvm::dyn_cast<mlir::ComplexType>(type); complex && name == "getElementType")
    return {complex.getElementType()};

  if (auto vector = llvm::dyn_cast<mlir::VectorType>(type); vector && name == "isScalable")
    return number(vector.isScalable());
  if (auto tuple = llvm::dyn_cast<mlir::TupleType>(type); tuple && name == "getTypes") {
    Term::List types;
    llvm::transform(tuple.getTypes(), std::back_inserter(types), typeTerm);
    return {types};
  }
  if (isOpaque)
    return callOnOpaque(bindings, type, name);
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  return shaped ? callOnShaped(shaped, name) : Term();
}

Term callOnAttribute(mlir::Attribute attribute, StringRef name) {
  if (llvm::isa<mlir::OpaqueAttr>(attribute))
    return {};
  if (auto typed = llvm::dyn_cast<mlir::TypedAttr>(attribute); typed && name == "getType")
    return {typed.getType()};
  if (auto type = llvm::dyn_cast<mlir::TypeAttr>(attribute); type && name == "getValue")
    return {type.getValue()};
  // `getValue` keeps the attribute, whose sign the next method may ask for.
  if (auto integer = llvm::dyn_cast<mlir::IntegerAttr>(attribute)) {
    llvm::APInt value = integer.getValue();
    if (name == "getValue")
      return {attribute};
    if (name == "isNegative" || name == "isStrictlyPositive")
      return number(name == "isNegative" ? value.isNegative() : value.isStrictlyPositive());
    if (name == "isPowerOf2")
      return number(value.isPowerOf2());
    if ((name == "getInt" || name == "getSExtValue") && value.trySExtValue())
      return number(value.getSExtValue());
  }
  if (auto array = llvm::dyn_cast<mlir::ArrayAttr>(attribute); array && name == "size")
    return number(array.size());
  if (auto array = llvm::dyn_cast<mlir::DenseArrayAttr>(attribute); array && name == "size")
    return number(array.getSize());
  return {};
}

mlir::Type build(mlir::MLIRContext &context, StringRef name, const Term::List &arguments) {
  mlir::Builder builder(&context);
  if (name == "getIntegerType" && arguments.size() == 1 && arguments[0].get<int64_t>())
    return builder.getIntegerType(*arguments[0].get<int64_t>());
  return llvm::StringSwitch<mlir::Type>(arguments.empty() ? name : "")
      .Cases({"getIndexType", "getType<mlir::IndexType>"}, builder.getIndexType())
      .Cases({"getNoneType", "getType<mlir::NoneType>"}, builder.getNoneType())
      .Case("getI1Type", builder.getI1Type())
      .Case("getI8Type", builder.getI8Type())
      .Case("getI32Type", builder.getI32Type())
      .Case("getI64Type", builder.getI64Type())
      .Case("getF16Type", builder.getF16Type())
      .Case("getF32Type", builder.getF32Type())
      .Case("getF64Type", builder.getF64Type())
      .Default(nullptr);
}

Term combine(const Term::List &terms, bool decisive) {
  bool isKnown = true;
  for (const Term &term : terms) {
    if (term.truth() == decisive)
      return number(decisive);
    isKnown &= term.truth().has_value();
  }
  return isKnown ? number(!decisive) : Term();
}

} // namespace

Term allOf(const Term::List &terms) { return combine(terms, /*decisive=*/false); }
Term anyOf(const Term::List &terms) { return combine(terms, /*decisive=*/true); }

Truth isInstance(const Bindings &bindings, const Term &subject, StringRef className) {
  const auto *type = subject.get<mlir::Type>();
  const auto *attribute = subject.get<mlir::Attribute>();
  if (!type && !attribute)
    return std::nullopt;
  const schema::Index &schema = bindings.context.environment.schema;
  className.consume_front("::");
  llvm::SmallVector<StringRef> keys = keysOfClass(schema, className, type ? '!' : '#');
  llvm::erase_if(keys, [](StringRef key) { return key.drop_front().starts_with("builtin."); });
  className.consume_front("mlir::");
  if (type && llvm::isa<mlir::OpaqueType>(*type))
    if (const schema::Definition *definition = schema.find(keyOf(*type));
        definition && definition->hasTrait(className.substr(className.rfind(':') + 1)))
      return true; // It has that interface.
  Truth asBuiltin = type ? isBuiltin(*type, className) : isBuiltin(*attribute, className);
  // A name with no namespace may be the project's as well as MLIR's.
  if (keys.empty() || asBuiltin)
    return keys.empty() ? asBuiltin : Truth();

  if (auto opaque = type ? llvm::dyn_cast<mlir::OpaqueType>(*type) : nullptr) {
    std::string key = keyOf(opaque);
    return llvm::is_contained(keys, key) ? true : schema.has(key) ? Truth(false) : Truth();
  }
  if (auto opaque = attribute ? llvm::dyn_cast<mlir::OpaqueAttr>(*attribute) : nullptr) {
    // One class of attribute may be derived from another, in C++.
    return llvm::is_contained(keys, keyOf(opaque)) ? Truth(true) : Truth();
  }
  StringRef dialect = (type ? type->getDialect() : attribute->getDialect()).getNamespace();
  auto isOfDialect = [&](StringRef key) { return key.drop_front().split('.').first == dialect; };
  return llvm::any_of(keys, isOfDialect) ? Truth() : false;
}

Truth areEqual(const Term &first, const Term &second) {
  if (first.get<int64_t>() && second.get<int64_t>())
    return *first.get<int64_t>() == *second.get<int64_t>();
  if (const auto *a = first.get<mlir::Type>(), *b = second.get<mlir::Type>(); a && b)
    return *a == *b ? true : mayBeSameType(*a, *b) ? Truth() : false;
  const auto *a = first.get<Term::List>(), *b = second.get<Term::List>();
  if (!a || !b)
    return std::nullopt;
  Term::List parts{number(a->size() == b->size())};
  for (auto [left, right] : llvm::zip(*a, *b))
    parts.push_back(termOf(areEqual(left, right)));
  return allOf(parts).truth();
}

std::optional<Term::List> elementsOf(const Term &range) {
  if (const auto *list = range.get<Term::List>())
    return *list;
  const auto *attribute = range.get<mlir::Attribute>();
  auto array = attribute ? llvm::dyn_cast<mlir::ArrayAttr>(*attribute) : nullptr;
  if (!array)
    return std::nullopt;
  Term::List elements;
  for (mlir::Attribute element : array)
    elements.push_back({element});
  return elements;
}

Term callMethod(const Bindings &bindings, const Term &subject, StringRef name,
                const Term::List &arguments) {
  if (subject.get<Term::Builder>())
    return typeTerm(build(bindings.context.mlir, name, arguments));
  const int64_t *width = arguments.size() == 1 ? arguments[0].get<int64_t>() : nullptr;
  if (const auto *type = subject.get<mlir::Type>(); type && (arguments.empty() || width))
    return name == "hasTrait<mlir::ValueSemantics>" && !llvm::isa<mlir::OpaqueType>(*type)
               ? number(mlir::Type(*type).hasTrait<mlir::ValueSemantics>())
               : callOnType(bindings, *type, name, width ? std::optional(*width) : std::nullopt);
  if (!arguments.empty())
    return {};
  if (const auto *value = subject.get<Term::Value>())
    return name == "getType" ? typeTerm(value->type) : Term();
  if (const auto *values = subject.get<Term::List>();
      values && (name == "getType" || name == "getTypes")) {
    Term::List types;
    for (const Term &each : *values)
      types.push_back(callMethod(bindings, each, "getType", {}));
    return {std::move(types)};
  }
  if (const auto *list = subject.get<Term::List>())
    return name == "size" ? number(list->size()) : name == "empty" ? number(list->empty()) : Term();
  if (const auto *region = subject.get<Term::Region>())
    return name == "empty" ? number(region->blocks == 0) : Term();
  const auto *attribute = subject.get<mlir::Attribute>();
  return attribute ? callOnAttribute(*attribute, name) : Term();
}

Term callFunction(const Bindings &bindings, StringRef name, const Term::List &arguments) {
  if (arguments.size() == 2 && arguments[0].get<Term::Region>() && arguments[1].get<int64_t>()) {
    int64_t blocks = arguments[0].get<Term::Region>()->blocks, bound = *arguments[1].get<int64_t>();
    return termOf(llvm::StringSwitch<Truth>(name)
                      .Case("hasNItems", blocks == bound)
                      .Case("hasNItemsOrMore", blocks >= bound)
                      .Case("hasNItemsOrLess", blocks <= bound)
                      .Default(Truth()));
  }
  if (name == "equal_to" && arguments.size() == 2)
    return termOf(areEqual(arguments[0], arguments[1]));
  if (arguments.size() != 1)
    return {};
  if (const auto *list = arguments[0].get<Term::List>(); list && name == "all_equal") {
    Term::List pairs;
    for (auto [index, each] : llvm::enumerate(*list))
      for (const Term &other : llvm::drop_begin(*list, index + 1))
        pairs.push_back(termOf(areEqual(each, other)));
    return allOf(pairs);
  }
  const auto *value = arguments[0].get<Term::Value>();
  const mlir::Type *type = value ? &value->type : arguments[0].get<mlir::Type>();
  if (name != "getElementTypeOrSelf" || !type || !*type)
    return {};
  if (!llvm::isa<mlir::OpaqueType>(*type))
    return {mlir::getElementTypeOrSelf(*type)};
  return isInstance(bindings, {*type}, "ShapedType") == true
             ? callOnOpaque(bindings, *type, "getElementType")
             : Term();
}

} // namespace mlird::engine
