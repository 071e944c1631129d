#include "engine/analysis/ir/UnknownTypes.h"

#include "engine/analysis/ir/Descriptions.h"
#include "engine/analysis/ir/Scaffold.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

/// MLIR identifies an interface by its C++ name, so no header of it is needed.
struct InterfaceNames : mlir::detail::FallbackTypeIDResolver {
  using FallbackTypeIDResolver::registerImplicitTypeID;
};

/// An implementation of the interface `Interface::id` whose methods are all null.
struct EmptyModel {
  struct Interface {
    static mlir::TypeID getInterfaceID() { return id; }
    static inline mlir::TypeID id;
  };
  std::array<void *, 128> methods{};
};

/// LLVM's dialect asks this of a pointer while it has noted the type as compatible, for good. A
/// fault would leave that note behind, so this one method is there, and gives an answer that
/// removes it.
struct PointerModel : mlir::PtrLikeTypeInterface::Concept {
  using Interface = mlir::PtrLikeTypeInterface;
  PointerModel() : Concept{} {
    hasPtrMetadata = [](const Concept *, mlir::Type) { return wasCalled = true; };
  }
  static inline bool wasCalled = false;
};

/// The description of `Opaque`, with each interface that the schema has for its kind.
template <typename Abstract, typename Opaque>
Abstract withAllInterfaces(mlir::Dialect &dialect, const schema::Index &schema,
                           typename Abstract::HasTraitFn hasTrait) {
  mlir::detail::InterfaceMap interfaces = Opaque::getInterfaceMap();
  if constexpr (std::is_same_v<Opaque, mlir::OpaqueType>)
    interfaces.insertModels<PointerModel>();
  for (StringRef name : schema.names<schema::Interface>()) {
    if (schema.find<schema::Interface>(name)->isOfTypes != std::is_same_v<Opaque, mlir::OpaqueType>)
      continue;
    // An encoding with this interface only gets more checks, so it cannot cure a complaint.
    if (name.ends_with("::VerifiableTensorEncoding"))
      continue;
    EmptyModel::Interface::id = InterfaceNames::registerImplicitTypeID(name);
    interfaces.insertModels<EmptyModel>();
  }
  return Abstract::get(
      dialect, std::move(interfaces), std::move(hasTrait), Opaque::getWalkImmediateSubElementsFn(),
      Opaque::getReplaceImmediateSubElementsFn(), Opaque::getTypeID(), Opaque::name);
}

/// `ptr` for `ptr<f32>`, also if that is in quotes.
StringRef mnemonicOf(StringRef spelling) {
  return spelling.ltrim(" \"").take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
}

mlir::Type withoutParameters(mlir::OpaqueType type) {
  return mlir::OpaqueType::get(type.getDialectNamespace(), mnemonicOf(type.getTypeData()));
}

/// Not even the name stays, since a dialect's parser may have two for one attribute.
mlir::Attribute withoutParameters(mlir::OpaqueAttr attribute) {
  return mlir::OpaqueAttr::get(attribute.getDialectNamespace(), "",
                               mlir::NoneType::get(attribute.getContext()));
}

/// Whether two spellings are alike but for numbers and scalar types. Those may still be the same
/// ones in another order, as in a set.
bool differInValues(StringRef first, StringRef second) {
  static const llvm::Regex value("^([su]?i[0-9]+|b?f[0-9]+[A-Z0-9]*|tf32|index|[0-9]+|\\?)");
  auto split = [](StringRef rest) {
    std::pair<std::string, std::vector<StringRef>> frameAndValues;
    auto &[frame, values] = frameAndValues;
    auto inWord = [](char c) { return llvm::isAlnum(c) || StringRef("_.$#!@").contains(c); };
    while (!(rest = rest.ltrim()).empty()) {
      llvm::SmallVector<StringRef, 2> match;
      StringRef after = value.match(rest, &match) ? rest.substr(match[0].size()) : rest;
      // Sizes are joined by an `x`, but `0x` starts a number in hexadecimal.
      bool isSize = after != rest && match[0] != "0" && after.consume_front("x");
      bool isValue = isSize || (after != rest && (after.empty() || !inWord(after.front())));
      StringRef word = rest.take_front(std::max<size_t>(rest.take_while(inWord).size(), 1));
      if (isValue)
        values.push_back(match[0]);
      frame += isValue ? StringRef("\n") : word;
      rest = isValue ? after : rest.substr(word.size());
    }
    llvm::sort(values);
    return frameAndValues;
  };
  auto a = split(first), b = split(second);
  return a.first == b.first && a.second != b.second;
}

