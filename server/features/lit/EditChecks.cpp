#include "features/lit/EditChecks.h"

#include "features/lit/RunLinePasses.h"
#include "features/lit/RunTest.h"
#include "features/preview/Preview.h"
#include "features/preview/Scope.h"
#include "syntax/lit/Checks.h"
#include "syntax/lit/PassFlags.h"
#include "text/Diff.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

using engine::FileCheckUse;
using engine::TestResult;
using llvm::createStringError;
using syntax::Command;

std::vector<syntax::RunLine> runLinesOf(const Snapshot &snapshot) {
  return syntax::findRunLines(snapshot.tree(), snapshot.settings().lit.substitutions);
}

bool checksTestItself(const Command &command) {
  return command.isFileCheck() && !command.negated && llvm::is_contained(command.words, "%s");
}

/// Whether the engine prints what the commands before a FileCheck would.
bool isPlainPipeline(const Snapshot &snapshot, const syntax::RunLine &line) {
  ArrayRef<Command> tools = ArrayRef(line.commands).drop_back();
  auto isPlain = [](const Command &each) {
    return each.isOpt() && each.piped && !each.negated && !each.redirects;
  };
  auto changesPrinting = [](StringRef word) {
    return word.contains("-mlir-") && !word.contains("-mlir-disable-threading");
  };
  return !tools.empty() && !line.isOpaque && !line.isConditional && llvm::all_of(tools, isPlain) &&
         (llvm::is_contained(tools.front().words, "%s") || tools.front().input == "%s") &&
         llvm::none_of(llvm::drop_begin(tools.back().words), changesPrinting) &&
         llvm::all_of(snapshot.tree().chunks(),
                      [](auto &chunk) { return engineCanParse(chunk->root); });
}

/// Whether the test has a RUN line that checks it, and that lit or the engine may be able to run.
bool mayGetCheckedOutput(const Snapshot &snapshot) {
  return llvm::any_of(runLinesOf(snapshot), [&](const syntax::RunLine &line) {
    return llvm::any_of(line.commands, checksTestItself) &&
           (!needsBuild(snapshot.configuration(), snapshot.path(), line) ||
            (mayRunPasses(snapshot, syntax::readPassFlags(line.commands).pipeline) &&
             isPlainPipeline(snapshot, line)));
  });
}

/// What each FileCheck would be given, as far as that can be known without running anything of the
/// project's. `obstacle` gets the reason for the first that cannot.
Task<std::vector<FileCheckUse>> previewUses(worker::Pool &pool, const Snapshot &snapshot,
                                            std::string &obstacle) {
  std::vector<FileCheckUse> uses;
  for (const syntax::RunLine &line : runLinesOf(snapshot)) {
    for (const Command &command : llvm::make_filter_range(line.commands, checksTestItself)) {
      FileCheckUse use{snapshot.text().lineOf(line.range.begin)};
      for (StringRef word : llvm::split(snapshot.settings().lit.fileCheckOptions, ' '))
        use.arguments.push_back(word.str());
      llvm::append_range(use.arguments, llvm::drop_begin(command.words));
      if (&command == &line.commands.back() && isPlainPipeline(snapshot, line)) {
        PreviewRequest request{.kind = TransformKind::Pipeline,
                               .pipeline = syntax::readPassFlags(line.commands).pipeline,
                               .elideConstants = false,
                               .keepNames = false,
                               .compiler = engine::Compiler()};
        Preview preview = co_await runPreview(pool, snapshot, request);
        if (preview.error.empty() && (!preview.partial || line.mayHaveFlag("verify-diagnostics")))
          use.input = preview.after.text;
        else if (!preview.isBadPipeline)
          obstacle = preview.partial ? preview.notes.back() : preview.error;
      }
      uses.push_back(use);
      // The suite may ask for this, and its configuration cannot be read without running it.
      use.arguments.emplace_back("--enable-var-scope");
      uses.push_back(std::move(use));
    }
  }
  co_return uses;
}

Task<TestResult> survey(worker::Pool &pool, const Snapshot &snapshot, std::string text,
                        std::string scratchFolder) {
  return runTest(pool, snapshot.configuration(),
                 {.path = snapshot.path(),
                  .text = std::move(text),
                  .scratchFolder = std::move(scratchFolder),
                  .surveys = true});
}

bool hasCondition(const Snapshot &snapshot) {
  return llvm::any_of(snapshot.tree().directives(), [&](Range comment) {
    return llvm::is_contained({"XFAIL", "REQUIRES", "UNSUPPORTED"},
                              snapshot.text().view(comment).ltrim("/ \t").split(':').first);
  });
}

