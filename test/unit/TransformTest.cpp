#include "features/lit/RunTest.h"
#include "features/lit/WriteChecks.h"
#include "features/preview/Apply.h"
#include "features/preview/Reproducer.h"
#include "syntax/lit/RunLines.h"
#include "test/unit/support/Fixture.h"
#include "llvm/Support/FileSystem.h"

namespace mlird::test {
namespace {

using features::TransformKind;
using testing::Contains;
using testing::HasSubstr;

std::string applied(TransformKind kind, StringRef marked) {
  Fixture fixture(marked);
  auto edits = fixture.ask(features::applyTransform, kind, fixture.selection);
  return edits ? applyEdits(fixture.text, *edits) : llvm::toString(edits.takeError());
}

std::vector<std::string> notesOf(TransformKind kind, StringRef text) {
  return Fixture(text).preview({kind}).notes;
}

/// Runs the RUN line on the first line: "passes", an obstacle, or the first failure after its line.
std::string runTest(StringRef text) {
  Fixture fixture(text);
  llvm::SmallString<128> folder;
  llvm::sys::fs::createUniquePath("mlird-test-%%%%%%%%", folder, /*MakeAbsolute=*/true);
  engine::TestResult result =
      finish(features::runTest(pool(), fixture.snapshot(), 0, folder.str().str()));
  if (!result.obstacle.empty() || result.failures.empty())
    return result.obstacle.empty() ? "passes" : result.obstacle;
  return std::to_string(fixture.snapshot().text().lineOf(result.failures[0].range.begin)) + ": " +
         result.failures[0].message;
}

TEST(Preview, WorksBesideABrokenFunction) {
  Fixture fixture(R"(func.func @broken(%a: i32) -> i32 { %x = arith.addi %a, }
    func.func @$0sound(%a: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %same = arith.addi %a, %zero : i32
      %r = call @broken(%same) : (i32) -> i32
      return %r : i32
    })");
  features::Preview preview = fixture.preview({TransformKind::Canonicalize, fixture.selection});
  EXPECT_EQ(preview.after.text, "func.func @sound(%a: i32) -> i32 {\n  %r = call @broken(%a) : "
                                "(i32) -> i32\n  return %r : i32\n}\n");
  EXPECT_EQ(fixture.snapshot().text().lineOf(preview.after.origins.at(1).offset), 4U);
}

TEST(Preview, SaysWhatChangedAndWhyACallStays) {
  EXPECT_THAT(notesOf(TransformKind::Canonicalize,
                      "func.func @f(%a: i32) -> i32 {\n%c = arith.constant 1 : i32\n%x = "
                      "arith.addi %a, %c : i32\n"
                      "%y = arith.addi %x, %c : i32\nreturn %y : i32\n}"),
              Contains("line 4: 'arith.addi' is rewritten by the pattern AddIAddConstant"));
  EXPECT_THAT(
      notesOf(TransformKind::Inline, R"(func.func private @external()
    func.func @kept() attributes {no_inline} { return }
    func.func @again() {
      call @external() : () -> ()
      call @kept() : () -> ()
      call @again() : () -> ()
      return
    })"),
      testing::IsSupersetOf({"line 4: the call to @external stays: the callee has no body",
                             "line 5: the call to @kept stays: the callee is marked no_inline",
                             "line 6: the call to @again stays: the callee is recursive"}));
}

TEST(Preview, KeepsTheStepsBeforeAFailingPass) {
  Fixture fixture("func.func @f() { return }");
  features::PreviewRequest request{.kind = TransformKind::Pipeline,
                                   .pipeline =
                                       "builtin.module(func.func(cse),transform-interpreter)",
                                   .steps = true};
  features::Preview preview = fixture.preview(request);
  EXPECT_EQ(preview.failedPass, "transform-interpreter");
  EXPECT_EQ(preview.steps.size(), 1U);
  EXPECT_EQ(runTest(features::writeReproducer("", request.pipeline, preview.input).test),
            "0: 'mlir-opt' fails with status 1");
}

TEST(Apply, LeavesTheRestByteForByte) {
  EXPECT_EQ(applied(TransformKind::Inline, R"(!t = f32
func.func @twice(%x: f32) -> f32 {
  %sum = arith.addf %x, %x : f32
  return %sum : f32
}
func.func @top(%sum: !t) -> !t {
    // Kept.
    %r = $0call @twice(%sum) : (!t) -> !t  // Also kept.
    %s = arith.mulf   %r,%r : !t loc("here")
    return %s : !t
})"),
            R"(!t = f32
func.func @twice(%x: f32) -> f32 {
  %sum = arith.addf %x, %x : f32
  return %sum : f32
}
func.func @top(%sum: !t) -> !t {
    // Kept.
    %r = arith.addf %sum, %sum : f32  // Also kept.
    %s = arith.mulf   %r,%r : !t loc("here")
    return %s : !t
})");
  EXPECT_THAT(applied(TransformKind::Fold, "func.func @f(%a: i1) -> i1 { $0return %a : i1 }"),
              HasSubstr("Nothing changes"));
}

TEST(Apply, KeepsTheCommentsOfARemovedOp) {
  EXPECT_EQ(applied(TransformKind::Canonicalize, R"(func.func @$0f(%c: i1, %a: i32) -> i32 {
  scf.if %c { // Never needed.
    // CHECK-NOT: addi
    %unused = arith.addi %a, %a : i32
  }
  %same = arith.andi %a, // Twice.
    %a : i32 // The end.
  return %same : i32
})"),
            R"(func.func @f(%c: i1, %a: i32) -> i32 {
  // Never needed.
  // CHECK-NOT: addi
  // Twice.
  // The end.
  return %a : i32
})");
}

