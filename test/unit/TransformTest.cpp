#include "features/preview/Apply.h"
#include "features/preview/ToolCommands.h"
#include "test/unit/support/Fixture.h"

namespace mlird::test {
namespace {

using features::TransformKind;
using testing::Contains;
using testing::HasSubstr;

std::string applied(TransformKind kind, StringRef marked) {
  Fixture fixture(marked);
  auto edits = fixture.ask(features::applyTransform, kind, fixture.selection);
  return edits ? applyEdits(fixture.text, edits->edits) : llvm::toString(edits.takeError());
}

std::vector<std::string> notesOf(TransformKind kind, StringRef text) {
  return Fixture(text).preview({kind}).notes;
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
  features::Reproducer reproducer =
      finish(features::reproduce(pool(), fixture.snapshot().project(), preview, request.pipeline,
                                 preview.input, std::chrono::minutes(1)));
  EXPECT_TRUE(reproducer.failsAlike) << reproducer.trial;
  EXPECT_THAT(verdictOf(reproducer.test), HasSubstr("could not find a nested named sequence"));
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
          EXPECT_LE(problemsIn(applyEdits(fixture.text, edits->edits)).size(),
                    problemsIn(fixture.text).size())
              << name << ": " << action.what;
      }
    }
  }
  EXPECT_GT(made, 0U);
  RecordProperty("applied", made);
  RecordProperty("refused", refused);
}

} // namespace
} // namespace mlird::test