bool isWorse(const TestResult &before, const TestResult &after) {
  return after.failedLines.size() > before.failedLines.size() ||
         after.uses.size() != before.uses.size() ||
         llvm::any_of(llvm::zip(before.uses, after.uses), [](auto both) {
           return std::get<0>(both).passes && !std::get<1>(both).passes;
         });
}

std::vector<Edit> editsBetween(StringRef before, StringRef after) {
  std::vector<StringRef> oldLines = splitLines(before), newLines = splitLines(after);
  auto startOf = [&](uint32_t line) {
    return static_cast<Offset>(line < oldLines.size() ? oldLines[line].data() - before.data()
                                                      : before.size());
  };
  std::vector<Edit> edits;
  for (const Hunk &hunk : diff(oldLines, newLines))
    edits.push_back(
        {{startOf(hunk.before.begin), startOf(hunk.before.end)},
         llvm::join(ArrayRef(newLines).slice(hunk.after.begin, hunk.after.size()), "")});
  return edits;
}

} // namespace

const Item *functionToCheck(const Snapshot &snapshot, Range range) {
  const Item *function = scopeOf(snapshot, range).focus;
  return function && function->symbol() && !function->traits().symbolTable &&
                 mayGetCheckedOutput(snapshot)
             ? function
             : nullptr;
}

bool touchesDirective(const Snapshot &snapshot, Range range) {
  range = snapshot.text().lineAround(range.begin).joinedWith(range);
  if (llvm::none_of(snapshot.tree().directives(), [&](Range each) { return each.touches(range); }))
    return false;
  syntax::Checks checks(snapshot.tree(), snapshot.settings().lit.substitutions);
  auto isTouched = [&](const syntax::CheckDirective &each) { return each.comment.touches(range); };
  return llvm::any_of(checks.directives, isTouched) && mayGetCheckedOutput(snapshot);
}

Task<llvm::Expected<ChecksEdit>>
editChecks(worker::Pool &pool, std::shared_ptr<const Snapshot> snapshot, ChecksRequest request) {
  engine::RewriteChecks rewrite{.text = snapshot->text().str(), .range = request.range};
  if (request.kind == ChecksRequest::Write) {
    const Item *function = functionToCheck(*snapshot, request.range);
    if (!function)
      co_return createStringError("there is no function here that a RUN line checks");
    rewrite.function = function->nameRange().begin;
  }

  TestResult before{.message =
                        "this test's RUN lines must be run, which needs a trusted workspace"};
  if (!request.scratchFolder.empty())
    before = co_await survey(pool, *snapshot, rewrite.text, request.scratchFolder);
  bool hasRun = before.status == TestResult::Passed || before.isExpectedToFail;
  if (request.kind == ChecksRequest::Update) {
    if (before.isExpectedToFail || before.status == TestResult::Skipped)
      co_return ChecksEdit();
    if (!hasRun && hasCondition(*snapshot))
      co_return createStringError("only lit can tell whether this test is meant to pass: " +
                                  before.message);
  }
  rewrite.uses = before.uses;
  if (!hasRun)
    rewrite.uses = co_await previewUses(pool, *snapshot, before.message);
  else if (!before.failedLines.empty())
    before.message = "the RUN line on line " + std::to_string(before.failedLines.front() + 1) +
                     " fails, and not for its CHECK lines; run it to see why";
  bool isAllKnown = llvm::all_of(rewrite.uses, [](auto &use) { return use.input.has_value(); });
  if ((!isAllKnown || !hasRun) &&
      llvm::none_of(rewrite.uses, [](auto &use) { return use.input.has_value(); }))
    co_return createStringError(before.message);

  auto result = co_await snapshot->project()->startJob(pool, rewrite, std::chrono::minutes(2));
  if (!result)
    co_return createStringError("matching the CHECK lines " + result.failure().what);
  if (!result->refusal.empty())
    co_return createStringError(result->refusal + (isAllKnown ? "" : ": " + before.message));
  if (hasRun && result->text != rewrite.text)
    if (isWorse(before, co_await survey(pool, *snapshot, result->text, request.scratchFolder)))
      co_return createStringError("the new CHECK lines would make a RUN line fail that passes now");
  co_return ChecksEdit{editsBetween(rewrite.text, result->text), result->updated,
                       std::move(result->left)};
}

} // namespace mlird::features
