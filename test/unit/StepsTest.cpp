#include "features/passes/Assistance.h"
#include "features/passes/OnRunLines.h"
#include "features/reduce/Reduce.h"
#include "features/steps/History.h"
#include "test/unit/support/Fixture.h"
#include "text/Diff.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::test {
namespace {

using features::TransformKind;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr char matmul[] = R"(func.func @f(%a: memref<4x4xf32>, %n: i32) -> i32 {
  %twice = arith.addi %n, %n : i32
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  %square = arith.muli %twice, %twice : i32
  return %square : i32
})";
constexpr char lowering[] =
    "convert-linalg-to-loops,convert-scf-to-cf,finalize-memref-to-llvm,convert-arith-to-llvm,"
    "convert-cf-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts";

// The fold divides by zero, so it crashes on every run. One that reads stray memory would not.
constexpr char crashesFolder[] = R"(func.func @dims() -> index {
  %zero = arith.constant 0 : index
  %s:2 = affine.delinearize_index %zero into (2, %zero) : index, index
  return %s#1 : index
}
)";

features::Preview stepsOf(StringRef text, std::string pipeline) {
  return Fixture(text).preview(
      {.kind = TransformKind::Pipeline, .pipeline = std::move(pipeline), .steps = true});
}

TEST(Steps, KeepEachValuesName) {
  features::Preview preview = stepsOf(matmul, lowering);
  ASSERT_EQ(preview.error, "");
  EXPECT_THAT(preview.after.text,
              AllOf(HasSubstr("%twice = llvm.add %n, %n"), HasSubstr("%square = llvm.mul %twice")));
  // The last pass leaves every line that has to do with no cast.
  std::string before = preview.steps.at(5).after.text;
  for (StringRef line : splitLines(preview.after.text))
    if (line.contains("llvm.fmul") || line.contains("llvm.getelementptr") ||
        line.contains("llvm.load"))
      EXPECT_THAT(before, HasSubstr(line.str()));
  // All but the module, which the text does not have.
  for (const engine::Step &step : preview.steps)
    EXPECT_GE(step.after.origins.size() + 4, step.after.ops) << step.pass;
}

TEST(Steps, GiveANameOnlyToTheValueThatReplacesItsOwner) {
  features::Preview preview =
      stepsOf(R"(func.func @f(%t: tensor<4xf32>, %own: i32) -> (tensor<4xf32>, i32) {
    %sum = linalg.add ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    %up = arith.ceildivsi %own, %own : i32
    return %sum, %up : tensor<4xf32>, i32
  })",
              "arith-expand,one-shot-bufferize,convert-linalg-to-loops");
  EXPECT_THAT(preview.after.text, AllOf(HasSubstr("%up = arith.select"), Not(HasSubstr("%up_")),
                                        Not(HasSubstr("%sum_")), Not(HasSubstr("scf.for %sum"))));
}

TEST(Steps, KeepAliasesAndTheCallersNames) {
  Fixture fixture(R"(!vec = vector<4xf32>
    func.func private @both(%v: !vec) -> (!vec, !vec) {
      %a = arith.addf %v, %v : !vec
      %b = arith.mulf %v, %v : !vec
      return %a, %b : !vec, !vec
    }
    func.func @$0f(%x: !vec) -> (!vec, !vec) {
      %sum, %square = call @both(%x) : (!vec) -> (!vec, !vec)
      return %sum, %square : !vec, !vec
    })");
  for (std::optional<Range> range : {std::optional(fixture.selection), {}})
    EXPECT_THAT(
        fixture.preview({TransformKind::Inline, range}).after.text,
        AllOf(HasSubstr("%sum = arith.addf %x, %x : !vec"), HasSubstr("%square = arith.mulf")));
  EXPECT_THAT(problemsIn(fixture.preview({TransformKind::Inline}).after.text), testing::IsEmpty());
}

