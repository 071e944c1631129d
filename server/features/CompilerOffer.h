#pragma once

#include "document/Snapshot.h"
#include "llvm/Support/JSON.h"

namespace mlird::features {

/// A compiler that is at hand for a text, and is not in use.
struct CompilerOffer {
  /// As users know it.
  std::string name;
  /// The setting that would name it, and its value.
  std::string setting, value;
  /// The RUN line that names it; or the first line.
  Range line;
};

/// The first opt tool of a RUN line that exists and may know more than mlird. Failing that, Python
/// bindings that have a dialect of the text. Nothing runs for it.
std::optional<CompilerOffer> findCompilerOffer(const Snapshot &snapshot);

/// Adds a setting to the document's `.mlird.json`, whose other text stays. With none in the
/// project's root, it makes one there. Returns its path.
llvm::Expected<std::string> addSetting(const project::Root &root, StringRef document, StringRef key,
                                       const llvm::json::Value &value);

} // namespace mlird::features
