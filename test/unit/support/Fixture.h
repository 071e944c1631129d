#pragma once

#include "engine/Environment.h"
#include "features/Document.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace mlird::test {

const docs::Index &docsIndex();
const engine::Environment &environment();

/// A document with a real worker, which has given its verdict. `$0` in the text marks the cursor,
/// and a second `$0` the end of a selection.
struct Fixture {
  /// `flags` are settings as a command line gives them.
  explicit Fixture(StringRef marked, std::string path = "", const features::Settings &flags = {});

  /// The text of a range, after its line's number from 0: `2:%x`.
  std::string describe(Range range) const;
  Offset cursor() const { return selection.begin; }
  void settle();

  std::string text;
  Range selection;
  std::unique_ptr<features::Document> holder;
  features::Document &document;
};

/// The errors and warnings that a user sees, each as `line: code`, with lines from 0.
std::vector<std::string> problemsIn(StringRef text, const features::Settings &flags = {});

/// The files of `test/programs`, or those of the folder that MLIRD_TEST_PROGRAMS names.
std::vector<std::pair<std::string, std::string>> programs();
/// `usual`, unless MLIRD_TEST_ROUNDS asks for more.
unsigned rounds(unsigned usual);

} // namespace mlird::test
