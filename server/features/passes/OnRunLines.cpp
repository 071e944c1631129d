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

std::optional<Mention> mentionAt(const Snapshot &snapshot, Offset offset) {
  if (offset > 0 && syntax::tokenAt(snapshot.text(), offset).is(TokenKind::Comment))
    for (Mention &mention : mentionsIn(snapshot))
      if (mention.range.touches(offset))
        return std::move(mention);
  return std::nullopt;
}

/// Those of the project's tool if they can be had; else ours.
Task<std::shared_ptr<const schema::Index>> passesFor(const Revision &revision, Mention mention) {
  std::shared_ptr<const project::Project> project = revision.snapshot().project();
  if (!mention.tool.starts_with("mlir-opt"))
    if (auto listed = llvm::expectedToOptional(co_await listPasses(
            revision.toolkit().pool, project, revision.snapshot().compilerOrNone())))
      co_return *listed;
  co_return std::shared_ptr<const schema::Index>(project, &project->schema);
}

} // namespace

std::vector<Problem> findPassProblems(const Snapshot &snapshot) {
  std::vector<Problem> problems;
  for (const Mention &mention : mentionsIn(snapshot)) {
    // lit replaces `%{name}` and its like.
    if (mention.isNegated || snapshot.text().view(mention.range).contains('%'))
      continue;
    std::optional<Problem> problem = checkMention(snapshot.schema(), mention);
    bool isSlip = problem && std::holds_alternative<payload::Replacement>(problem->payload);
    // A project's tool has passes that we do not know. So has `mlir-opt`: those named `test-...`.
    bool mayBeOther = !mention.tool.starts_with("mlir-opt") || mention.pass.starts_with("test-");
    if (problem && (mention.kind == Mention::Value ||
                    (isSlip && (mention.kind == Mention::Option || !mayBeOther))))
      problems.push_back(std::move(*problem));
  }
  return problems;
}

Task<std::optional<Hover>> hoverOverPass(const Revision &revision, Offset offset) {
  std::optional<Mention> mention = mentionAt(revision.snapshot(), offset);
  if (!mention)
    co_return std::nullopt;
  // Ours have their descriptions, and a tool's help has only a line for each.
  std::shared_ptr<const schema::Index> listed;
  const schema::Pass *pass = revision.snapshot().schema().find<schema::Pass>(mention->pass);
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
