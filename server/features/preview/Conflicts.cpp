#include "features/preview/Conflicts.h"

#include "engine/api/Pipeline.h"
#include "syntax/PlainTree.h"
#include "llvm/Support/Regex.h"

#include <map>

namespace mlird::features {
namespace {

using syntax::Item;

constexpr llvm::StringLiteral bufferizer = "one-shot-bufferize";
constexpr size_t maxConflicts = 3;

struct Access {
  const Item *op = nullptr;
  unsigned operand = 0;

  /// Most ops write their operands in order. A wrong guess shows as two names for one value.
  StringRef value() const {
    auto uses = llvm::make_filter_range(
        op->refs, [](const syntax::Ref &ref) { return ref.kind == syntax::RefKind::Value; });
    return operand < llvm::range_size(uses) ? std::next(uses.begin(), operand)->str() : "";
  }
};

struct Conflict {
  Access write, read;
};

/// The marks are attributes such as `"C_0[READ: 1]"`, with the conflict's and the operand's number.
std::map<unsigned, Conflict> readMarks(const syntax::Tree &tree) {
  static const llvm::Regex mark(R"(^"C_([0-9]+)\[(READ|CONFL-WRITE): ([0-9]+)\]"$)");
  std::map<unsigned, Conflict> conflicts;
  tree.walk([&](const Item &op) {
    for (Range own : op.ownRanges())
      for (const syntax::Token &token : syntax::tokenize(tree.text(), own))
        if (llvm::SmallVector<StringRef, 4> parts;
            token.text.starts_with("\"C_") && mark.match(token.text, &parts)) {
          unsigned number = 0, operand = 0;
          parts[1].getAsInteger(10, number);
          parts[3].getAsInteger(10, operand);
          (parts[2] == "READ" ? conflicts[number].read : conflicts[number].write) = {&op, operand};
        }
    return true;
  });
  return conflicts;
}

} // namespace

std::string pipelineForConflicts(StringRef pipeline, StringRef failedPass) {
  std::vector<engine::PipelineStep> steps = engine::splitPipeline(pipeline);
  auto failed = std::ranges::find(steps, failedPass, &engine::PipelineStep::pass);
  if (failedPass != bufferizer || failed == steps.end())
    return "";
  std::string options = "test-analysis-only print-conflicts ";
  if (!StringRef(failed->text).contains("allow-return-allocs-from-loops"))
    options += "allow-return-allocs-from-loops ";
  size_t end = failed->text.find(bufferizer) + bufferizer.size();
  if (StringRef(failed->text).substr(end).starts_with("{"))
    failed->text.insert(end + 1, options);
  else
    failed->text.insert(end, "{" + options + "}");
  steps.erase(failed + 1, steps.end());
  return engine::joinSteps(pipeline, steps);
}

std::vector<engine::Remark> explainConflicts(const engine::Printed &marked,
                                             const engine::Remark &failure) {
  syntax::Tree tree = syntax::parsePlainly(marked.text);
  auto remarkOn = [&](const Item &op, std::string message) {
    auto origin =
        std::ranges::find(marked.origins, tree.text().lineOf(op.begin()), &engine::Origin::line);
    return origin == marked.origins.end()
               ? engine::Remark{.message = std::move(message)}
               : engine::Remark{origin->piece, origin->offset, std::move(message)};
  };
  auto failed = llvm::find_if(marked.origins, [&](const engine::Origin &origin) {
    return origin.piece == failure.piece && origin.offset == failure.offset;
  });
  if (failed == marked.origins.end())
    return {};
  Range around = tree.regionAround(tree.text().lineRange(failed->line)).range();
  std::vector<engine::Remark> notes;
  for (const auto &[number, conflict] : readMarks(tree)) {
    const auto &[write, read] = conflict;
    if (!write.op || !read.op || !around.covers(write.op->range()) ||
        notes.size() >= 2 * maxConflicts)
      continue;
    std::string value =
        write.value() == read.value() && !read.value().empty() ? read.value().str() : "a buffer";
    notes.push_back(remarkOn(*write.op, "'" + write.op->opName().str() + "' would overwrite " +
                                            value + " in place"));
    notes.push_back(
        remarkOn(*read.op, "but '" + read.op->opName().str() +
                               "' still reads its old contents, so the write goes to a copy"));
  }
  return notes;
}

} // namespace mlird::features