TEST(Apply, MovesCommentsWithTheirOps) {
  EXPECT_EQ(applied(TransformKind::Canonicalize, R"(func.func @$0f(%m: memref<i32>, %c: i1) {
  // if asked
  scf.if %c {
    // the value
    %one = arith.constant 1 : i32 // not zero
    memref.store %one, %m[] : memref<i32> // store it
  }
  return
})"),
            R"(func.func @f(%m: memref<i32>, %c: i1) {
  // the value
  %one = arith.constant 1 : i32 // not zero
  // if asked
  scf.if %c {
    memref.store %one, %m[] : memref<i32> // store it
  }
  return
})");
}

TEST(Apply, KeepsTheTextOfOpsThatMlirPrintsDifferently) {
  std::string text =
      R"(func.func @$0f(%a : index, %b : index, %m : vector<4xi1>, %v : vector<4xf32>,
             %out : memref<?xf32>) {
  %same = arith.andi %a, %a : index
  %sum = vector.mask %m { // MLIR prints this on one line.
    vector.reduction <add>,  %v : vector<4xf32> into f32
  } : vector<4xi1> -> f32
  scf.parallel (%i) = (%a) to (%b) step (%a) { // And this with a terminator.
    memref.store  %sum, %out[%same] : memref<?xf32>
  }
  return
})";
  std::string expected = text;
  for (auto [from, to] : {std::pair<StringRef, StringRef>{"$0", ""},
                          {"  %same = arith.andi %a, %a : index\n", ""},
                          {"%same", "%a"}})
    expected.replace(expected.find(from), from.size(), to);
  EXPECT_EQ(applied(TransformKind::Canonicalize, text), expected);
}

TEST(Apply, TakesAllTheLinesOfAnOp) {
  EXPECT_EQ(applied(TransformKind::Canonicalize, R"(func.func @$0f(%a: i32, %b: i32) -> i32 {
  %unused = arith.muli
  %a, %b : i32
  %same = arith.andi %a, %a : i32
  %sum = arith.addi
  %same, %b : i32
  return %sum : i32
})"),
            R"(func.func @f(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi
  %a, %b : i32
  return %sum : i32
})");
}

TEST(Apply, SaysThatNothingChangesWhereAPatternLeavesNoTrace) {
  EXPECT_THAT(
      applied(TransformKind::Canonicalize, R"(func.func @$0f(%n: index, %out: memref<?xindex>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.forall (%i) = (%zero) to (%n) step (%one) {
    memref.store %zero, %out[%one] : memref<?xindex>
  }
  return
})"),
      HasSubstr("Nothing changes"));
}

