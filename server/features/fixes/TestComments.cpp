#include "features/fixes/Fixers.h"
#include "problem/Wording.h"
#include "syntax/lit/Checks.h"
#include "syntax/lit/Expected.h"
#include "text/Spelling.h"

namespace mlird::features {
namespace {

bool verifiesDiagnostics(const Snapshot &snapshot) {
  const syntax::Tree &tree = snapshot.tree();
  return syntax::mayVerifyDiagnostics(tree) &&
         (!syntax::findRunLines(tree).empty() ||
          !syntax::findExpected(tree, {0, tree.text().size()}).empty());
}

/// The start of a message that is the same in MLIR's words and in ours, and fits a comment.
std::string expectedText(StringRef message) {
  return partSharedWithMlir(message.split('\n').first.split("}}").first).rtrim().str();
}

Edit insertExpectation(const Text &text, Offset offset, StringRef kind, StringRef message) {
  Offset start = text.lineAround(offset).begin;
  return {{start, start},
          (text.indentAt(offset) + "// expected-" + kind + " @below {{" + expectedText(message) +
           "}}" + text.lineBreak())
              .str()};
}

bool isExpectable(const Problem &problem) {
  return problem.isError() && infoOf(problem.code).has(CodeInfo::SaidByMlir);
}

std::vector<Fix> expect(const Snapshot &snapshot, const Problem &problem) {
  const Text &text = snapshot.text();
  std::vector<syntax::Expected> existing = syntax::findExpected(
      snapshot.tree(), snapshot.tree().chunkAt(problem.range.begin).root.range());
  auto findAt = [&](Offset offset, StringRef kind) {
    return llvm::find_if(existing, [&](const syntax::Expected &each) {
      return each.line == text.lineOf(offset) && each.kind == kind;
    });
  };
  auto old = findAt(problem.range.begin, "error");
  Fix fix{old == existing.end() ? "Add an expected-error comment"
                                : "Update the expected-error comment"};
  fix.edits.push_back(old == existing.end()
                          ? insertExpectation(text, problem.range.begin, "error", problem.message)
                          : Edit{old->textRange, expectedText(problem.message)});
  // mlir-opt wants each note to be expected too.
  for (const Note &note : problem.notes)
    if (findAt(note.range.begin, "note") == existing.end())
      fix.edits.push_back(insertExpectation(text, note.range.begin, "note", note.message));
  return {fix};
}

} // namespace

Task<Fixes> fixUnmetExpectation(const Flaw &flaw) {
  const Snapshot &snapshot = flaw.snapshot;
  const Problem &unmet = flaw.problem;
  const Text &text = snapshot.text();
  for (const syntax::Expected &expected : syntax::findExpected(
           snapshot.tree(), snapshot.tree().chunkAt(unmet.range.begin).root.range()))
    for (const Problem &actual : flaw.others)
      if (expected.range == unmet.range && expected.kind == "error" && isExpectable(actual) &&
          expected.line == text.lineOf(actual.range.begin))
        co_return expect(snapshot, actual);
  Range comment = syntax::tokenAt(text, unmet.range.begin).range();
  uint32_t line = text.lineOf(comment.begin);
  if (text.lineRange(line).begin + text.indentAt(comment.begin).size() == comment.begin)
    comment = {text.lineRange(line).begin, text.lineRange(line + 1).begin};
  co_return Fixes{{"Remove the expectation", {{comment, ""}}}};
}

Task<Fixes> fixCheckVariable(const Flaw &flaw) {
  const Snapshot &snapshot = flaw.snapshot;
  const Problem &problem = flaw.problem;
  syntax::Checks checks(snapshot.tree());
  std::vector<StringRef> names;
  for (const syntax::CheckVariable &variable : llvm::reverse(checks.variables))
    if (variable.defines && variable.range < problem.range)
      names.push_back(variable.name);
  std::vector<Fix> fixes;
  for (StringRef name : similarWords(snapshot.text().view(problem.range), names))
    fixes.push_back({("Change to '" + name + "'").str(), {{problem.range, name.str()}}});
  co_return fixes;
}

Task<Fixes> fixByReplacing(const Flaw &flaw) {
  const auto *meant = std::get_if<payload::Replacement>(&flaw.problem.payload);
  co_return meant ? Fixes{{"Change to '" + meant->text + "'", {{flaw.problem.range, meant->text}}}}
                  : Fixes();
}

Task<Fixes> fixByRemedy(const Flaw &flaw) {
  const auto *remedy = std::get_if<payload::Remedy>(&flaw.problem.payload);
  co_return remedy ? Fixes{{remedy->title, remedy->edits}} : Fixes();
}

Task<Fixes> fixByExpecting(const Flaw &flaw) {
  co_return isExpectable(flaw.problem) && verifiesDiagnostics(flaw.snapshot)
      ? expect(flaw.snapshot, flaw.problem)
      : Fixes();
}

} // namespace mlird::features
