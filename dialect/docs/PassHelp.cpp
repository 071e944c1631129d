#include "dialect/docs/PassHelp.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::docs {

using llvm::StringRef;

std::vector<Entry> readPassHelp(StringRef help) {
  // A pass stands deeper than the tool's own options, and its options deeper still.
  static const llvm::Regex pass("^ {6}--([^ =]+) *- +(.*)$"),
      option("^ {8}--?([^ =]+)([ =]<([^>]*)>)? *(- *(.*))?$"), value("^ {4}=([^ ]+) *(- +(.*))?$");
  std::vector<Entry> passes;
  bool inPass = false;
  llvm::SmallVector<StringRef, 6> parts;
  for (StringRef line : llvm::split(help, '\n')) {
    line = line.rtrim();
    if (pass.match(line, &parts)) {
      passes.push_back(
          {.key = "-" + parts[1].str(), .flags = ListsAttributes, .summary = parts[2].str()});
      inPass = true;
    } else if (inPass && option.match(line, &parts)) {
      passes.back().attributes.push_back(
          {.name = parts[1].str(),
           .constraint = parts[5].str(),
           .spelling = parts[2].empty() ? Spelling::Unit : Spelling::Other,
           .cppType = parts[3].str()});
    } else if (inPass && !passes.back().attributes.empty() && value.match(line, &parts)) {
      passes.back().attributes.back().cases.push_back({parts[1].str(), 0, parts[3].str()});
    } else if (line.starts_with("  -")) {
      inPass = false;
    }
  }
  return passes;
}

} // namespace mlird::docs
