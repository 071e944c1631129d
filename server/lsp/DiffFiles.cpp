#include "lsp/DiffFiles.h"

#include "platform/Files.h"
#include "text/Diff.h"
#include "llvm/Support/Path.h"

namespace mlird::lsp {
namespace {

llvm::Error write(const std::string &path, const features::Preview &preview, bool isAssembly) {
  std::string text;
  for (const std::string &note : preview.notes)
    text += (isAssembly ? "; " : "# ") + StringRef(note).split('\n').first.str() + "\n";
  text += isAssembly ? preview.after.text
                     : unifiedDiff(preview.before.text, preview.after.text, "before", "after");
  return platform::writeOwnFile(path, text);
}

} // namespace

DiffFiles::DiffFiles(Workspace &workspace) : workspace(workspace) {
  workspace.editListeners.emplace_back([this](OpenDocument &open, const Edit &edit) {
    if (auto diff = diffs.find(open.uri); diff != diffs.end() && diff->second->request.range)
      diff->second->request.range = edit.moved(*diff->second->request.range);
  });
  workspace.verdictListeners.emplace_back([this](OpenDocument &open) {
    if (auto diff = diffs.find(open.uri); diff != diffs.end() && diff->second->edits != open.edits)
      diff->second->refreshing = refresh(open, *diff->second);
  });
  workspace.closeListeners.emplace_back([this](OpenDocument &open) { forget(open.uri); });
}

void DiffFiles::forget(const std::string &uri) {
  if (auto old = diffs.extract(uri))
    old.mapped()->refreshing = {};
}

Task<protocol::DocumentId> DiffFiles::show(PreviewParams params) {
  auto diff = std::make_shared<Diff>();
  {
    View view = co_await workspace.loadedViewOf(params.textDocument);
    diff->request = requestOf(view, params);
    const std::string &path = view.snapshot().path();
    diff->path = orFail(workspace.makeScratchPath(
        (path.empty() ? "untitled" : llvm::sys::path::stem(path)) + "-" + params.transform +
        (diff->request.kind == features::TransformKind::Isa ? ".s" : ".diff")));
    forget(view.uri);
    diffs[view.uri] = diff;
    diff->refreshing = refresh(*workspace.find(view.uri), *diff);
  }
  co_await workspace.pool().until([&] { return !diff->refreshing.isRunning(); });
  if (!diff->error)
    throw RequestError{ErrorCode::RequestCancelled, "the request was cancelled"};
  if (!diff->error->empty())
    throw RequestError{requestFailed, *diff->error};

  workspace.showFile(diff->path, "The preview");
  co_return protocol::DocumentId{uriOfPath(diff->path)};
}

Task<> DiffFiles::refresh(const OpenDocument &open, Diff &diff) {
  diff.edits = open.edits;
  auto work = features::runPreview(Revision(*open.document), diff.request);
  features::Preview preview = co_await work;
  // While the text is broken, the last good diff stays.
  diff.error = preview.error;
  if (preview.error.empty())
    if (llvm::Error error =
            write(diff.path, preview, diff.request.kind == features::TransformKind::Isa))
      diff.error = "cannot write the diff: " + llvm::toString(std::move(error));
}

} // namespace mlird::lsp
