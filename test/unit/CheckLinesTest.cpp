// Writing and updating CHECK lines.

#include "features/lit/EditChecks.h"
#include "test/unit/support/Fixture.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::test {
namespace {

using features::ChecksRequest;
using testing::HasSubstr;
using testing::Not;

const std::string plainRun = "// RUN: mlir-opt %s | FileCheck %s --enable-var-scope\n",
                  foldingRun =
                      "// RUN: mlir-opt %s --canonicalize | FileCheck %s --enable-var-scope\n";

/// The text after the edit, and then a line for each directive that was left; or else the refusal.
std::string edited(ChecksRequest::Kind kind, StringRef marked, bool isTrusted = true) {
  Fixture fixture(marked);
  Range range = marked.contains("$0") ? fixture.selection : Range{0, Offset(marked.size())};
  auto edit = finish(features::editChecks(pool(), Revision(*fixture.document).share(),
                                          {kind, range, isTrusted ? scratchPath() : ""}));
  if (!edit)
    return llvm::toString(edit.takeError());
  std::string text = applyEdits(fixture.text, edit->edits);
  for (const Problem &left : edit->left)
    text += "left: " + left.message + "\n";
  return text;
}

std::string written(StringRef marked) { return edited(ChecksRequest::Write, marked); }
std::string updated(StringRef marked) { return edited(ChecksRequest::Update, marked); }

std::string replaced(StringRef text, StringRef old, StringRef now) {
  size_t at = text.rfind(old);
  EXPECT_NE(at, StringRef::npos) << old.str();
  return text.str().replace(at, old.size(), now.str());
}

TEST(WriteChecks, WritesLinesThatPass) {
  for (const auto &[name, program] : programs()) {
    std::string text =
        "// RUN: mlir-opt %s --split-input-file --canonicalize | FileCheck %s\n" + program;
    for (size_t at = text.size();
         (at = text.rfind("\nfunc.func @", at - 1)) != std::string::npos;) {
      text =
          edited(ChecksRequest::Write, std::string(text).insert(at + 2, "$0"), /*isTrusted=*/false);
      ASSERT_THAT(text, testing::StartsWith("// RUN")) << name;
      // Lines were added above it, too.
      at = text.rfind("// CHECK-LABEL", text.find("\nfunc.func @", at));
    }
    if (StringRef(text).contains("// CHECK")) {
      EXPECT_EQ(verdictOf(text), "passes") << text;
      EXPECT_THAT(problemsIn(text), testing::IsEmpty()) << name;
    }
  }
}

TEST(WriteChecks, ReplacesTheFunctionsLinesWhereverTheyStand) {
  std::string functions =
      "func.func @$0f(%a: i8) -> i8 {\n  return %a : i8\n}\nfunc.func private @f_too()\n";
  std::string
      checks = "// CHECK-LABEL: func.func @f(\n// CHECK-SAME:    %[[ARG0:[^ ,:]+]]: i8) -> i8 {\n"
               "// CHECK-NEXT:    return %[[ARG0]] : i8\n// CHECK-NEXT:  }\n",
      bare = replaced(functions, "$0", "");
  EXPECT_EQ(written(plainRun + "// CHECK: module\n// CHECK-LABEL: @f(\n// CHECK: stale\n" +
                    functions + "// CHECK: @f_too\n"),
            plainRun + "// CHECK: module\n" + checks + bare + "// CHECK: @f_too\n");
  EXPECT_EQ(written(plainRun + functions +
                    "// CHECK: module\n// CHECK: i8\n// CHECK: return\n// CHECK: @f_too\n"),
            plainRun + bare + "// CHECK: module\n" + checks + "// CHECK: @f_too\n");
}

TEST(WriteChecks, PutsThemAboveTheirOwnFunction) {
  std::string first = "func.func @f() {\n  return\n}\n";
  EXPECT_THAT(written(plainRun + "// CHECK: @g(\n" + first + "func.func @$0g() {\n  return\n}\n"),
              testing::StartsWith(plainRun + first + "// CHECK-LABEL: func.func @g("));
}

TEST(WriteChecks, TellsEqualNamesApart) {
  std::string text = written(plainRun + "module @a {\n  func.func @f() { return }\n}\n"
                                        "module @b {\n  func.func @$0f(%x: i16) { return }\n}\n");
  EXPECT_EQ(verdictOf(text), "passes") << text;
  EXPECT_NE(verdictOf(replaced(text, "%x: i16", "%x: i32")), "passes");
}

TEST(WriteChecks, FailsWhenAnOpAnAttributeOrAnAliasChanges) {
  std::string marked = plainRun + R"(func.func @$0f(%i: index) -> i1 {
  %j = affine.apply affine_map<(d0) -> (d0 + 4)>(%i)
  %k = arith.addi %i, %j : index
  %c = arith.cmpi slt, %j, %k {weight = 1} : index
  return %c : i1
}
)";
  std::string text = written(marked);
  EXPECT_EQ(edited(ChecksRequest::Write, marked, /*isTrusted=*/false), text);
  EXPECT_EQ(verdictOf(text), "passes") << text;
  for (auto [old, now] : {std::pair("d0 + 4", "d0 + 5"),
                          {"arith.addi", "arith.muli"},
                          {"weight = 1", "weight = 2"},
                          {"slt, %j, %k", "slt, %k, %j"}})
    EXPECT_NE(verdictOf(replaced(text, old, now)), "passes") << now;
}

