#include "engine/api/Vocabulary.h"
#include "engine/compiler/Complaints.h"
#include "engine/compiler/Version.h"
#include "index/CppScopes.h"
#include "index/Words.h"
#include "test/fuzz/Properties.h"

namespace mlird::test {

std::string checkIndex(StringRef text) {
  using enum index::Language;
  for (index::Language language : {Mlir, TableGen, Cpp, Python})
    if (!llvm::is_sorted(index::wordsOf(text, language)))
      return "the words are not in order";
  std::vector<index::CodeToken> tokens = index::tokenize(text, Cpp);
  index::CppScopes scopes(tokens);
  for (auto [number, token] : llvm::enumerate(tokens)) {
    if (token.begin() < text.begin() || token.end() > text.end())
      return "a token lies outside the text";
    if (!token.isWord())
      continue;
    scopes.advanceTo(number);
    if (scopes.startOfName(number) > number)
      return "a name starts after its end";
    (void)scopes.match(number, "::mlir::lane", {"::mlir::other"});
  }
  return "";
}

std::string checkCompilerOutput(StringRef printed, const schema::Index &schema) {
  using namespace engine::compiler;
  std::unique_ptr<Version> user =
      Version::ofUser("func.func @f(%a: i32) {\n  %b = arith.addi %a, %a : i32\n  return\n}\n",
                      engine::vocabularyOf(schema));
  Range all{0, user->tree.text().size()};
  (void)readStack(printed);
  for (const Problem &problem : readComplaints(printed, {user->tree.text()}))
    if (problem.range != nowhere && !all.covers(problem.range))
      return "a complaint lies outside the source";
  std::unique_ptr<Version> made = Version::ofCompiler(printed, *user, *user, /*keepsNames=*/true);
  for (const engine::Origin &origin : made->print(*user, std::nullopt, /*elides=*/true).origins)
    if (origin.offset > all.end)
      return "an origin lies outside the source";
  return "";
}

} // namespace mlird::test
