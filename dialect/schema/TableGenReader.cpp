#include "dialect/schema/TableGenReader.h"

#include "dialect/schema/Fields.h"
#include "mlir/Support/IndentedOstream.h"
#include "mlir/TableGen/Predicate.h"
#include "mlir/Tools/lsp-server-support/SourceMgrUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Record.h"

namespace mlird::schema {

using llvm::Record;
using llvm::StringRef;

namespace {

bool isSet(const Record &record, StringRef field) {
  const llvm::RecordVal *value = record.getValue(field);
  const auto *bit = value ? llvm::dyn_cast<llvm::BitInit>(value->getValue()) : nullptr;
  return bit && bit->getValue();
}

std::string unindent(StringRef text) {
  std::string out;
  llvm::raw_string_ostream stream(out);
  mlir::raw_indented_ostream(stream).printReindented(text.rtrim(" \t"));
  return StringRef(out).trim().str();
}

StringRef lastPart(StringRef cppName) {
  return cppName.trim().substr(cppName.trim().rfind(':') + 1);
}

void forEachArgument(const Record &record, StringRef dagName,
                     llvm::function_ref<void(Field, const Record *)> visit) {
  const llvm::DagInit *dag = record.getValueAsDag(dagName);
  for (unsigned index = 0; index < dag->getNumArgs(); ++index) {
    const auto *reference = llvm::dyn_cast<llvm::DefInit>(dag->getArg(index));
    const Record *constraint = reference ? reference->getDef() : nullptr;
    if (constraint && constraint->isSubClassOf("OpVariable"))
      constraint = recordOf(*constraint, "constraint");
    visit(describeField(dag->getArgNameStr(index), *dag->getArg(index)), constraint);
  }
}

std::vector<Field> fieldsOf(const Record &record, StringRef dagName) {
  std::vector<Field> fields;
  forEachArgument(record, dagName,
                  [&](Field field, const Record *) { fields.push_back(std::move(field)); });
  return fields;
}

/// The name that a trait has in a `.td` file, with its C++ arguments if it has any.
std::string traitName(const Record &trait) {
  if (StringRef interface = stringOf(trait, "cppInterfaceName"); !interface.empty())
    return interface.str();
  if (!trait.isAnonymous())
    return trait.getName().str();
  StringRef native = stringOf(trait, "trait");
  native.consume_back("::Impl");
  return native.contains('<') ? native.str() : lastPart(native).str();
}

void addTies(Definition &op, const Record &trait) {
  // With a comparison of its own, the trait does not say that the two types are equal.
  if (trait.isSubClassOf("TypesMatchWith") && StringRef(op.conditions.back()).contains("equal"))
    op.ties.push_back({stringOf(trait, "lhs").str(), stringOf(trait, "rhs").str(),
                       stringOf(trait, "transformer").str()});
  if (trait.isSubClassOf("AllTypesMatch"))
    for (StringRef from : trait.getValueAsListOfStrings("values"))
      for (StringRef to : trait.getValueAsListOfStrings("values"))
        op.ties.push_back({from.str(), to.str(), "$_self"});
}

/// The `Effect`s among a list of records, which may have other decorators too.
uint8_t effectsAmong(llvm::ArrayRef<const Record *> records) {
  uint8_t effects = 0;
  for (const Record *each : records)
    if (each->isSubClassOf("MemoryEffect"))
      effects |= llvm::StringSwitch<uint8_t>(lastPart(stringOf(*each, "effect")))
                     .Case("Read", Reads)
                     .Case("Write", Writes)
                     .Case("Allocate", Allocates)
                     .Case("Free", Frees)
                     .Default(UnknownEffects);
  return effects;
}

/// From traits such as `MemoryEffects<[MemRead]>`, and arguments such as `Arg<T, "", [MemWrite]>`.
uint8_t effectsOf(const Record &op) {
  std::optional<uint8_t> effects;
  std::vector<const Record *> traits = op.getValueAsListOfDefs("traits");
  while (!traits.empty()) {
    const Record &trait = *traits.back();
    traits.pop_back();
    if (trait.isSubClassOf("TraitList"))
      llvm::append_range(traits, trait.getValueAsListOfDefs("traits"));
    else if (trait.isSubClassOf("MemoryEffects"))
      effects = effects.value_or(0) | effectsAmong(trait.getValueAsListOfDefs("effects"));
    else if (stringOf(trait, "cppInterfaceName") == "MemoryEffectOpInterface")
      return UnknownEffects;
  }
  for (StringRef list : {"arguments", "results"})
    for (const llvm::Init *argument : op.getValueAsDag(list)->getArgs())
      if (const auto *variable = llvm::dyn_cast<llvm::DefInit>(argument);
          variable && variable->getDef()->isSubClassOf("OpVariable"))
        if (uint8_t own = effectsAmong(variable->getDef()->getValueAsListOfDefs("decorators")))
          effects = effects.value_or(0) | own;
  return effects.value_or(UnknownEffects);
}

/// It is C++, but nearly always in the record, as `getDefaultDialect() { return "acme"; }`.
std::string defaultDialectOf(const Record &op, StringRef dialect) {
  static const llvm::Regex method(
      "getDefaultDialect\\(\\)[^{;]*\\{[[:space:]]*return[[:space:]]*"
      "(\"([[:alnum:]_]*)\"|[[:alnum:]_:]*::getDialectNamespace\\(\\));");
  llvm::SmallVector<StringRef, 3> parts;
  for (StringRef field : {"extraClassDeclaration", "extraClassDefinition"})
    if (method.match(stringOf(op, field), &parts))
      return (parts[1].starts_with("\"") ? parts[2] : dialect).str();
  return "";
}

void addTrait(Definition &op, const Record &trait, bool listed) {
  if (trait.isSubClassOf("TraitList")) {
    // `Pure` says more to a reader than its parts.
    if (listed && !trait.isAnonymous())
      op.traits.push_back(trait.getName().str());
    for (const Record *part : trait.getValueAsListOfDefs("traits"))
      addTrait(op, *part, listed && trait.isAnonymous());
    return;
  }
  if (trait.isSubClassOf("PredTrait")) {
    op.rules.push_back(stringOf(trait, "summary").str());
    op.conditions.push_back(mlir::tblgen::Pred(recordOf(trait, "predicate")).getCondition());
    addTies(op, trait);
    return;
  }
  if (trait.getValue("baseInterfaces"))
    for (const Record *base : trait.getValueAsListOfDefs("baseInterfaces"))
      addTrait(op, *base, /*listed=*/false);
  std::string name = traitName(trait);
  StringRef native = stringOf(trait, "trait").split('<').first;
  native.consume_back("::Trait"); // That of an interface.
  op.nativeTraits.push_back(lastPart(native).str());
  auto [base, arguments] = StringRef(name).rtrim('>').split('<');
  if (base == "HasParent")
    for (StringRef parent : llvm::split(arguments, ','))
      op.parents.push_back(lastPart(parent).str());
  if (base == "SingleBlockImplicitTerminator")
    op.implicitTerminator = lastPart(arguments);
  if (!op.implicitTerminator.empty() || isSet(trait, "verifyWithRegions"))
    op.flags |= VerifiesRegions;
  op.flags |= llvm::StringSwitch<uint32_t>(op.nativeTraits.back())
                  .Case("SymbolOpInterface", DefinesSymbol)
                  .Case("SymbolTable", IsSymbolTable)
                  .Case("IsIsolatedFromAbove", IsIsolated)
                  .Case("IsTerminator", IsTerminator)
                  .Case("CallOpInterface", IsCall)
                  .Case("FunctionOpInterface", IsFunction | DefinesSymbol)
                  .Default(0);
  if (listed && !name.empty() && !llvm::is_contained(op.traits, name))
    op.traits.push_back(name);
}

class Reader {
public:
  Reader(llvm::SourceMgr &sources, const llvm::RecordKeeper &records)
      : sources(sources), records(records) {
    for (const Record *info : all(enumClassIn(records)))
      enums.push_back(describeEnum(*info));
  }

