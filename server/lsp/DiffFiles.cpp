#include "lsp/DiffFiles.h"

#include "text/Diff.h"
#include "llvm/Support/Path.h"

namespace mlird::lsp {

DiffFiles::DiffFiles(Workspace &workspace) : workspace(workspace) {
  workspace.editListeners.emplace_back([this](OpenDocument &open, const Edit &edit) {
    if (auto diff = diffs.find(open.uri); diff != diffs.end() && diff->second.request.range)
      diff->second.request.range = edit.moved(*diff->second.request.range);
  });
  workspace.verdictListeners.emplace_back([this](OpenDocument &open) {
    if (auto diff = diffs.find(open.uri);
        diff != diffs.end() && diff->second.version != open.version)
      refresh(open, diff->second);
  });
  workspace.closeListeners.emplace_back([this](OpenDocument &open) { diffs.erase(open.uri); });
}

void DiffFiles::show(const json &argument, Reply &reply) {
  OpenDocument &open = workspace.documentOf(argument);
  features::PreviewRequest request = readPreviewRequest(open, argument);
  diffs.erase(open.uri);
  StringRef stem =
      open.document->path().empty() ? "untitled" : llvm::sys::path::stem(open.document->path());
  std::string path = orFail(
      workspace.makeScratchPath(stem + "-" + nameOf(request.kind) +
                                (request.kind == features::TransformKind::Isa ? ".s" : ".diff")));
  Diff &diff = diffs[open.uri];
  diff.request = request;
  diff.path = path;
  diff.reply.emplace(std::move(reply));
  refresh(open, diff);
}

void DiffFiles::refresh(OpenDocument &open, Diff &diff) {
  diff.version = open.version;
  diff.job = std::make_unique<features::PreviewJob>(
      *open.document, diff.request,
      [this, &diff](const features::Preview &preview) { write(diff, preview); });
}

void DiffFiles::write(Diff &diff, const features::Preview &preview) {
  std::optional<Reply> reply = std::move(diff.reply);
  // While the text is broken, the last good diff stays.
  if (!preview.error.empty()) {
    if (reply)
      reply->fail({requestFailed, preview.error});
    return;
  }
  llvm::Error error = llvm::writeToOutput(diff.path, [&](llvm::raw_ostream &out) {
    bool isAssembly = diff.request.kind == features::TransformKind::Isa;
    for (const std::string &note : preview.notes)
      out << (isAssembly ? "; " : "# ") << StringRef(note).split('\n').first << "\n";
    out << (isAssembly ? preview.after.text
                       : unifiedDiff(preview.before.text, preview.after.text, "before", "after"));
    return llvm::Error::success();
  });
  std::string problem = llvm::toString(std::move(error));
  if (!reply || !reply->isPending())
    return;
  if (!problem.empty())
    return reply->fail({requestFailed, "cannot write the diff: " + problem});

  std::string uri = uriOfPath(diff.path);
  if (workspace.supports("/window/showDocument/support"))
    workspace.connection.request("window/showDocument", {{"uri", uri}, {"takeFocus", true}});
  else
    workspace.showMessage("The preview is in " + diff.path);
  reply->succeed({{"uri", uri}});
}

} // namespace mlird::lsp
