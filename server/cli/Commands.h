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
};
ExitStatus preview(Session &session, PreviewOptions options);

struct FormatOptions {
  std::vector<std::string> paths;
  bool checkOnly = false;
};
ExitStatus format(const docs::Index &docs, const FormatOptions &options);

} // namespace mlird::cli