  Records read() {
    Records out;
    for (const Record *record : all("Op"))
      out.definitions.push_back(readOp(*record));
    for (const Record *record : all("AttrOrTypeDef")) {
      if (keyOf(*record).empty())
        continue;
      out.definitions.push_back(readTypeOrAttribute(*record));
      out.classes.push_back(readClass(*record));
    }
    for (const Record *record : all("Dialect"))
      out.dialects.push_back(readDialect(*record));
    for (const Record *record : all(enumClassIn(records)))
      out.enums.push_back(readEnum(*record));
    for (const Record *record : all("PassBase"))
      out.passes.push_back(readPass(*record));
    for (StringRef className : {"TypeInterface", "AttrInterface"})
      for (const Record *record : all(className))
        out.interfaces.push_back({(stringOf(*record, "cppNamespace").ltrim(':') +
                                   "::" + stringOf(*record, "cppInterfaceName"))
                                      .str(),
                                  className == "TypeInterface"});
    return out;
  }

private:
  llvm::ArrayRef<const Record *> all(StringRef className) const {
    return records.getAllDerivedDefinitionsIfDefined(className);
  }

  Documented describe(const Record &record, std::string name) {
    llvm::SMLoc where = record.getLoc().back();
    std::string description = unindent(stringOf(record, "description"));
    // A comment above several records in a row is a heading.
    const char *end =
        sources.getMemoryBuffer(sources.FindBufferContainingLoc(where))->getBufferEnd();
    bool startsRow = StringRef(where.getPointer(), end - where.getPointer())
                         .split('\n')
                         .second.ltrim(' ')
                         .starts_with("def ");
    if (description.empty() && !startsRow)
      description = unindent(mlir::lsp::extractSourceDocComment(sources, where).value_or(""));
    return {std::move(name),
            {unindent(stringOf(record, "summary")), description},
            sources.getMemoryBuffer(sources.FindBufferContainingLoc(where))
                ->getBufferIdentifier()
                .str(),
            sources.FindLineNumber(where),
            record.getName().str()};
  }