TEST(Steps, KeepTheTypeOfAnAlias) {
  EXPECT_EQ(
      stepsOf("#t = #acme.target<1> : !acme.device\nmodule attributes {acme.all = [#t]} {}", "cse")
          .after.text,
      "#t = #acme.target<1> : !acme.device\nmodule attributes {acme.all = [#t]} {\n}\n");
}

TEST(Steps, KeepEachBlocksName) {
  features::Preview preview =
      stepsOf(matmul, "convert-linalg-to-loops,convert-scf-to-cf,canonicalize,convert-cf-to-llvm");
  auto labelsIn = [&](size_t step) {
    std::vector<std::string> labels;
    for (StringRef line : splitLines(preview.steps.at(step).after.text))
      if (line.ltrim().starts_with("^"))
        labels.push_back(
            line.ltrim().take_until([](char c) { return c == '(' || c == ':'; }).str());
    return labels;
  };
  EXPECT_THAT(labelsIn(2), testing::IsSubsetOf(labelsIn(1)));
  EXPECT_EQ(labelsIn(2).back(), labelsIn(1).back());
  EXPECT_EQ(labelsIn(3), labelsIn(2));
}

TEST(Steps, SeeAFunctionsCallers) {
  Fixture fixture("func.func private @$0used() { return }\nfunc.func @main() { call @used() : () "
                  "-> ()\nreturn }");
  features::Preview preview =
      fixture.preview({TransformKind::Pipeline, fixture.selection, "symbol-dce"});
  EXPECT_EQ(preview.after.text, preview.before.text);
}

TEST(Steps, TellAnOpsHistory) {
  features::Preview preview = stepsOf(matmul, lowering);
  std::vector<features::Version> versions;
  auto add = [&](const engine::Printed &printed) {
    features::Version &version = versions.emplace_back(printed.text);
    for (const engine::Origin &origin : printed.origins)
      version.origins[origin.line] = origin.documentLine;
  };
  add(preview.before);
  for (const engine::Step &step : preview.steps)
    add(step.after);
  Text loops(versions[1].text);
  features::History history =
      features::historyOf(schemaIndex(), versions,
                          {0, true, loops.lineOf(versions[1].text.find("arith.mulf"))})
          .value();
  ASSERT_EQ(history.events.size(), 3U);
  EXPECT_EQ(history.events[0].kind, features::History::Event::Made);
  EXPECT_THAT(history.events[0].ops, ElementsAre("linalg.matmul"));
  EXPECT_EQ(history.events[1].kind, features::History::Event::Moved);
  EXPECT_EQ(history.events[2].place.step, 3U);
  EXPECT_THAT(history.events[2].ops, ElementsAre("llvm.fmul"));
}

TEST(Steps, FollowAScheduleOpByOp) {
  std::string text = std::string(matmul) + R"(
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
        %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
        %generic = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
        transform.structured.vectorize %op : !transform.any_op
        transform.yield
      }
    })";
  EXPECT_EQ(features::findSchedules(Fixture(text).snapshot()).size(), 1U);
  features::Preview preview = stepsOf(text, "transform-interpreter");
  ASSERT_EQ(preview.steps.size(), 2U);
  EXPECT_THAT(preview.steps[1].after.text, HasSubstr("linalg.generic"));
  EXPECT_EQ(preview.failedPass, "transform.structured.vectorize");
  EXPECT_THAT(preview.error, HasSubstr("\nline 10: invalidated by this transform op"));
}

TEST(Passes, AreTakenAsMlirOptTakesItsFlags) {
  for (const char *pipeline :
       {"affine-loop-tile{tile-size=2}", "affine-loop-unroll", "--cse -buffer-hoisting",
        "build/bin/acme-opt a.mlir \\\n  --canonicalize='top-down=false "
        "max-iterations=2' | FileCheck %s"})
    EXPECT_EQ(stepsOf(matmul, pipeline).error, "") << pipeline;
  EXPECT_EQ(stepsOf(matmul, "--cse --mlir-timing \\ -canonicalize").steps.size(), 2U);
}

