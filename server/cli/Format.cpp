#include "cli/Commands.h"
#include "engine/api/Vocabulary.h"
#include "features/Formatting.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::cli {
namespace {

namespace fs = llvm::sys::fs;

/// Replaces a file in one step, so that no failure leaves half of it. A link stays a link.
llvm::Error replaceFile(StringRef path, StringRef text) {
  llvm::SmallString<256> real;
  fs::file_status status;
  for (std::error_code error : {fs::real_path(path, real), fs::status(path, status),
                                fs::access(path, fs::AccessMode::Write)})
    if (error)
      return llvm::errorCodeToError(error);
  llvm::Expected<fs::TempFile> temporary =
      fs::TempFile::create(real + ".%%%%%%.tmp", fs::owner_read | fs::owner_write);
  if (!temporary)
    return temporary.takeError();
  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  out << text;
  // Only root may give a file away; anyone else becomes its owner.
  (void)fs::changeFileOwnership(temporary->FD, status.getUser(), status.getGroup());
  std::error_code error =
      out.has_error() ? out.error() : fs::setPermissions(temporary->FD, status.permissions());
  out.clear_error();
  return error ? llvm::joinErrors(llvm::errorCodeToError(error), temporary->discard())
               : temporary->keep(real);
}

ExitStatus formatFile(const docs::Index &docs, const std::string &path, bool checkOnly) {
  std::optional<std::string> text = readInput(path);
  if (!text)
    return BadUsage;
  syntax::Tree tree(*text, engine::vocabularyOf(docs));
  ExitStatus status = Fine;
  for (const auto &chunk : tree.chunks()) {
    if (chunk->repairs.empty())
      continue;
    complain(path, "line " + llvm::Twine(tree.text().lineOf(chunk->repairs.front().offset) + 1) +
                       ": the braces do not balance, so this chunk is left as it is");
    status = HasErrors;
  }

  std::vector<Edit> edits = features::format(tree, {0, tree.text().size()});
  if (checkOnly && !edits.empty()) {
    llvm::outs() << printable(displayName(path)) << ":"
                 << tree.text().lineOf(edits.front().range.begin) + 1 << ": not formatted\n";
    return HasErrors;
  }
  if (!checkOnly && path == "-")
    llvm::outs() << applyEdits(*text, edits);
  else if (llvm::Error error = edits.empty() ? llvm::Error::success()
                                             : replaceFile(path, applyEdits(*text, edits))) {
    complain(path, llvm::toString(std::move(error)));
    return BadUsage;
  }
  return status;
}

} // namespace

ExitStatus format(const docs::Index &docs, const FormatOptions &options) {
  ExitStatus status = Fine;
  for (const std::string &path : expandPaths(options.paths))
    status = std::max(status, formatFile(docs, path, options.checkOnly));
  return status;
}

} // namespace mlird::cli