  Definition readCommon(const Record &record, std::string name) {
    Definition definition{describe(record, std::move(name))};
    definition.format = stringOf(record, "assemblyFormat").trim();
    const Record *dialect = recordOf(record, "dialect");
    StringRef space = stringOf(dialect ? *dialect : record, "cppNamespace");
    definition.cppNamespace = "::" + space.ltrim(':').str();
    definition.hasCustomSyntax = isSet(record, "hasCustomAssemblyFormat");
    return definition;
  }

  Definition readOp(const Record &record) {
    StringRef dialect = stringOf(*recordOf(record, "opDialect"), "name");
    Definition op = readCommon(record, (dialect + "." + stringOf(record, "opName")).str());
    auto [prefix, className] = record.getName().split('_');
    op.className = className.empty() ? prefix : className;
    forEachArgument(record, "arguments", [&](Field field, const Record *constraint) {
      bool isOperand = constraint && constraint->isSubClassOf("TypeConstraint");
      (isOperand ? op.operands : op.attributes).push_back(std::move(field));
    });
    op.results = fieldsOf(record, "results");
    op.regions = fieldsOf(record, "regions");
    op.successors = fieldsOf(record, "successors");
    op.flags =
        IsOp | (op.regions.empty() ? 0 : HasRegions) | (isSet(record, "hasFolder") ? Folds : 0) |
        (isSet(record, "hasRegionVerifier") ? VerifiesRegions : 0) |
        (isSet(record, "hasCanonicalizer") || isSet(record, "hasCanonicalizeMethod") ? Canonicalizes
                                                                                     : 0);
    for (const Record *trait : record.getValueAsListOfDefs("traits"))
      addTrait(op, *trait, /*listed=*/true);
    op.effects = effectsOf(record);
    if (op.hasTrait("OpAsmOpInterface"))
      op.defaultDialect = defaultDialectOf(record, dialect);
    return op;
  }

