#pragma once

#include "lsp/PreviewParams.h"
#include "lsp/Workspace.h"

namespace mlird::lsp {

/// Previews for editors without our extension: a unified diff in a file that the editor is asked to
/// show. Each document has one, which is written again after each edit.
class DiffFiles {
public:
  explicit DiffFiles(Workspace &workspace);

  /// Gives the file's URI once it is written.
  Task<protocol::DocumentId> show(PreviewParams params);

private:
  struct Diff {
    features::PreviewRequest request;
    std::string path;
    /// The document's count of edits at the last refresh.
    uint64_t edits = 0;
    Task<> refreshing;
    /// Nothing until a refresh has finished; then why it wrote no file, or empty.
    std::optional<std::string> error;
  };
  Task<> refresh(const OpenDocument &open, Diff &diff);
  void forget(const std::string &uri);

  Workspace &workspace;
  std::map<std::string, std::shared_ptr<Diff>> diffs;
};

} // namespace mlird::lsp
