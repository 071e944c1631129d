#include "engine/analysis/ir/UnknownTypes.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "llvm/ADT/StringExtras.h"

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

/// Says nothing but that a type may be an element of a memref, or of a vector.
template <typename Interface>
struct Element : Interface::template ExternalModel<Element<Interface>, mlir::OpaqueType> {};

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

/// The description of `Opaque`, with each interface whose key in the docs starts with `sigil`.
template <typename Abstract, typename Opaque>
Abstract withAllInterfaces(mlir::Dialect &dialect, const docs::Index &docs, StringRef sigil,
                           typename Abstract::HasTraitFn hasTrait) {
  mlir::detail::InterfaceMap interfaces = Opaque::getInterfaceMap();
  if constexpr (std::is_same_v<Opaque, mlir::OpaqueType>)
    interfaces.insertModels<PointerModel>();
  for (StringRef key : docs.keys(sigil)) {
    // An encoding with this interface only gets more checks, so it cannot cure a complaint.
    if (key.ends_with("::VerifiableTensorEncoding"))
      continue;
    EmptyModel::Interface::id = InterfaceNames::registerImplicitTypeID(key.substr(sigil.size()));
    interfaces.insertModels<EmptyModel>();
  }
  return Abstract::get(
      dialect, std::move(interfaces), std::move(hasTrait), Opaque::getWalkImmediateSubElementsFn(),
      Opaque::getReplaceImmediateSubElementsFn(), Opaque::getTypeID(), Opaque::name);
}

/// Every opaque type points at the one description in the context, so this changes them all.
template <typename Abstract>
void exchange(std::optional<Abstract> &spare, mlir::MLIRContext *context) {
  auto &inUse = const_cast<Abstract &>(Abstract::lookup(spare->getTypeID(), context));
  Abstract taken(std::move(inUse));
  std::destroy_at(&inUse);
  std::construct_at(&inUse, std::move(*spare));
  spare.emplace(std::move(taken));
}

/// `ptr` for `ptr<f32>`, also if that is in quotes.
StringRef mnemonicOf(StringRef spelling) {
  return spelling.ltrim(" \"").take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
}

mlir::Type withoutParameters(mlir::OpaqueType type) {
  return mlir::OpaqueType::get(type.getDialectNamespace(), mnemonicOf(type.getTypeData()));
}

/// Not even the name stays: StableHLO's `bounds` is another name for its `type_extensions`.
mlir::Attribute withoutParameters(mlir::OpaqueAttr attribute) {
  return mlir::OpaqueAttr::get(attribute.getDialectNamespace(), "",
                               mlir::NoneType::get(attribute.getContext()));
}

} // namespace

UnknownTypes::UnknownTypes(mlir::Dialect &other, const docs::Index &docs)
    : other(other), docs(docs) {
  // Otherwise no op with a `memref<4x!acme.cell>` would parse, and none could be checked.
  mlir::OpaqueType::attachInterface<Element<mlir::MemRefElementTypeInterface>,
                                    Element<mlir::VectorElementTypeInterface>>(*other.getContext());
}

void UnknownTypes::pretend(bool shouldPretend) {
  if (std::exchange(isPretending, shouldPretend) == shouldPretend)
    return;
  mlir::MLIRContext *context = other.getContext();
  if (!spareType) {
    spareType.emplace(withAllInterfaces<mlir::AbstractType, mlir::OpaqueType>(
        other, docs, "~!",
        [](mlir::TypeID trait) { return trait == mlir::TypeID::get<mlir::ValueSemantics>(); }));
    spareAttribute.emplace(withAllInterfaces<mlir::AbstractAttribute, mlir::OpaqueAttr>(
        other, docs, "~#", [](mlir::TypeID) { return false; }));
  }
  exchange(spareType, context);
  exchange(spareAttribute, context);
}

bool UnknownTypes::takeWasConsulted() { return std::exchange(PointerModel::wasCalled, false); }

bool mayBeSameType(mlir::Type first, mlir::Type second) {
  if (first == second)
    return true;
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([](mlir::OpaqueType type) { return withoutParameters(type); });
  replacer.addReplacement([](mlir::OpaqueAttr each) { return withoutParameters(each); });
  return replacer.replace(first) == replacer.replace(second);
}

std::string keyOf(mlir::Type opaque) {
  auto type = llvm::cast<mlir::OpaqueType>(opaque);
  return ("!" + type.getDialectNamespace().getValue() + "." + mnemonicOf(type.getTypeData())).str();
}

bool hasRivalSpellings(llvm::ArrayRef<mlir::Attribute> all) {
  llvm::DenseMap<const void *, const void *> spellingByName;
  auto note = [&](auto opaque) {
    const void *spelling = opaque.getAsOpaquePointer();
    auto known =
        spellingByName.try_emplace(withoutParameters(opaque).getAsOpaquePointer(), spelling);
    return known.first->second == spelling ? mlir::WalkResult::advance()
                                           : mlir::WalkResult::interrupt();
  };
  return llvm::any_of(all, [&](mlir::Attribute each) {
    return each
        .walk([&](mlir::OpaqueType type) { return note(type); },
              [&](mlir::OpaqueAttr attribute) { return note(attribute); })
        .wasInterrupted();
  });
}

} // namespace mlird::engine
