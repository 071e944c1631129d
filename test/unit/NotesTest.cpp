// Checks each row of dialect/notes against MLIR.

#include "dialect/docs/Notes.h"
#include "dialect/docs/Examples.h"
#include "formats/FormatMatch.h"
#include "mlir/IR/MLIRContext.h"
#include "syntax/OpText.h"
#include "test/unit/support/Fixture.h"
#include "llvm/Support/Regex.h"

namespace mlird::test {
namespace {

std::vector<docs::Notes> notes() {
  return llvm::cantFail(docs::readNotes(MLIRD_TEST_FOLDER "/../dialect/notes"));
}

/// With each stop's default, or its first choice.
std::string fillIn(std::string snippet) {
  for (const char *stop :
       {R"(\$\{[0-9]+:([^}]*)\})", R"(\$\{[0-9]+\|([^,|]*)[^}]*\})", R"(\$[0-9]+(x?))"})
    for (llvm::Regex pattern(stop); pattern.match(snippet);)
      snippet = pattern.sub("\\1", snippet);
  return snippet;
}

bool fitsItsSyntax(const std::string &text, const schema::Definition &op) {
  Fixture fixture(text);
  const Item &item = *fixture.snapshot().tree().itemAt(0);
  return formats::FormatMatch(schemaIndex(), op, item, ownTokens(fixture.snapshot().text(), item))
      .isWhole;
}

TEST(Notes, GiveSyntaxThatParses) {
  mlir::MLIRContext context(environment().registry, mlir::MLIRContext::Threading::DISABLED);
  docs::ExampleChecker checker(context);
  size_t checked = 0;
  for (const docs::Notes &file : notes()) {
    for (const docs::Notes::Op &note : file.ops) {
      for (const std::string &name : note.names) {
        const schema::Definition *op = schemaIndex().find(name);
        ASSERT_TRUE(op) << name;
        for (const std::string &text :
             {fillIn(op->documentation.snippet.empty() ? op->documentation.example
                                                       : op->documentation.snippet),
              op->documentation.example}) {
          EXPECT_TRUE(checker.parses(text, *op)) << name << " does not parse:\n" << text;
          EXPECT_TRUE(note.syntax.empty() || fitsItsSyntax(text, *op))
              << name << " has another syntax:\n"
              << text;
          ++checked;
        }
      }
    }
  }
  EXPECT_GT(checked, 200U);
  const schema::Definition &loop = *schemaIndex().find("scf.for");
  EXPECT_FALSE(checker.parses("scf.for %lower, %upper, %step {}", loop));
  EXPECT_FALSE(fitsItsSyntax("scf.for %lower, %upper, %step {}", loop));
  EXPECT_FALSE(checker.accepts("arith.addi %a, %a : f32", *schemaIndex().find("arith.addi")));
}

TEST(Notes, ExplainCasesThatExist) {
  std::set<std::array<std::string, 3>> explained;
  for (StringRef name : schemaIndex().names<schema::Enum>()) {
    const schema::Field &info = schemaIndex().find<schema::Enum>(name)->values;
    for (const schema::EnumCase &each : info.cases)
      explained.insert({info.name, each.name, each.meaning});
  }
  for (const docs::Notes &file : notes())
    for (const docs::Notes::Enum &note : file.enums)
      for (const docs::Notes::Meaning &meaning : note.meanings)
        EXPECT_TRUE(explained.contains({note.name, meaning.name, meaning.text}))
            << file.dialect << " " << note.name << " " << meaning.name;
}

TEST(Notes, DescribeTypesThatParse) {
  for (const docs::Notes &file : notes()) {
    for (const docs::Notes::Type &type : file.types) {
      EXPECT_EQ(schemaIndex().find(type.name)->documentation.summary, type.summary);
      EXPECT_THAT(problemsIn("!alias = " + type.example), testing::IsEmpty()) << type.example;
    }
  }
}

TEST(Notes, ReplaceWhatUpstreamChanged) {
  for (const docs::Notes &file : notes()) {
    for (const auto &[change, example] : file.changes) {
      const std::string &name = change.name;
      EXPECT_EQ(schemaIndex().has(name), llvm::is_contained(change.heirs, name)) << name;
      for (const std::string &heir : change.heirs)
        EXPECT_TRUE(heir.ends_with('.')
                        ? schemaIndex().has<schema::Dialect>(StringRef(heir).drop_back())
                        : schemaIndex().has(heir))
            << heir;
      bool hasFix = !change.pattern.empty() || change.advice.empty();
      ASSERT_EQ(example.empty(), !hasFix || file.dialect == "std") << name;
      if (example.empty())
        continue;
      Fixture fixture("func.func @f(%x: f32, %i: index, %v: vector<4xf32>, %m: memref<4xf32>, "
                      "%t: tensor<4xf32>, %whole: tensor<4xi32>, %square: tensor<2x2xf32>, "
                      "%cube: tensor<2x2x2xf32>) {\n$0" +
                      example + "\nreturn\n}");
      features::Fixes fixes = fixture.fixesAt(fixture.selection);
      ASSERT_FALSE(fixes.empty()) << example;
      EXPECT_THAT(fixes.front().title, testing::HasSubstr(change.heirs.front()));
      EXPECT_THAT(problemsIn(applyEdits(fixture.text, fixes.front().edits)), testing::IsEmpty())
          << applyEdits(fixture.text, fixes.front().edits);
    }
  }
}

} // namespace
} // namespace mlird::test
