#include "features/docs/Markdown.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

std::string fenceFor(StringRef code, size_t shortest) {
  std::string fence(shortest, '`');
  while (code.contains(fence))
    fence += '`';
  return fence;
}

/// If `rest` starts with code in backticks: takes that off, and gives the code.
std::optional<StringRef> takeCode(StringRef &rest) {
  StringRef ticks = rest.take_while([](char c) { return c == '`'; });
  size_t end = ticks.empty() ? StringRef::npos : rest.find(ticks, ticks.size());
  if (end == StringRef::npos)
    return std::nullopt;
  return std::exchange(rest, rest.drop_front(end + ticks.size())).slice(ticks.size(), end);
}

std::string tameLine(StringRef rest) {
  std::string out;
  while (!rest.empty()) {
    if (std::optional<StringRef> code = takeCode(rest)) {
      // A bare web address would swallow the backtick.
      if (StringRef word = StringRef(out).substr(out.rfind(' ') + 1);
          word.contains("://") || word.contains_insensitive("www."))
        out += ' ';
      out += inlineCode(llvm::join(llvm::split(*code, "]("), "] ("));
      continue;
    }
    // In a link's address or a table's cell, backticks would make no code.
    bool isWebLink = rest.starts_with("](https://") && !rest.split(')').first.contains('`');
    bool isLink = (rest.starts_with("](") && !isWebLink) || rest.starts_with("]:");
    if (isLink || rest.starts_with("![") || StringRef("<`\\~|").contains(rest.front()))
      out += '\\';
    out += rest.front() == '\r' ? ' ' : rest.front();
    rest = rest.drop_front();
  }
  return out;
}

std::string plainLine(StringRef rest) {
  std::string out;
  while (!rest.empty()) {
    if (std::optional<StringRef> code = takeCode(rest)) {
      out += code->trim();
    } else if (!rest.consume_front("**")) {
      if (rest.size() > 1 && llvm::isPunct(rest[1]))
        rest.consume_front("\\");
      out += rest.front();
      rest = rest.drop_front();
    }
  }
  return out;
}

} // namespace

std::string codeBlock(StringRef code, StringRef language) {
  std::string fence = fenceFor(code, 3);
  return fence + language.str() + "\n" + code.str() + "\n" + fence + "\n";
}

std::string inlineCode(StringRef code) {
  std::string fence = fenceFor(code, 1), line = code.str();
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  const char *padding = code.contains('`') ? " " : "";
  return fence + padding + line + padding + fence;
}

std::string tameMarkdown(StringRef markdown) {
  std::string out, fence;
  for (StringRef line : llvm::split(markdown, '\n')) {
    std::string ticks = line.ltrim().take_while([](char c) { return c == '`'; }).str();
    StringRef label = line.ltrim().drop_front(ticks.size()).trim();
    // Fences are written afresh, so that every reader agrees on where they are.
    if (fence.empty() ? ticks.size() >= 3 && !label.contains('`')
                      : ticks.size() >= 3 && label.empty()) {
      out += fence.empty() ? "\n" : "";
      out += fenceFor(markdown, 3) + (fence.empty() ? label.take_while(llvm::isAlnum).str() : "");
      fence = fence.empty() ? ticks : "";
    } else {
      out += fence.empty() ? tameLine(line) : line.str();
    }
    out += '\n';
  }
  return fence.empty() ? StringRef(out).trim().str() : out + fenceFor(markdown, 3);
}

std::string toPlainText(StringRef markdown) {
  std::string out;
  StringRef fence;
  for (StringRef line : llvm::split(markdown.rtrim(), '\n')) {
    StringRef ticks = line.ltrim().take_while([](char c) { return c == '`'; });
    if (fence.empty() ? ticks.size() >= 3 && !line.ltrim(" `").contains('`') : line.trim() == fence)
      fence = fence.empty() ? ticks : "";
    else
      out += (fence.empty() ? plainLine(line) : line.str()) + "\n";
  }
  return out;
}

} // namespace mlird::features
