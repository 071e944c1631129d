#include "dialect/schema/PassHelp.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlird::schema {

using llvm::StringRef;

std::vector<Pass> readPassHelp(StringRef help) {
  // A pass stands deeper than the tool's own options, and its options deeper still.
  static const llvm::Regex pass("^ {6}--([^ =]+) *- +(.*)$"),
      option("^ {8}--?([^ =]+)([ =]<([^>]*)>)? *(- *(.*))?$"), value("^ {4}=([^ ]+) *(- +(.*))?$");
  std::vector<Pass> passes;
  bool inPass = false;
  llvm::SmallVector<StringRef, 6> parts;
  for (StringRef line : llvm::split(help, '\n')) {
    line = line.rtrim();
    if (pass.match(line, &parts)) {
      passes.push_back({{parts[1].str(), {parts[2].str()}}, {}, /*listsOptions=*/true});
      inPass = true;
    } else if (inPass && option.match(line, &parts)) {
      passes.back().options.push_back(
          {.name = parts[1].str(),
           .constraint = parts[5].str(),
           .spelling = parts[2].empty() ? Spelling::Unit : Spelling::Other,
           .cppType = parts[3].str()});
    } else if (inPass && !passes.back().options.empty() && value.match(line, &parts)) {
      passes.back().options.back().cases.push_back({parts[1].str(), 0, parts[3].str()});
    } else if (line.starts_with("  -")) {
      inPass = false;
    }
  }
  return passes;
}

} // namespace mlird::schema