TEST(Apply, GivesThePreviewedIr) {
  unsigned made = 0, refused = 0;
  for (const auto &[name, text] : programs()) {
    Fixture fixture(text);
    std::vector<Range> functions;
    fixture.snapshot().tree().walk([&](const syntax::Item &item) {
      if (!item.traits().symbolTable && item.traits().isolated && item.length < 20000)
        functions.push_back(item.nameRange());
      return item.traits().symbolTable;
    });
    for (Range function : ArrayRef(functions).take_front(rounds(10))) {
      for (const features::PreviewAction &action :
           features::applicableActions(fixture.snapshot(), fixture.problems(), function)) {
        // It has checked the IR. What remains is that the whole text is no worse.
        auto edits = fixture.ask(features::applyTransform, action.kind, action.range);
        std::string refusal = edits ? "" : llvm::toString(edits.takeError());
        refused += StringRef(refusal).contains("cannot be written");
        EXPECT_THAT(refusal, testing::Not(HasSubstr("cannot be written")))
            << name << ": " << action.what;
        if (refusal.empty() && ++made)
          EXPECT_LE(problemsIn(applyEdits(fixture.text, *edits)).size(),
                    problemsIn(fixture.text).size())
              << name << ": " << action.what;
      }
    }
  }
  EXPECT_GT(made, 0U);
  RecordProperty("applied", made);
  RecordProperty("refused", refused);
}

TEST(RunLines, GiveTheirPasses) {
  auto pipelineOf = [](StringRef text) {
    return syntax::findRunLines(Fixture(text).snapshot().tree()).at(0).pipeline();
  };
  EXPECT_EQ(pipelineOf("// RUN: mlir-opt %s -split-input-file --cse \\\n//RUN: "
                       "-canonicalize='top-down=false max-iterations=1' -o %t | FileCheck %s"),
            "cse,canonicalize{top-down=false max-iterations=1}");
  EXPECT_EQ(
      pipelineOf("// RUN: acme-opt --pass-pipeline \"builtin.module(a,b)\" < %s | mlir-opt -cse"),
      "a,b,cse");
}

TEST(RunLines, RunWithoutAShell) {
  std::string program = "\nfunc.func private @f()\n// CHECK: func private @f\n// OTHER: @g\n";
  EXPECT_EQ(runTest("// RUN: mlir-opt %s -o %t && mlir-opt < %t | FileCheck %s" + program),
            "passes");
  EXPECT_EQ(runTest("// RUN: mlir-opt %s | FileCheck --check-prefix OTHER %s" + program),
            "3: OTHER: expected string not found in input");
  EXPECT_EQ(runTest("// RUN: not mlir-opt %s --no-such-pass 2>&1 | not FileCheck %s" + program),
            "passes");
  EXPECT_THAT(runTest("// RUN: no-such-opt %s" + program), HasSubstr("the tool 'no-such-opt'"));
  EXPECT_THAT(runTest("// RUN: mlir-opt %shlibext" + program),
              HasSubstr("'%shlibext' is not known"));
}

TEST(WriteChecks, WritesLinesThatPass) {
  for (const auto &[name, text] : programs()) {
    Fixture fixture("// RUN: mlir-opt %s --split-input-file --canonicalize | FileCheck %s\n" +
                    text);
    std::vector<Edit> all;
    fixture.snapshot().tree().walk([&](const syntax::Item &item) {
      if (!item.regions.empty() &&
          features::functionToCheck(fixture.snapshot(), item.nameRange()) == &item)
        llvm::append_range(all,
                           llvm::cantFail(fixture.ask(features::writeChecks, item.nameRange())));
      return true;
    });
    std::string checked = applyEdits(fixture.text, all);
    EXPECT_THAT(checked, HasSubstr("// CHECK-NEXT:"));
    EXPECT_EQ(runTest(checked), "passes") << checked;
    EXPECT_THAT(problemsIn(checked), testing::IsEmpty());
  }
}

