#include "syntax/Dumps.h"

#include "llvm/Support/Regex.h"

namespace mlird::syntax {

std::string dumpedPass(const Tree &tree, const Chunk &chunk) {
  static const llvm::Regex form("IR Dump (After|Before) ([^ ]+)( Failed)?( \\(([^)']*)\\))?");
  StringRef marker = tree.text().view(tree.markerOf(chunk));
  llvm::SmallVector<StringRef, 6> parts;
  if (!marker.contains("IR Dump") || !form.match(marker, &parts))
    return "";
  return ((parts[1] == "Before" ? "before " : "") + (parts[5].empty() ? parts[2] : parts[5]) +
          (parts[3].empty() ? "" : " (failed)"))
      .str();
}

} // namespace mlird::syntax
