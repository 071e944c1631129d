#pragma once

#include <cstdint>
#include <string>

namespace mlird::schema {

/// What is written for people. No verdict depends on it.
struct Documentation {
  std::string summary;
  /// Markdown.
  std::string description;
  /// From `dialect/notes`, for syntax that is C++: a format for people, and an LSP snippet.
  std::string notedFormat, snippet;
  /// One use that MLIR's parser accepts.
  std::string example;
};

/// What every kind of thing that a `.td` file defines has.
struct Documented {
  std::string name;
  Documentation documentation;
  /// Perhaps relative to the index's `includeFolder`; empty for what is plain C++.
  std::string file;
  /// It counts from 1.
  uint32_t line = 0;
  /// The name of its `def`.
  std::string record;
};

} // namespace mlird::schema
