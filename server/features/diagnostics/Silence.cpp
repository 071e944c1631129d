#include "features/diagnostics/Silence.h"

#include "features/fixes/Fixers.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

constexpr llvm::StringLiteral marker = "mlird-ignore:";

/// Null unless the line has such a comment.
const Range *ignoreCommentOn(const Snapshot &snapshot, uint32_t line) {
  Range range = snapshot.text().lineRange(line);
  ArrayRef<Range> comments = snapshot.tree().directives();
  const Range *comment = llvm::lower_bound(comments, Range{range.begin, 0});
  return comment != comments.end() && range.covers(*comment) &&
                 snapshot.text().view(*comment).contains(marker)
             ? comment
             : nullptr;
}

llvm::SmallVector<Range> commentsFor(const Snapshot &snapshot, Offset offset) {
  const Text &text = snapshot.text();
  llvm::SmallVector<Range> comments;
  uint32_t line = text.lineOf(offset);
  if (const Range *comment = ignoreCommentOn(snapshot, line))
    comments.push_back(*comment);
  if (const Range *above = line > 0 ? ignoreCommentOn(snapshot, line - 1) : nullptr;
      above && text.lineRange(line - 1).begin + text.indentAt(above->begin).size() == above->begin)
    comments.push_back(*above);
  return comments;
}

Offset startOfOp(const Snapshot &snapshot, const Problem &problem) {
  const Item *item = snapshot.tree().itemAt(problem.range.begin);
  return item && item->regions.empty() ? item->begin() : problem.range.begin;
}

} // namespace

bool isSilenced(const Snapshot &snapshot, const Problem &problem) {
  if (problem.severity == Severity::Error)
    return false;
  if (llvm::is_contained(snapshot.settings().silence, nameOf(problem.code)))
    return true;
  if (snapshot.tree().directives().empty())
    return false;
  for (Offset offset : {problem.range.begin, startOfOp(snapshot, problem)}) {
    for (Range comment : commentsFor(snapshot, offset)) {
      llvm::SmallVector<StringRef> codes;
      llvm::SplitString(snapshot.text().view(comment).split(marker).second, codes, " \t,");
      if (llvm::is_contained(codes, nameOf(problem.code)))
        return true;
    }
  }
  return false;
}

Task<Fixes> fixBySilencing(const Flaw &flaw) {
  const Snapshot &snapshot = flaw.snapshot;
  const Problem &problem = flaw.problem;
  if (problem.isError())
    co_return {};
  const Text &text = snapshot.text();
  Offset op = startOfOp(snapshot, problem), start = text.lineAround(op).begin;
  Edit edit{
      {start, start},
      (text.indentAt(op) + "// " + marker + " " + nameOf(problem.code) + text.lineBreak()).str()};
  if (llvm::SmallVector<Range> comments = commentsFor(snapshot, op); !comments.empty())
    edit = {{comments.front().end, comments.front().end}, ", " + nameOf(problem.code)};
  co_return Fixes{{.title = "Silence " + nameOf(problem.code) + " on this line",
                   .edits = {edit},
                   .standing = Fix::Standing::LastResort}};
}

} // namespace mlird::features