TEST(WriteChecks, ServesEveryRunLine) {
  std::string function = "func.func @$0f(%a: i32) -> i32 {\n  %z = arith.constant 0 : i32\n"
                         "  %s = arith.addi %a, %z : i32\n  return %s : i32\n}\n";
  for (std::string runs :
       {"// RUN: mlir-opt %s | FileCheck %s --check-prefixes=CHECK,A\n"
        "// RUN: mlir-opt %s --canonicalize | FileCheck %s --check-prefixes=CHECK,B\n",
        "// RUN: mlir-opt %s | FileCheck %s --match-full-lines\n",
        "// RUN: mlir-opt %s | FileCheck %s --match-full-lines --strict-whitespace\n",
        "// RUN: mlir-opt %s -o %t\n// RUN: FileCheck %s --input-file %t\n"})
    EXPECT_EQ(verdictOf(written(runs + function)), "passes") << written(runs + function);
  EXPECT_THAT(written(plainRun + foldingRun + function),
              HasSubstr("give each a prefix of its own"));
}

TEST(WriteChecks, NeverWeakensANot) {
  std::string others = "func.func @g(%a: f32) {\n  %b = arith.negf %a : f32\n  return\n}\n";
  std::string text =
      written(plainRun + "// CHECK-NOT: math.absf\nfunc.func @$0f() {\n  return\n}\n" + others);
  EXPECT_EQ(verdictOf(text), "passes") << text;
  EXPECT_NE(verdictOf(replaced(text, "arith.negf", "math.absf")), "passes");
  EXPECT_THAT(
      written(plainRun +
              "// CHECK-LABEL: @f\n// CHECK-NOT: return\nfunc.func @$0f() {\n  return\n}\n"),
      HasSubstr("the CHECK-NOT on line 3 now fails"));
}

TEST(WriteChecks, RefusesToDeleteAVariableThatOthersUse) {
  EXPECT_THAT(written(plainRun + "// CHECK: @f([[$A:%.*]]:\nfunc.func @$0f(%a: i1) {\n  return\n}\n"
                                 "// CHECK: @g([[$A]]\nfunc.func @g(%a: i1) {\n  return\n}\n"),
              HasSubstr("line 6 uses [[$A]]"));
}

const std::string passing = plainRun + R"(// CHECK-LABEL: @f(
// CHECK-SAME:  %[[LEFT:.*]]: i32, %[[RIGHT:.*]]: i32)
func.func @f(%a: i32, %b: i32) -> i32 {
  // The sum comes first.
  // CHECK:      %[[SUM:.*]] = arith.addi %[[LEFT]], %[[RIGHT]]
  %s = arith.addi %a, %b : i32
  // CHECK-NEXT: %[[OUT:.*]] = arith.muli %[[SUM]], {{.*}} : i32
  %p = arith.muli %s, %b : i32
  // CHECK-NEXT: return %[[OUT]]
  return %p : i32
}
)";

