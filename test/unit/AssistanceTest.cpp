#include "features/Formatting.h"
#include "features/Hover.h"
#include "features/InlayHints.h"
#include "features/Selection.h"
#include "features/SemanticTokens.h"
#include "features/SignatureHelp.h"
#include "features/completion/Completion.h"
#include "features/fixes/QuickFixes.h"
#include "test/unit/support/Fixture.h"
#include "test/unit/support/RandomEdits.h"

namespace mlird::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A line in a function that already has an error.
std::string inBrokenFunction(StringRef line) {
  return ("!cell = i8\nfunc.func @main(%real: f32, %whole: i32, %v: vector<4xf16>) {\n  %broken = "
          "arith.addi %whole,\n  " +
          line + "\n^exit:\n  return\n}\n")
      .str();
}

std::string hover(StringRef line) {
  Fixture fixture(inBrokenFunction(line));
  return fixture.ask(features::hover, fixture.cursor(), featureAddons())
      .value_or(features::Hover())
      .markdown;
}

std::vector<std::string> complete(StringRef line) {
  Fixture fixture(inBrokenFunction(line));
  std::vector<std::string> labels;
  for (const features::Completion &item :
       fixture.ask(features::complete, fixture.cursor(), featureAddons()).items)
    labels.push_back(item.label);
  return labels;
}

std::string activeParameter(StringRef line) {
  Fixture fixture(inBrokenFunction(line));
  features::Signature signature =
      features::signatureHelp(fixture.snapshot(), fixture.cursor()).value();
  Range range = signature.parameters.at(signature.active.value()).range;
  return signature.label.substr(range.begin, range.size());
}

std::string format(StringRef text) {
  Fixture fixture(text);
  return applyEdits(fixture.text, features::format(fixture.snapshot().tree(),
                                                   fixture.selection.empty()
                                                       ? Range{0, Offset(fixture.text.size())}
                                                       : fixture.selection));
}

TEST(Hover, DocumentsOpsTypesAttributesAndCases) {
  EXPECT_THAT(hover("%z = llvm.mlir.$0zero"), HasSubstr("`Pure` · `ConstantLike` · folds"));
  EXPECT_THAT(hover("%z = llvm.mlir.zero : !llvm.$0ptr"), HasSubstr("**`!llvm.ptr`**"));
  EXPECT_THAT(hover("%z = ub.poison : vector<4x$0bf16>"), HasSubstr("**`!builtin.bf16`**"));
  EXPECT_THAT(hover("%z = $0gpu.lane_id"), HasSubstr("**`gpu.lane_id`**"));
  EXPECT_THAT(hover("%z = $0gpu.lane_id"), HasSubstr("`gpu` dialect"));
  EXPECT_THAT(hover("%z = arith.addf %real, %real fastmath<$0nnan> : f32"),
              HasSubstr("`nnan` = 2"));
  EXPECT_THAT(hover("%z = amdgpu.dpp %real %real $0row_shl(1 : i32) : f32"),
              HasSubstr("a case of `kind`"));
  EXPECT_THAT(hover("%z = memref.alloc() : memref<4xf32, #gpu.address_space<$0workgroup>>"),
              HasSubstr("`workgroup` = 2"));
}

TEST(Hover, SaysWhatACaseMeans) {
  EXPECT_THAT(hover("%z = arith.cmpi $0ult, %whole, %whole : i32"), HasSubstr("read as unsigned"));
  EXPECT_THAT(hover("%z = arith.cmpf $0ult, %real, %real : f32"), HasSubstr("either is NaN"));
  EXPECT_THAT(hover("linalg.generic {iterator_types = [\"$0parallel\"]}"),
              testing::StartsWith("**`parallel`**: "));
  EXPECT_THAT(hover("%z = arith.constant dense_resource<$0w> : tensor<1xi8>"),
              HasSubstr("no data"));
}

TEST(Hover, NamesRolesAndTypes) {
  EXPECT_THAT(hover("%z = amdgpu.swizzle_bitmode %real 31 0 $01 : f32"), HasSubstr("`xor_mask`"));
  EXPECT_THAT(hover("%z = arith.addf %real, $0%real : f32"),
              testing::AllOf(HasSubstr("%real: f32"), HasSubstr("`rhs`")));
  EXPECT_THAT(hover("scf.for %i = %whole to $0%broken step %whole : i32 {\n}"),
              testing::AllOf(HasSubstr("%broken: i32"), HasSubstr("`upperBound`")));
  EXPECT_THAT(hover("%z = ub.poison : $0!cell"), HasSubstr("!cell = i8"));
  EXPECT_THAT(hover("cf.br $0^exit"), HasSubstr("^exit:"));
}

TEST(Hover, KeepsTheUsersTextInsideItsFence) {
  EXPECT_THAT(hover("%z = acme.op \"``` [x](command:y)\"\n  acme.use $0%z"),
              HasSubstr("````mlir\n%z = acme.op \"``` [x](command:y)\"\n````"));
}

