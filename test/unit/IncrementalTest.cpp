// Whatever the edits, the tree and the verdict must be those of a fresh analysis.

#include "cli/Inputs.h"
#include "engine/analysis/Analysis.h"
#include "engine/api/IrFiles.h"
#include "test/fuzz/Properties.h"
#include "test/unit/support/Fixture.h"
#include "test/unit/support/RandomEdits.h"
#include "text/Diff.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace mlird::test {
namespace {

void checkRandomEdits(const std::string &name, const std::string &text, unsigned count,
                      const engine::Environment &dialects = environment()) {
  engine::Analysis edited(dialects), fresh(dialects);
  edited.open(text);
  RandomEdits random(text.size());
  for (unsigned round = 0; round < count; ++round) {
    Text before = edited.tree().text();
    Edit edit = random.next(before);
    edited.apply(edit);
    std::string after = applyEdits(before.str(), {edit});
    fresh.open(after);
    std::string difference = compare(edited, fresh);
    ASSERT_TRUE(edited.tree().text().str() == after);
    ASSERT_TRUE(difference.empty())
        << name << ", round " << round << "\n"
        << unifiedDiff(text, before.str(), "original", "before")
        << unifiedDiff(before.str(), after, "before", "after") << difference.substr(0, 1500);
  }
}

/// Makes each region too large to be parsed with its op, without adding anything to edit.
std::string padded(StringRef text) {
  std::string out;
  for (StringRef line : splitLines(text))
    out += line.ends_with("{\n") ? line.drop_back().str() + std::string(17 * 1024, ' ') + "\n"
                                 : line.str();
  return out;
}

TEST(Incremental, EqualsAFreshAnalysis) {
  for (const auto &[name, text] : programs())
    checkRandomEdits(name, text, rounds(1500));
}

TEST(Incremental, EqualsAFreshAnalysisInLargeOps) {
  for (const auto &[name, text] : programs())
    checkRandomEdits(name, padded(text), rounds(500));
}

TEST(Incremental, EqualsAFreshAnalysisInAProjectsDialect) {
  std::string text = cli::readInput(MLIRD_TEST_FOLDER "/fuzz/dialect/gizmo.mlir").value();
  engine::Analysis analysis(withGizmo(environment()));
  analysis.open(text);
  EXPECT_TRUE(llvm::none_of(analysis.verdict().problems, std::mem_fn(&Problem::isError)));
  checkRandomEdits("gizmo", text, rounds(3000), withGizmo(environment()));
}

/// Random edits seldom leave a text that parses, and only such a one reaches every verifier.
TEST(Incremental, EqualsAFreshAnalysisWithoutAnyOneLineOrAttribute) {
  static const llvm::Regex attributes(" attributes \\{[^}]*\\}");
  engine::Analysis edited(environment()), fresh(environment());
  for (const auto &[name, original] : programs()) {
    for (const std::string &text : {original, padded(original)}) {
      edited.open(text);
      std::vector<StringRef> parts = splitLines(text);
      for (StringRef line : splitLines(text))
        if (llvm::SmallVector<StringRef> found; attributes.match(line, &found))
          parts.push_back(found.front());
      for (StringRef part : ArrayRef(parts).take_front(rounds(200))) {
        Offset begin = part.data() - text.data();
        Edit removal{{begin, static_cast<Offset>(begin + part.size())}, ""};
        edited.apply(removal);
        fresh.open(applyEdits(text, {removal}));
        ASSERT_EQ(compare(edited, fresh), "") << name << " without " << part.trim().str();
        edited.apply(Edit{{begin, begin}, part.str()});
      }
    }
  }
}

TEST(Incremental, DimsAResultOnceNoUnknownOpNamesIt) {
  std::string text = padded("func.func @f(%x: i1) {\n  %a = arith.addi %x, %x : i1\n"
                            "  acme.scope {\n    acme.use %a\n  }\n  acme.keep %a\n  return\n}\n");
  engine::Analysis analysis(environment());
  auto isDimmedWithout = [&](StringRef use) {
    Offset at = analysis.tree().text().str().find(use);
    analysis.apply(Edit{{at, static_cast<Offset>(at + use.size())}, ""});
    return llvm::any_of(analysis.verdict().problems,
                        [](const Problem &problem) { return problem.code == Code::UnusedResult; });
  };
  analysis.open(text);
  EXPECT_FALSE(isDimmedWithout(""));
  EXPECT_FALSE(isDimmedWithout("acme.keep %a"));
  EXPECT_TRUE(isDimmedWithout("acme.use %a"));
}

TEST(Incremental, ChecksDominanceAgainOnceALargeFunctionIsMended) {
  std::string text = padded("func.func @f() {\n  %b = arith.addi %a, %a : i1\n"
                            "  %a = arith.constant true\n  return\n}\n");
  engine::Analysis edited(environment()), fresh(environment());
  fresh.open(text);
  edited.open(text);
  Offset at = text.find(')');
  edited.apply(Edit{{at, at}, "?"});
  edited.apply(Edit{{at, at + 1}, ""});
  EXPECT_EQ(compare(edited, fresh), "");
}

TEST(Incremental, ChecksALargeModulesOpsAgainWhenItsAttributesChange) {
  StringRef attribute = "transform.with_named_sequence";
  std::string text = padded("module attributes {" + attribute.str() + R"(} {
    transform.named_sequence @main() {
      transform.yield
    }
  })");
  engine::Analysis analysis(environment());
  analysis.open(text);
  Offset at = text.find(attribute);
  analysis.apply(Edit{{at, static_cast<Offset>(at + attribute.size())}, ""});
  ASSERT_EQ(analysis.verdict().problems.size(), 1U);
  EXPECT_THAT(analysis.verdict().problems.front().message, testing::HasSubstr(attribute.str()));
}

