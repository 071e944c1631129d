#pragma once

#include "text/Text.h"

namespace mlird::features {

// These keep a user's text from being read as Markdown, whatever it holds.

std::string codeBlock(StringRef code);
std::string inlineCode(StringRef code);

} // namespace mlird::features
