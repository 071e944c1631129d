#pragma once

#include "engine/api/LitSettings.h"
#include "problem/Problem.h"

#include <optional>

// The messages about lit tests. Lines count from 0.

namespace mlird::engine {

/// A FileCheck of a RUN line that reads its directives from the test itself.
struct FileCheckUse {
  uint32_t line = 0;
  /// Those of `FILECHECK_OPTS`, and then its own.
  std::vector<std::string> arguments;
  /// Nothing if the commands before it could not be run, or failed.
  std::optional<std::string> input;
  bool passes = false;
};

struct TestResult {
  enum Status : uint8_t {
    Passed,
    Failed,
    /// lit calls it unsupported.
    Skipped,
    /// It cannot be run as lit would run it.
    Refused,
    /// Its suite does not count it as a test.
    Excluded,
  };
  Status status = Refused;
  /// One line; and all that lit printed.
  std::string message, output;
  std::vector<Problem> failures;
  /// Of a survey: the RUN lines that fail for another reason than the file's directives.
  std::vector<uint32_t> failedLines;
  std::vector<FileCheckUse> uses;
  /// Of a survey: whether an `XFAIL` holds.
  bool isExpectedToFail = false;
};

/// Has lit run a test, which must be trusted.
struct RunTest {
  static constexpr char name[] = "runTest";
  using Reply = TestResult;

  /// Empty for a text that is no file.
  std::string path, text;
  /// A folder that may be made for temporary files.
  std::string scratchFolder;
  LitSettings settings;
  std::string optTool;
  /// The trusted folder, and the builds whose configurations may be loaded.
  std::string root;
  std::vector<std::string> builds;
  /// The users whose configurations may be loaded.
  std::vector<uint32_t> owners;
  /// The RUN line that alone decides. Those before it run too, for what they set up.
  std::optional<uint32_t> line;
  /// False if it was only found in a folder.
  bool isNamed = true;
  /// Runs every RUN line whatever fails, for `failedLines` and `uses`, and gives no verdict.
  bool surveys = false;
};

struct RewrittenChecks {
  /// Why there is no text; or empty.
  std::string refusal, text;
  uint32_t updated = 0;
  /// The directives that still fail, and why they were left.
  std::vector<Problem> left;
};

/// Makes a test's directives fit what its FileChecks are given.
struct RewriteChecks {
  static constexpr char name[] = "rewriteChecks";
  using Reply = RewrittenChecks;

  std::string text;
  std::vector<FileCheckUse> uses;
  /// Where the function starts whose directives are written anew.
  std::optional<Offset> function;
  /// With no function: the functions whose directives touch this are updated.
  Range range;
};

struct FoundTests {
  struct Test {
    std::string path;
    /// That of its first RUN line.
    uint32_t line = 0;
  };
  std::vector<Test> tests;
};

/// Looks for the MLIR files that have a RUN line, among some files and folders.
struct FindTests {
  static constexpr char name[] = "findTests";
  using Reply = FoundTests;

  std::vector<std::string> paths;
};

} // namespace mlird::engine
