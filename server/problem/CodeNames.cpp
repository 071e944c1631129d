#include "problem/CodeNames.h"

#include "text/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird {

std::optional<std::string> adviseOnCode(StringRef name) {
  std::vector<StringRef> names;
  for (const CodeInfo &each : allCodes())
    names.emplace_back(each.name);
  if (llvm::is_contained(names, name))
    return std::nullopt;
  std::vector<StringRef> similar = similarWords(name, names);
  return similar.empty() ? "The codes are " + llvm::join(names, ", ") + "."
                         : "Did you mean '" + similar.front().str() + "'?";
}

} // namespace mlird
