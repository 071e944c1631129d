#include "index/Ignore.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"

#include <fnmatch.h>

namespace mlird::index {

using llvm::StringRef;

static bool matches(llvm::ArrayRef<std::string> parts, StringRef path) {
  if (parts.empty() || path.empty())
    return parts.empty() && path.empty();
  auto [first, rest] = path.split('/');
  if (parts.front() != "**")
    return fnmatch(parts.front().c_str(), first.str().c_str(), 0) == 0 &&
           matches(parts.drop_front(), rest);
  if (parts.size() == 2)
    return matches(parts.drop_front(), path.substr(path.rfind('/') + 1));
  return parts.size() == 1 || matches(parts.drop_front(), path) || matches(parts, rest);
}

void IgnoreRules::add(StringRef folder, StringRef line) {
  line = line.rtrim();
  if (line.empty() || line.starts_with("#"))
    return;
  Rule rule{.folder = folder.rtrim('/').str() + "/",
            .isNegated = line.consume_front("!"),
            .isForFolders = line.consume_back("/")};
  if (!line.contains('/'))
    rule.parts.emplace_back("**");
  line.consume_front("./");
  for (StringRef part : llvm::split(line.ltrim('/'), '/'))
    if (part != "**" || rule.parts.empty() || rule.parts.back() != "**")
      rule.parts.push_back(part.str());
  rules.push_back(std::move(rule));
}

bool IgnoreRules::ignores(StringRef path, bool isFolder) const {
  for (const Rule &rule : llvm::reverse(rules))
    if (StringRef inside = path; (isFolder || !rule.isForFolders) &&
                                 inside.consume_front(rule.folder) && matches(rule.parts, inside))
      return !rule.isNegated;
  return false;
}

} // namespace mlird::index
