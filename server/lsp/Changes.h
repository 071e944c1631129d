#pragma once

#include "lsp/View.h"

namespace mlird::lsp {

/// A text may be huge, so it is read where it is, and not copied into a struct.
StringRef textOf(const json &holder);

/// Up to LSP 3.15 a document's version could be null.
int64_t versionOf(const json &document, int64_t otherwise);

/// Gives `apply` the edits for the `contentChanges` of a `didChange`; it must make each in `text`.
/// Many changes become a few large edits. Throws if one is malformed, or makes the text too large.
void forEachEdit(const json &changes, llvm::function_ref<const Text &()> text, const Client &client,
                 llvm::function_ref<void(Edit)> apply);

/// Takes a document's text or edits. If that fails it gives a notice, and the document must be
/// forgotten: our text is then not the user's, and an edit made from it could damage theirs.
std::optional<std::string> tryToFollow(StringRef uri, llvm::function_ref<void()> work);

} // namespace mlird::lsp
