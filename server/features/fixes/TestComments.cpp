#include "features/fixes/Fix.h"
#include "features/support/Spelling.h"
#include "syntax/lit/Checks.h"
#include "syntax/lit/Expected.h"

namespace mlird::features {
namespace {

bool verifiesDiagnostics(const Document &document) {
  for (const syntax::RunLine &line : syntax::findRunLines(document.tree()))
    for (const syntax::Command &command : line.commands)
      if (command.hasFlag("verify-diagnostics"))
        return true;
  return !syntax::findExpected(document.tree(), {0, document.text().size()}).empty();
}

/// The start of a message that is the same in MLIR's words and in ours, and fits a comment.
std::string expectedText(StringRef message) {
  for (StringRef end : {"\n", "}}", ", with type ", ", has '"})
    message = message.split(end).first;
  return message.rtrim().str();
}

Edit insertExpectation(const Text &text, Offset offset, StringRef kind, StringRef message) {
  Offset start = text.lineAround(offset).begin;
  return {{start, start},
          (text.indentAt(offset) + "// expected-" + kind + " @below {{" + expectedText(message) +
           "}}" + text.lineBreak())
              .str()};
}

bool isExpectable(const Problem &problem) {
  return problem.severity == Severity::Error &&
         !llvm::is_contained<std::initializer_list<StringRef>>(
             {code::unmetExpectation, code::crash, code::hang, code::limit, code::blockComment,
              code::unbalancedBrace},
             problem.code);
}

std::vector<Fix> expect(const Document &document, const Problem &problem) {
  const Text &text = document.text();
  std::vector<syntax::Expected> existing = syntax::findExpected(
      document.tree(), document.tree().chunkAt(problem.range.begin).root.range());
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

std::vector<Fix> mendExpectation(const Document &document, const Problem &unmet) {
  const Text &text = document.text();
  for (const syntax::Expected &expected : syntax::findExpected(
           document.tree(), document.tree().chunkAt(unmet.range.begin).root.range()))
    for (const Problem &actual : document.problems())
      if (expected.range == unmet.range && expected.kind == "error" && isExpectable(actual) &&
          expected.line == text.lineOf(actual.range.begin))
        return expect(document, actual);
  Range comment = syntax::tokenAt(text, unmet.range.begin).range();
  uint32_t line = text.lineOf(comment.begin);
  if (text.lineRange(line).begin + text.indentAt(comment.begin).size() == comment.begin)
    comment = {text.lineRange(line).begin, text.lineRange(line + 1).begin};
  return {{"Remove the expectation", {{comment, ""}}}};
}

std::vector<Fix> respellVariable(const Document &document, const Problem &problem) {
  syntax::Checks checks(document.tree());
  std::vector<StringRef> names;
  for (const syntax::CheckVariable &variable : llvm::reverse(checks.variables))
    if (variable.defines && variable.range < problem.range)
      names.push_back(variable.name);
  std::vector<Fix> fixes;
  for (StringRef name : similarWords(document.text().view(problem.range), names))
    fixes.push_back({("Change to '" + name + "'").str(), {{problem.range, name.str()}}});
  return fixes;
}

} // namespace

std::vector<Fix> fixTestComment(const Document &document, const Problem &problem) {
  if (problem.code == code::misspelledDirective)
    return {{"Change to '" + problem.subject + "'", {{problem.range, problem.subject}}}};
  if (problem.code == code::undefinedCheckVariable)
    return respellVariable(document, problem);
  if (problem.code == code::unmetExpectation)
    return mendExpectation(document, problem);
  return isExpectable(problem) && verifiesDiagnostics(document) ? expect(document, problem)
                                                                : std::vector<Fix>();
}

} // namespace mlird::features