TEST(UpdateChecks, ChangesOnlyWhatNoLongerMatches) {
  EXPECT_EQ(updated(passing), passing);
  std::string other = replaced(passing, "arith.addi %a, %b", "arith.subi %b, %a");
  EXPECT_EQ(updated(other), replaced(other, "arith.addi %[[LEFT]], %[[RIGHT]]",
                                     "arith.subi %[[RIGHT]], %[[LEFT]]"));
  std::string wider = llvm::join(llvm::split(passing, "i32"), "i64"), stale = wider;
  for (auto [now, old] : {std::pair("{{.*}} : i64", "{{.*}} : i32"),
                          {"]]: i64, %[[RIGHT:.*]]: i64", "]]: i32, %[[RIGHT:.*]]: i32"}})
    stale = replaced(stale, now, old);
  EXPECT_EQ(updated(stale), wider);
}

TEST(UpdateChecks, FollowsLinesThatComeAndGo) {
  std::string longer =
      replaced(passing, "  return %p", "  %q = arith.xori %p, %a : i32\n  return %q");
  EXPECT_EQ(updated(longer),
            replaced(longer, "// CHECK-NEXT: return %[[OUT]]",
                     "// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.xori %[[OUT]], %[[LEFT]] : i32\n"
                     "  // CHECK-NEXT: return %[[V2]]"));
  std::string shorter =
      replaced(replaced(passing, "  %p = arith.muli %s, %b : i32\n", ""), "return %p", "return %s");
  EXPECT_EQ(
      updated(shorter),
      replaced(replaced(shorter,
                        "  // CHECK-NEXT: %[[OUT:.*]] = arith.muli %[[SUM]], {{.*}} : i32\n", ""),
               "return %[[OUT]]", "return %[[SUM]]"));
}

TEST(UpdateChecks, LeavesToTheUserWhatWouldWeakenTheTest) {
  std::string forbids = replaced(passing, "  // The sum", "  // CHECK-NOT: -> i32\n  // The sum");
  EXPECT_EQ(updated(forbids),
            forbids + "left: CHECK-NOT now fails; only you can judge whether that is right\n");
  std::string gone = passing + "// CHECK-LABEL: @f2(\n// CHECK: return\n";
  EXPECT_THAT(updated(gone), testing::StartsWith(gone + "left: this function is no longer in"));
  std::string broken = replaced(passing, "mlir-opt %s", "mlir-opt %s --no-such-pass");
  EXPECT_THAT(updated(broken), HasSubstr("fails, and not for its CHECK lines"));
}

TEST(UpdateChecks, KeepsEachCheckToItsFunctionWithoutLabels) {
  std::string text = plainRun + R"(// CHECK: func @f(
// CHECK: arith.constant 4 : index
// CHECK-NEXT: affine.for %{{.*}} = 0 to 10 {
// CHECK-NEXT: }
// CHECK-NEXT: affine.for %{{.*}} = 0 to 10 {
// CHECK-NEXT: vector.print
func.func @f() {
  %c = arith.constant 5 : index
  affine.for %i = 0 to 12 {}
  affine.for %i = 0 to 12 { vector.print %c : index }
  return
}
// CHECK: func @g(
// CHECK: return
func.func @g() {
  %c = arith.constant 4 : index
  return
}
)";
  EXPECT_EQ(updated(text), replaced(replaced(replaced(text, "to 10", "to 12"), "to 10", "to 12"),
                                    "CHECK: arith.constant 4", "CHECK: arith.constant 5"));
}