struct Spelling {
  explicit Spelling(mlir::OpaqueType type) : text(type.getTypeData()) {}
  explicit Spelling(mlir::OpaqueAttr attribute) : text(attribute.getAttrData()) {
    // Where a dialect has records, a name that none of them has may be short for one that does.
    const schema::Index &schema =
        *attribute.getContext()->getLoadedDialect<ScaffoldDialect>()->schema;
    if (!schema.find<schema::Dialect>(attribute.getDialectNamespace()) ||
        schema.has(keyOf(attribute)))
      ownName = mnemonicOf(text);
  }

  bool surelyDiffersFrom(const Spelling &other) const {
    return (!ownName.empty() && !other.ownName.empty() && ownName != other.ownName) ||
           differInValues(text, other.text);
  }

  StringRef text;
  /// Of an attribute: its name, unless that may stand for another.
  StringRef ownName;
};

/// The spellings of the unknown types and attributes in a type, in order and with repeats. It stops
/// at a limit, since aliases can double a type with each line.
template <typename Element>
void collectSpellings(Element element, std::vector<Spelling> &spellings, size_t &visitsLeft) {
  using Opaque =
      std::conditional_t<std::is_same_v<Element, mlir::Type>, mlir::OpaqueType, mlir::OpaqueAttr>;
  if (!element || visitsLeft == 0)
    return;
  --visitsLeft;
  if (auto opaque = llvm::dyn_cast<Opaque>(element))
    return spellings.push_back(Spelling(opaque));
  element.walkImmediateSubElements(
      [&](mlir::Attribute each) { collectSpellings(each, spellings, visitsLeft); },
      [&](mlir::Type each) { collectSpellings(each, spellings, visitsLeft); });
}

std::vector<Spelling> spellingsIn(mlir::Type type) {
  std::vector<Spelling> spellings;
  size_t visitsLeft = 256;
  collectSpellings(type, spellings, visitsLeft);
  return spellings;
}

} // namespace

UnknownTypes::UnknownTypes(mlir::Dialect &other, const schema::Index &schema)
    : other(other), schema(schema) {}

void UnknownTypes::pretend(bool shouldPretend) {
  if (std::exchange(isPretending, shouldPretend) == shouldPretend)
    return;
  mlir::MLIRContext *context = other.getContext();
  if (!spareType) {
    spareType.emplace(withAllInterfaces<mlir::AbstractType, mlir::OpaqueType>(
        other, schema,
        [](mlir::TypeID trait) { return trait == mlir::TypeID::get<mlir::ValueSemantics>(); }));
    spareAttribute.emplace(withAllInterfaces<mlir::AbstractAttribute, mlir::OpaqueAttr>(
        other, schema, [](mlir::TypeID) { return false; }));
  }
  exchangeDescription(spareType, context);
  exchangeDescription(spareAttribute, context);
}

bool UnknownTypes::takeWasConsulted() { return std::exchange(PointerModel::wasCalled, false); }

bool mayBeSameType(mlir::Type first, mlir::Type second) {
  if (first == second)
    return true;
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([](mlir::OpaqueType type) { return withoutParameters(type); });
  replacer.addReplacement([](mlir::OpaqueAttr each) { return withoutParameters(each); });
  return replacer.replace(first) == replacer.replace(second) &&
         llvm::none_of(llvm::zip(spellingsIn(first), spellingsIn(second)),
                       [](auto pair) { return std::apply(&Spelling::surelyDiffersFrom, pair); });
}

std::string keyOf(mlir::Type opaque) {
  auto type = llvm::cast<mlir::OpaqueType>(opaque);
  return ("!" + type.getDialectNamespace().getValue() + "." + mnemonicOf(type.getTypeData())).str();
}

std::string keyOf(mlir::Attribute opaque) {
  auto attribute = llvm::cast<mlir::OpaqueAttr>(opaque);
  return ("#" + attribute.getDialectNamespace().getValue() + "." +
          mnemonicOf(attribute.getAttrData()))
      .str();
}

bool hasRivalSpellings(llvm::ArrayRef<mlir::Attribute> all) {
  llvm::DenseMap<const void *, std::vector<Spelling>> spellingsByName;
  auto note = [&](auto opaque) {
    Spelling spelling(opaque);
    std::vector<Spelling> &known = spellingsByName[withoutParameters(opaque).getAsOpaquePointer()];
    if (std::ranges::count(known, spelling.text, &Spelling::text) > 0)
      return mlir::WalkResult::advance();
    bool isDistinct = llvm::all_of(known, std::bind_front(&Spelling::surelyDiffersFrom, spelling));
    known.push_back(spelling);
    return isDistinct ? mlir::WalkResult::advance() : mlir::WalkResult::interrupt();
  };
  return llvm::any_of(all, [&](mlir::Attribute each) {
    return each
        .walk([&](mlir::OpaqueType type) { return note(type); },
              [&](mlir::OpaqueAttr attribute) { return note(attribute); })
        .wasInterrupted();
  });
}

} // namespace mlird::engine
