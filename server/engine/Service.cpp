#include "engine/Service.h"

#include "engine/analysis/ir/Context.h"
#include "engine/api/Vocabulary.h"
#include "engine/compiler/Compiler.h"
#include "engine/lit/Rewrite.h"
#include "engine/lit/Runner.h"
#include "engine/preview/Bytecode.h"
#include "engine/preview/Preview.h"
#include "engine/preview/WhichPass.h"
#include "engine/preview/WhyNot.h"
#include "engine/project/Survey.h"
#include "engine/project/TableGen.h"
#include "engine/review/Review.h"
#include "engine/run/Run.h"
#include "engine/run/proof/Refinement.h"
#include "platform/Confinement.h"
#include "platform/Process.h"

namespace mlird::engine {

constexpr char unconfinedRefusal[] =
    "this pipeline needs a trusted workspace, or --trust: a pass can write files and start "
    "programs, and this kernel has no Landlock to deny it that";

bool Service::confinePasses(const std::string &tool, bool isTrusted) {
  std::vector<std::string> programs;
  // A tool may be a script, and needs the system's loader in any case.
  if (!tool.empty() && isTrusted)
    programs = {"/"};
  else if (!tool.empty())
    programs = {tool, "/bin", "/usr/bin", "/lib", "/lib64", "/usr/lib", "/usr/lib64"};
  return platform::confine(passesFolder(), programs);
}

compiler::Driver &Service::driverOf(const Compiler &compiler) {
  if (!driver || driver->compiler != compiler)
    driver.emplace(compiler, setup, passesFolder());
  return *driver;
}

const schema::Index &Service::schema() {
  return projectSchema ? *projectSchema
                       : projectSchema.emplace(base.schema.extendedBy(setup.schema));
}

Service::Service(const Environment &base, worker::Router &router) : base(base) {
  router.on<Setup>([this](Setup &given) { setup = std::move(given); });
  router.on<Open>([this](const Open &open) {
    analysis().open(open.text);
    return analysis().verdict();
  });
  router.on<Update>([this](const Update &update) {
    analysis().apply(update.edits);
    for (const auto &[question, answer] : update.answers)
      analysis().learn(question, answer);
    return analysis().verdict();
  });
  router.onIdle = [this] { return opened && opened->workAhead(); };
  router.on<Inspect>([this](const Inspect &values) { return analysis().inspect(values); });
  router.on<Transform>([this, &router](const Transform &what) {
    if (!confinePasses(what.compiler.program, what.isTrusted) && what.needsConfinement)
      return Transformed{.failure = Remark{.message = unconfinedRefusal}};
    auto report = [&](const Progress &progress) { router.report(progress); };
    return what.compiler ? compiler::transform(driverOf(what.compiler), what, schema(), report)
                         : transform(environment(), what, report);
  });
  router.on<TryCommand>([this](const TryCommand &command) {
    confinePasses(command.compiler.program, command.isTrusted);
    return compiler::tryCommand(driverOf(command.compiler), command);
  });
  router.on<Convert>([this](const Convert &what) {
    return what.compiler ? compiler::convert(driverOf(what.compiler), what)
                         : convert(environment(), what);
  });
  router.on<Review>([this](const Review &functions) {
    platform::runInBackground();
    if (!reviewContext)
      reviewContext = std::make_shared<Context>(environment());
    return review(reviewContext, functions);
  });
  router.on<WhichPass>([this](const WhichPass &op) {
    confinePasses();
    return findPassesForOp(environment(), op);
  });
  router.on<WhyNot>([this](const WhyNot &op) {
    confinePasses(op.compiler.program, /*isTrusted=*/true);
    return op.compiler ? compiler::findSimplifications(driverOf(op.compiler), op, schema())
                       : findSimplifications(environment(), op);
  });
  router.on<RunFunction>([this](const RunFunction &function) {
    // By itself, a program may write what it likes.
    if (!function.pipeline.empty())
      confinePasses();
    return run::runFunction(environment(), function);
  });
  router.on<CompareFunctions>([this](const CompareFunctions &pair) {
    return proof::compareFunctions(environment(), pair);
  });
  router.on<RunTest>(lit::runTest);
  router.on<FindTests>(lit::findTests);
  router.on<RewriteChecks>([this](const RewriteChecks &checks) {
    return lit::rewriteChecks(checks, vocabularyOf(environment().schema));
  });
  router.on<Describe>([this](const Describe &) { return extended().describe(); });
  router.on<ReadTableGen>(
      [&base](const ReadTableGen &file) { return readTableGen(file, base.schema); });
  router.on<SurveyTableGen>(survey);
  router.on<FindSurroundings>(findSurroundings);
  router.on<AwaitJudge>([this](const AwaitJudge &next) {
    compiler::awaitJudge(driverOf(next.how.compiler), next.how);
    schema();
  });
  router.on<Judge>([this, &router](const Judge &texts) {
    return compiler::judge(driverOf(texts.how.compiler), texts, schema(),
                           [&](const Judged &soFar) { router.report(soFar); });
  });
  router.on<ListPasses>(
      [this](const ListPasses &of) { return compiler::listPasses(driverOf(of.compiler)); });
  router.on<ServeBindings>([this](const ServeBindings &bindings) {
    confinePasses(bindings.compiler.program, /*isTrusted=*/true);
    driverOf(bindings.compiler).serveBindings();
    // The front process notices the end of a worker, and starts another.
    std::_Exit(1);
  });
}

} // namespace mlird::engine
