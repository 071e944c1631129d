#include "amdgpu/features/Amdgpu.h"
#include "features/Hover.h"
#include "features/fixes/QuickFixes.h"
#include "features/preview/Preview.h"
#include "test/unit/support/Fixture.h"

namespace mlird::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The op is on line 1.
std::string inFunction(StringRef op) {
  return ("func.func @f(%i: i32, %odd: i48, %x: f32, %h: vector<4xf16>, %h8: vector<8xf16>, "
          "%f: vector<4xf32>, %f2: vector<2xf32>, %w: vector<16xf16>, %u: vector<16xui8>, "
          "%s: vector<8xi32>, %b: vector<4xf8E4M3FN>, %m: memref<8x8xf32>, %n: index, "
          "%lds: memref<8x8xf16, 3>) {\n  " +
          op + "\n  return\n}\n")
      .str();
}

std::string mfma(StringRef attributes) {
  return ("%r = amdgpu.mfma 16x16x16 %h * %h + %f " + attributes +
          " blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>")
      .str();
}

/// Each as its code and what it underlines.
std::vector<std::string> lints(StringRef op) {
  Fixture fixture(inFunction(op));
  std::vector<std::string> found;
  for (const Problem &problem : fixture.problems())
    if (problem.code != Code::UnusedResult)
      found.push_back(nameOf(problem.code) + " " + fixture.snapshot().text().slice(problem.range));
  return found;
}

/// The function's body after the first fix, which must leave no warning.
std::string fixed(StringRef body) {
  Fixture fixture(inFunction("$0" + body.str()));
  std::string text = applyEdits(fixture.text, fixture.fixesAt(fixture.selection).at(0).edits);
  EXPECT_THAT(problemsIn(text), IsEmpty());
  return StringRef(text).split('\n').second.split("\n  return").first.ltrim().str();
}

std::string warningOn(StringRef chip, StringRef op) {
  Fixture fixture(inFunction(op), "", {.chip = chip.str()});
  for (const Problem &problem : fixture.problems())
    if (problem.severity <= Severity::Warning)
      return problem.message + "\n" + problem.help;
  return "";
}

TEST(AmdgpuLints, FindWhatDoesNotFit) {
  EXPECT_THAT(lints("%r = amdgpu.swizzle_bitmode %i 31 0 16 : i32"), IsEmpty());
  EXPECT_THAT(lints("%r = amdgpu.swizzle_bitmode %i -1 0 32 : i32"),
              ElementsAre("amdgpu-mask-range -1", "amdgpu-mask-range 32"));
  EXPECT_THAT(lints("%r = amdgpu.dpp %i %i row_mirror {bank_mask = 31 : i32} : i32"),
              ElementsAre("amdgpu-mask-range bank_mask = 31 : i32"));
  EXPECT_THAT(lints(mfma("{cbsz = 8 : i32}")), ElementsAre("amdgpu-field-range cbsz = 8 : i32"));
  EXPECT_THAT(lints(mfma("{cbsz = 1 : i32}")), ElementsAre("amdgpu-hardware-use cbsz = 1 : i32"));
  EXPECT_THAT(lints("%r = amdgpu.ext_packed_fp8 %b[3] : vector<4xf8E4M3FN> to f32"), IsEmpty());
  EXPECT_THAT(lints("%r = amdgpu.ext_packed_fp8 %b[2] : vector<4xf8E4M3FN> to vector<2xf32>"),
              ElementsAre("amdgpu-field-range 2"));
  EXPECT_THAT(lints("amdgpu.memory_counter_wait load(63) exp(8)"),
              ElementsAre("amdgpu-field-range 8"));
  EXPECT_THAT(lints("amdgpu.memory_counter_wait tensor(64)"), ElementsAre("amdgpu-field-range 64"));
}

