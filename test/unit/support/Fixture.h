#pragma once

#include "app/Addons.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace mlird::test {

const schema::Index &schemaIndex();
const engine::Environment &environment();
worker::Pool &pool();

/// Runs the main loop until a task has finished.
template <typename T>
T finish(Task<T> task) {
  return pool().run(std::move(task));
}

/// A document with a real worker, which has given its verdict. `$0` in the text marks the cursor,
/// and a second `$0` the end of a selection.
struct Fixture {
  /// `flags` are settings as a command line gives them.
  explicit Fixture(StringRef marked, std::string path = "", const project::Settings &flags = {});

  /// The text of a range, after its line's number from 0: `2:%x`.
  std::string describe(Range range) const;
  Offset cursor() const { return selection.begin; }
  void settle();

  const Snapshot &snapshot() const { return document->snapshot(); }
  /// All that the user sees.
  std::vector<Problem> problems() const;
  /// Runs a feature that may ask the engine: `ask(features::inlayHints, range, options)`.
  template <typename Feature, typename... Arguments>
  auto ask(Feature feature, const Arguments &...arguments) const {
    Revision revision(*document);
    return finish(feature(revision, arguments...));
  }
  features::Fixes fixesAt(Range range) const;
  features::Preview preview(const features::PreviewRequest &request) const;

  std::string text;
  Range selection;
  std::shared_ptr<Document> document;
};

/// The errors and warnings that a user sees, each as `line: code`, with lines from 0.
std::vector<std::string> problemsIn(StringRef text, const project::Settings &flags = {});

/// A path for temporary files.
std::string scratchPath();
/// What lit says of a test: "passes", why it cannot be run, or the first failure after its line.
std::string verdictOf(StringRef test);

/// The files of `test/programs`, or those of the folder that MLIRD_TEST_PROGRAMS names.
std::vector<std::pair<std::string, std::string>> programs();
/// `usual`, unless MLIRD_TEST_ROUNDS asks for more.
unsigned rounds(unsigned usual);

} // namespace mlird::test