TEST(WriteChecks, ReplacesOnlyThatFunctionsLines) {
  Fixture fixture("// RUN: mlir-opt %s | FileCheck %s\nfunc.func private @g()\n// CHECK: @g\n// "
                  "CHECK-LABEL: @f\n// CHECK: old\n"
                  "func.func @$0f(%a: i1) -> i1 {\n  // CHECK: old\n  return %a : i1\n}\n");
  EXPECT_EQ(applyEdits(fixture.text,
                       llvm::cantFail(fixture.ask(features::writeChecks, fixture.selection))),
            "// RUN: mlir-opt %s | FileCheck %s\nfunc.func private @g()\n// CHECK: @g\n// "
            "CHECK-LABEL: func.func @f(\n"
            "// CHECK-SAME:    %[[ARG0:[^ ,:]+]]: i1) -> i1 {\n// CHECK-NEXT:    return %[[ARG0]] "
            ": i1\n// CHECK-NEXT:  }\n"
            "func.func @f(%a: i1) -> i1 {\n  return %a : i1\n}\n");
}

/// The words after `old` in the comments that writing the checks of the marked function deletes.
std::string deletedBy(const std::string &marked) {
  Fixture fixture("// RUN: mlir-opt %s | FileCheck %s\n" + marked);
  llvm::Expected<std::vector<Edit>> edits = fixture.ask(features::writeChecks, fixture.selection);
  if (!edits)
    return llvm::toString(edits.takeError());
  std::string deleted;
  for (const Edit &edit : *edits)
    deleted += StringRef(fixture.snapshot().text().slice(edit.range)).split(" old").second.rtrim();
  return deleted;
}

TEST(WriteChecks, KeepsTheChecksOfNeighboursAndOfTheFile) {
  std::string add = "func.func @$0add() {\n  // CHECK: old inside\n  return\n}\n",
              next = "func.func @add_zero() {\n  return\n}\n";
  EXPECT_EQ(deletedBy("// CHECK-DAG: old map\n// CHECK-LABEL: @add( old label\n" + add +
                      "\n// CHECK-LABEL: @add_zero old next\n// CHECK: old more\n" + next),
            " label inside");
  EXPECT_EQ(deletedBy("// CHECK: old map\n\n// CHECK: func @add( old header\n" + add +
                      "// CHECK: old end\n\n// CHECK-DAG: old map\n\n// CHECK: old next\n" + next),
            " header inside end");
  EXPECT_EQ(deletedBy(add + "// CHECK: @add_zero old next\n" + next), " inside");
  EXPECT_EQ(deletedBy(add + "\n// CHECK-DAG: old map\n// CHECK-LABEL: add old label\n\n" +
                      "// CHECK: old body\n\n// CHECK-LABEL: add_zero old next\n\n" + next),
            " inside label body");
  EXPECT_EQ(deletedBy("// CHECK: func @add old header\n// CHECK: call @add_zero old call\n"
                      "// CHECK: llvm.func @add_zero old next\n// CHECK: old more\n" +
                      add + next),
            " header call inside");
  EXPECT_EQ(deletedBy("// CHECK-LABEL: @add_zero old next\n// CHECK-NOT: call @add old call\n" +
                      add + next),
            " inside");
  EXPECT_EQ(deletedBy(add + "// CHECK-LABEL: @add old label\n\n// CHECK-NOT: old file\n"),
            " inside label");
  EXPECT_EQ(deletedBy("func.func @$0add() {\n  // CHECK-LABEL: ^bb1 old block\n  return\n"
                      "  // CHECK-LABEL: @add_zero old next\n  // CHECK: old more\n}\n" +
                      next),
            " block");
}

TEST(WriteChecks, RefusesToDeleteAVariableThatOthersUse) {
  EXPECT_THAT(
      deletedBy("// CHECK-LABEL: @f\n// CHECK: [[$MAP:.*]]\nfunc.func @$0f() {\n  return\n}\n"
                "// CHECK-LABEL: @g\n// CHECK: [[$MAP]]\nfunc.func private @g()\n"),
      HasSubstr("line 8 uses [[$MAP]]"));
}

} // namespace
} // namespace mlird::test
