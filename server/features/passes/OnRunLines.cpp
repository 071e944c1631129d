#include "features/passes/OnRunLines.h"

#include "features/passes/Assistance.h"
#include "features/passes/Passes.h"
#include "syntax/lit/RunLines.h"
#include "text/Excerpt.h"

namespace mlird::features {
namespace {

std::vector<Mention> mentionsIn(const Snapshot &snapshot) {
  std::vector<Mention> all;
  for (const syntax::RunLine &line : syntax::findRunLines(snapshot.tree())) {
    Excerpt script;
    for (Range part : line.script) {
      script.add(" ");
      script.add(snapshot.text(), part);
    }
    for (Mention &mention : findMentions(script.str(), /*areFlags=*/true)) {
      mention.range = {script.toSource(mention.range.begin), script.toSource(mention.range.end)};
      all.push_back(std::move(mention));
    }
  }
  return all;
}

/// Those that the workspace declares, and upstream's. A compiler may have more, and knows which it
/// has.
Task<std::shared_ptr<const schema::Index>> passesFor(const Revision &revision, Mention mention) {
  const Snapshot &snapshot = revision.snapshot();
  const std::shared_ptr<const project::Project> &project = snapshot.project();
  if (mention.tool.starts_with("mlir-opt"))
    co_return std::shared_ptr<const schema::Index>(project, &project->schema);
  std::shared_ptr<const schema::Index> declared(project, &project->withPasses);
  co_return llvm::expectedToOptional(
      co_await listKnownPasses(revision.toolkit().pool, project, snapshot.compilerOrNone()))
      .value_or(declared);
}

} // namespace

std::optional<Mention> mentionAt(const Snapshot &snapshot, Offset offset) {
  if (offset > 0 && syntax::tokenAt(snapshot.text(), offset).is(TokenKind::Comment))
    for (Mention &mention : mentionsIn(snapshot))
      if (mention.range.touches(offset))
        return std::move(mention);
  return std::nullopt;
}

std::vector<Problem> findPassProblems(const Snapshot &snapshot) {
  std::vector<Problem> problems;
  const schema::Index &passes = snapshot.project()->withPasses;
  for (const Mention &mention : mentionsIn(snapshot)) {
    // lit replaces `%{name}` and its like.
    if (mention.isNegated || snapshot.text().view(mention.range).contains('%'))
      continue;
    std::optional<Problem> problem = checkMention(passes, mention);
    bool isSlip = problem && std::holds_alternative<payload::Replacement>(problem->payload);
    // A project's tool may have passes and flags that no file here declares, as those of a library.
    // So has `mlir-opt`: those named `test-...`.
    const auto *meant =
        isSlip ? passes.find<schema::Pass>(std::get<payload::Replacement>(problem->payload).text)
               : nullptr;
    bool isOfProject = meant && !snapshot.schema().has<schema::Pass>(meant->name) &&
                       snapshot.project()->knowsWorkspace;
    bool mayBeOther = mention.pass.starts_with("test-") ||
                      passes.has<schema::Unreadable>(mention.pass) ||
                      !(mention.tool.starts_with("mlir-opt") || isOfProject);
    // C++ may add an option to those of a record.
    bool isOwnOption =
        mention.kind == Mention::Option && !snapshot.schema().has<schema::Pass>(mention.pass);
    if (isOwnOption && passes.has<schema::Unreadable>(mention.option) && !isSlip)
      continue;
    if (problem && (mention.kind == Mention::Value || isOwnOption ||
                    (isSlip && (mention.kind == Mention::Option || !mayBeOther))))
      problems.push_back(std::move(*problem));
  }
  return problems;
}

Task<std::optional<Hover>> hoverOverPass(const Revision &revision, Offset offset) {
  std::optional<Mention> mention = mentionAt(revision.snapshot(), offset);
  if (!mention)
    co_return std::nullopt;
  // Records have their descriptions, and a tool's help has only a line for each.
  std::shared_ptr<const schema::Index> listed;
  const schema::Pass *pass =
      revision.snapshot().project()->withPasses.find<schema::Pass>(mention->pass);
  if (!pass)
    pass = (listed = co_await passesFor(revision, *mention))->find<schema::Pass>(mention->pass);
  if (!pass)
    co_return std::nullopt;
  co_return Hover{mention->range,
                  describePass(*pass, mention->kind == Mention::Pass
                                          ? nullptr
                                          : findField(pass->options, mention->option))};
}

Task<std::optional<Completions>> completePass(const Revision &revision, Offset offset) {
  std::optional<Mention> mention = mentionAt(revision.snapshot(), offset);
  if (!mention)
    co_return std::nullopt;
  std::shared_ptr<const schema::Index> passes = co_await passesFor(revision, *mention);
  co_return Completions{mention->range, completeMention(*passes, *mention)};
}

} // namespace mlird::features
