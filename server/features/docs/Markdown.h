#pragma once

#include "text/Text.h"

namespace mlird::features {

// These keep a user's text from being read as Markdown, whatever it holds.

std::string codeBlock(StringRef code, StringRef language = "mlir");
std::string inlineCode(StringRef code);

/// Markdown from a project's `.td` file, with no HTML, image or link but to the web.
std::string tameMarkdown(StringRef markdown);

/// Our Markdown without its marks, for an editor that would show them.
std::string toPlainText(StringRef markdown);

} // namespace mlird::features
