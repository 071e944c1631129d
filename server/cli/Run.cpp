#include "cli/Commands.h"
#include "features/run/RunFunction.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::cli {
namespace {

/// Null, after a message, if there is none.
Item *findEntry(const Snapshot &snapshot, const RunOptions &options) {
  std::vector<Item *> functions = features::runnableFunctions(snapshot);
  std::string wanted =
      "@" + (options.entry.empty() ? "main" : StringRef(options.entry).ltrim('@').str());
  std::vector<StringRef> names;
  for (Item *function : functions)
    if (names.emplace_back(function->symbol()->str()) == wanted)
      return function;
  if (options.entry.empty() && functions.size() == 1)
    return functions.front();
  constexpr size_t maxNames = 10;
  complain(options.path,
           "there is no function " + wanted + " with a body" +
               (names.empty() ? ""
                              : "; --entry can name " +
                                    llvm::join(ArrayRef(names).take_front(maxNames), ", ")));
  return nullptr;
}

void note(StringRef text) {
  for (StringRef line : llvm::split(text, '\n'))
    llvm::errs() << "note: " << printable(line) << "\n";
}

/// False if a pass changes the outcome.
bool reportSteps(const RunOptions &options, ArrayRef<engine::Ran::Step> steps) {
  for (const engine::Ran::Step &step : steps) {
    if (step.verdict == engine::Ran::Step::Unknown)
      note("after '" + step.pass + "' it cannot be run: " + step.detail);
    if (step.verdict == engine::Ran::Step::Same && step.certainty.empty())
      note("'" + step.pass + "' changes nothing");
    if (!step.certainty.empty())
      note("'" + step.pass + "' is " + step.certainty + " " + step.detail);
    if (step.verdict != engine::Ran::Step::Differs)
      continue;
    complain(options.path, "'" + step.pass + "', pass " + llvm::Twine(steps.size()) +
                               " of the pipeline, changes the outcome");
    note(step.detail);
    return false;
  }
  if (size_t same =
          llvm::count_if(steps, [](auto &step) { return step.verdict == engine::Ran::Step::Same; }))
    note(same == steps.size() ? "no pass changes the outcome"
                              : "the other passes do not change the outcome");
  return true;
}

} // namespace

ExitStatus run(Session &session, const RunOptions &options) {
  std::shared_ptr<Document> document = session.openSettled(options.path);
  Item *function = document ? findEntry(document->snapshot(), options) : nullptr;
  if (!function)
    return BadUsage;
  Revision revision(*document);
  features::FunctionRun result =
      session.toolkit.pool.run(features::runFunction(revision, *function,
                                                     {.arguments = options.arguments,
                                                      .seed = options.seed,
                                                      .pipeline = options.pipeline,
                                                      .seconds = options.seconds}));

  for (const engine::Ran::Parameter &parameter : result.parameters)
    if (parameter.isGenerated && !result.isBadUsage)
      note(parameter.name + " is generated" +
           (parameter.value.empty() ? "" : ": " + parameter.value));
  llvm::outs() << result.output
               << (result.output.empty() || result.output.ends_with('\n') || result.results.empty()
                       ? ""
                       : "\n");
  for (const std::string &value : result.results)
    llvm::outs() << value << "\n";
  for (const auto &[name, value] : result.memory)
    llvm::outs() << name << " = " << value << "\n";
  llvm::outs().flush();
  llvm::for_each(result.notes, note);
  bool isKept = reportSteps(options, result.steps);
  if (result.problem)
    printReport(makeRow(displayName(options.path), revision.snapshot().text(), *result.problem),
                ReportFormat::Text, "", llvm::errs());
  return result.isBadUsage ? BadUsage : result.problem || !isKept ? HasErrors : Fine;
}

} // namespace mlird::cli
