#include "tablegen/engine/Records.h"

#include "dialect/docs/SyntaxLine.h"
#include "dialect/schema/Fields.h"
#include "dialect/schema/TableGenReader.h"
#include "mlir/Tools/lsp-server-support/SourceMgrUtils.h"
#include "tablegen/api/Syntax.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Record.h"

#include "llvm/ADT/StringSet.h"
#include <set>

namespace mlird::tablegen {
namespace {

using llvm::Record;
using schema::recordOf, schema::stringOf;

constexpr size_t maxValueBytes = 300, maxSummaryBytes = 100;

StringRef fileAt(const llvm::SourceMgr &sources, llvm::SMLoc place) {
  unsigned buffer = sources.FindBufferContainingLoc(place);
  return buffer == 0 ? "" : sources.getMemoryBuffer(buffer)->getBufferIdentifier();
}

std::string irNameOf(const Record &record) {
  if (const Record *dialect = record.isSubClassOf("Op") ? recordOf(record, "opDialect") : nullptr)
    return (stringOf(*dialect, "name") + "." + stringOf(record, "opName")).str();
  if (record.isSubClassOf("PassBase"))
    return stringOf(record, "argument").str();
  return record.isSubClassOf("AttrOrTypeDef") ? schema::keyOf(record) : "";
}

Entity::Kind kindOf(const Record &record) {
  return record.isSubClassOf("Op")                                              ? Entity::Op
         : record.isSubClassOf("Trait")                                         ? Entity::Trait
         : record.isSubClassOf("Constraint") || record.isSubClassOf("Property") ? Entity::Constraint
                                                                                : Entity::Record;
}

/// The name stands after `class `, and the parameters are as short as their statement's start.
std::vector<std::string> parametersOf(const llvm::SourceMgr &sources, const Record &record) {
  if (record.getTemplateArgs().empty())
    return {};
  constexpr size_t maxHeaderBytes = 1000;
  llvm::SMLoc place = record.getLoc().front();
  StringRef file = sources.getMemoryBuffer(sources.FindBufferContainingLoc(place))->getBuffer();
  Syntax header("class " + file.substr(place.getPointer() - file.data(), maxHeaderBytes).str());
  std::vector<std::string> parameters;
  for (StringRef each : header.parametersOf(header.statements.front())) {
    llvm::SmallVector<StringRef> words;
    llvm::SplitString(each, words);
    parameters.push_back(llvm::join(words, " "));
  }
  return parameters;
}

std::string commentAt(llvm::SourceMgr &sources, llvm::SMLoc place) {
  return place.isValid()
             ? StringRef(mlir::lsp::extractSourceDocComment(sources, place).value_or(""))
                   .trim()
                   .str()
             : "";
}

/// A `let` moves a field's place, so the declaration is in the first class that has it.
llvm::SMLoc declarationOf(const Record &record, const llvm::RecordVal &field) {
  for (const Record *base : record.getSuperClasses())
    if (const llvm::RecordVal *inherited = base->getValue(field.getNameInit()))
      return inherited->getLoc();
  return field.getLoc();
}

void addVariables(const schema::Definition &definition, Description &description) {
  for (const auto &[kind, fields] :
       {std::pair("operand", &definition.operands),
        {definition.has(schema::IsOp) ? "attribute" : "parameter", &definition.attributes},
        {"result", &definition.results},
        {"region", &definition.regions},
        {"successor", &definition.successors}})
    for (const schema::Field &field : *fields)
      if (!field.name.empty())
        description.variables.emplace_back(
            field.name, kind + (field.constraint.empty() ? "" : ": " + field.constraint));
}

} // namespace

std::vector<Entity> listEntities(llvm::SourceMgr &sources, const llvm::RecordKeeper &records) {
  std::vector<Entity> entities;
  auto add = [&](const Record &record) {
    llvm::SMLoc place = record.getLoc().back();
    auto [line, column] = sources.getLineAndColumn(place);
    entities.push_back({kindOf(record), record.getName().str(), fileAt(sources, place).str(),
                        line - 1, column - 1});
    if (record.isClass()) {
      entities.back().parameters = parametersOf(sources, record);
      entities.back().isClass = true;
    } else {
      entities.back().summary =
          stringOf(record, "summary").trim().take_front(maxSummaryBytes).split('\n').first;
      entities.back().irName = irNameOf(record);
    }
  };
  for (const auto &[name, record] : records.getClasses())
    add(*record);
  for (const auto &[name, record] : records.getDefs())
    if (!record->isAnonymous())
      add(*record);
  std::ranges::stable_sort(entities, {}, &Entity::name);
  return entities;
}

Description describe(llvm::SourceMgr &sources, const llvm::RecordKeeper &records,
                     ArrayRef<std::string> names) {
  Description description;
  llvm::StringSet<> seen;
  for (const std::string &name : names) {
    const Record *record = records.getDef(name) ? records.getDef(name) : records.getClass(name);
    if (!record)
      continue;
    if (&name == names.begin())
      description.comment = commentAt(sources, record->getLoc().back());
    for (const llvm::RecordVal &field : record->getValues()) {
      if (field.isTemplateArg() || field.getName().contains(':') || field.getName() == "NAME" ||
          !seen.insert(field.getName()).second)
        continue;
      llvm::SMLoc place = declarationOf(*record, field);
      std::string value = field.getValue()->getAsString();
      description.fields.push_back(
          {field.getName().str(), field.getPrintType(),
           value.size() > maxValueBytes ? value.substr(0, maxValueBytes) + "..." : value,
           commentAt(sources, place), fileAt(sources, place).str(),
           place.isValid() ? sources.FindLineNumber(place) - 1 : 0});
    }
    if (record->isClass() || irNameOf(*record).empty())
      continue;
    for (const schema::Definition &definition : schema::readRecords(sources, records).definitions)
      if (definition.record == name) {
        description.syntaxLine = docs::syntaxLineOf(definition).text;
        addVariables(definition, description);
      }
  }
  return description;
}

std::vector<Job> findJobs(llvm::SourceMgr &sources, const llvm::RecordKeeper &records,
                          StringRef path) {
  auto own = [&](StringRef className) {
    std::vector<const Record *> found = records.getAllDerivedDefinitionsIfDefined(className);
    llvm::erase_if(found, [&](const Record *record) {
      return fileAt(sources, record->getLoc().back()) != path;
    });
    return found;
  };
  std::set<Job> jobs;
  std::vector<std::string> ops;
  for (const Record *op : own("Op"))
    ops.push_back(llvm::Regex::escape(irNameOf(*op)));
  if (!ops.empty())
    jobs.insert({"-gen-op-defs", "-op-include-regex=^(" + llvm::join(ops, "|") + ")$"});
  for (const auto &[className, kind] :
       {std::pair<StringRef, std::string>("TypeDef", "typedef"), {"AttrDef", "attrdef"}})
    for (const Record *each : own(className))
      if (const Record *dialect = recordOf(*each, "dialect"))
        jobs.insert({"-gen-" + kind + "-defs",
                     "-" + kind + "s-dialect=" + stringOf(*dialect, "name").str()});
  if (!own("Pattern").empty())
    jobs.insert({"-gen-rewriters"});
  return {jobs.begin(), jobs.end()};
}

} // namespace mlird::tablegen
