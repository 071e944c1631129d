#include "features/preview/ToolCommands.h"

#include "engine/api/Pipeline.h"
#include "features/Conversion.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace mlird::features {
namespace {

using engine::Tried;
using ProjectPtr = std::shared_ptr<const project::Project>;

constexpr std::chrono::seconds loweringLimit(10);

/// An opt tool with its flags.
class Command {
public:
  /// With no `tool` it is upstream's, which is given the project's plugins and IRDL.
  Command(ProjectPtr project, const std::string &tool, std::vector<std::string> given)
      : project(std::move(project)), isUpstream(tool.empty()), program(tool), path(tool) {
    if (isUpstream)
      findUpstream();
    llvm::append_range(flags, given);
  }

  std::string name() const { return llvm::sys::path::filename(program).str(); }

  std::string onFile(StringRef file) const {
    return quotedForShell(program) + spelledFlags() + " " + quotedForShell(file);
  }

  std::string holding(StringRef ir) const {
    std::string end = "EOF";
    while (ir.contains(end))
      end += "_";
    return quotedForShell(program) + spelledFlags() + " <<'" + end + "'\n" + ir.rtrim().str() +
           "\n" + end + "\n";
  }

  std::string runLine() const {
    return "// RUN: " + (isUpstream ? "mlir-opt" : name()) + " %s" +
           llvm::join(llvm::split(spelledFlags(), '%'), "%%");
  }

  /// Runs it on `input`, or on `file` if that is given. Nothing if it takes too long.
  Task<std::optional<Tried>> run(worker::Pool &pool, std::string input, worker::milliseconds limit,
                                 std::string file = "") const {
    if (path.empty())
      co_return Tried{Tried::NotStarted, program + " is not on PATH"};
    engine::TryCommand request{path, flags, std::move(input),
                               !isUpstream && project->configuration.distrust().empty()};
    if (!file.empty())
      request.arguments.push_back(std::move(file));
    worker::Result<Tried> result = co_await worker::startJob(pool, request, limit);
    if (result)
      co_return std::move(*result);
    if (result.failure().kind == worker::Failure::TimedOut)
      co_return std::nullopt;
    co_return Tried{Tried::NotStarted, "trying it " + result.failure().what};
  }

private:
  void findUpstream() {
    // Debian's name for it has the version.
    std::string numbered = "mlir-opt-" + std::to_string(LLVM_VERSION_MAJOR);
    program = llvm::sys::findProgramByName(numbered) ? numbered : "mlir-opt";
    if (llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(program))
      path = *found;
    flags = engine::flagsToLoad(project->setup);
  }

  std::string spelledFlags() const {
    std::string spelled;
    for (StringRef flag : flags) {
      auto [key, value] = flag.split('=');
      spelled += " " + quotedForShell(key) + (value.empty() ? "" : "=" + quotedForShell(value));
    }
    std::ranges::replace(spelled, '\n', ' ');
    return spelled;
  }

