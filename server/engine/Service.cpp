#include "engine/Service.h"

#include "engine/api/Vocabulary.h"
#include "engine/lit/Rewrite.h"
#include "engine/lit/Runner.h"
#include "engine/preview/Bytecode.h"
#include "engine/preview/Preview.h"
#include "engine/preview/WhichPass.h"
#include "engine/project/Survey.h"
#include "engine/project/TableGen.h"
#include "engine/review/Review.h"
#include "engine/run/Run.h"
#include "engine/tool/Tool.h"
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
  return platform::confine(base.scratchFolder + "/passes", programs);
}

Service::Service(const Environment &base, worker::Router &router) : base(base) {
  router.on<Setup>([this](const Setup &given) { setup = given; });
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
    if (!confinePasses(what.tool, what.isTrusted) && what.needsConfinement)
      return Transformed{.failure = Remark{.message = unconfinedRefusal}};
    auto report = [&](const Progress &progress) { router.report(progress); };
    return what.tool.empty() ? transform(environment(), what, report)
                             : tool::transform(what, setup, report);
  });
  router.on<TryCommand>([this](const TryCommand &command) {
    confinePasses(command.tool, command.isTrusted);
    return tool::tryCommand(command);
  });
  router.on<Convert>([this](const Convert &what) {
    return what.tool.empty() ? convert(environment(), what) : tool::convert(what, setup);
  });
  router.on<Review>([this](const Review &functions) {
    platform::runInBackground();
    return review(environment(), functions);
  });
  router.on<WhichPass>([this](const WhichPass &op) {
    confinePasses();
    return findPassesForOp(environment(), op);
  });
  router.on<RunFunction>([this](const RunFunction &function) {
    // By itself, a program may write what it likes.
    if (!function.pipeline.empty())
      confinePasses();
    return run::runFunction(environment(), function);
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
  router.on<CheckWithTool>([this](const CheckWithTool &text) { return tool::check(text, setup); });
  router.on<ListPasses>(tool::listPasses);
}

} // namespace mlird::engine
