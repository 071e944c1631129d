#include "engine/api/Vocabulary.h"
#include "features/Formatting.h"
#include "features/Outline.h"
#include "features/steps/DumpHistory.h"
#include "features/steps/DumpText.h"
#include "platform/Process.h"
#include "syntax/MatchNames.h"
#include "test/unit/support/Fixture.h"
#include "test/unit/support/RandomEdits.h"
#include "llvm/Support/Program.h"

namespace mlird::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char program[] = R"(#double = affine_map<(d0) -> (d0 * 2)>
func.func private @unused() { return }
func.func @scale(%i: index) -> index {
  %a = affine.apply #double(%i)
  return %a : index
}
func.func @sum(%x: i32) -> i32 {
  %one = arith.muli %x, %x : i32
  %two = arith.muli %x, %x : i32
  %sum = arith.addi %one, %two : i32
  %less = arith.subi %sum, %x : i32
  return %less : i32
})";

constexpr char passes[] =
    "symbol-privatize{exclude=scale,sum},func.func(cse,cse),symbol-dce,convert-arith-to-llvm,cse";

std::string logOf(StringRef text, StringRef pipeline, std::vector<std::string> flags) {
  flags.insert(flags.begin(),
               {llvm::sys::findProgramByName("mlir-opt").get(), "--mlir-disable-threading",
                ("--pass-pipeline=builtin.module(" + pipeline + ")").str()});
  platform::Finished finished = platform::runProgram(flags, text);
  return finished.errors + finished.output;
}

/// Each step that surely changed something, as `pass function`.
std::vector<std::string> changesIn(StringRef log) {
  Fixture fixture(log);
  std::vector<std::string> changes;
  for (const features::DumpStep &step : features::dumpSteps(fixture.snapshot()))
    if (step.changed && !step.unknown)
      changes.push_back(step.pass + " " + step.function);
  return changes;
}

TEST(Dump, BlamesTheSamePassesHoweverItIsPrinted) {
  std::string before = "--mlir-print-ir-before-all", after = "--mlir-print-ir-after-all";
  for (const std::vector<std::string> &flags :
       std::vector<std::vector<std::string>>{{after},
                                             {before},
                                             {before, after},
                                             {after, "--mlir-print-debuginfo", "--mlir-timing"},
                                             {after, "--mlir-print-op-generic"},
                                             {after, "--mlir-print-ir-module-scope"},
                                             {before, "--mlir-print-ir-module-scope"}}) {
    std::string log = logOf(program, passes, flags);
    EXPECT_THAT(changesIn(log), ElementsAre("cse @sum", "symbol-dce ", "convert-arith-to-llvm "))
        << testing::PrintToString(flags);
    EXPECT_THAT(problemsIn(log), testing::IsEmpty()) << testing::PrintToString(flags);
  }
}

TEST(Dump, TellsFunctionsOfOneNameApart) {
  std::string kernel =
      "{ func.func @k(%x: i8) -> i8 { %y = arith.andi %x, %x : i8 return %y : i8 } }";
  EXPECT_THAT(changesIn(logOf("module @a " + kernel + " module @b " + kernel,
                              "cse,builtin.module(func.func(cse,canonicalize,sccp)),cse",
                              {"--mlir-print-ir-after-all"})),
              ElementsAre("canonicalize @a::@k", "canonicalize @b::@k"));
}

TEST(Dump, TellsAModuleFromTheOneInsideIt) {
  std::string text = "func.func @f() { return }\nmodule attributes {a.b = #a.c<[\n]>} {\nfunc.func "
                     "private @g()\n}";
  for (const char *flag : {"--mlir-print-ir-before-all", "--mlir-print-ir-after-all"})
    EXPECT_THAT(
        changesIn(logOf(text, "cse,sccp,cse,sccp,cse", {"--allow-unregistered-dialect", flag})),
        ElementsAre());
}

TEST(Dump, GivesAPassAllThatHappensInsideIt) {
  EXPECT_THAT(
      changesIn(logOf("func.func @a() { return } func.func @b() { call @a() : () -> () return }",
                      "inline", {"--mlir-print-ir-before-all", "--mlir-print-ir-after-all"})),
      ElementsAre("inline "));
}