TEST(AmdgpuLints, FindConstantsThatADescriptorCannotHold) {
  auto describe = [](StringRef size, StringRef interval) {
    return lints(
        ("%size = arith.constant " + size + " : index %interval = arith.constant " + interval +
         " : i32 %shared = memref.alloca() : memref<8x8xf32, 3> %base = "
         "amdgpu.make_dma_base %m[%n, %n], %shared[%n, %n] : memref<8x8xf32>, "
         "memref<8x8xf32, 3> -> !amdgpu.tdm_base<f32> %r = amdgpu.make_dma_descriptor %base "
         "globalSize [8, 8] globalStride [8, 1] sharedSize [%size, 8] padShared(%i every "
         "%interval) : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor")
            .str());
  };
  EXPECT_THAT(describe("8", "4"), IsEmpty());
  EXPECT_THAT(describe("65536", "4"), ElementsAre(HasSubstr("amdgpu-field-range")));
  EXPECT_THAT(describe("8", "6"), ElementsAre(HasSubstr("amdgpu-field-range")));
}

TEST(AmdgpuLints, FindWrongKindsAndTypes) {
  EXPECT_THAT(lints("%r = amdgpu.dpp %i %i row_ror(unit) : i32"),
              ElementsAre("amdgpu-argument-kind unit"));
  EXPECT_THAT(lints("%r = amdgpu.permlane_swap %odd 16 : i48"),
              ElementsAre("amdgpu-type amdgpu.permlane_swap"));
  EXPECT_THAT(lints("%r = amdgpu.dpp %odd %odd row_mirror : i48"),
              ElementsAre("amdgpu-type amdgpu.dpp"));
  EXPECT_THAT(
      lints("%r = amdgpu.raw_buffer_load %m[%i, %i] : memref<8x8xf32>, i32, i32 -> vector<3xf32>"),
      IsEmpty());
  EXPECT_THAT(
      lints("%r = amdgpu.raw_buffer_load %m[%i, %i] : memref<8x8xf32>, i32, i32 -> vector<5xf32>"),
      ElementsAre("amdgpu-type amdgpu.raw_buffer_load"));
  EXPECT_THAT(lints("%r = amdgpu.transpose_load %lds[%n] : memref<8x8xf16, 3> -> vector<4xf16>"),
              ElementsAre("amdgpu-argument-kind amdgpu.transpose_load"));
}

TEST(AmdgpuLints, HaveFixes) {
  EXPECT_EQ(fixed("%r = amdgpu.swizzle_bitmode %i 63 0 1 : i32"),
            "%r = amdgpu.swizzle_bitmode %i 31 0 1 : i32");
  EXPECT_EQ(fixed("%r = amdgpu.dpp %i %i row_shl([2 : i32]) : i32"),
            "%r = amdgpu.dpp %i %i row_shl(2 : i32) : i32");
  EXPECT_EQ(fixed("%r = amdgpu.dpp %i %i quad_perm([1.0, 0.0, 3.0, 2.0]) : i32"),
            "%r = amdgpu.dpp %i %i quad_perm([1, 0, 3, 2]) : i32");
  EXPECT_EQ(fixed("%r = amdgpu.dpp %i %i row_mirror {row_mask = 16 : i32} : i32"),
            "%r = amdgpu.dpp %i %i row_mirror {row_mask = 15 : i32} : i32");
  EXPECT_EQ(fixed(mfma("{reducePrecision, abid = 0 : i32}")), mfma("{abid = 0 : i32}"));
  EXPECT_THAT(fixed(mfma("{reducePrecision}")), HasSubstr("%f blgp"));
  EXPECT_THAT(fixed("%r = amdgpu.mfma 16x16x8 %f2 * %f2 + %f blgp = none : vector<2xf32>, "
                    "vector<2xf32>, vector<4xf32>"),
              HasSubstr("%f {reducePrecision} blgp"));
  EXPECT_THAT(fixed("%r = amdgpu.wmma 16x16x16 %u * %u + %s {unsignedB} : vector<16xui8>, "
                    "vector<16xui8>, vector<8xi32>"),
              HasSubstr("{unsignedA, unsignedB}"));
  EXPECT_EQ(fixed("%r = amdgpu.swizzle_bitmode %i 31 0 0 : i32\n  %t = arith.addi %r, %r : i32"),
            "%t = arith.addi %i, %i : i32");
}