TEST(Completion, OffersWhatFitsThePlace) {
  EXPECT_THAT(complete("%z = swiz$0"),
              testing::AllOf(Contains("amdgpu.swizzle_bitmode"), testing::Each(HasSubstr("swiz"))));
  EXPECT_THAT(complete("gpu.barrier\n      %z = swiz$0"), Contains("amdgpu.swizzle_bitmode"));
  EXPECT_EQ(complete("%z = amdswb$0").at(0), "amdgpu.swizzle_bitmode");
  EXPECT_EQ(complete("%z = arith.addf %$0").at(0), "%real");
  EXPECT_EQ(complete("%z = arith.addi %$0").at(0), "%whole");
  EXPECT_EQ(complete("%z = arith.addf $0, %v : vector<4xf16>").at(0), "%v");
  EXPECT_THAT(complete("call @$0"), ElementsAre("@main"));
  EXPECT_THAT(complete("cf.br ^$0"), ElementsAre("^exit"));
  EXPECT_EQ(complete("%z = ub.poison : !$0").at(0), "!cell");
  EXPECT_THAT(complete("%z = ub.poison : vector<4xb$0"), Contains("bf16"));
  EXPECT_THAT(complete("%z = amdgpu.dpp %real %real row_shl(1 : i32) {bo$0}"),
              Contains("bound_ctrl"));
  EXPECT_THAT(complete("%z = amdgpu.mfma 16x16x16 %v * %v + %v blgp = $0"),
              Contains("bcast_first_32"));
  EXPECT_THAT(complete("%z = arith.addf %real, %real fastmath<$0"), Contains("nnan"));
}

TEST(Completion, PutsACompleteWordFirst) {
  for (StringRef line : {"return", "module", "gpu.barrier", "%z = ub.poison : index",
                         "%z = ub.poison : i4", "%z = ub.poison : !gpu.async.token",
                         "%z = arith.addf %real, %v", "scf.if %whole {\nreturn"})
    EXPECT_THAT(ArrayRef(complete(line.str() + "$0")).take_front(),
                ElementsAre(line.substr(line.find_last_of(" \n") + 1)))
        << line.str();
  EXPECT_EQ(complete("gpu.barrier\n  ret$0").at(0), "return");
  for (StringRef line : {"acme.end$0", "acme.op real$0"})
    EXPECT_THAT(complete(line), IsEmpty()) << line.str();
}

TEST(Completion, GivesAllTypesAtTheFirstKey) {
  for (char first : StringRef("ifbsvtm")) {
    Fixture fixture(std::string("%z = ub.poison : ") + first + "$0");
    EXPECT_FALSE(fixture.ask(features::complete, fixture.cursor(), featureAddons()).incomplete)
        << first;
  }
  EXPECT_THAT(complete("%z = ub.poison : i$0"),
              testing::IsSupersetOf({"i3", "i4", "i32", "index"}));
}

TEST(Completion, KnowsTheKeywordsOfSyntaxInCpp) {
  EXPECT_THAT(complete("scf.for %i = %whole $0"), ElementsAre("to"));
  EXPECT_THAT(complete("scf.for %i = %whole to %whole step %whole it$0"), ElementsAre("iter_args"));
  EXPECT_THAT(complete("affine.load %v[%$0"), Contains("%whole"));
  EXPECT_THAT(complete("scf.for %w$0"), IsEmpty());
  EXPECT_THAT(complete("linalg.generic {iterator_types = [\"parallel\", \"r$0\"]}"),
              Contains("reduction"));
}

TEST(Completion, OffersNothingForANumberOrInAComment) {
  EXPECT_THAT(complete("%z = amdgpu.swizzle_bitmode %real $0"), IsEmpty());
  EXPECT_THAT(complete("%z = amdgpu.swizzle_bitmode %real 31 0$0"), IsEmpty());
  EXPECT_THAT(complete("%z = amdgpu.dpp %real %real row_shl($0"), IsEmpty());
  EXPECT_THAT(complete("%z = arith.constant $0"), IsEmpty());
  EXPECT_THAT(complete("// arith.$0"), IsEmpty());
}

TEST(SignatureHelp, FollowsTheCursor) {
  EXPECT_EQ(activeParameter("%z = amdgpu.swizzle_bitmode $0"), "%src");
  EXPECT_EQ(activeParameter("%z = amdgpu.swizzle_bitmode %real 31 $0"), "or_mask");
  EXPECT_EQ(activeParameter("scf.for %i = %whole to $0"), "%upperBound");
  EXPECT_EQ(activeParameter("call @main(%real, $0)"), "%whole: i32");
}

TEST(InlayHints, ShowWhatTheLineDoesNot) {
  auto hintsIn = [](StringRef text, features::InlayHintOptions options) {
    Fixture fixture(text);
    std::vector<Edit> edits;
    for (const features::InlayHint &hint :
         fixture.ask(features::inlayHints, Range{0, Offset(text.size())}, options))
      edits.push_back({{hint.offset, hint.offset}, "‹" + hint.label + "›"});
    return applyEdits(text, edits);
  };
  std::string body = R"(
    %two = arith.constant 2 : i32
    %four = arith.muli %two, %two : i32
    %less = arith.cmpi slt, %four, %x : i32
    %s = amdgpu.swizzle_bitmode %x 31 0 1 : i32
  )";
  for (StringRef end : {"return }", "broken }"}) {
    std::string text = "func.func @f(%x: i32) {" + body + end.str();
    EXPECT_THAT(hintsIn(text, {}), HasSubstr(R"(
    %two = arith.constant 2 : i32
    %four = arith.muli %two, %two : i32‹= 4›
    %less‹: i1› = arith.cmpi slt, %four, %x : i32
    %s = amdgpu.swizzle_bitmode %x ‹and:›31 ‹or:›0 ‹xor:›1 : i32
)"));
    EXPECT_EQ(hintsIn(text, {false, false, false}), text);
  }
}

