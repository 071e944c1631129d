#include "engine/api/Pipeline.h"
#include "engine/tool/Run.h"
#include "engine/tool/Tool.h"

#include "dialect/schema/Index.h"
#include "dialect/schema/PassHelp.h"
#include "problem/Wording.h"
#include "syntax/MatchNames.h"
#include "syntax/PlainTree.h"
#include "llvm/ADT/StringExtras.h"

#include <chrono>

namespace mlird::engine::tool {
namespace {

constexpr size_t maxShownLineBytes = 8192;
constexpr char allowUnregistered[] = "--allow-unregistered-dialect";

class Session {
public:
  Session(const Transform &request, const Setup &setup) : request(request), setup(setup) {
    for (auto [index, piece] : llvm::enumerate(request.pieces)) {
      Run plain =
          run(request.tool, setup, {allowUnregistered}, prepare(syntax::parsePlainly(piece.text)));
      if (plain.succeeded && plain.output.empty())
        result.failure = {.message = request.tool + " prints nothing"};
      else if (plain.succeeded)
        pieces.push_back({static_cast<uint32_t>(index), piece.text, plain.output,
                          named(plain.output, piece.text)});
      else if (plain.failure)
        result.failure = remarkOf(plain.reason(), index, "");
      else
        result.skipped.push_back(remarkOf(plain.reason(), index, ""));
    }
  }

  Transformed transform(llvm::function_ref<void(Progress)> report) {
    if (pieces.empty() || result.failure)
      return std::move(result);
    std::string pipeline = pipelineOf(request);
    std::vector<PipelineStep> steps = splitPipeline(pipeline);
    Progress progress{.before = printAll()};
    if (steps.empty())
      report(progress);
    for (const PipelineStep &step : steps) {
      progress.running = request.kind == TransformKind::Fold ? "fold" : step.pass;
      std::string name = progress.running;
      report(std::exchange(progress, {}));
      auto start = std::chrono::steady_clock::now();
      for (State &piece : pieces)
        if (!result.failure)
          advance(piece, name, flagsFor(pipeline, step));
      if (result.failure)
        return std::move(result);
      std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
      if (request.steps)
        progress.finished = {name, printAll(), time.count()};
    }
    result.finished = std::move(progress.finished);
    result.after = printAll();
    return std::move(result);
  }

private:
  /// A piece's text as the user has it, until a pass has run; and as the tool last printed it.
  struct State {
    uint32_t index;
    std::optional<std::string> written;
    std::string printed;
    /// The same, with the names that its values had before.
    std::string shown;
  };

  std::string named(StringRef printed, StringRef model) const {
    return request.keepNames
               ? syntax::matchNames(syntax::parsePlainly(printed), syntax::parsePlainly(model))
               : printed.str();
  }

  static Remark remarkOf(const Problem &problem, std::optional<uint32_t> piece,
                         const std::string &lead) {
    bool isPlaced = piece && problem.code == Code::Tool;
    auto remarkAt = [&](Range range, const std::string &message) {
      return Remark{piece.value_or(0), isPlaced ? std::optional(range.begin) : std::nullopt,
                    message};
    };
    Remark remark = remarkAt(problem.range, lead + problem.message +
                                                (problem.help.empty() ? "" : ": " + problem.help));
    remark.symptom = problem.message;
    for (const Note &note : problem.notes)
      remark.notes.push_back(remarkAt(note.range, note.message));
    return remark;
  }

  void advance(State &piece, const std::string &name, std::vector<std::string> flags) {
    flags.emplace_back(allowUnregistered);
    llvm::append_range(flags, request.toolFlags);
    std::optional<uint32_t> place = piece.written ? std::optional(piece.index) : std::nullopt;
    Run step = run(request.tool, setup, flags,
                   piece.written ? prepare(syntax::parsePlainly(*piece.written)) : piece.printed);
    if (!step.succeeded) {
      bool isDenied = says(step.reason().fullMessage(), Phrase::PermissionDenied);
      result.failure = remarkOf(step.reason(), place,
                                "'" + name + "' " + (isDenied ? denialNote : "fails") + ": ");
      result.failure->isCrash = step.hasCrashed;
      if (isDenied)
        result.failure->symptom = denialNote;
      return;
    }
    for (const Problem &problem : step.problems)
      result.notes.push_back(remarkOf(problem, place, name + ": "));
    piece.shown = named(step.output, piece.shown);
    piece.printed = std::move(step.output);
    piece.written.reset();
  }

  Printed printAll() const {
    Printed all;
    for (const State &piece : pieces) {
      all.text += all.text.empty() ? "" : "\n// -----\n";
      for (StringRef line : llvm::split(StringRef(piece.shown).rtrim(), '\n'))
        all.text += request.elideConstants && line.size() > maxShownLineBytes
                        ? line.take_front(maxShownLineBytes / 8).str() + " ...\n"
                        : line.str() + "\n";
      syntax::parsePlainly(piece.printed).walk([&](const syntax::Item &item) {
        all.ops += item.kind == syntax::ItemKind::Op;
        return true;
      });
    }
    return all;
  }

  const Transform &request;
  const Setup &setup;
  std::vector<State> pieces;
  Transformed result;
};

} // namespace

Transformed transform(const Transform &request, const Setup &setup,
                      llvm::function_ref<void(Progress)> report) {
  return Session(request, setup).transform(report);
}

Tried tryCommand(const TryCommand &request) {
  // Naming the functions on a crash's stack would take a second each time.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
  Run result = run(request.tool, {}, request.arguments, request.input);
  if (result.succeeded)
    return {Tried::Succeeded};
  return {!result.hasStarted  ? Tried::NotStarted
          : result.hasCrashed ? Tried::Crashed
                              : Tried::Failed,
          result.reason().message};
}

Described listPasses(const ListPasses &request) {
  Run help = run(request.tool, {}, {"--help"}, "");
  if (!help.succeeded)
    return {.error = help.reason().message};
  return {schema::Index::serialize({.passes = schema::readPassHelp(help.output)})};
}

Converted convert(const Convert &request, const Setup &setup) {
  std::vector<std::string> flags{allowUnregistered};
  if (request.toBytecode || request.locations)
    flags.emplace_back(request.toBytecode ? "--emit-bytecode" : "--mlir-print-debuginfo");
  if (request.version >= 0)
    flags.push_back("--emit-bytecode-version=" + std::to_string(request.version));
  Run result =
      run(request.tool, setup, flags,
          request.toBytecode ? prepare(syntax::parsePlainly(request.input), /*locations=*/true)
                             : request.input);
  if (result.succeeded &&
      (result.output.empty() || result.output.starts_with("ML\xEFR") != request.toBytecode))
    return {.error =
                request.tool + (request.toBytecode ? " prints no bytecode" : " prints no text")};
  Run check = result.succeeded && request.toBytecode
                  ? run(request.tool, setup, {allowUnregistered}, result.output)
                  : result;
  return check.succeeded ? Converted{result.output} : Converted{.error = check.reason().message};
}

} // namespace mlird::engine::tool
