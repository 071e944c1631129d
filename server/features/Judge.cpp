#include "features/Judge.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

#include <set>

namespace mlird::features {
namespace {

Judge ofEngine(const Document &document) {
  const Snapshot &snapshot = document.snapshot();
  std::set<std::string> byRecords, unknown;
  for (const Problem &problem : document.verdict().problems)
    if (const auto *dialect = std::get_if<payload::Dialect>(&problem.payload))
      (snapshot.schema().has<schema::Dialect>(dialect->name) ? byRecords : unknown)
          .insert(dialect->name);
  for (StringRef name : snapshot.tree().names().dialects())
    if (const auto *dialect = snapshot.schema().find<schema::Dialect>(name);
        dialect && dialect->isForeign)
      byRecords.insert(name.str());

  Judge judge{"MLIR " + std::to_string(LLVM_VERSION_MAJOR)};
  judge.detail = judge.label + "'s own parsers and verifiers judge this file.";
  if (!byRecords.empty()) {
    judge.label += " + .td";
    judge.detail += " The ops of " + llvm::join(byRecords, ", ") +
                    " are checked only by their .td files, and not by their verifiers in C++.";
  }
  if (!unknown.empty())
    judge.detail += " The ops of " + llvm::join(unknown, ", ") + " are not checked.";
  if (!byRecords.empty() || !unknown.empty())
    judge.reach = Judge::Partial;
  if (const std::string &skipped = snapshot.configuration().skipped; !skipped.empty())
    judge.detail += " mlird " + skipped + ".";
  return judge;
}

} // namespace

Judge judgeOf(const Document &document) {
  const CompilerVerdict *verdict = document.compilerVerdict();
  if (!verdict)
    return ofEngine(document);
  if (verdict->failure) {
    Judge judge = ofEngine(document);
    return {judge.label, verdict->failure->message + ". " + judge.detail, Judge::Partial};
  }
  const engine::Compiler &compiler = verdict->how.compiler;
  std::string who = compiler.name + " (" + compiler.program + ")";
  if (!verdict->hasAnswered())
    return {compiler.name, who + " has not been through this file yet.", Judge::Pending};
  if (verdict->unjudged.empty())
    return {compiler.name, who + " judges this file."};
  return {
      compiler.name,
      who + " judges this file. It has had to leave out a part, from line " +
          std::to_string(
              document.snapshot().text().lineOf(llvm::min_element(verdict->unjudged)->begin) + 1) +
          ", for an error or a dialect that it lacks.",
      Judge::Partial};
}

} // namespace mlird::features
