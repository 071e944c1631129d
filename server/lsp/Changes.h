#pragma once

#include "lsp/View.h"

namespace mlird::lsp {

/// A text may be huge, so it is read where it is, and not copied into a struct.
StringRef textOf(const json &holder);

/// Gives `apply` the edits for the `contentChanges` of a `didChange`; it must make each in `text`.
/// Many changes become a few large edits. Throws if one is malformed, or makes the text too large.
void forEachEdit(const json &changes, llvm::function_ref<const Text &()> text, const Client &client,
                 llvm::function_ref<void(Edit)> apply);

} // namespace mlird::lsp
