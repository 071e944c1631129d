// Finding the way to LLVM, and saying why a pipeline does not get there.

#include "dialect/lowering/Ladder.h"
#include "features/run/RunFunction.h"
#include "test/unit/support/Fixture.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::test {
namespace {

using features::TransformKind;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr char product[] =
    R"(func.func @product(%a: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %p = linalg.$0matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %e = math.exp %p : tensor<2x2xf32>
  return %e : tensor<2x2xf32>
})";

TEST(Lowering, HasOnlyPassesThatExist) {
  for (const lowering::Rung &rung : lowering::ladder())
    EXPECT_FALSE(Fixture("")
                     .preview({.kind = TransformKind::Pipeline,
                               .pipeline = "builtin.module(" + rung.pass + ")"})
                     .isBadPipeline)
        << rung.pass;
}

TEST(Lowering, FindsAPipelineThatGivesTheSameResult) {
  Fixture fixture(product);
  features::Preview lowered = fixture.preview({.kind = TransformKind::Lower});
  ASSERT_EQ(lowered.error, "");
  EXPECT_THAT(lowered.after.text,
              AllOf(HasSubstr("llvm.func @product"), Not(HasSubstr("unrealized"))));
  EXPECT_EQ(
      fixture.preview({.kind = TransformKind::Pipeline, .pipeline = lowered.pipeline}).after.text,
      lowered.after.text);
}

TEST(Lowering, EndsInCodeWhoseLinesLeadToTheSource) {
  features::Preview lowered = Fixture(product).preview(
      {.kind = TransformKind::Lower, .steps = true, .emit = engine::Language::Assembly});
  ASSERT_GE(lowered.steps.size(), 2U) << lowered.error;
  auto sourceOf = [](const engine::Printed &printed, StringRef word) -> std::optional<uint32_t> {
    auto lines = llvm::to_vector(llvm::split(printed.text, '\n'));
    for (const engine::Origin &origin : printed.origins)
      if (lines[origin.line].contains(word))
        return origin.documentLine;
    return std::nullopt;
  };
  EXPECT_EQ(sourceOf(lowered.steps.end()[-2].after, "fmul float"), 1U);
  EXPECT_EQ(sourceOf(lowered.steps.back().after, "expf"), 2U);
}

TEST(Lowering, SearchesForAPassThatItDoesNotKnow) {
  features::Preview lowered = Fixture(R"(func.func @f(%a: f32) -> f32 {
    %q = shape.const_size 3
    %i = shape.size_to_index %q : !shape.size
    vector.print %i : index
    return %a : f32
  })")
                                  .preview({.kind = TransformKind::Lower});
  EXPECT_EQ(lowered.error, "");
  EXPECT_THAT(lowered.after.text, Not(HasSubstr("shape.")));
}

TEST(Lowering, TakesOpsThatNeedMoreThanOnePass) {
  EXPECT_EQ(
      Fixture(
          R"(func.func @f(%t: tensor<8xf32>, %p: tensor<2x4xf32>, %i: index, %x: f32) -> vector<3x5xf32> {
    %packed = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8xf32> -> tensor<2x4xf32>
    %soft = linalg.softmax dimension(1) ins(%packed : tensor<2x4xf32>) outs(%p : tensor<2x4xf32>) -> tensor<2x4xf32>
    %v = vector.transfer_read %soft[%i, %i], %x : tensor<2x4xf32>, vector<3x5xf32>
    return %v : vector<3x5xf32>
  })")
          .preview({.kind = TransformKind::Lower})
          .error,
      "");
}

TEST(Lowering, NamesTheOpThatStays) {
  EXPECT_THAT(Fixture("func.func @f() {\n  \"acme.op\"() : () -> ()\n  return\n}")
                  .preview({.kind = TransformKind::Lower})
                  .error,
              AllOf(HasSubstr("acme.op"), HasSubstr("line 2")));
}

TEST(Lowering, SaysWhichPassLowersAnOp) {
  auto ask = [](StringRef text) {
    Fixture fixture(text);
    return features::summarize(
        llvm::cantFail(fixture.ask(features::findPassesForOp, fixture.cursor())));
  };
  EXPECT_THAT(
      ask("func.func @f(%a: f32) -> f32 {\n %r = math.$0tanh %a : f32\n return %r : f32\n}"),
      AllOf(HasSubstr("convert-math-to-llvm"), HasSubstr("convert-math-to-libm")));
  EXPECT_THAT(ask(product),
              AllOf(HasSubstr("one-shot-bufferize"), HasSubstr("convert-linalg-to-loops")));
  EXPECT_THAT(ask("func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {\n %r = tosa.$0tanh %a : "
                  "(tensor<4xf32>) -> tensor<4xf32>\n return %r : tensor<4xf32>\n}"),
              testing::ContainsRegex("tosa-to-linalg.? .to [^;]*linalg.generic"));
}

TEST(Lowering, ExplainsAPipelineThatStopsShort) {
  auto notesOf = [](StringRef text, std::string pipeline) {
    return llvm::join(
        Fixture(text)
            .preview({.kind = TransformKind::Pipeline, .pipeline = std::move(pipeline)})
            .notes,
        "\n");
  };
  EXPECT_THAT(notesOf(product, "convert-linalg-to-loops"),
              AllOf(HasSubstr("'linalg.matmul' is left"), HasSubstr("one-shot-bufferize")));
  EXPECT_THAT(notesOf("func.func @f(%m: memref<4xf32>, %i: index) -> f32 {\n %x = memref.load "
                      "%m[%i] : memref<4xf32>\n return %x : f32\n}",
                      "convert-func-to-llvm,reconcile-unrealized-casts"),
              AllOf(HasSubstr("Add finalize-memref-to-llvm"),
                    HasSubstr("'memref.load' keeps 2 unrealized_conversion_casts")));
  EXPECT_THAT(notesOf(product, "canonicalize"), Not(HasSubstr("left")));
}

} // namespace
} // namespace mlird::test