TEST(AmdgpuLints, CanBeSilenced) {
  std::string op = "%r = amdgpu.swizzle_bitmode %i 31 0 32 : i32";
  EXPECT_EQ(fixed(op), "// mlird-ignore: amdgpu-mask-range\n  " + op);
  EXPECT_THAT(lints(op + " // mlird-ignore: other, amdgpu-mask-range"), IsEmpty());
  EXPECT_THAT(lints("gpu.barrier // mlird-ignore: amdgpu-mask-range\n" + op), Not(IsEmpty()));
  EXPECT_THAT(lints("%r = arith.addi %x, %x : f32 // mlird-ignore: verify"), Not(IsEmpty()));
}

TEST(Chips, AreAskedOfTheCompiler) {
  EXPECT_EQ(warningOn("gfx950", "%r = amdgpu.permlane_swap %i 32 : i32"), "");
  EXPECT_THAT(warningOn("gfx942", "%r = amdgpu.permlane_swap %i 32 : i32"),
              HasSubstr("It compiles for gfx950."));
  // These pass MLIR's lowering.
  EXPECT_THAT(warningOn("gfx1100", "%r = amdgpu.dpp %i %i wave_shl : i32"),
              HasSubstr("LLVM's back end"));
  EXPECT_THAT(warningOn("gfx942", "%r = amdgpu.ext_packed_fp8 %b[0] : vector<4xf8E4M3FN> to f32"),
              HasSubstr("gfx950"));
  std::string wave64 =
      "%r = amdgpu.wmma 16x16x16 %w * %w + %f : vector<16xf16>, vector<16xf16>, vector<4xf32>";
  EXPECT_THAT(warningOn("gfx1100", wave64), HasSubstr("It compiles for gfx1100:+wavefrontsize64"));
  EXPECT_EQ(warningOn("gfx1100:+wavefrontsize64", wave64), "");
  EXPECT_THAT(warningOn("gfx942", "%r = amdgpu.mfma 16x16x32 %h8 * %h8 + %f blgp = none : "
                                  "vector<8xf16>, vector<8xf16>, vector<4xf32>"),
              AllOf(HasSubstr("16x16x16 on vector<4xf16>"), Not(HasSubstr("16x16x32 on"))));
}

TEST(Chips, ComeFromTheTargetFirst) {
  // The module is large, so the op is not parsed again when the target changes.
  Fixture fixture(
      "gpu.module @m [#rocdl.target<chip = \"gfx$0950$0\">] {" + std::string(20000, ' ') + "\n" +
          inFunction("%r = amdgpu.permlane_swap %i 32 : i32\n  gpu.printf \"\", %r : i32") + "}",
      "", {.chip = "gfx90a"});
  EXPECT_THAT(fixture.problems(), IsEmpty());
  fixture.document->apply({fixture.selection, "942"});
  fixture.settle();
  EXPECT_THAT(fixture.problems().at(0).message, HasSubstr("for gfx942"));
  EXPECT_EQ(fixture.ask(amdgpu::chipAt, fixture.text.find("%r")).target, "gfx942");
  fixture.document->apply({fixture.selection, "420"});
  fixture.settle();
  EXPECT_THAT(fixture.problems().at(0).message, HasSubstr("no AMD chip 'gfx420'"));
}