  ProjectPtr project;
  bool isUpstream;
  /// As a shell is to name it; and where it is, or empty.
  std::string program, path;
  std::vector<std::string> flags;
};

bool endsAlike(const Preview &failure, const std::optional<Tried> &tried) {
  if (failure.symptom == engine::hangSymptom || !tried)
    return failure.symptom == engine::hangSymptom && !tried;
  if (failure.isCrash)
    return tried->ending == Tried::Crashed;
  return tried->ending == Tried::Failed &&
         StringRef(failure.symptom).contains(StringRef(tried->reason).split('\n').first);
}

/// For a trial that has not gone as wanted.
std::string describe(const Command &command, const std::optional<Tried> &tried) {
  if (!tried)
    return command.name() + " does not finish it in time.";
  std::string reason = StringRef(tried->reason).split('\n').first.str();
  switch (tried->ending) {
  case Tried::Succeeded:
    return command.name() + " does not fail on it.";
  case Tried::Failed:
    return command.name() + " fails on it with: " + reason;
  case Tried::Crashed:
    return reason + " on it.";
  case Tried::NotStarted:
    break;
  }
  return "It is untried: " + reason + ".";
}

bool hasSameTokens(const Text &first, const Text &second) {
  return std::ranges::equal(syntax::tokenize(first, {0, first.size()}),
                            syntax::tokenize(second, {0, second.size()}), {}, &Token::text,
                            &Token::text);
}

bool isSaved(const Snapshot &snapshot) {
  auto file = llvm::MemoryBuffer::getFile(snapshot.path());
  return file &&
         (isBytecode((*file)->getBuffer()) || (*file)->getBuffer() == snapshot.text().str());
}

Command lowerer(const Snapshot &snapshot, const std::string &pipeline, bool hasChunks) {
  std::vector<std::string> flags{"--pass-pipeline=" + pipeline};
  if (hasChunks)
    flags.emplace_back("--split-input-file");
  return {snapshot.project(), "", flags};
}

bool isUsable(const std::optional<Tried> &tried) {
  return tried && (tried->ending == Tried::Succeeded || tried->ending == Tried::NotStarted);
}

/// The pipeline of one function may not do for the others.
Task<std::string> runLineForWholeFile(worker::Pool &pool, const Snapshot &snapshot) {
  if (snapshot.isLarge())
    co_return "";
  PreviewRequest request{
      .kind = TransformKind::Lower, .keepNames = false, .timeLimit = loweringLimit};
  Preview whole = co_await runPreview(pool, snapshot, request);
  if (!whole.error.empty() || whole.partial)
    co_return "";
  Command command = lowerer(snapshot, whole.pipeline, snapshot.tree().chunks().size() > 1);
  co_return isUsable(co_await command.run(pool, whole.input, loweringLimit)) ? command.runLine()
                                                                             : "";
}

} // namespace

std::string quotedForShell(StringRef word) {
  bool isPlain =
      llvm::all_of(word, [](char c) { return llvm::isAlnum(c) || StringRef("-_./").contains(c); });
  return isPlain ? word.str() : "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

Task<Reproducer> reproduce(worker::Pool &pool, ProjectPtr project, const Preview &failure,
                           std::string pipeline, std::string ir, worker::milliseconds timeLimit) {
  std::vector<std::string> flags{"--split-input-file", "--allow-unregistered-dialect"};
  llvm::append_range(flags, failure.toolFlags);
  llvm::append_range(flags, engine::flagsFor(pipeline, engine::splitPipeline(pipeline)));
  Command command(std::move(project), failure.tool, flags);
  ir = StringRef(ir).rtrim().str() + "\n";
  Reproducer out{command.runLine() + "\n\n" + ir, command.holding(ir)};

  std::optional<Tried> tried = co_await command.run(pool, ir, timeLimit);
  // A crash on memory that was never set can come and go with a comment.
  if (failure.isCrash && endsAlike(failure, tried))
    tried = co_await command.run(pool, out.test, timeLimit);
  out.failsAlike = endsAlike(failure, tried);
  out.trial =
      out.failsAlike ? command.name() + " fails on it in the same way." : describe(command, tried);
  if (failure.isCrash && failure.tool.empty() && tried && tried->ending == Tried::Succeeded)
    out.trial += " The pass may read memory that it never set, which mlird fills with junk.";
  co_return out;
}

Task<LoweringCommands> commandsForLowering(worker::Pool &pool, const Snapshot &snapshot,
                                           const Preview &preview, std::string path) {
  bool isWhole = hasSameTokens(snapshot.text(), Text(preview.input));
  Task<std::string> ofWholeFile =
      isWhole ? Task<std::string>() : runLineForWholeFile(pool, snapshot);
  Command command =
      lowerer(snapshot, preview.pipeline, isWhole && snapshot.tree().chunks().size() > 1);

  LoweringCommands out;
  std::optional<Tried> tried;
  if (isWhole && isSaved(snapshot)) {
    out.command = command.onFile(path);
    tried = co_await command.run(pool, "", loweringLimit, snapshot.path());
  }
  if (out.command.empty() || (tried && !isUsable(tried))) {
    out.command = command.holding(preview.input);
    tried = co_await command.run(pool, preview.input, loweringLimit);
  }
  out.trial = tried && tried->ending == Tried::Succeeded ? command.name() + " has run it."
                                                         : describe(command, tried);
  if (!isWhole)
    out.runLine = co_await ofWholeFile;
  else if (isUsable(tried))
    out.runLine = command.runLine();
  if (!out.runLine.empty())
    out.runLine += " | FileCheck %s";
  co_return out;
}

} // namespace mlird::features
