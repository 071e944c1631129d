#include "engine/preview/Preview.h"

#include "engine/preview/Lowering.h"
#include "engine/preview/Printer.h"
#include "engine/preview/Stages.h"
#include "engine/preview/ValueNames.h"
#include "platform/Memory.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

constexpr size_t maxRewrites = 500, maxRewrittenBytes = 16 << 20;

std::string listSome(const std::set<std::string> &names) {
  constexpr size_t most = 5;
  auto end = std::next(names.begin(), std::min(most, names.size()));
  return llvm::join(names.begin(), end, ", ") +
         (names.size() > most ? " and " + std::to_string(names.size() - most) + " more" : "");
}

class Session {
public:
  Session(const Environment &environment, const Transform &request) : request(request) {
    for (auto [index, piece] : llvm::enumerate(request.pieces)) {
      // Never destroyed: a pass that crashed may have left it in any state, and the process ends
      // soon.
      auto *program = new Program(environment, index);
      if (std::optional<Remark> error = program->load(piece))
        result.skipped.push_back(*error);
      else
        programs.push_back(program);
    }
  }

  Transformed run(llvm::function_ref<void(Progress)> report) {
    if (programs.empty())
      return std::move(result);
    rememberNames();
    progress.before = printAll();
    if (request.kind == TransformKind::Isa) {
      report(progress);
      programs.front()->context.environment.addons.assemble(programs, request.chip, result);
      return std::move(result);
    }
    std::vector<Stage> stages =
        request.kind == TransformKind::Lower ? findLowering() : stagesOf(request);
    if (stages.empty())
      report(progress);
    for (const Stage &stage : stages) {
      std::vector<Stage> parts = request.steps && programs.size() == 1 && !stage.schedule.empty()
                                     ? stagesOfSchedule(*programs.front(), stage.schedule)
                                     : std::vector<Stage>();
      if (parts.empty())
        parts.push_back(stage);
      for (const Stage &part : parts)
        if (!runStage(part, report))
          return std::move(result);
    }
    if (request.kind == TransformKind::Lower && !finishLowering(report))
      return std::move(result);
    result.finished = std::move(progress.finished);
    result.after = result.finished ? result.finished->after
                   : lastListing   ? *lastListing
                                   : printAll();
    if (request.kind == TransformKind::Pipeline)
      for (Program *program : programs)
        llvm::append_range(result.notes, explainLeftovers(*program, request.pipeline));
    explainKeptOps();
    for (Program *program : programs)
      llvm::append_range(result.notes, program->notes);
    return std::move(result);
  }

private:
  void explainKeptOps() {
    std::set<std::string> withRewrites;
    bool keepsOps = false;
    for (Program *program : programs)
      if (program->disguised) {
        keepsOps = true;
        withRewrites.insert(program->disguised->withRewrites.begin(),
                            program->disguised->withRewrites.end());
      }
    if (!withRewrites.empty() && request.kind != TransformKind::Lower)
      result.unrun = "Not run: any folders and patterns of " + listSome(withRewrites) +
                     ", which are the project's C++. Its compiler would run them.";
    if (keepsOps && request.kind == TransformKind::Inline)
      result.notes.push_back({.message = "The project's own inliner interfaces were not asked."});
    if (keepsOps)
      result.notes.push_back({.message = "The project's own ops are kept as written, or removed if "
                                         "they are pure and not needed."});
  }

  /// One pipeline serves all chunks, as it would on a RUN line, so theirs are merged.
  std::vector<Stage> findLowering() {
    Program &first = *programs.front();
    lowering::Means means = meansOfLowering(first.context.environment);
    Transform found{.kind = TransformKind::Pipeline};
    std::vector<std::string> merged;
    for (Program *program : programs) {
      lowering::Climb way = lowering::lowerToLlvm(*program->module, means);
      if (!stop)
        stop = explainStop(*program, way.end(*program->module), way);
      auto next = merged.begin();
      for (const lowering::Trial &step : way.steps) {
        auto same = std::find(next, merged.end(), step.pass);
        next = (same != merged.end() ? same : merged.insert(next, step.pass)) + 1;
      }
    }
    found.pipeline = progress.pipeline = "builtin.module(" + llvm::join(merged, ",") + ")";
    return stagesOf(found);
  }