TEST(Chips, OfferTheirShapes) {
  auto shapes = [](StringRef chip, StringRef line) {
    Fixture fixture(inFunction(line), "", {.chip = chip.str()});
    features::Completions found;
    while (
        (found = fixture.ask(features::complete, fixture.cursor(), featureAddons())).incomplete) {
    }
    std::vector<std::string> offered;
    for (const features::Completion &item : found.items)
      offered.push_back(item.snippet.empty() ? item.label : item.snippet);
    return offered;
  };
  EXPECT_THAT(
      shapes("gfx942",
             "%r = amdgpu.mfma 32$0 %h * %h + %f blgp = none : vector<4xf16>, vector<4xf16>"),
      ElementsAre("32x32x4", "32x32x8"));
  EXPECT_THAT(
      shapes("gfx1201", "%r = amdgpu.wmma $0"),
      Contains(
          "16x16x16 ${1:%a} * ${2:%b} + ${3:%c} : vector<8xf16>, vector<8xf16>, vector<8xf32>"));
}

TEST(Chips, ShowAnOpsInstructions) {
  auto hover = [](StringRef op) {
    Fixture fixture(inFunction(op), "", {.chip = "gfx942"});
    std::string shown;
    while (
        StringRef(shown = fixture.ask(features::hover, fixture.cursor(), featureAddons())->markdown)
            .contains("still being compiled")) {
    }
    return shown;
  };
  EXPECT_THAT(hover("%r = amdgpu.$0swizzle_bitmode %i 31 0 1 : i32"),
              AllOf(HasSubstr("it swaps neighbours"), HasSubstr("reads   1   0   3   2"),
                    HasSubstr("text\nds_swizzle_b32 v0, v0 offset:swizzle(SWAP,1)\n```")));
  EXPECT_THAT(hover("amdgpu.$0memory_counter_wait load(3)"),
              HasSubstr("text\ns_waitcnt vmcnt(3)\n"));
}

TEST(Assembly, HasCountsOrNamesTheOpThatFails) {
  auto compile = [](StringRef chip, StringRef op) {
    Fixture fixture(("gpu.module @m {\n gpu.func @k(%i: i32, %x: f32, %out: memref<f32>) "
                     "workgroup(%lds: memref<64xf32, #gpu.address_space<workgroup>>) kernel {\n" +
                     op +
                     "\n%lane = gpu.lane_id\n%c1 = arith.constant 1 : index\n"
                     "memref.store %r, %lds[%lane] : memref<64xf32, "
                     "#gpu.address_space<workgroup>>\ngpu.barrier\n"
                     "%v = memref.load %lds[%c1] : memref<64xf32, #gpu.address_space<workgroup>>\n"
                     "memref.store %v, %out[] : memref<f32>\ngpu.return\n}\n}")
                        .str());
    return fixture.preview({.kind = features::TransformKind::Isa, .chip = chip.str()});
  };
  features::Preview preview = compile("gfx942", "%r = math.tanh %x : f32");
  ASSERT_EQ(preview.functions.size(), 1U) << preview.error;
  using testing::Pair;
  EXPECT_THAT(preview.functions[0].counts,
              AllOf(Contains(Pair("ldsBytes", 256U)), Contains(Pair("vgprSpills", 0U)),
                    Contains(Pair("occupancy", testing::Gt(0U)))));
  EXPECT_THAT(preview.notes, ElementsAre(HasSubstr("__ocml_tanh_f32")));
  EXPECT_THAT(compile("gfx1201", "%r = amdgpu.permlane_swap %x 16 : f32").error,
              HasSubstr("line 3: 'amdgpu.permlane_swap' does not compile for gfx1201"));
  EXPECT_THAT(
      compile("gfx942",
              "%t = tensor.from_elements %x : tensor<f32>\n%r = tensor.extract %t[] : tensor<f32>\n"
              "%k = bufferization.to_buffer %t : tensor<f32> to memref<f32>\nmemref.copy %k, %out "
              ": memref<f32> to memref<f32>")
          .error,
      HasSubstr("does not compile for gfx942"));
  EXPECT_THAT(compile("", "%r = math.tanh %x : f32").error, HasSubstr("no chip"));
}

} // namespace
} // namespace mlird::test