TEST(Passes, NameWhatIsWrong) {
  for (auto [pipeline, complaint] : std::initializer_list<std::pair<const char *, const char *>>{
           {"cse,canonicalise", "no pass 'canonicalise'. Did you mean 'canonicalize'?"},
           {"func.func(canonicalize{topdown=1})",
            "'canonicalize' has no option 'topdown'. Did you mean 'top-down'?"},
           {"--canonicalize=max-iterations=abc",
            "'max-iterations' of 'canonicalize' takes an integer, not 'abc'"},
           {"canonicalize{region-simplify=hard}", "It has disabled, normal, aggressive."}})
    EXPECT_THAT(stepsOf(matmul, pipeline).error, HasSubstr(complaint));
}

TEST(Passes, AreCheckedCompletedAndDocumentedOnRunLines) {
  EXPECT_THAT(
      problemsIn(
          "// RUN: mlir-opt %s -canonicalise --test-mine \\\n"
          "// RUN:   --pass-pipeline='builtin.module(canonicalize{top-dwn=1})' | FileCheck -cs %s\n"
          "// RUN: acme-opt --dce --canonicalize=\"newer=1\"\n"
          "// RUN: not mlir-opt --cs\n"
          "// RUN: mlir-opt -cse<%s -canonicalize=top-down=true|mlir-opt -cse>%t;mlir-opt -cse&&x\n"
          "// RUN: mlir-opt 2>&1 -csee|FileCheck %s\n"),
      ElementsAre("0: misspelled-pass", "1: misspelled-pass", "5: misspelled-pass"));
  auto first = [](StringRef marked) {
    Fixture fixture(marked);
    return fixture.ask(features::completePass, fixture.cursor()).value().items.at(0).label;
  };
  EXPECT_EQ(first("// RUN: mlir-opt %s --canon$0"), "canonicalize");
  EXPECT_EQ(first("// RUN: mlir-opt -p 'func.func(cse,canonicalize{top-down=1 max-i$0})'"),
            "max-iterations");
  EXPECT_EQ(first("// RUN: mlir-opt --canonicalize=\"region-simplify=a$0"), "aggressive");
  Fixture fixture("// RUN: mlir-opt --$0canonicalize");
  EXPECT_THAT(fixture.ask(features::hoverOverPass, fixture.cursor()).value().markdown,
              HasSubstr("`max-iterations`"));
}

TEST(Failures, NameTheFunctionTheOpAndTheStack) {
  EXPECT_THAT(stepsOf(std::string(matmul) + "\n" + crashesFolder, "cse,canonicalize").error,
              AllOf(testing::StartsWith("line 9: 'canonicalize' crashes MLIR"),
                    HasSubstr("folding 'affine.delinearize_index' in @dims"),
                    HasSubstr("\nat mlir::")));
}

TEST(Reduce, FindsTheOpsThatMatterInALongFunction) {
  std::string text = "func.func @long(%x0: i32, %n: index) -> (i32, index) {\n// why\n";
  for (int index = 0; index < 60; ++index) {
    text += llvm::formatv("%x{0} = arith.muli %x{1}, %x0 : i32\n", index + 1, index);
    if (index == 30)
      text += "%z = arith.constant 0 : index\n"
              "%s:2 = affine.delinearize_index %z into (2, %z) : index, index\n";
  }
  text += "return %x60, %s#1 : i32, index\n}\n" + std::string(matmul);
  Fixture fixture(text);
  std::vector<uint32_t> sizes;
  auto reduced = fixture.ask(features::reduce,
                             features::PreviewRequest{.kind = TransformKind::Pipeline,
                                                      .pipeline = "cse,canonicalize,sccp"},
                             [&](const features::Reduced &best) { sizes.push_back(best.lines); });
  ASSERT_TRUE(bool(reduced)) << llvm::toString(reduced.takeError());
  EXPECT_EQ(reduced->lines, 5U) << reduced->test;
  EXPECT_THAT(reduced->test, HasSubstr("--allow-unregistered-dialect --canonicalize\n"));
  EXPECT_TRUE(std::ranges::is_sorted(sizes, std::greater()));
}

} // namespace
} // namespace mlird::test
