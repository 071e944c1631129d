#include "features/Silence.h"

#include "features/fixes/Fix.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

constexpr llvm::StringLiteral marker = "mlird-ignore:";

/// Null unless the line has such a comment.
const Range *ignoreCommentOn(const Document &document, uint32_t line) {
  Range range = document.text().lineRange(line);
  ArrayRef<Range> comments = document.tree().directives();
  const Range *comment = llvm::lower_bound(comments, Range{range.begin, 0});
  return comment != comments.end() && range.covers(*comment) &&
                 document.text().view(*comment).contains(marker)
             ? comment
             : nullptr;
}

llvm::SmallVector<Range> commentsFor(const Document &document, Offset offset) {
  const Text &text = document.text();
  llvm::SmallVector<Range> comments;
  uint32_t line = text.lineOf(offset);
  if (const Range *comment = ignoreCommentOn(document, line))
    comments.push_back(*comment);
  if (const Range *above = line > 0 ? ignoreCommentOn(document, line - 1) : nullptr;
      above && text.lineRange(line - 1).begin + text.indentAt(above->begin).size() == above->begin)
    comments.push_back(*above);
  return comments;
}

Offset startOfOp(const Document &document, const Problem &problem) {
  const Item *item = document.tree().itemAt(problem.range.begin);
  return item && item->regions.empty() ? item->begin() : problem.range.begin;
}

} // namespace

bool isSilenced(const Document &document, const Problem &problem) {
  if (problem.severity == Severity::Error)
    return false;
  if (llvm::is_contained(document.settings().silence, problem.code))
    return true;
  if (document.tree().directives().empty())
    return false;
  for (Offset offset : {problem.range.begin, startOfOp(document, problem)}) {
    for (Range comment : commentsFor(document, offset)) {
      llvm::SmallVector<StringRef> codes;
      llvm::SplitString(document.text().view(comment).split(marker).second, codes, " \t,");
      if (llvm::is_contained(codes, problem.code))
        return true;
    }
  }
  return false;
}

std::vector<Fix> fixBySilencing(const Document &document, const Problem &problem) {
  if (problem.severity != Severity::Warning && !StringRef(problem.code).starts_with("amdgpu-"))
    return {};
  const Text &text = document.text();
  Offset op = startOfOp(document, problem), start = text.lineAround(op).begin;
  Edit edit{{start, start},
            (text.indentAt(op) + "// " + marker + " " + problem.code + text.lineBreak()).str()};
  if (llvm::SmallVector<Range> comments = commentsFor(document, op); !comments.empty())
    edit = {{comments.front().end, comments.front().end}, ", " + problem.code};
  return {{.title = "Silence " + problem.code + " on this line",
           .edits = {edit},
           .isLastResort = true}};
}

} // namespace mlird::features
