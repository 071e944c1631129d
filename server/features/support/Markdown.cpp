#include "features/support/Markdown.h"

namespace mlird::features {
namespace {

std::string fenceFor(StringRef code, size_t shortest) {
  std::string fence(shortest, '`');
  while (code.contains(fence))
    fence += '`';
  return fence;
}

} // namespace

std::string codeBlock(StringRef code) {
  std::string fence = fenceFor(code, 3);
  return fence + "mlir\n" + code.str() + "\n" + fence + "\n";
}

std::string inlineCode(StringRef code) {
  std::string fence = fenceFor(code, 1), line = code.str();
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  const char *padding = code.contains('`') ? " " : "";
  return fence + padding + line + padding + fence;
}

} // namespace mlird::features
