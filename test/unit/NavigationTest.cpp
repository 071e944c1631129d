#include "features/Navigation.h"
#include "cli/Inputs.h"
#include "features/CallHierarchy.h"
#include "features/Folding.h"
#include "features/Rename.h"
#include "features/Selection.h"
#include "test/unit/support/Fixture.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace mlird::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;

std::vector<std::string> references(StringRef marked) {
  Fixture fixture(marked);
  std::vector<std::string> found;
  for (features::Reference reference :
       features::findReferences(fixture.snapshot(), fixture.cursor()))
    found.push_back(fixture.describe(reference.range) + (reference.isDefinition ? "=" : ""));
  return found;
}

/// The renamed text, with a `?` after each name that is unsure; or why not.
std::string rename(StringRef name, StringRef marked) {
  Fixture fixture(marked);
  auto renaming = features::rename(fixture.snapshot(), fixture.cursor(), name);
  if (!renaming)
    return llvm::toString(renaming.takeError());
  for (const Edit &edit : renaming->unsure)
    renaming->edits.push_back({edit.range, edit.text + "?"});
  std::ranges::sort(renaming->edits, {}, &Edit::range);
  return applyEdits(fixture.text, renaming->edits);
}

TEST(References, RespectScopes) {
  EXPECT_THAT(references(R"(func.func @f(%n: index) {
    scf.for %i = %n to %n step %n { "a.b"($0%i) : (index) -> () }
    scf.for %i = %n to %n step %n { "a.b"(%i) : (index) -> () }
  })"),
              ElementsAre("1:%i=", "1:%i"));
  EXPECT_THAT(
      references("func.func @f() {\n %r:2 = acme.two\n acme.use %r#$01\n}\nfunc.func @g(%r: i1)"),
      ElementsAre("1:%r=", "2:%r"));
  EXPECT_THAT(references("acme.kernel (%x, %y) in %grid {\n acme.use $0%y, \n}"),
              ElementsAre("0:%y=", "1:%y"));
  EXPECT_THAT(references("module @m { func.func private @$0f() }\nfunc.func private @f()\nacme.use "
                         "@m::@f\nacme.use @f"),
              ElementsAre("0:@f=", "2:@f"));
  EXPECT_THAT(references("#$0a = 1\nacme.use {x = #a} loc(#a)\n// -----\n#a = 2"),
              ElementsAre("0:#a=", "1:#a", "1:#a"));
  EXPECT_THAT(references("// CHECK: [[A:.*]]\n// CHECK: [[$0A]]\n// CHECK: [[A:.*]] [[A]]"),
              ElementsAre("0:A=", "1:A"));
}

TEST(References, GoByTheEvidenceAroundAnUnknownOp) {
  // Each region has its own argument.
  EXPECT_THAT(references("acme.split\n one(%v: f32) {\n acme.use %v\n }\n two(%v: f32) {\n "
                         "acme.use $0%v\n }"),
              ElementsAre("4:%v=", "5:%v"));
  // Nothing but the first op can define the symbol.
  EXPECT_THAT(references("acme.device {\n acme.fifo @q(1)\n acme.link @q\n %c = acme.core {\n "
                         "acme.release @$0q\n }\n}"),
              ElementsAre("1:@q=", "2:@q", "4:@q"));
  EXPECT_THAT(references("acme.func @f() {\n acme.call @$0missing()\n}"), ElementsAre());
  // An op that looks like a function only runs one.
  std::string runs =
      "acme.func @f()\nacme.func @g(%a: i1) {\n acme.run @f(%a : i1) {\n acme.end\n }\n}";
  EXPECT_THAT(references(runs.substr(0, 11) + "$0" + runs.substr(11)),
              ElementsAre("0:@f=", "2:@f"));
  EXPECT_THAT(references(std::string(runs).insert(runs.find("%a"), "$0")),
              ElementsAre("1:%a=", "2:%a"));
}

TEST(Definition, FindsCasesAttributesAndResources) {
  auto lineAt = [](StringRef marked) {
    Fixture fixture(marked);
    auto [path, position] = std::get<features::FilePosition>(
        features::findDefinition(fixture.snapshot(), fixture.cursor()).value());
    Text text(cli::readInput(path).value());
    return text.slice(text.lineRange(position.line));
  };
  EXPECT_THAT(lineAt("%b = arith.cmpi $0ult, %a, %a : i8"), testing::HasSubstr("\"ult\""));
  EXPECT_THAT(lineAt("linalg.generic {iterator_types = [\"$0parallel\"]}"),
              testing::HasSubstr("\"parallel\""));
  EXPECT_THAT(lineAt("memref.load %m[] {$0nontemporal = true} : memref<f32>"),
              testing::HasSubstr("$nontemporal"));
  Fixture fixture("arith.constant dense_resource<$0w> : tensor<1xi8>\n"
                  "{-# dialect_resources: { builtin: {\nw: \"0x0100000007\" } } #-}");
  EXPECT_EQ(fixture.describe(std::get<Range>(
                features::findDefinition(fixture.snapshot(), fixture.cursor()).value())),
            "2:w");
}