  Definition readTypeOrAttribute(const Record &record) {
    Definition entry = readCommon(record, keyOf(record));
    entry.attributes = fieldsOf(record, "parameters");
    entry.className = stringOf(record, "cppClassName");
    // A base class of the project's own may bring a parser.
    StringRef base = lastPart(stringOf(record, "cppBaseClassName"));
    entry.hasCustomSyntax |= entry.format.empty() && base != "Type" && base != "Attribute";
    for (Field &parameter : entry.attributes)
      addCases(parameter);
    Definition withTraits;
    for (const Record *trait : record.getValueAsListOfDefs("traits"))
      addTrait(withTraits, *trait, /*listed=*/false);
    entry.nativeTraits = std::move(withTraits.nativeTraits);
    return entry;
  }

  /// A parameter names its enum only by the C++ type.
  void addCases(Field &parameter) const {
    auto info =
        llvm::find_if(enums, [&](const Field &each) { return each.cppType == parameter.cppType; });
    if (info == enums.end() || !parameter.cases.empty())
      return;
    parameter.cases = info->cases;
    parameter.enumName = info->enumName;
    parameter.separator = info->separator;
    parameter.constraint = info->constraint;
    parameter.spelling = Spelling::Keyword;
  }

  Pass readPass(const Record &record) {
    Pass pass{describe(record, stringOf(record, "argument").str())};
    pass.listsOptions = true;
    for (const Record *option : record.getValueAsListOfDefs("options")) {
      StringRef type = stringOf(*option, "type");
      type.consume_front("std::");
      // As `--help` calls them.
      StringRef kind = llvm::StringSwitch<StringRef>(type)
                           .Cases({"int", "int32_t", "int64_t"}, "int")
                           .Cases({"unsigned", "uint32_t", "uint64_t", "size_t"}, "uint")
                           .Default("");
      pass.options.push_back({.name = stringOf(*option, "argument").str(),
                              .constraint = unindent(stringOf(*option, "description")),
                              .defaultValue = stringOf(*option, "defaultValue").str(),
                              .spelling = type == "bool" ? Spelling::Unit : Spelling::Other,
                              .cppType = kind.str()});
    }
    return pass;
  }

  Enum readEnum(const Record &record) {
    Field info = describeEnum(record);
    Enum entry{describe(record, info.enumName)};
    auto fileOf = [&](const Record &each) {
      return sources.FindBufferContainingLoc(each.getLoc().back());
    };
    for (auto [each, written] : llvm::zip(info.cases, record.getValueAsListOfDefs("enumerants")))
      each.line = fileOf(*written) == fileOf(record)
                      ? sources.FindLineNumber(written->getLoc().back())
                      : entry.line;
    entry.values = std::move(info);
    return entry;
  }

  static CppClass readClass(const Record &record) {
    StringRef name = stringOf(record, "cppClassName");
    const Record *dialect = recordOf(record, "dialect");
    std::string space = dialect ? stringOf(*dialect, "cppNamespace").ltrim(':').str() : "";
    return {name.str(), {{"::" + space + "::" + name.str(), keyOf(record)}}};
  }

  Dialect readDialect(const Record &record) {
    Dialect dialect{describe(record, stringOf(record, "name").str())};
    dialect.listsTypes = isSet(record, "useDefaultTypePrinterParser");
    dialect.listsAttributes = isSet(record, "useDefaultAttributePrinterParser");
    for (const Record *info : all(enumClassIn(records))) {
      StringRef space = lastPart(stringOf(*info, "cppNamespace"));
      if (space == lastPart(stringOf(record, "cppNamespace")))
        dialect.enums.push_back(describeEnum(*info));
    }
    return dialect;
  }

  llvm::SourceMgr &sources;
  const llvm::RecordKeeper &records;
  std::vector<Field> enums;
};

} // namespace

Records readRecords(llvm::SourceMgr &sources, const llvm::RecordKeeper &records) {
  return Reader(sources, records).read();
}

} // namespace mlird::schema