TEST(Formatting, TidiesWhiteSpaceOnly) {
  EXPECT_EQ(format("func.func @f(%a:i32 ,%b: i32)->i32{  \r\n// why\r\n//   CHECK: "
                   "x\r\n\t%r:2=arith.addi  %a,%b {x = #acme<a  ,b>}:i32\r\n"
                   "\t    to i8  // note\r\n   ^next:\r\nreturn\r\n    }"),
            "func.func @f(%a: i32, %b: i32) -> i32 {\r\n  // why\r\n//   CHECK: x\r\n  %r:2 = "
            "arith.addi %a, %b {x = #acme<a  ,b>} : i32\r\n"
            "      to i8  // note\r\n^next:\r\n  return\r\n}\r\n");
  EXPECT_EQ(format("a.f {\na.x\n$0a.y\n$0a.z\n}\n"), "a.f {\na.x\n  a.y\na.z\n}\n");
  EXPECT_EQ(format("a.f {\na.x\n"), "a.f {\na.x\n");
  for (StringRef tidy : {"memref.reinterpret_cast %m to offset: [0], sizes: [1] : memref<f32>\n",
                         "linalg.elementwise kind=#linalg.elementwise_kind<exp>\n",
                         "a.f {\n  %c = constant %a {value = 1}: i32\n}\n",
                         "linalg.reduce ins(%a)\n  (%in: f32) {\n    linalg.yield\n  }\n",
                         "func.func @f(\n    %a: f32) {\n  return\n}\n"})
    EXPECT_EQ(format(tidy), tidy);
  EXPECT_EQ(format("a.f {\na.reduce\n  (%in) {\na.x\n  }\n}\n"),
            "a.f {\n  a.reduce\n    (%in) {\n      a.x\n    }\n}\n");
  for (const auto &[name, text] : programs())
    EXPECT_TRUE(format(format(text)) == format(text)) << name;
}

TEST(Formatting, LeavesWhatTouchesInUnknownSyntax) {
  for (StringRef text :
       {"#s = affine_set<(d0) : (d0>=0, d0<=4, d0==1)>\n",
        "acme.run {\n  acme.end\n} => !acme.time\n", "%r = acme.op a=1,b->c ( x ) {k=v}:i32\n"})
    EXPECT_EQ(format(text), text);
  EXPECT_EQ(format("%r=acme.op   a=1\n"), "%r = acme.op a=1\n");
}

TEST(Features, AnswerAnywhereInADamagedText) {
  for (const auto &[name, text] : programs()) {
    Fixture fixture(text);
    RandomEdits random(2);
    for (unsigned round = 0; round < rounds(150); ++round) {
      Edit edit = random.next(fixture.snapshot().text());
      fixture.document->apply(edit);
      Range all{0, fixture.snapshot().text().size()},
          line = fixture.snapshot().text().lineAround(edit.range.begin);
      for (Offset offset = line.begin + round % 3; offset <= std::min(line.end, line.begin + 200);
           offset += 3) {
        EXPECT_TRUE(all.covers(fixture.ask(features::hover, offset, featureAddons())
                                   .value_or(features::Hover())
                                   .range));
        EXPECT_TRUE(line.covers(fixture.ask(features::complete, offset, featureAddons()).range) ||
                    fixture.ask(features::complete, offset, featureAddons()).items.empty());
        EXPECT_EQ(features::selectionRanges(fixture.snapshot(), offset).back(), all);
        features::Signature signature =
            features::signatureHelp(fixture.snapshot(), offset).value_or(features::Signature());
        EXPECT_TRUE(llvm::all_of(signature.parameters, [&](auto &each) {
          return each.range.end <= signature.label.size();
        }));
      }
      fixture.settle();
      for (const features::Fix &fix : fixture.fixesAt(line))
        EXPECT_TRUE(
            llvm::all_of(fix.edits, [&](const Edit &each) { return all.covers(each.range); }));
      for (const features::SemanticToken &token :
           features::semanticTokens(fixture.snapshot(), line))
        EXPECT_TRUE(line.touches(token.range));
      for (const features::InlayHint &hint :
           fixture.ask(features::inlayHints, line, features::InlayHintOptions()))
        EXPECT_TRUE(line.touches(hint.offset));
      for (const Edit &each : features::format(fixture.snapshot().tree(), line))
        EXPECT_TRUE(
            StringRef(fixture.snapshot().text().slice(each.range) + each.text).trim().empty())
            << name << " " << round;
    }
  }
}

} // namespace
} // namespace mlird::test