TEST(Definition, OpensOtherFiles) {
  auto fileAt = [](StringRef marked) {
    Fixture fixture(marked, MLIRD_TEST_FOLDER "/model.mlir");
    auto [path, position] = std::get<features::FilePosition>(
        features::findDefinition(fixture.snapshot(), fixture.cursor()).value());
    return path + (path.ends_with(".td") ? "" : ":" + std::to_string(position.line));
  };
  EXPECT_THAT(fileAt("$0gpu.barrier"), EndsWith("/GPUOps.td"));
  EXPECT_THAT(fileAt("gpu.barrier $0loc(#l)\n#l = loc(\"n\"(\"programs/chunks.mlir\":3:1))"),
              EndsWith("test/programs/chunks.mlir:2"));
}

TEST(Rename, FollowsEachKindOfName) {
  EXPECT_EQ(rename("limit", "func.func @f(%$0n: index) { affine.for %i = 0 to %n {} return }"),
            "func.func @f(%limit: index) { affine.for %i = 0 to %limit {} return }");
  EXPECT_EQ(rename("^end", "func.func @f() {\n  cf.br ^$0a\n^a:\n  return\n}"),
            "func.func @f() {\n  cf.br ^end\n^end:\n  return\n}");
  EXPECT_EQ(rename("a b", "\"a.def\"() {sym_name = \"f\"} : () -> ()\na.use @$0f"),
            "\"a.def\"() {sym_name = \"a b\"} : () -> ()\na.use @\"a b\"");
  EXPECT_EQ(rename("B", "// CHECK: [[$0A:.*]] [[A]]"), "// CHECK: [[B:.*]] [[B]]");
}

TEST(Rename, FindsEachSpellingOfASymbol) {
  EXPECT_EQ(rename("tea", R"(func.func private @"$0caf\C3\A9"() acme.use @"café", @"caf\c3\a9")"),
            "func.func private @tea() acme.use @tea, @tea");
}

TEST(Rename, SaysWhereItIsUnsure) {
  EXPECT_EQ(rename("b", "acme.exe @e {\n acme.export @$0a\n module {\n  acme.func @a()\n }\n}\n"
                        "acme.exe @f {\n acme.export @a\n}\nacme.run @e::@a {\n acme.end\n}"),
            "acme.exe @e {\n acme.export @b\n module {\n  acme.func @b?()\n }\n}\n"
            "acme.exe @f {\n acme.export @a\n}\nacme.run @e::@b {\n acme.end\n}");
  EXPECT_EQ(rename("b", "acme.circuit \"a\" {\n acme.module @$0a()\n}"),
            "acme.circuit \"b\"? {\n acme.module @b()\n}");
  EXPECT_EQ(rename("y", "%$0x = acme.new\nacme.with %x = 1 {\n acme.use %x\n}"),
            "%y = acme.new\nacme.with %y? = 1 {\n acme.use %y?\n}");
  EXPECT_EQ(rename("g", "func.func private @$0f()\nmodule {\n func.func private @f()\n}"),
            "func.func private @g()\nmodule {\n func.func private @f()\n}");
}

TEST(Rename, RefusesAClash) {
  EXPECT_EQ(rename("i", "func.func @f(%$0n: index) {\naffine.for %i = 0 to %n {\n}\nreturn }"),
            "'%i' is already taken, on line 2");
  EXPECT_EQ(rename("g", "func.func private @$0f()\nfunc.func private @g()"),
            "'@g' is already taken, on line 2");
  EXPECT_EQ(rename("a.b", "#$0a = 1"), "'#a.b' is not a valid name");
}

TEST(Outline, NestsSymbolsAndFindsCalls) {
  Fixture fixture("#map = 1\n#l = loc(unknown)\nmodule @m {\n func.func private @leaf()\n "
                  "func.func @$0top() {\n call @leaf(\n }\n}");
  std::vector<features::Symbol> symbols = features::outline(fixture.snapshot());
  ASSERT_EQ(symbols.size(), 2U);
  EXPECT_EQ(symbols[1].children.at(1).name, "top");
  EXPECT_EQ(features::findSymbols(fixture.snapshot(), "lf").at(0).detail, "m");
  features::Calls calls = features::outgoingCalls(fixture.snapshot(), fixture.cursor()).at(0);
  EXPECT_EQ(fixture.describe(calls.places.at(0)), "5:@leaf");
  EXPECT_EQ(
      features::incomingCalls(fixture.snapshot(), calls.other.selection.begin).at(0).other.name,
      "top");
}

TEST(Structure, GivesSelectionsAndFolds) {
  Fixture fixture("// a\n// b\nacme.f {\n  acme.g [1, $0%x] : i1\n  acme.c dense<\"" +
                  std::string(2000, '0') + "\">\n}");
  std::vector<Range> ranges = features::selectionRanges(fixture.snapshot(), fixture.cursor());
  EXPECT_THAT(llvm::map_to_vector(ArrayRef(ranges).take_front(4),
                                  [&](Range range) { return fixture.describe(range); }),
              ElementsAre("3:%x", "3:1, %x", "3:[1, %x]", "3:acme.g [1, %x] : i1"));
  const Text &text = fixture.snapshot().text();
  EXPECT_THAT(llvm::map_to_vector(features::foldingRanges(fixture.snapshot()),
                                  [&](features::Fold fold) {
                                    return std::pair(text.lineOf(fold.range.begin),
                                                     text.lineOf(fold.range.end));
                                  }),
              ElementsAre(std::pair(0, 1), std::pair(2, 4), std::pair(4, 4)));
}

} // namespace
} // namespace mlird::test