TEST(Dump, ShowsOnlyWhatThePassDid) {
  Fixture fixture(logOf(program, passes, {"--mlir-print-ir-after-all", "--mlir-print-debuginfo"}));
  std::vector<features::DumpStep> steps = features::dumpSteps(fixture.snapshot());
  auto without = [](std::string text, StringRef part) {
    return StringRef(text).contains(part) ? text.erase(text.find(part), part.size()) : text + "?";
  };
  auto [before, after] = features::writeSides(fixture.snapshot(), steps.at(7));
  EXPECT_EQ(without(before, "  func.func private @unused() {\n    return\n  }\n"), after);
  EXPECT_THAT(after, testing::StartsWith("#map = affine_map<(d0) -> (d0 * 2)>\nmodule {"));
  EXPECT_THAT(steps[7].summary.functions, ElementsAre("@unused"));
  std::tie(before, after) = features::writeSides(fixture.snapshot(), steps.at(5));
  EXPECT_THAT(before, HasSubstr("  %2 = arith.subi %1, %arg0 : i32\n  return %2 : i32"));
  EXPECT_THAT(steps[5].summary.removed, ElementsAre(std::pair("arith.muli", 1)));
  EXPECT_EQ(features::outline(fixture.snapshot()).at(1).name, "cse");
}

TEST(Dump, FollowsAnOpThroughThePasses) {
  std::string log = logOf(program, passes, {"--mlir-print-ir-after-all"});
  auto historyAt = [&](size_t offset) {
    Fixture fixture(log);
    std::vector<features::DumpStep> steps = features::dumpSteps(fixture.snapshot());
    std::vector<std::string> told;
    features::History history =
        features::historyInDump(fixture.snapshot(), steps,
                                features::placeInSteps(fixture.snapshot(), steps, offset).value())
            .value();
    for (const auto &[kind, place, ops, otherStep] : history.events) {
      Text side(features::writeSide(fixture.snapshot(), steps[place.step], place.after).text);
      told.push_back(steps[place.step].pass + ": " +
                     side.view(side.lineRange(place.line)).trim().str());
    }
    return told;
  };
  EXPECT_THAT(historyAt(log.find("arith.addi")),
              ElementsAre("cse: %1 = arith.addi %0, %0 : i32",
                          "convert-arith-to-llvm: %1 = llvm.add %0, %0 : i32"));
  EXPECT_THAT(historyAt(log.find("%1 = arith.muli")),
              ElementsAre("cse: %1 = arith.muli %arg0, %arg0 : i32"));
  EXPECT_THAT(historyAt(log.find("llvm.sub")),
              ElementsAre(testing::StartsWith("convert-arith-to-llvm")));
}

/// The history of the first `op` in a log of the real tool's, each event as `kind pass`.
std::vector<std::string> historyIn(StringRef text, const std::string &pipeline, StringRef op) {
  std::string log = logOf(text, "cse," + pipeline, {"--mlir-print-ir-after-all"});
  Fixture fixture(log);
  std::vector<features::DumpStep> steps = features::dumpSteps(fixture.snapshot());
  features::StepPlace place =
      features::placeInSteps(fixture.snapshot(), steps, log.find(op)).value();
  constexpr std::array kinds{"made ", "changed ", "moved ", "replaced ", "removed "};
  std::vector<std::string> told;
  features::History history = features::historyInDump(fixture.snapshot(), steps, place).value();
  for (const features::History::Event &event : history.events)
    told.push_back(kinds[event.kind] + steps[event.place.step].pass +
                   (event.otherStep ? " or " + steps[*event.otherStep].pass : ""));
  return told;
}

TEST(Dump, SeesAnOpMoveOrGetOtherOperands) {
  constexpr char loop[] = R"(func.func @f(%m: memref<8xi32>, %a: i32, %b: i32) {
    %zero = arith.constant 0 : i32
    %same = arith.addi %a, %zero : i32
    affine.for %i = 0 to 8 {
      %x = arith.xori %a, %b : i32
      %old = affine.load %m[%i] : memref<8xi32>
      %y = arith.divsi %old, %same : i32
      %z = arith.subi %y, %x : i32
      affine.store %z, %m[%i] : memref<8xi32>
    }
    return
  })";
  std::string pipeline = "loop-invariant-code-motion,canonicalize";
  EXPECT_THAT(historyIn(loop, pipeline, "arith.xori"),
              ElementsAre("moved loop-invariant-code-motion"));
  EXPECT_THAT(historyIn(loop, pipeline, "arith.divsi"), ElementsAre("changed canonicalize"));
  for (const char *untouched : {"arith.subi", "affine.for", "affine.load"})
    EXPECT_THAT(historyIn(loop, pipeline, untouched), ElementsAre()) << untouched;
}

