#include "engine/preview/Preview.h"

#include "engine/api/Pipeline.h"
#include "engine/preview/Inlining.h"
#include "engine/preview/Printer.h"
#include "engine/preview/Rewrites.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "platform/Memory.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

struct Stage {
  std::string name;
  std::function<bool(Program &)> run;
};

/// As in `mlir-opt`, passes find their own ops unless the pipeline says where each runs.
mlir::OpPassManager::Nesting nestingOf(StringRef pipeline) {
  return withoutAnchor(pipeline) == pipeline ? mlir::OpPassManager::Nesting::Implicit
                                             : mlir::OpPassManager::Nesting::Explicit;
}

/// MLIR's complaint about a pipeline, without the excerpt that follows it; or nothing.
std::optional<std::string> checkPipeline(StringRef pipeline) {
  static const bool registered = (mlir::registerAllPasses(), true);
  (void)registered;
  std::string message;
  llvm::raw_string_ostream stream(message);
  bool parsed = false;
  auto fault = platform::runGuarded([&] {
    mlir::OpPassManager passes(mlir::ModuleOp::getOperationName(), nestingOf(pipeline));
    parsed = mlir::succeeded(mlir::parsePassPipeline(withoutAnchor(pipeline), passes, stream));
  });
  if (parsed)
    return std::nullopt;
  StringRef complaint = fault ? StringRef(fault->cause) : StringRef(message).split('\n').first;
  return "bad pipeline: " +
         (complaint.contains("error: ") ? complaint.split("error: ").second : complaint).str();
}

std::vector<Stage> stagesOf(const Transform &request) {
  switch (request.kind) {
  case TransformKind::Fold:
    return {{"fold", fold}};
  case TransformKind::Canonicalize:
    return {{"canonicalize", canonicalize}};
  case TransformKind::Inline:
    return {{"inline", inlineCalls}};
  case TransformKind::Pipeline:
  case TransformKind::Isa:
    break;
  }
  std::vector<Stage> stages;
  for (const PipelineStep &step : splitPipeline(request.pipeline)) {
    stages.push_back(
        {step.pass, [text = step.text, nesting = nestingOf(request.pipeline)](Program &program) {
           mlir::PassManager passes(program.module.get()->getName(), nesting);
           passes.enableVerifier(false);
           return mlir::succeeded(mlir::parsePassPipeline(text, passes)) &&
                  mlir::succeeded(passes.run(*program.module));
         }});
  }
  return stages;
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
    Progress progress{.before = printAll()};
    if (request.kind == TransformKind::Isa) {
      report(progress);
      programs.front()->context.environment.addons.assemble(programs, request.chip, result);
      return std::move(result);
    }
    std::vector<Stage> stages = stagesOf(request);
    if (stages.empty())
      report(progress);
    for (const Stage &stage : stages) {
      progress.running = stage.name;
      report(std::exchange(progress, {}));
      auto start = std::chrono::steady_clock::now();
      for (Program *program : programs)
        if (!result.failure)
          result.failure = program->run(stage.name, [&] { return stage.run(*program); });
      std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
      if (request.steps && !result.failure)
        progress.finished = {stage.name, printAll(), time.count()};
      if (result.failure)
        return std::move(result);
    }
    result.finished = std::move(progress.finished);
    result.after = result.finished ? result.finished->after : printAll();
    if (llvm::any_of(programs, [](Program *program) { return program->disguised.has_value(); }))
      result.notes.push_back(
          {.message = "Ops of private dialects are kept as written: their own folders and patterns "
                      "did not run, nor had their inliner a say. The project's \"optTool\" would "
                      "run them."});
    for (Program *program : programs)
      llvm::append_range(result.notes, program->notes);
    return std::move(result);
  }

private:
  Printed printAll() {
    Printed all;
    uint32_t lines = 0;
    for (Program *program : programs) {
      Printed one;
      if (!result.failure)
        result.failure = program->run("printing", [&] {
          one = request.keepNames ? printProgram(*program, request.elideConstants)
                                  : printPlainly(*program);
          return true;
        });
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
  Transformed result;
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
