#include "features/fixes/Fix.h"

namespace mlird::features {

std::vector<Fix> fixBlockComment(Document &document, Item &item, const Problem &problem) {
  if (problem.code != code::blockComment)
    return {};
  const Text &text = document.text();
  std::string rest = text.slice(
      {problem.range.end, std::max(item.range().end, text.lineAround(problem.range.end).end)});
  size_t length = rest.find("*/");
  if (length == std::string::npos)
    return {{"Change to a // comment", {{problem.range, "//"}}}};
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
    return {{"Change to a // comment", {{comment, converted}}}};
  // The code after it must not become a part of it, so it moves above the line.
  Offset lineStart = text.lineAround(comment.begin).begin + text.indentAt(comment.begin).size();
  std::string lead = text.slice({lineStart, comment.begin});
  return {{"Change to a // comment",
           {{{lineStart, static_cast<Offset>(after.end - code.size())},
             converted + lineBreak + lead}}}};
}

} // namespace mlird::features