TEST(Dump, NamesBothPassesWhereOneMayHaveRunInsideTheOther) {
  EXPECT_THAT(historyIn(R"(func.func private @id(%a: i32) -> i32 { return %a : i32 }
                           func.func @f(%a: i32) -> i32 {
                             %b = call @id(%a) : (i32) -> i32
                             return %b : i32
                           })",
                        "inline", "call @id"),
              ElementsAre("removed canonicalize or inline"));
}

TEST(Dump, ReadsEachFormOfHeader) {
  Fixture fixture(
      "// -----// IR Dump After Canonicalizer: canonicalize{top-down=true} //----- //\na.b\n"
      "// -----// IR Dump After (anonymous namespace)::Mine Failed //----- //\na.b\n");
  std::vector<features::DumpStep> steps = features::dumpSteps(fixture.snapshot());
  EXPECT_EQ(steps.at(0).pass, "canonicalize");
  EXPECT_EQ(steps.at(1).pass, "(anonymous namespace)::Mine");
  EXPECT_TRUE(steps[1].failed);
}

const std::string noisy =
    "Running the passes {\n"
    "// -----// IR Dump After CSE (cse) //----- //\n"
    "func.func @f() {\n  call @elsewhere() : () -> ()\n  return\n}\n\n"
    "\x1b[1ma.mlir:3:8: \x1b[0m\x1b[31merror: \x1b[0mop is  wrong\n  func.func @f() {\n  ^\n"
    "// -----// IR Dump After CSE (cse) //----- //\n"
    "module {...}\n";

TEST(Log, IsNotReadAsIr) {
  EXPECT_THAT(problemsIn(noisy), ElementsAre("7: logged"));
  Fixture fixture(noisy);
  EXPECT_EQ(fixture.problems().at(0).message, "op is  wrong");
  EXPECT_EQ(fixture.problems().at(1).code, Code::LossyDump);
  EXPECT_THAT(features::format(fixture.snapshot().tree(), {0, Offset(noisy.size())}),
              testing::IsEmpty());
  EXPECT_EQ(fixture.preview({features::TransformKind::Canonicalize, Range{80, 80}}).error, "");
  EXPECT_THAT(problemsIn(logOf(program, "cse",
                               {"--mlir-print-ir-after-all", "--mlir-print-debuginfo",
                                "--mlir-pretty-debuginfo"})),
              testing::IsEmpty());
}

TEST(Log, ForgivesADumpedOpItsSurroundings) {
  EXPECT_THAT(
      problemsIn(
          "// -----// IR Dump After CSE (cse) //----- //\n"
          "gpu.func @k(%x: f32) kernel {\n  %y = arith.addi %x, %x : f32\n  gpu.return\n}\n"),
      ElementsAre("2: verify"));
}

TEST(Log, HasTheChunksOfAFreshOneAfterAnyEdit) {
  auto describe = [](const syntax::Tree &tree) {
    std::vector<std::array<Offset, 5>> chunks;
    for (const auto &chunk : tree.chunks())
      chunks.push_back({tree.markerOf(*chunk).begin, chunk->root.offset, chunk->logged().begin,
                        chunk->logged().end, chunk->isInLog});
    return chunks;
  };
  for (unsigned seed = 0; seed < 40; ++seed) {
    syntax::Tree tree(noisy + noisy, engine::vocabularyOf(schemaIndex()));
    RandomEdits random(seed);
    for (unsigned round = 0; round < rounds(50); ++round) {
      tree.apply(random.next(tree.text()));
      ASSERT_EQ(describe(tree), describe({tree.text().str(), engine::vocabularyOf(schemaIndex())}))
          << tree.text().str();
    }
  }
}

TEST(MatchNames, NeverGivesTwoValuesOneName) {
  auto matched = [](StringRef text, StringRef model) {
    return syntax::matchNames({text, engine::vocabularyOf(schemaIndex())},
                              {model, engine::vocabularyOf(schemaIndex())});
  };
  EXPECT_EQ(matched("%0 = a.new\n%1 = a.old\na.use %0, %1\n", "%0 = a.old\n"),
            "%2 = a.new\n%0 = a.old\na.use %2, %0\n");
  EXPECT_EQ(
      matched("%0 = a.one\n%1 = a.two\n", "a.if {\n  %x = a.one\n} else {\n  %x = a.two\n}\n"),
      "%x = a.one\n%x_0 = a.two\n");
}

} // namespace
} // namespace mlird::test
