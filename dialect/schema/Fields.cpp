#include "dialect/schema/Fields.h"

#include "mlir/TableGen/Predicate.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"
#include "llvm/TableGen/Record.h"

namespace mlird::schema {

using llvm::Record;
using llvm::StringRef;

namespace {

/// A constraint's summary can hide that it wants signless integers; its predicate cannot.
std::vector<unsigned> findSignlessWidths(const Record &constraint) {
  const Record *predicate = recordOf(constraint, "predicate");
  if (!predicate)
    return {};
  std::string condition = mlir::tblgen::Pred(predicate).getCondition();
  static const llvm::Regex otherIntegers(
      "isSignedInteger|isUnsignedInteger|isInteger\\(|IntegerType>");
  if (otherIntegers.match(condition))
    return {};
  std::vector<unsigned> widths;
  for (StringRef rest = condition; !(rest = rest.split("isSignlessInt").second).empty();) {
    unsigned width = 0;
    if (rest.consume_front("eger("))
      rest.consumeInteger(10, width);
    if (!llvm::is_contained(widths, width))
      widths.push_back(width);
  }
  return widths;
}

const Record *findEnum(const Record &record) {
  if (record.isSubClassOf(enumClassIn(record.getRecords())))
    return &record;
  for (StringRef field : {"enum", "baseAttr", "baseProperty"})
    if (const Record *inner = recordOf(record, field))
      return findEnum(*inner);
  return nullptr;
}

const Record &withoutWrappers(const Record &attribute) {
  const Record *base =
      recordOf(attribute, attribute.isSubClassOf("Property") ? "baseProperty" : "baseAttr");
  return base ? withoutWrappers(*base) : attribute;
}

Spelling spellingOf(const Record &attribute, bool isEnum) {
  if (attribute.isSubClassOf("AttrDef") &&
      stringOf(attribute, "assemblyFormat").trim().starts_with("`<`"))
    return Spelling::Bracketed;
  if (isEnum)
    return Spelling::Keyword;
  if (attribute.isSubClassOf("_cls_UnitProp"))
    return Spelling::Unit;
  StringRef storage = stringOf(attribute, "storageType").trim();
  return llvm::StringSwitch<Spelling>(storage)
      .EndsWith("IntegerAttr", Spelling::Number)
      .EndsWith("FloatAttr", Spelling::Number)
      .Cases({"bool", "int32_t", "int64_t", "uint32_t", "uint64_t"}, Spelling::Number)
      .EndsWith("UnitAttr", Spelling::Unit)
      .EndsWith("SymbolRefAttr", Spelling::Symbol)
      .EndsWith("StringAttr",
                attribute.getName() == "SymbolNameAttr" ? Spelling::Symbol : Spelling::String)
      .EndsWith("ArrayAttr", Spelling::List)
      .Default(Spelling::Other);
}

/// A default is C++, such as `::mlir::amdgpu::MFMAPermB::none`. Users know the case by its
/// spelling.
std::string readableDefault(StringRef code, const Record *info) {
  code = code.trim();
  if (info)
    for (const Record *each : info->getValueAsListOfDefs("enumerants"))
      if (code.ends_with(("::" + stringOf(*each, "symbol")).str()))
        return stringOf(*each, "str").str();
  return code.str();
}

std::string withoutKnownNamespaces(StringRef cppType) {
  static const llvm::Regex known("(^|[^[:alnum:]_:])(::)?(mlir|llvm|std)::");
  std::string name = cppType.trim().str();
  while (known.match(name))
    name = known.sub("\\1", name);
  return StringRef(name).ltrim(':').str();
}

/// Older versions of MLIR call a type constraint's class `cppClassName`.
StringRef cppTypeOf(const Record &record) {
  if (record.isSubClassOf("Property") ||
      (record.isSubClassOf("Attr") && !record.getValue("cppType")))
    return stringOf(record, "storageType");
  return stringOf(record, record.getValue("cppType") ? "cppType" : "cppClassName");
}

/// Builtin classes have no parser of their own, but for the dense arrays.
bool hasOwnParser(StringRef cppClass) {
  if (cppClass.contains('<'))
    cppClass = cppClass.split('<').second.rtrim("> "); // The elements of a list.
  static const llvm::Regex builtin(
      "^(Type|Attribute|(Integer|Index|Float[0-9A-Z]*|BFloat16|Complex|Shaped|None|Tuple|Function|"
      "(Fixed|Scalable)?Vector|(Ranked|Unranked)?Tensor|(Base|Unranked)?MemRef)Type|"
      "(Integer|Bool|Float|String|Array|Dictionary|Type|Typed|AffineMap|IntegerSet|Location|"
      "Unit|(Flat)?SymbolRef|"
      "(Dense(Int|FP)?)?Elements)Attr)$");
  return !cppClass.trim().empty() && !builtin.match(withoutKnownNamespaces(cppClass));
}

/// What is needed to parse and verify a field without its C++.
void addDefinition(Field &field, const Record &record) {
  const Record *predicate = recordOf(record, "predicate");
  bool isType = record.isSubClassOf("TypeConstraint");
  if (predicate && (isType || record.isSubClassOf("Attr") || record.isSubClassOf("Region")))
    field.condition = mlir::tblgen::Pred(predicate).getCondition();
  field.cppType = withoutKnownNamespaces(cppTypeOf(record));
  if (isType) {
    const Record *base = field.variadic || field.optional ? recordOf(record, "baseType") : &record;
    field.builder = base ? stringOf(*base, "builderCall") : "";
    field.hasOwnClass = hasOwnParser(field.cppType);
    field.groupSizes = stringOf(record, "segmentAttrName");
    if (record.isSubClassOf("TypeDef"))
      field.attribute = keyOf(record);
  } else if (record.isSubClassOf("Attr")) {
    const Record &base = withoutWrappers(record), *type = recordOf(record, "valueType");
    field.builder = type ? stringOf(*type, "builderCall") : "";
    field.hasOwnClass = hasOwnParser(stringOf(base, "storageType"));
    // An integer attribute has no parser that would combine the cases of an enum of bits.
    field.isParsedInCpp = !field.separator.empty() && !base.isSubClassOf("AttrDef");
  } else {
    field.hasOwnClass = hasOwnParser(field.cppType);
    field.isOwnType = record.isSubClassOf("AttributeSelfTypeParameter");
    const Record &base = withoutWrappers(record);
    bool isPlainProperty = !record.isSubClassOf("OptionalProp") &&
                           (base.isSubClassOf("IntProp") || field.spelling == Spelling::Unit);
    field.isParsedInCpp =
        record.isSubClassOf("Property")
            ? !isPlainProperty
            : !stringOf(record, "parser").empty() && !record.isSubClassOf("EnumParameter");
  }
}

} // namespace

StringRef stringOf(const Record &record, StringRef field) {
  const llvm::RecordVal *value = record.getValue(field);
  const auto *string = value ? llvm::dyn_cast<llvm::StringInit>(value->getValue()) : nullptr;
  return string ? string->getValue() : "";
}

const Record *recordOf(const Record &record, StringRef field) {
  const llvm::RecordVal *value = record.getValue(field);
  const auto *inner = value ? llvm::dyn_cast<llvm::DefInit>(value->getValue()) : nullptr;
  return inner ? inner->getDef() : nullptr;
}

std::string keyOf(const Record &record) {
  bool isType = record.isSubClassOf("TypeDef");
  const Record *dialect = recordOf(record, "dialect");
  std::string name = stringOf(record, isType ? "typeName" : "attrName").str();
  if (StringRef mnemonic = stringOf(record, "mnemonic"); dialect && !mnemonic.empty())
    name = (stringOf(*dialect, "name") + "." + mnemonic).str();
  return name.empty() || name.back() == '.' ? "" : (isType ? "!" : "#") + name;
}

StringRef enumClassIn(const llvm::RecordKeeper &records) {
  return records.getClass("EnumInfo") ? "EnumInfo" : "EnumAttrInfo";
}

Field describeEnum(const Record &info) {
  Field field;
  field.separator = stringOf(info, "separator").trim();
  field.cppType = withoutKnownNamespaces(
      (stringOf(info, "cppNamespace") + "::" + stringOf(info, "className")).str());
  field.enumName = field.cppType;
  field.name = stringOf(info, "className");
  field.constraint = stringOf(info, "summary");
  for (const Record *each : info.getValueAsListOfDefs("enumerants"))
    field.cases.push_back({stringOf(*each, "str").str(), each->getValueAsInt("value")});
  return field;
}

Field describeField(StringRef name, const llvm::Init &argument) {
  Field field;
  const auto *reference = llvm::dyn_cast<llvm::DefInit>(&argument);
  if (!reference) {
    field.name = name;
    field.constraint = argument.getAsUnquotedString();
    field.cppType = withoutKnownNamespaces(field.constraint);
    field.hasOwnClass = hasOwnParser(field.cppType);
    return field;
  }
  const Record *record = reference->getDef();
  if (record->isSubClassOf("OpVariable"))
    record = recordOf(*record, "constraint");

  const Record *info = findEnum(*record);
  if (info)
    field = describeEnum(*info);
  field.name = name;
  for (StringRef source : {"summary", "cppType"})
    if (field.constraint.empty())
      field.constraint = stringOf(*record, source).trim();
  field.defaultValue = readableDefault(stringOf(*record, "defaultValue"), info);
  field.variadic = record->isSubClassOf("Variadic") || record->isSubClassOf("VariadicRegion") ||
                   record->isSubClassOf("VariadicSuccessor");
  field.mayBeUnwritten = record->getValue("isOptional") && record->getValueAsBit("isOptional");
  field.optional = record->isSubClassOf("Optional") || !stringOf(*record, "defaultValue").empty() ||
                   field.mayBeUnwritten;

  if (record->isSubClassOf("TypeConstraint")) {
    field.signlessWidths = findSignlessWidths(*record);
    const Record *named = record->isAnonymous() ? recordOf(*record, "baseType") : record;
    if (named && !named->isAnonymous())
      field.constraintName = named->getName();
  } else {
    const Record &base = withoutWrappers(*record);
    field.spelling = spellingOf(base, info);
    if (base.isSubClassOf("AttrDef"))
      field.attribute = keyOf(base);
    if (const Record *element = recordOf(base, "elementAttr"); element && findEnum(*element))
      field.enumName = describeEnum(*findEnum(*element)).enumName;
    if (field.spelling == Spelling::Unit)
      field.defaultValue.clear();
  }
  addDefinition(field, *record);
  return field;
}

} // namespace mlird::schema
