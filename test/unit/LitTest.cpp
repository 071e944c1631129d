// Reading a file as its RUN lines do.

#include "features/Formatting.h"
#include "features/lit/RunLinePasses.h"
#include "test/unit/support/Fixture.h"

namespace mlird::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string passesOf(StringRef text) {
  Fixture fixture(text);
  return features::passesOf(fixture.snapshot(),
                            syntax::findRunLines(fixture.snapshot().tree()).at(0));
}

TEST(RunLines, GiveTheirPasses) {
  EXPECT_EQ(passesOf("// RUN: mlir-opt %s -split-input-file --cse \\\n//RUN: "
                     "-canonicalize='top-down=false max-iterations=1' -o %t | FileCheck %s"),
            "cse,canonicalize{top-down=false max-iterations=1}");
  EXPECT_EQ(
      passesOf("// RUN: acme-opt --pass-pipeline \"builtin.module(a,b)\" < %s | mlir-opt -cse"),
      "a,b,cse");
  EXPECT_EQ(
      passesOf(
          "// DEFINE: %{passes} = -cse\n// DEFINE: %{opt} = mlir-opt %s \\\n// DEFINE: %{passes}\n"
          "// REDEFINE: %{passes} = -sccp\n// RUN: %{opt} %if gpu %{ -inline %} %else %{ -cse %}"),
      "sccp,cse");
  EXPECT_EQ(passesOf("// RUN: { %acme-opt --acme-target=gfx942 --acme-lower %s 2>&1 || true; } | "
                     "FileCheck %s"),
            "acme-lower");
  EXPECT_EQ(passesOf("// RUN: acme-opt --acme-fast --pass-pipeline='builtin.module(cse)' %s"),
            "builtin.module(cse)");
}

const std::string twoChunks =
    "func.func private @f()\n// -----\nfunc.func @g() {\n  call @f() : () -> ()\n  return\n}\n";

TEST(RunLines, DecideWhetherDashesSplit) {
  EXPECT_THAT(problemsIn("\n" + twoChunks), ElementsAre("4: verify"));
  EXPECT_THAT(problemsIn("// RUN: mlir-opt %s -split-input-file\n" + twoChunks),
              ElementsAre("4: verify"));
  EXPECT_THAT(problemsIn("// RUN: mlir-opt %s\n" + twoChunks), IsEmpty());
  EXPECT_THAT(problemsIn("// RUN: mlir-opt %s -split-input-file='// cut'\n" + twoChunks),
              IsEmpty());

  Fixture fixture("// RUN: mlir-opt %s $0\n" + twoChunks);
  fixture.document->apply({fixture.selection, "-split-input-file"});
  fixture.settle();
  EXPECT_EQ(fixture.problems().size(), 1U);
}

TEST(RunLines, MakeAFileOfEachPart) {
  std::string text = "// RUN: split-file %s %t\n// RUN: mlir-opt %t/b\nnot   IR\n//--- "
                     "a.mlir\nfunc.func private @f()\n"
                     "#--- run.py\nif x:\n      y  =  1\n//--- b\nfunc.func private "
                     "@f()\nfunc.func  private @f()\n";
  EXPECT_THAT(problemsIn(text), ElementsAre("10: redefinition"));
  Fixture fixture(text);
  std::vector<Edit> edits =
      features::format(fixture.snapshot().tree(), {0, Offset(text.size())}, "  ");
  ASSERT_EQ(edits.size(), 1U);
  EXPECT_EQ(fixture.snapshot().text().lineOf(edits[0].range.begin), 10U);
}

TEST(Expectations, MatchAsMlirMatchesThem) {
  std::string verifies = "// RUN: mlir-opt %s -verify-diagnostics\n",
              start = "%a = arith.constant 1 : i32\n",
              again = "// expected-error @below {{redefinition}}\n",
              note = "// expected-note @below {{previously}}\n";
  for (const auto &[text, wanted] :
       std::initializer_list<std::pair<std::string, std::vector<std::string>>>{
           {verifies + note + start + again + start, {}},
           {verifies + start + again + start, {"1: unexpected-note"}},
           {verifies + note + start + again + again + start, {"4: unmet-expectation"}},
           {"// RUN: mlir-opt %s -verify-diagnostics=only-expected\n" + start + again + start, {}},
           {"// RUN: mlir-opt %s\n" + note + start + again + start, {"4: redefinition"}}}) {
    EXPECT_EQ(problemsIn(text), wanted) << text;
    EXPECT_EQ(verdictOf(text) == "passes", wanted.empty()) << text;
  }
}

TEST(Directives, ThatNothingReadsAreNamed) {
  EXPECT_THAT(problemsIn(R"(// RUN: mlir-opt %s | FileCheck %s --check-prefixes=CHECK,WIDE
// RUN-32: mlir-opt %s | FileCheck %s --check-prefix=NARROW
// CHECK: module
// NARROW: a
// CHECK-32: b
// PTX-NEXT: c
// CHEKC: d
// TODO: this and the next three are fine
// WIDE-NEXT: }
// COM: CHECK-32: e
// NOTE: f
)"),
              ElementsAre("1: dead-directive", "3: dead-directive", "4: dead-directive",
                          "5: dead-directive", "6: misspelled-directive"));
}

TEST(Directives, WithAMisusedSuffixAreNoOtherPrefix) {
  for (std::string line : {"CHECK-COUNT: a", "CHECK-DAG-NEXT: a", "CHECK-LABEL-SAME: a"})
    EXPECT_THAT(problemsIn("// RUN: mlir-opt %s | FileCheck %s\n// CHECK: module\n// " + line),
                ElementsAre("2: misspelled-directive"))
        << line;
}

TEST(Directives, WithoutAColonAreToldFromProse) {
  EXPECT_THAT(problemsIn(R"(// RUN: mlir-opt %s | FileCheck %s
// CHECK: module
// CHECK   return %[[X]]
// CHECKL func @f
// CHECK that nothing is left.
// CHECKS are below.
)"),
              ElementsAre("2: misspelled-directive", "3: misspelled-directive"));
}

TEST(Directives, ThatFileCheckRejectsAreNamed) {
  for (std::string line :
       {"CHECK-DAG-NOT: a", "CHECK-COUNT-0: a", "CHECK-NEXT: a", "CHECK:", "CHECK: {{a",
        "CHECK: {{(}}", "CHECK: [[1, 2]]", "CHECK-LABEL: [[A:.*]]"}) {
    std::string text = "// RUN: mlir-opt %s | FileCheck %s\n// " + line + "\n// CHECK: module\n";
    EXPECT_THAT(problemsIn(text), ElementsAre("1: bad-directive")) << line;
    EXPECT_NE(verdictOf(text), "passes") << line;
  }
}

} // namespace
} // namespace mlird::test
