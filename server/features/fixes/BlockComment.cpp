#include "features/fixes/Fixers.h"

namespace mlird::features {

Task<Fixes> fixBlockComment(const Flaw &flaw) {
  const Problem &problem = flaw.problem;
  const Text &text = flaw.snapshot.text();
  std::string rest =
      text.slice({problem.range.end,
                  std::max(flaw.item->range().end, text.lineAround(problem.range.end).end)});
  size_t length = rest.find("*/");
  if (length == std::string::npos)
    co_return Fixes{{"Change to a // comment", {{problem.range, "//"}}}};
  Range comment{problem.range.begin, static_cast<Offset>(problem.range.end + length + 2)};

  llvm::SmallVector<StringRef> lines;
  StringRef(rest).take_front(length).ltrim('*').trim().split(lines, '\n');
  std::string lineBreak = (text.lineBreak() + text.indentAt(comment.begin)).str(), converted;
  for (StringRef line : lines) {
    line = line.trim();
    if (line == "*" || line.starts_with("* "))
      line = line.drop_front().ltrim();
    converted += (converted.empty() ? "" : lineBreak) + (line.empty() ? "//" : "// " + line.str());
  }

  Range after{comment.end, text.lineAround(comment.end).end};
  StringRef code = text.view(after).ltrim();
  if (code.empty())
    co_return Fixes{{"Change to a // comment", {{comment, converted}}}};
  // The code after it must not become a part of it, so it moves above the line.
  Offset lineStart = text.lineAround(comment.begin).begin + text.indentAt(comment.begin).size();
  std::string lead = text.slice({lineStart, comment.begin});
  co_return Fixes{{"Change to a // comment",
                   {{{lineStart, static_cast<Offset>(after.end - code.size())},
                     converted + lineBreak + lead}}}};
}

} // namespace mlird::features
