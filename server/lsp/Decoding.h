#pragma once

#include "lsp/Fields.h"

namespace mlird::lsp {

/// The result `is_discarded` if the text is not JSON, or is a request that is not UTF-8.
json decodeMessage(std::string text);

} // namespace mlird::lsp
