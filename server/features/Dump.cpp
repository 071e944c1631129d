#include "features/Dump.h"

#include "syntax/Dumps.h"
#include "text/Diff.h"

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

std::vector<DumpStep> dumpSteps(const Snapshot &snapshot) {
  std::vector<DumpStep> steps;
  llvm::StringMap<const Item *> lastSeen;
  for (const auto &chunk : snapshot.tree().chunks()) {
    const Item *op = chunk->region().first();
    while (op && op->regions.empty() && !op->symbol())
      op = op->next;
    std::string pass = syntax::dumpedPass(snapshot.tree(), *chunk);
    if (pass.empty() || !op)
      continue;
    const Item *earlier = lastSeen.lookup(identityOf(*op));
    DumpStep &step = steps.emplace_back(pass, snapshot.tree().markerOf(*chunk),
                                        earlier ? outdented(snapshot.text(), *earlier) : "",
                                        outdented(snapshot.text(), *op));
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