TEST(UpdateChecks, WritesOnlyPatternsThatTellTheNewFromTheOld) {
  std::string text = plainRun + R"(// CHECK: arith.mulf %{{.*}}, %{{.*}} fastmath<fast> : f32
// CHECK: arith.constant 16
func.func @f(%a: f32) {
  %s = arith.mulf %a, %a : f32
  %c = arith.constant 1 : index
  return
}
)";
  EXPECT_EQ(updated(text),
            replaced(replaced(text, "%{{.*}}, %{{.*}} fastmath<fast>", "%{{[^ ]+}}, %{{[^ ]+}}"),
                     "constant 16", "constant 1 : index"));
}

TEST(UpdateChecks, StaysWithinTheFunctionAtTheRange) {
  std::string both = replaced(replaced(passing, "arith.addi %a", "arith.subi %a"), "arith.muli %s",
                              "arith.andi %s"),
              other = "// CHECK-LABEL: @g(\n// CHECK: i8)\nfunc.func @g(%a: i1) {\n  return\n}\n";
  std::string text = updated(replaced(both, "CHECK:  ", "CHECK:$0  ") + other);
  EXPECT_THAT(text, testing::AllOf(Not(HasSubstr("arith.addi")), Not(HasSubstr("arith.muli")),
                                   testing::EndsWith(other)));
}

/// Updates `checks` for a function with the ops `now`. They must pass on that, and fail on `old`.
std::string checksAfter(const std::string &checks, StringRef old, StringRef now) {
  auto testOf = [](const std::string &lines, StringRef ops) {
    return plainRun + lines + "func.func @f(%x: i32, %y: i32) -> i32 {\n" + ops.str() + "\n}\n";
  };
  EXPECT_EQ(verdictOf(testOf(checks, old)), "passes");
  std::string text = updated(testOf(checks, now));
  std::string fresh =
      StringRef(text).drop_front(plainRun.size()).split("func.func @f(%x").first.str();
  EXPECT_EQ(verdictOf(text), "passes") << text;
  EXPECT_NE(verdictOf(testOf(fresh, old)), "passes") << text;
  return fresh;
}

TEST(UpdateChecks, DropsNoValue) {
  EXPECT_EQ(checksAfter("// CHECK: trips = 10\n", "return {trips = 10} %x : i32",
                        "return {trips = -1} %x : i32"),
            "// CHECK: trips = -1\n");
}

TEST(UpdateChecks, ChangesABareValueInItsPlace) {
  EXPECT_EQ(checksAfter("// CHECK: [7]\n// CHECK: [160]\n", "return {a = [7], b = [160]} %x : i32",
                        "return {a = [7], b = [161]} %x : i32"),
            "// CHECK: [7]\n// CHECK: [161]\n");
}

TEST(UpdateChecks, FollowsOpsWithLongNames) {
  auto ops = [](const std::string &sign) {
    return "%a = arith.div" + sign + " %x, %y : i32\n%b = arith.ceildiv" + sign +
           " %a, %y : i32\nreturn %b : i32";
  };
  EXPECT_EQ(checksAfter("// CHECK: arith.divsi\n// CHECK: arith.ceildivsi\n", ops("si"), ops("ui")),
            "// CHECK: arith.divui\n// CHECK: arith.ceildivui\n");
}

TEST(UpdateChecks, DoesNotForbidAllThatATestChecks) {
  std::string test = plainRun + "// CHECK: math.rsqrt\nfunc.func @f() {\n  return\n}\n";
  EXPECT_THAT(updated(test), testing::StartsWith(test + "left: most of what"));
}

TEST(UpdateChecks, ForbidsAnOpThatHasGoneAndKeepsTheOthers) {
  std::string rest = "%b = arith.muli %x, %y : i32\n%c = arith.xori %b, %y : i32\nreturn %c : i32";
  std::string others = "// CHECK: arith.muli %{{.*}} : i32\n// CHECK: arith.xori %{{.*}} : i32\n";
  EXPECT_EQ(checksAfter("// CHECK: arith.addi %{{.*}} : i32\n" + others,
                        "%a = arith.addi %x, %y : i32\n" + rest, rest),
            "// CHECK-NOT: arith.addi %{{.*}} : i32\n" + others);
}

