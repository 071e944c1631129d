#include "engine/api/Pipeline.h"
#include "engine/api/Vocabulary.h"
#include "engine/compiler/Compiler.h"
#include "engine/compiler/Input.h"
#include "engine/compiler/Locations.h"
#include "engine/compiler/Patterns.h"
#include "engine/compiler/Version.h"
#include "llvm/ADT/StringSet.h"

namespace mlird::engine::compiler {

constexpr std::chrono::seconds searchTime(15);

Simplifications findSimplifications(Driver &driver, const WhyNot &request,
                                    const schema::Index &schema) {
  std::unique_ptr<Version> user = Version::ofUser(request.piece.text, vocabularyOf(schema));
  const syntax::Item &op = *user->tree.itemAt(request.piece.targets.front() + 1);
  Simplifications result{.op = op.opName().str(), .compiler = driver.compiler.name};
  Run plain = driver.run({allowUnregistered, printLocations}, locatedByPlace(user->tree));
  if (!plain.succeeded)
    return {Remark{.message = plain.reason().message}};
  std::string input = keepOrigins(plain.output);
  Flags pass{"--canonicalize"};
  PatternSearch search(driver, pass, input, user->tree.text());
  auto isOnOp = [&](const Try &each) {
    return each.op == op.opName() && each.origin == op.nameRange().begin;
  };
  auto survives = [&](size_t countOfTries) {
    std::unique_ptr<Version> made =
        Version::ofCompiler(search.resultAfter(countOfTries), *user, *user, /*keepsNames=*/false);
    return llvm::any_of(made->origins, [&](const auto &each) {
      return each.first->opName() == op.opName() && each.second == op.nameRange().begin;
    });
  };

  if (search.resultAfter(0).empty())
    return {Remark{.message = driver.compiler.name + " does not tell which patterns it tries"}};
  if (!survives(0)) {
    result.change = "folds, or nothing needs it";
    return result;
  }
  for (size_t applied : search.findApplied(searchTime))
    if (isOnOp(search.tries[applied]) || !survives(applied + 1)) {
      result.change = (isOnOp(search.tries[applied]) ? "is rewritten by " : "goes away after ") +
                      describePattern(search.tries[applied].pattern);
      return result;
    }
  if (search.isCutShort)
    return {Remark{.message = "there was no time to find the patterns that apply"}};
  llvm::StringSet<> seen;
  for (const Try &each : search.tries)
    if (isOnOp(each) && seen.insert(each.pattern).second)
      result.tries.push_back({describePattern(each.pattern), classOfPattern(each.pattern)});
  return result;
}

} // namespace mlird::engine::compiler