  /// The steps that LLVM takes. False if there is no result.
  bool finishLowering(llvm::function_ref<void(Progress)> report) {
    for (auto [language, name] :
         {std::pair(Language::Llvm, "LLVM IR"), {Language::Assembly, "assembly"}}) {
      if (language > request.emit && !stop)
        break;
      progress.running = name;
      report(std::exchange(progress, {}));
      auto start = std::chrono::steady_clock::now();
      result.failure = stop;
      lastListing = {.language = language};
      for (Program *program : programs)
        if (!result.failure)
          result.failure = appendLlvm(*lastListing, *program);
      if (result.failure)
        return false;
      std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
      if (request.steps)
        progress.finished = {name, *lastListing, time.count()};
    }
    return true;
  }

  bool runStage(const Stage &stage, llvm::function_ref<void(Progress)> report) {
    progress.running = stage.name;
    report(std::exchange(progress, {}));
    auto start = std::chrono::steady_clock::now();
    std::optional<std::chrono::seconds> limit;
    if (request.patience > 0)
      limit.emplace(request.patience);
    for (Program *program :
         request.rewrites ? llvm::ArrayRef(programs) : llvm::ArrayRef<Program *>())
      program->onRewrite = [&](const Remark &rewrite) { reportRewrite(stage, rewrite, report); };
    for (Program *program : programs)
      if (!result.failure)
        result.failure = program->run(stage.name, [&] { return stage.run(*program); }, limit);
    std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (result.failure)
      return false;
    rememberNames();
    if (request.steps)
      progress.finished = {rewrites == 0 ? stage.name : "the rest of " + stage.name, printAll(),
                           time.count()};
    return !result.failure;
  }

  void reportRewrite(const Stage &stage, const Remark &rewrite,
                     llvm::function_ref<void(Progress)> report) {
    // Each step holds all of the text.
    if (rewrites == maxRewrites || rewrittenBytes > maxRewrittenBytes)
      return;
    Printed now = printAll(/*isGuarded=*/true);
    report({.running = stage.name, .finished = Step{rewrite.message, now}});
    rewrittenBytes += now.text.size();
    ++rewrites;
  }

  void rememberNames() {
    for (Program *program : programs)
      if (!result.failure && request.keepNames)
        result.failure = program->inspect("naming", [&] {
          program->remember(ValueNames(*program, *program->module->getOperation()));
        });
  }

  /// It `isGuarded` in the middle of a pass, and guards do not nest.
  Printed printAll(bool isGuarded = false) {
    Printed all;
    uint32_t lines = 0;
    for (Program *program : programs) {
      Printed one;
      auto print = [&] {
        one = request.keepNames ? printProgram(*program, request.elideConstants)
                                : printPlainly(*program);
      };
      if (isGuarded)
        print();
      else if (!result.failure)
        result.failure = program->inspect("printing", print);
      if (program != programs.front()) {
        all.text += "\n// -----\n";
        lines += 2;
      }
      for (Origin origin : one.origins)
        all.origins.push_back({origin.line + lines, origin.piece, origin.offset});
      lines += StringRef(one.text).count('\n');
      all.text += one.text;
      all.ops += one.ops;
    }
    return all;
  }

  const Transform &request;
  std::vector<Program *> programs;
  Progress progress;
  size_t rewrites = 0, rewrittenBytes = 0;
  Transformed result;
  /// Of `Lower`: why it will stop short, and what LLVM last made.
  std::optional<Remark> stop;
  std::optional<Printed> lastListing;
};

} // namespace

Transformed transform(const Environment &environment, const Transform &request,
                      llvm::function_ref<void(Progress)> report) {
  platform::poisonUnusedMemory();
  if (request.kind == TransformKind::Pipeline)
    if (std::optional<std::string> complaint = checkPipeline(request.pipeline))
      return {.failure = Remark{.message = *complaint}, .isBadPipeline = true};
  return Session(environment, request).run(report);
}

} // namespace mlird::engine
