#pragma once

#include "cli/Inputs.h"
#include "cli/Reports.h"
#include "cli/Session.h"
#include "features/preview/Preview.h"

namespace mlird::cli {

struct CheckOptions {
  std::vector<std::string> paths;
  ReportFormat format = ReportFormat::Text;
  std::string version;
  /// The mildest severity that fails the command.
  Severity failOn = Severity::Error;
  /// The codes to report; none for all.
  std::vector<std::string> only;
};
ExitStatus check(Session &session, const CheckOptions &options);

struct PreviewOptions {
  std::string path;
  features::PreviewRequest request;
  /// From 1; nothing for the whole file.
  std::optional<unsigned> line;
  bool diff = false;
  /// Whether the pipeline is that of the file's `mlir_reproducer`.
  bool usesReproducer = false;
  /// Whether to cut down a failure, and not to show a result.
  bool reduces = false;
  /// Whether to say after the result if it keeps the meaning of the functions.
  bool proves = false;
};
ExitStatus preview(Session &session, PreviewOptions options);

struct RunOptions {
  std::string path, entry;
  std::vector<std::string> arguments;
  uint32_t seed = 0, seconds = 0;
  std::string pipeline;
};
ExitStatus run(Session &session, const RunOptions &options);

struct CompareOptions {
  std::string before, after;
  bool asJson = false;
  /// For each function.
  uint32_t seconds = 0;
};
ExitStatus compare(Session &session, const CompareOptions &options);

struct TestOptions {
  std::vector<std::string> paths;
  /// Whether to update the failing CHECK lines of each test first.
  bool updates = false;
  /// Whether to print lit's whole output for each failure.
  bool isVerbose = false;
};
ExitStatus test(Session &session, const TestOptions &options);

struct FindOptions {
  /// Empty for all that no test has.
  std::string name;
  /// Any place in the workspace.
  std::string path;
  bool asJson = false;
};
ExitStatus find(Session &session, const FindOptions &options);

struct FormatOptions {
  std::vector<std::string> paths;
  bool checkOnly = false;
};
ExitStatus format(const schema::Index &schema, const FormatOptions &options);

} // namespace mlird::cli