TEST(Incremental, AcceptsALargeMaskWithAnImplicitTerminator) {
  engine::Analysis analysis(environment());
  analysis.open(padded(R"(func.func @f(%mask: vector<4xi1>, %v: vector<4xf32>) -> f32 {
    %sum = vector.mask %mask {
      vector.reduction <add>, %v : vector<4xf32> into f32
    } : vector<4xi1> -> f32
    return %sum : f32
  })"));
  EXPECT_TRUE(analysis.verdict().problems.empty());
}

/// How many bytes MLIR's parser sees when `from` becomes `to`.
size_t bytesParsedFor(const std::string &text, StringRef from, StringRef to) {
  engine::Analysis analysis(environment());
  analysis.open(text);
  size_t before = analysis.parsedBytes();
  Offset at = text.find(from);
  analysis.apply(Edit{{at, static_cast<Offset>(at + from.size())}, to.str()});
  return analysis.parsedBytes() - before;
}

std::string longFunction(StringRef name) {
  std::string text = ("func.func @" + name + "(%v0: f32) -> f32 {\n").str();
  for (int step = 0; step < 2000; ++step)
    text += llvm::formatv("  %v{0} = arith.addf %v{1}, %v{1} : f32 loc(#loc)\n", step + 1, step);
  return text + "  return %v2000 : f32\n}\n";
}

TEST(Incremental, ParsesOnlyWhatChanged) {
  std::string blob = "#blob = dense<\"0x" + std::string(1 << 20, 'A') + "\"> : tensor<524288xi8>\n";
  std::string text = blob + "!t = i32\n" + longFunction("f") +
                     "func.func @g(%x: f32) -> f32 {\n  %c = arith.constant #blob\n  %y = call "
                     "@f(%x) : (f32) -> f32\n  return %y : f32\n}\n"
                     "func.func private @h(!t)\n#loc = loc(unknown)\n";
  EXPECT_LT(bytesParsedFor(text, "addf %v1000", "addi %v1000"), 200U);
  EXPECT_LT(bytesParsedFor(text, "%v1000 =", "%w ="), 200U);
  EXPECT_LT(bytesParsedFor(text, "(%v0: f32)", "(%v0: f32, %more: i1)"), 200U);
  EXPECT_LT(bytesParsedFor(text, "return %v2000", "retur %v2000"), 400U);
  EXPECT_LT(bytesParsedFor(text, "  %v1000 =", "  scf.if %c {\n  %v1000 ="), 400U);
  EXPECT_LT(bytesParsedFor(text, "%c = ", "%d = "), 400U);
  EXPECT_LT(bytesParsedFor(text, "!t = i32", "!t = i64"), 400U);
  EXPECT_LT(bytesParsedFor(text, "loc(unknown)", "loc(\"a\")"), 200U);
}

TEST(Incremental, KeepsWhatFuzzingFound) {
  engine::Analysis edited(withGizmo(environment())), fresh(withGizmo(environment()));
  for (const std::string &path : engine::expandPaths({MLIRD_TEST_FOLDER "/fuzz/cases"})) {
    std::string script = cli::readInput(path).value();
    EXPECT_EQ(checkSyntax(script, schemaIndex()), "") << path;
    EXPECT_EQ(checkLog(script, schemaIndex()), "") << path;
    EXPECT_EQ(checkEngine(script, edited, fresh), "") << path;
  }
}

} // namespace
} // namespace mlird::test
