#include "features/Dump.h"

#include "text/Diff.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

/// An op's lines, as if it stood at the left margin.
std::string outdented(const Text &text, const Item &op) {
  StringRef indent = text.indentAt(op.begin());
  std::string written = text.slice(op.range()), out;
  for (StringRef line : splitLines(written)) {
    line.consume_front(indent);
    out += line;
  }
  return out + "\n";
}

/// A function keeps its name when it is lowered to another op.
std::string identityOf(const Item &op) {
  return op.symbol() ? op.symbol()->str().str() : op.opName().str();
}

} // namespace

std::string dumpedPass(const Document &document, const syntax::Chunk &chunk) {
  static const llvm::Regex form("IR Dump (After|Before) ([^ ]+)( Failed)?( \\(([^)']*)\\))?");
  StringRef marker = document.text().view(document.tree().markerOf(chunk));
  llvm::SmallVector<StringRef, 6> parts;
  if (!marker.contains("IR Dump") || !form.match(marker, &parts))
    return "";
  return ((parts[1] == "Before" ? "before " : "") + (parts[5].empty() ? parts[2] : parts[5]) +
          (parts[3].empty() ? "" : " (failed)"))
      .str();
}

std::vector<DumpStep> dumpSteps(const Document &document) {
  std::vector<DumpStep> steps;
  llvm::StringMap<const Item *> lastSeen;
  for (const auto &chunk : document.tree().chunks()) {
    const Item *op = chunk->region().first();
    while (op && op->regions.empty() && !op->symbol())
      op = op->next;
    std::string pass = dumpedPass(document, *chunk);
    if (pass.empty() || !op)
      continue;
    const Item *earlier = lastSeen.lookup(identityOf(*op));
    DumpStep &step = steps.emplace_back(pass, document.tree().markerOf(*chunk),
                                        earlier ? outdented(document.text(), *earlier) : "",
                                        outdented(document.text(), *op));
    op->walk([&](const Item &item) {
      step.ops += item.kind == ItemKind::Op;
      if (&item == op || item.symbol())
        lastSeen[identityOf(item)] = &item;
      return true;
    });
  }
  return steps;
}

} // namespace mlird::features