TEST(UpdateChecks, MovesLinesThatHaveSwapped) {
  std::string three = "%c3 = arith.constant 3 : i32\n", six = "%c6 = arith.constant 6 : i32\n",
              rest = "%a = arith.subi %c3, %c6 : i32\nreturn %a : i32";
  EXPECT_EQ(checksAfter("// CHECK:      %[[A:.*]] = arith.constant 3\n"
                        "// CHECK-NEXT: %[[B:.*]] = arith.constant 6\n"
                        "// CHECK-NEXT: arith.subi %[[A]], %[[B]]\n",
                        three + six + rest, six + three + rest),
            "// CHECK:      %[[B:.*]] = arith.constant 6\n"
            "// CHECK-NEXT: %[[A:.*]] = arith.constant 3\n"
            "// CHECK-NEXT: arith.subi %[[A]], %[[B]]\n");
}

TEST(UpdateChecks, GivesEachDagTheLineThatItsUsesMean) {
  auto opsWith = [](const std::string &first, const std::string &second) {
    return "%q = arith.constant " + second + " : i32\n%p = arith.constant " + first +
           " : i32\n%a = arith.subi %p, %q : i32\nreturn %a : i32";
  };
  auto checksWith = [](const std::string &first, const std::string &second) {
    return "// CHECK-DAG: %[[P:.*]] = arith.constant " + first +
           " : i32\n// CHECK-DAG: %[[Q:.*]] = arith.constant " + second +
           " : i32\n// CHECK: arith.subi %[[P]], %[[Q]]\n";
  };
  EXPECT_EQ(checksAfter(checksWith("2", "5"), opsWith("2", "5"), opsWith("3", "6")),
            checksWith("3", "6"));
}

TEST(UpdateChecks, CapturesAValueInPlaceOfItsNumber) {
  std::string sum = "%a = arith.addi %x, %y : i32\n", product = "%b = arith.muli %a, %a : i32\n";
  std::string capture = "// CHECK: %[[A:.*]] = arith.addi\n";
  EXPECT_EQ(checksAfter(capture + "// CHECK: return %[[A]]\n", sum + "return %a : i32",
                        sum + product + "return %b : i32"),
            capture + "// CHECK: %[[V1:[^ ,:]+]] = arith.muli %[[A]], %[[A]] : i32\n// CHECK: "
                      "return %[[V1]]\n");
  EXPECT_EQ(checksAfter(capture + "// CHECK: arith.muli\n// CHECK: return %[[A]]\n",
                        sum + product + "return %a : i32", sum + product + "return %b : i32"),
            capture + "// CHECK: %[[V1:[^ ,:]+]] = arith.muli\n// CHECK: return %[[V1]]\n");
}

TEST(UpdateChecks, KeepsASmallerCountExact) {
  std::string sum = "arith.addi %x, %y : i32\n", end = "return %x : i32";
  EXPECT_EQ(checksAfter("// CHECK-COUNT-3: arith.addi\n", sum + sum + sum + end, sum + sum + end),
            "// CHECK-COUNT-2: arith.addi\n// CHECK-NOT:     arith.addi\n");
}

TEST(UpdateChecks, ChangesNoLineOfAFunctionThatWouldStillFail) {
  std::string text = replaced(replaced(passing, "arith.addi %a", "arith.subi %a"),
                              "// CHECK-NEXT: return %[[OUT]]", "// CHECK-NOT: return");
  EXPECT_EQ(updated(text),
            text + "left: CHECK-NOT now fails; only you can judge whether that is right\n");
}

TEST(UpdateChecks, LeavesATestThatIsNotMeantToPass) {
  std::string stale = replaced(passing, "arith.addi %a", "arith.subi %a");
  for (std::string condition :
       {"// XFAIL: *\n", "// REQUIRES: a-gpu\n", "// UNSUPPORTED: true\n"}) {
    EXPECT_EQ(updated(condition + stale), condition + stale);
    EXPECT_THAT(edited(ChecksRequest::Update, condition + stale, /*isTrusted=*/false),
                testing::StartsWith("only lit can tell"));
  }
}

} // namespace
} // namespace mlird::test
