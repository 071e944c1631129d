#include "cli/Commands.h"
#include "features/preview/Soundness.h"
#include "features/reduce/Reduce.h"
#include "platform/Process.h"
#include "text/Diff.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::cli {
namespace {

/// Further lines are notes.
void printError(StringRef path, StringRef error) {
  auto [first, notes] = error.split('\n');
  complain(path, first);
  for (StringRef note : llvm::split(notes, '\n'))
    if (!note.empty())
      llvm::errs() << "note: " << printable(note) << "\n";
}

void printLines(StringRef text) {
  for (StringRef line : llvm::split(text.rtrim(), '\n'))
    llvm::errs() << printable(line) << "\n";
}

void printLoweringCommand(Document &document, const features::Preview &preview,
                          const std::string &path) {
  worker::Pool &pool = document.toolkit.pool;
  features::LoweringCommands commands =
      pool.run(features::commandsForLowering(pool, document.snapshot(), preview, path));
  printLines("note: " + commands.command);
  printLines("note: " + commands.trial);
}

ExitStatus reduce(Document &document, const PreviewOptions &options) {
  std::optional<features::Reduced> best;
  bool showsProgress = llvm::sys::Process::StandardErrIsDisplayed();
  std::function<bool()> isInterrupted = platform::catchInterrupt();
  auto work =
      features::reduce(Revision(document), options.request, [&](const features::Reduced &better) {
        best = better;
        if (showsProgress)
          llvm::errs() << "\r" << better.lines << " of " << better.originalLines << " lines    \r";
      });
  while (work.isRunning() && !isInterrupted())
    document.toolkit.pool.runUntil([&] { return !work.isRunning(); }, worker::milliseconds(100));
  if (!work.isRunning()) {
    llvm::Expected<features::Reduced> result = work.take();
    if (!result) {
      printError(options.path, llvm::toString(result.takeError()));
      return HasErrors;
    }
    best = *result;
  }
  if (!best)
    return HasErrors;
  llvm::outs() << best->test;
  llvm::outs().flush();
  llvm::errs() << "note: " << best->lines << " of " << best->originalLines << " lines are left. "
               << printable(best->trial) << " The command is:\n";
  printLines(best->command);
  return Fine;
}

void printRewrites(const features::Preview &preview) {
  StringRef before = preview.before.text;
  size_t count = 0;
  for (const engine::Step &step : preview.steps)
    if (StringRef old = std::exchange(before, step.after.text); old != before) {
      llvm::outs() << unifiedDiff(old, before, "step " + std::to_string(count),
                                  "step " + std::to_string(count + 1) + ": " +
                                      printable(step.pass));
      ++count;
    }
}

engine::Comparison::Verdict printVerdict(Document &document, const PreviewOptions &options) {
  llvm::Expected<features::Soundness> soundness =
      document.toolkit.pool.run(features::judgePreview(Revision(document), options.request));
  std::optional<engine::Comparison> summary =
      soundness ? soundness->summary()
                : engine::Comparison{.detail = llvm::toString(soundness.takeError())};
  printLines(summary
                 ? summary->word() + (": " + llvm::join(llvm::split(summary->detail, '\n'), "\n  "))
                 : "note: no function changes, so there is nothing to prove");
  return summary ? summary->verdict : engine::Comparison::Proved;
}

} // namespace

ExitStatus preview(Session &session, PreviewOptions options) {
  std::shared_ptr<Document> document = session.openSettled(options.path);
  if (!document)
    return BadUsage;
  worker::Pool &pool = session.toolkit.pool;
  const Text &text = document->snapshot().text();
  if (options.line) {
    if (*options.line == 0 || *options.line > text.lineCount()) {
      complain(options.path, "there is no line " + llvm::Twine(*options.line));
      return BadUsage;
    }
    Offset start = text.lineRange(*options.line - 1).begin;
    options.request.range = {start, start};
  }

  options.request.isPipelineTyped = !options.usesReproducer;
  if (options.usesReproducer) {
    std::vector<features::OwnPipeline> found = features::findReproducers(document->snapshot());
    if (found.empty()) {
      complain(options.path, "it has no mlir_reproducer resource");
      return BadUsage;
    }
    options.request.pipeline = found.front().pipeline;
    options.request.range = found.front().range;
    options.request.wholeChunk = true;
  }
  if (options.reduces)
    return reduce(*document, options);

  features::Preview result = pool.run(features::runPreview(Revision(*document), options.request));
  if (!result.pipeline.empty() && (result.error.empty() || !result.compiler))
    printLoweringCommand(*document, result, options.path);
  if (!result.error.empty()) {
    printError(options.path, result.error);
    return result.isBadPipeline ? BadUsage : HasErrors;
  }
  std::string name = displayName(options.path).str();
  if (options.request.rewrites)
    printRewrites(result);
  else
    llvm::outs() << (options.diff && options.request.kind != features::TransformKind::Isa
                         ? unifiedDiff(result.before.text, result.after.text, name,
                                       name + " (preview)")
                         : result.after.text);
  llvm::outs().flush();
  for (const std::string &note : result.notes)
    llvm::errs() << "note: " << printable(note) << "\n";
  if (options.proves && printVerdict(*document, options) == engine::Comparison::Differs)
    return HasErrors;
  return result.partial ? HasErrors : Fine;
}

} // namespace mlird::cli
