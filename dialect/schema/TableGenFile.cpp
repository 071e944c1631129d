#include "dialect/schema/TableGenFile.h"

#include "dialect/schema/Statements.h"
#include "dialect/schema/TableGenReader.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SourceMgr.h"

#include <set>

namespace mlird::schema {
namespace {

using llvm::StringRef;
using Macros = std::set<std::string>;

/// The macros that `#ifdef` tests and no file defines. Only a build's `-D` can set them.
Macros buildOptionsIn(const llvm::SourceMgr &sources) {
  Macros options;
  for (unsigned id = 1; id <= sources.getNumBuffers(); ++id)
    for (StringRef macro : macrosAfter("ifdef", sources.getMemoryBuffer(id)->getBuffer()))
      options.insert(macro.str());
  for (unsigned id = 1; id <= sources.getNumBuffers() && !options.empty(); ++id)
    for (StringRef macro : macrosAfter("define", sources.getMemoryBuffer(id)->getBuffer()))
      options.erase(macro.str());
  return options;
}

TableGenFile readOnce(const TableGenInput &input, Macros &buildOptions) {
  TableGenFile result;
  ParsedTableGen parsed =
      parseTableGen(input, [&](llvm::SourceMgr &sources, const llvm::RecordKeeper &records) {
        result.records = readRecords(sources, records);
        buildOptions = buildOptionsIn(sources);
      });
  for (Dialect &dialect : result.records.dialects)
    dialect.isIncomplete = parsed.lacksPart;
  if (parsed.hasRecords)
    for (std::string &string : parsed.lostStrings)
      result.records.unreadable.push_back({std::move(string)});
  if (!parsed.errors.empty()) {
    const TableGenError &first = parsed.errors.front();
    result.error =
        first.file + (first.line ? ":" + std::to_string(first.line) : "") + ": " + first.message;
  }
  result.files = std::move(parsed.files);
  result.lacksFile = parsed.lacksFile;
  return result;
}

/// LLVM's parser takes no macros from a library's user, so a made-up file defines them.
TableGenInput withMacros(TableGenInput input, const Macros &macros) {
  std::string text;
  for (const std::string &macro : macros)
    text += "#define " + macro + "\n";
  text += "include \"" + input.path + "\"\n";
  input.path += ".options";
  input.unsaved[input.path] = text;
  return input;
}

/// Adds `newer`, in place of the records with the same names.
void overlay(Records &records, Records newer) {
  newer.forEachKind([&]<typename Kind>(const std::vector<Kind> &list) {
    llvm::StringSet<> names(llvm::from_range, llvm::map_range(list, [](const Kind &each) {
                              return StringRef(each.name);
                            }));
    llvm::erase_if(records.of<Kind>(), [&](const Kind &each) { return names.contains(each.name); });
  });
  records.append(std::move(newer));
}

} // namespace

TableGenFile readTableGen(const TableGenInput &input) {
  Macros options;
  TableGenFile result = readOnce(input, options);
  if (options.empty())
    return result;
  // Its errors are not reported: an option may need a file that only its build fetches.
  TableGenInput variant = withMacros(input, options);
  TableGenFile optional = readOnce(variant, options);
  overlay(result.records, std::move(optional.records));
  for (std::string &file : optional.files)
    if (file != variant.path && !llvm::is_contained(result.files, file))
      result.files.push_back(std::move(file));
  result.lacksFile |= optional.lacksFile;
  return result;
}

} // namespace mlird::schema
