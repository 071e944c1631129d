#include "features/diagnostics/Diagnostics.h"

#include "features/diagnostics/Advice.h"
#include "features/diagnostics/CompilersWord.h"
#include "features/diagnostics/Expectations.h"
#include "features/diagnostics/Logs.h"
#include "features/diagnostics/MissingSymbol.h"
#include "features/diagnostics/Silence.h"
#include "features/lit/CheckProblems.h"
#include "features/passes/OnRunLines.h"
#include "syntax/Firrtl.h"
#include "syntax/Markers.h"
#include "syntax/lit/Expected.h"
#include "syntax/lit/RunLines.h"

namespace mlird::features {
namespace {

/// Past this many problems, the rest go without advice, which takes a search each.
constexpr size_t maxAdvised = 100;

/// MLIR lacks such a dialect, but the project's `.td` files have it, or its ops in one of
/// upstream's.
bool isAboutDefinedDialect(const Snapshot &snapshot, const Problem &problem) {
  const auto *dialect = std::get_if<payload::Dialect>(&problem.payload);
  return dialect && (snapshot.schema().has<schema::Dialect>(dialect->name) ||
                     (StringRef(dialect->name).contains('.') &&
                      !snapshot.schema().names(dialect->name).empty()));
}

/// A test that allows unregistered dialects makes such ops up. One in custom form must be real.
bool isUnregisteredOnPurpose(const syntax::Tree &tree, const Problem &problem) {
  if (problem.code != Code::UnknownDialect ||
      llvm::none_of(syntax::findRunLines(tree), [](const syntax::RunLine &line) {
        return StringRef(line.expanded).contains("-allow-unregistered-dialect");
      }))
    return false;
  bool isMadeUp = true;
  tree.walk([&](const Item &item) {
    isMadeUp &= item.kind != ItemKind::Op || item.generic ||
                item.opName().split('.').first != std::get<payload::Dialect>(problem.payload).name;
    return isMadeUp;
  });
  return isMadeUp;
}

/// Whether a test has `split-file` parts that only a script reads. The script may add functions.
bool isPutTogetherByScript(const syntax::Tree &tree) {
  std::vector<syntax::RunLine> lines = syntax::findRunLines(tree);
  auto runsOnlyScripts = [](const syntax::RunLine &line) {
    return llvm::all_of(line.commands, [](const syntax::Command &command) {
      return !command.words.empty() && StringRef(command.words.front()).starts_with("%S/");
    });
  };
  bool hasParts = false;
  if (!lines.empty() && llvm::all_of(lines, runsOnlyScripts))
    syntax::forEachComment(tree.text(), {0, tree.text().size()}, [&](const Token &comment) {
      hasParts |= !syntax::partNamedBy(comment.text).empty();
    });
  return hasParts;
}

/// Whether a file is a test whose RUN lines never run its IR. Such tests are full of nonsense.
bool isOnlyTransformed(const syntax::Tree &tree) {
  std::vector<syntax::RunLine> lines = syntax::findRunLines(tree);
  return !lines.empty() && llvm::none_of(lines, [](const syntax::RunLine &line) {
    return llvm::any_of(line.commands, std::mem_fn(&syntax::Command::mayRunIr));
  });
}

void addReviewed(const Document &document, std::vector<Problem> &problems) {
  bool areHints = !document.reviewed().empty() && isOnlyTransformed(document.snapshot().tree());
  // What a schedule does wrong may be just what the test expects.
  bool expects = areHints && syntax::hasExpected(document.snapshot().tree(),
                                                 {0, document.snapshot().text().size()});
  for (const Problem &problem : document.reviewed())
    if (problems.emplace_back(problem);
        areHints && (expects || infoOf(problem.code).has(CodeInfo::AboutRunning)))
      problems.back().severity = Severity::Hint;
}

/// The settings are seldom open, and their mistakes change what this file is judged by.
void addSettingsErrors(const Snapshot &snapshot, std::vector<Problem> &problems) {
  const project::Configuration &configuration = snapshot.configuration();
  for (Problem problem : configuration.problems) {
    if (!problem.isError())
      continue;
    problem.message.insert(0, problem.range.empty() ? "in mlird's settings: "
                                                    : "in " + configuration.file + ": ");
    problem.range = snapshot.text().lineRange(0);
    problem.severity = Severity::Warning;
    problems.push_back(std::move(problem));
  }
}

} // namespace

std::vector<Problem> diagnostics(const Document &document, SettingsErrors settingsErrors) {
  const Snapshot &snapshot = document.snapshot();
  if (syntax::isFirrtl(snapshot.path(), snapshot.text().pageFrom(0)))
    return {{.range = snapshot.text().lineRange(0),
             .code = Code::Parse,
             .message = "this is FIRRTL, not MLIR, so it is not checked",
             .severity = Severity::Information}};

  // 1. What the engine found, less what the file's `expected-` comments expect.
  std::vector<Problem> problems = withoutExpected(snapshot.tree(), document.verdict());
  llvm::erase_if(problems,
                 [&](const Problem &problem) { return isAboutDefinedDialect(snapshot, problem); });

  // 2. A project's compiler has the last word on what it has judged.
  if (const CompilerVerdict *compiler = document.compilerVerdict())
    problems = mergeWithCompiler(snapshot, *compiler, document.verdict().problems, problems);

  // 3. Advice.
  size_t advised = 0;
  for (Problem &problem : problems)
    if (problem.severity != Severity::Hint && ++advised <= maxAdvised)
      advise(snapshot, problem);

  llvm::erase_if(problems, [&](const Problem &problem) {
    return isUnregisteredOnPurpose(snapshot.tree(), problem);
  });
  if (!problems.empty() && isPutTogetherByScript(snapshot.tree()))
    llvm::erase_if(problems, std::bind_front(isAtUseOfMissingSymbol, std::cref(snapshot.tree())));

  // 4. The other sources.
  addReviewed(document, problems);
  readLog(snapshot.tree(), problems);
  if (!document.commentProblems) {
    document.commentProblems = findCheckProblems(snapshot);
    llvm::append_range(*document.commentProblems, findPassProblems(snapshot));
  }
  llvm::append_range(problems, *document.commentProblems);
  llvm::append_range(problems, document.runFailures);
  if (!document.obstacle().empty())
    problems.push_back({snapshot.text().lineRange(0), Code::Limit,
                        "some checks are left out, since mlird " + document.obstacle()});

  // 5. Silencing, which the settings' own mistakes escape.
  llvm::erase_if(problems, [&](const Problem &problem) { return isSilenced(snapshot, problem); });
  if (settingsErrors == SettingsErrors::InEachFile)
    addSettingsErrors(snapshot, problems);

  std::ranges::stable_sort(problems, {}, &Problem::range);
  return problems;
}

} // namespace mlird::features
