#include "cli/Commands.h"
#include "text/Diff.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::cli {

ExitStatus preview(Session &session, PreviewOptions options) {
  std::shared_ptr<Document> document;
  bool isOpen = session.open(options.path, document);
  printReport(session.settingsProblems, ReportFormat::Text, "", llvm::errs());
  if (!isOpen)
    return BadUsage;
  worker::Pool &pool = session.toolkit.pool;
  do
    pool.runUntil([&] { return document->isSettled(); });
  while (session.learnDialects(*document));
  const Text &text = document->snapshot().text();
  if (options.line) {
    if (*options.line == 0 || *options.line > text.lineCount()) {
      complain(options.path, "there is no line " + llvm::Twine(*options.line));
      return BadUsage;
    }
    Offset start = text.lineRange(*options.line - 1).begin;
    options.request.range = {start, start};
  }

  features::Preview result = pool.run(features::runPreview(Revision(*document), options.request));
  if (!result.error.empty()) {
    complain(options.path, result.error);
    return result.isBadPipeline ? BadUsage : HasErrors;
  }
  std::string name = displayName(options.path).str();
  llvm::outs() << (options.diff && options.request.kind != features::TransformKind::Isa
                       ? unifiedDiff(result.before.text, result.after.text, name,
                                     name + " (preview)")
                       : result.after.text);
  llvm::outs().flush();
  for (const std::string &note : result.notes)
    llvm::errs() << "note: " << printable(note) << "\n";
  return result.partial ? HasErrors : Fine;
}

} // namespace mlird::cli
