#pragma once

#include "engine/api/Messages.h"
#include "syntax/Tree.h"

namespace mlird::engine::compiler {

/// The IR of a preview at one step, and where in the user's text each op comes from.
struct Version {
  /// Each op is its own origin.
  static std::unique_ptr<Version> ofUser(StringRef text, const syntax::Vocabulary &vocabulary);
  /// What a compiler has printed with locations in the `Source::originFile`, less those. With
  /// `keepsNames`, its values and blocks are named as in `before`.
  static std::unique_ptr<Version> ofCompiler(StringRef printed, const Version &user,
                                             const Version &before, bool keepsNames);

  Version(StringRef text, const syntax::Vocabulary &vocabulary);

  /// Only the op that comes from `focus`, if it is given and has survived.
  Printed print(const Version &user, std::optional<Offset> focus, bool elides) const;

  syntax::Tree tree;
  /// In the order of the text.
  std::vector<const syntax::Item *> ops;
  /// Where the name of an op's origin starts.
  llvm::DenseMap<const syntax::Item *, Offset> origins;
};

} // namespace mlird::engine::compiler
