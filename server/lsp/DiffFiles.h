#pragma once

#include "lsp/PreviewJson.h"

namespace mlird::lsp {

/// Previews for editors without our extension: a unified diff in a file that the editor is asked to
/// show. Each document has one, which is written again after each edit.
class DiffFiles {
public:
  explicit DiffFiles(Workspace &workspace);

  /// Answers once the file is written, with its URI.
  void show(const json &argument, Reply &reply);

private:
  struct Diff {
    features::PreviewRequest request;
    std::string path;
    std::optional<Reply> reply;
    std::unique_ptr<features::PreviewJob> job;
    int64_t version = 0;
  };
  void refresh(OpenDocument &open, Diff &diff);
  void write(Diff &diff, const features::Preview &preview);

  Workspace &workspace;
  std::map<std::string, Diff> diffs;
};

} // namespace mlird::lsp
