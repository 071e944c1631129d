#pragma once

#include "document/Snapshot.h"

namespace mlird::features {

/// Rewrites text of a chunk without its locations, and with `spell` for each use of an alias.
std::string respell(const Text &text, Range range,
                    llvm::function_ref<std::string(StringRef)> spell);

/// The aliases of one chunk, but for those of locations. MLIR numbers aliases afresh in each dump,
/// and prints a function by itself with none, so only their values can be compared.
class Aliases {
public:
  /// For IR as MLIR prints it, with each alias on one line.
  Aliases(const Text &text, Range ir);

  struct Alias {
    StringRef name;
    Range value;
    /// The value with no alias in it.
    std::string expanded;
  };

  /// Null if there is none.
  const Alias *find(StringRef name) const;
  /// Some of the chunk's text, with no alias and no location in it.
  std::string expand(Range range) const;

  /// In order.
  std::vector<Alias> all;

private:
  const Text &text;
  llvm::StringMap<size_t> places;
};

} // namespace mlird::features
