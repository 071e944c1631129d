#include "features/preview/ToolCommands.h"

#include "engine/api/Pipeline.h"
#include "engine/api/Tools.h"
#include "features/Conversion.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

namespace mlird::features {
namespace {

using engine::Tried;
using ProjectPtr = std::shared_ptr<const project::Project>;

constexpr std::chrono::seconds loweringLimit(10);

/// An opt tool with its flags.
class Command {
public:
  /// With no `compiler` it is upstream's, which is given the project's plugins and IRDL.
  Command(ProjectPtr project, engine::Compiler given, std::vector<std::string> ownFlags)
      : project(std::move(project)), isUpstream(!given), compiler(std::move(given)),
        words(engine::commandOf(compiler)) {
    if (isUpstream)
      findUpstream();
    llvm::append_range(flags, ownFlags);
  }

  const std::string &name() const { return compiler.name; }
  /// Gives its output to another.
  void pipeInto(Command other) { next = std::make_shared<Command>(std::move(other)); }

  std::string onFile(StringRef file) const { return spelled(" " + quotedForShell(file)); }

  std::string holding(StringRef ir) const {
    std::string end = "EOF";
    while (ir.contains(end))
      end += "_";
    return spelled(" <<'" + end + "'") + "\n" + ir.rtrim().str() + "\n" + end + "\n";
  }

  std::string runLine() const { return "// RUN: " + inRunLine(" %s"); }

  /// Runs it on `input`, or on `file` if that is given. Nothing if it takes too long.
  Task<std::optional<Tried>> run(worker::Pool &pool, std::string input, worker::milliseconds limit,
                                 std::string file = "") const {
    if (!compiler)
      co_return Tried{Tried::NotStarted, name() + " is not on PATH"};
    engine::TryCommand request{compiler, flags, std::move(input),
                               !isUpstream && project->configuration.distrust().empty()};
    project->compilers.wake(pool, compiler);
    if (!file.empty())
      request.arguments.push_back(std::move(file));
    worker::Result<Tried> result = co_await worker::startJob(pool, request, limit);
    if (result && next && result->ending == Tried::Succeeded)
      co_return co_await next->run(pool, std::move(result->output), limit);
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
    compiler.name = llvm::sys::findProgramByName(numbered) ? numbered : "mlir-opt";
    words = {compiler.name};
    if (llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(compiler.name))
      compiler.program = *found;
    flags = engine::flagsToLoad(project->setup);
  }

  std::string spelledWords() const {
    return llvm::join(llvm::map_range(words, quotedForShell), " ");
  }

  std::string spelled(const std::string &input) const {
    return spelledWords() + spelledFlags() + input + (next ? " | " + next->spelled("") : "");
  }

  std::string inRunLine(const std::string &input) const {
    std::string tool = isUpstream ? "mlir-opt" : compiler.isPython() ? spelledWords() : name();
    return tool + input + llvm::join(llvm::split(spelledFlags(), '%'), "%%") +
           (next ? " | " + next->inRunLine("") : "");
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
  engine::Compiler compiler;
  /// As a shell is to start it.
  std::vector<std::string> words;
  std::vector<std::string> flags;
  std::shared_ptr<Command> next;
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

Command lowerer(const Snapshot &snapshot, const Preview &preview, bool hasChunks) {
  auto commandOf = [&](engine::Compiler compiler, std::vector<std::string> flags) {
    if (hasChunks)
      flags.emplace_back("--split-input-file");
    return Command(snapshot.project(), std::move(compiler), std::move(flags));
  };
  Command upstream = commandOf({}, {"--pass-pipeline=" + preview.pipeline});
  std::vector<engine::PipelineStep> descent = engine::splitPipeline(preview.descent);
  if (descent.empty())
    return upstream;
  Command first = commandOf(preview.compiler, engine::flagsFor(preview.descent, descent));
  if (!engine::splitPipeline(preview.pipeline).empty())
    first.pipeInto(std::move(upstream));
  return first;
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
  Command command = lowerer(snapshot, whole, snapshot.tree().chunks().size() > 1);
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
  Command command(std::move(project), failure.compiler, flags);
  ir = StringRef(ir).rtrim().str() + "\n";
  Reproducer out{command.runLine() + "\n\n" + ir, command.holding(ir)};

  std::optional<Tried> tried = co_await command.run(pool, ir, timeLimit);
  // A crash on memory that was never set can come and go with a comment.
  if (failure.isCrash && endsAlike(failure, tried))
    tried = co_await command.run(pool, out.test, timeLimit);
  out.failsAlike = endsAlike(failure, tried);
  out.tool = command.name();
  out.output = tried && tried->ending == Tried::Succeeded ? tried->output : "";
  out.trial =
      out.failsAlike ? command.name() + " fails on it in the same way." : describe(command, tried);
  if (failure.isCrash && !failure.compiler && tried && tried->ending == Tried::Succeeded)
    out.trial += " The pass may read memory that it never set, which mlird fills with junk.";
  co_return out;
}

Task<LoweringCommands> commandsForLowering(worker::Pool &pool, const Snapshot &snapshot,
                                           const Preview &preview, std::string path) {
  bool isWhole = hasSameTokens(snapshot.text(), Text(preview.input));
  Task<std::string> ofWholeFile =
      isWhole ? Task<std::string>() : runLineForWholeFile(pool, snapshot);
  Command command = lowerer(snapshot, preview, isWhole && snapshot.tree().chunks().size() > 1);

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
