// A large text is opened in two halves, and read in excerpts until it is parsed.

#include "document/Vicinity.h"
#include "engine/analysis/Analysis.h"
#include "features/diagnostics/FirstLook.h"
#include "test/fuzz/Properties.h"
#include "test/unit/support/Fixture.h"
#include "test/unit/support/RandomEdits.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::test {
namespace {

constexpr unsigned count = 20;

/// Functions that call each other across the middle, with enough blanks to be worth two cores.
std::string functions() {
  std::string text;
  for (unsigned n = 0; n < count; ++n)
    text += llvm::formatv("func.func @f{0}(%a{0}: i32) -> i32 {{{2}\n"
                          "  %b{0} = arith.addi %a{0}, %a{0} : i32\n"
                          "  %c{0} = call @f{1}(%b{0}) : (i32) -> i32\n"
                          "  return %c{0} : i32\n}\n",
                          n, count - 1 - n, std::string(8000, ' '));
  return text;
}

/// Gives how many errors there are after the change, in a text that is built whole and in halves.
size_t countErrors(const std::string &text, StringRef from, StringRef to) {
  engine::Analysis whole(environment()), halved(environment());
  whole.open(text);
  while (whole.workAhead()) {
  }
  Offset at = text.find(from);
  Edit edit{{at, static_cast<Offset>(at + from.size())}, to.str()};
  whole.apply(edit);
  halved.open(text);
  halved.apply(edit);
  EXPECT_EQ(compare(whole, halved), "") << to.str();
  halved.open(applyEdits(text, {edit}));
  EXPECT_EQ(compare(whole, halved), "") << to.str();
  while (halved.workAhead()) {
  }
  EXPECT_EQ(compare(whole, halved), "") << to.str();
  return llvm::count_if(halved.verdict().problems, std::mem_fn(&Problem::isError));
}

TEST(Opening, GivesItsVerdictAfterParsingAboutHalf) {
  for (const std::string &text : {functions(), "module {\n" + functions() + "}\n"}) {
    engine::Analysis analysis(environment());
    analysis.open(text);
    EXPECT_TRUE(analysis.verdict().problems.empty());
    EXPECT_LT(analysis.parsedBytes(), text.size() * 3 / 4);
  }
}

TEST(Opening, TheFirstEditNeedNotWaitForTheRest) {
  for (StringRef op : {"addi %a2,", "addi %a17,"}) {
    engine::Analysis analysis(environment());
    std::string text = functions();
    analysis.open(text);
    Offset at = text.find(op) + 3;
    analysis.apply(Edit{{at, at + 1}, "f"});
    EXPECT_EQ(analysis.verdict().problems.size(), 1U);
    EXPECT_TRUE(analysis.workAhead());
  }
}

TEST(Opening, FindsWhatIsWrongInEitherHalfAndBetweenThem) {
  for (const std::string &text : {functions(), "module {\n" + functions() + "}\n"}) {
    EXPECT_EQ(countErrors(text, "addi %a2,", "addf %a2,"), 1U);
    EXPECT_EQ(countErrors(text, "addi %a17,", "addf %a17,"), 1U);
    EXPECT_EQ(countErrors(text, "addi %a17,", "addi %a17"), 1U);
    EXPECT_EQ(countErrors(text, "(%a2: i32", "(%a2: i32, %more: i1"), 1U);
    EXPECT_EQ(countErrors(text, "(%a17: i32", "(%a17: i32, %more: i1"), 1U);
    EXPECT_EQ(countErrors(text, "func @f17", "func @other"), 1U);
    EXPECT_EQ(countErrors(text, "func @f17", "func @f2"), 2U);
    EXPECT_EQ(countErrors(text, "return %c17", "%f = func.constant @f3 : () -> ()\nreturn %c17"),
              1U);
    EXPECT_EQ(countErrors(text, "return %c17", "%unused = arith.constant 1\nreturn %c17"), 0U);
    EXPECT_EQ(countErrors(text, "return %c17", "acme.op @nothing\nreturn %c17"), 0U);
  }
}

TEST(Opening, ComparesNamedStructsAcrossTheMiddle) {
  std::string text = "func.func private @first(!llvm.struct<\"s\", (i32)>)\n" + functions();
  EXPECT_EQ(countErrors(text, "return %c17",
                        "%s = llvm.mlir.undef : !llvm.struct<\"s\", (f32)>\nreturn %c17"),
            1U);
}

TEST(Opening, InspectsAFunctionThatWasPutOff) {
  engine::Analysis analysis(environment());
  std::string text = functions();
  analysis.open(text);
  engine::Values values = analysis.inspect({.offsets = {static_cast<Offset>(text.find("%b17"))}});
  EXPECT_THAT(values.facts.at(0).types, testing::ElementsAre("i32"));
}

TEST(Opening, EqualsAnAnalysisThatWasBuiltWhole) {
  RandomEdits random(1);
  Text text(functions());
  for (unsigned round = 0; round < rounds(150); ++round) {
    Edit edit = random.next(text);
    engine::Analysis whole(environment()), halved(environment());
    whole.open(text.str());
    while (whole.workAhead()) {
    }
    whole.apply(edit);
    halved.open(applyEdits(text.str(), {edit}));
    ASSERT_EQ(compare(whole, halved), "") << "round " << round;
  }
}

TEST(Opening, EarlyEditsGiveWhatAFreshAnalysisDoes) {
  for (unsigned round = 0; round < rounds(100); ++round) {
    RandomEdits random(round);
    std::string before = functions();
    Text text(before);
    engine::Analysis early(environment()), fresh(environment());
    early.open(before);
    Offset begin = before.find("\n  %b" + std::to_string(round % count) + " ");
    Text body(StringRef(before).slice(begin, before.find('}', begin)));
    for (unsigned step = 0; step < 2; ++step) {
      Edit edit = random.next(body);
      body.apply(edit);
      edit.range = {edit.range.begin + begin, edit.range.end + begin};
      text.apply(edit);
      early.apply(edit);
      fresh.open(text.str());
      ASSERT_EQ(compare(fresh, early), "") << "round " << round;
    }
    while (early.workAhead()) {
    }
    ASSERT_EQ(compare(fresh, early), "") << "round " << round;
  }
}

/// Ops that use each other across the middle: in regions, in blocks, and of an unknown dialect.
constexpr StringRef opsOfOneFunction = R"(
  %one = arith.constant 1 : index
  %late = arith.constant 2 : i32
  %b = arith.addi %a, %a : i32
  %u = acme.op %b : i32
  %sum = scf.for %i = %one to %n step %one iter_args(%c = %b) -> i32 {
    %d = arith.muli %c, %b : i32
    %e = func.call @f(%d, %n) : (i32, index) -> i32
    %g = arith.subi %e, %d : i32
    scf.yield %g : i32
  }
  acme.use %late, %u : i32
  cf.br ^next(%sum : i32)
^next(%h: i32):
  %k = arith.xori %h, %b : i32
  return %k : i32
)";

TEST(Opening, VerifiesOneHugeFunctionInHalves) {
  const std::string blanks(600'000, ' '),
      head = "func.func @f(%a: i32, %n: index) -> i32 {" + blanks,
      text = head + opsOfOneFunction.str() + blanks + "}\n";
  EXPECT_EQ(countErrors(text, "addi", "addf"), 1U);
  EXPECT_EQ(countErrors(text, "xori", "addf"), 1U);
  EXPECT_EQ(countErrors(text, "scf.yield %g : i32", "scf.yield"), 1U);
  EXPECT_EQ(countErrors(text, "muli %c, %b", "muli %c, %k"), 1U);
  for (unsigned round = 0; round < rounds(150); ++round) {
    Edit edit = RandomEdits(round).next(Text(opsOfOneFunction));
    edit.range.begin += head.size();
    edit.range.end += head.size();
    engine::Analysis edited(environment()), opened(environment());
    edited.open(text);
    ASSERT_TRUE(edited.workAhead());
    edited.apply(edit);
    opened.open(applyEdits(text, {edit}));
    ASSERT_EQ(compare(edited, opened), "") << "round " << round;
    while (opened.workAhead()) {
    }
    ASSERT_EQ(compare(edited, opened), "") << "round " << round;
  }
}

/// The lines of the errors that a first look at the cursor finds; nothing if there is no such look.
std::optional<std::vector<uint32_t>> firstLookAt(const std::string &text) {
  Fixture fixture(text);
  auto look = features::FirstLook::at(fixture.snapshot(), {fixture.cursor(), fixture.cursor()});
  if (!look)
    return std::nullopt;
  engine::Analysis analysis(environment());
  analysis.open(look->request().text);
  std::vector<uint32_t> lines;
  for (const Problem &problem : look->errorsIn(analysis.verdict(), fixture.snapshot()))
    lines.push_back(fixture.snapshot().text().lineOf(problem.range.begin));
  return lines;
}

TEST(Opening, AFirstLookFindsOnlyWhatIsShownAndSure) {
  using testing::ElementsAre, testing::Optional;
  std::string text = R"(!t = i32
func.func @hidden(%a: !t) {
  %b = arith.negf %a : !t
  return
}
func.func @shown(%a: !t) {
  $0call @hidden(%a) : (!t) -> ()
  call @hidden() : () -> ()
  %b = arith.negf %a : !t
)",
              end = "  return\n}\n";
  EXPECT_THAT(firstLookAt(text + end), Optional(ElementsAre(7, 8)));
  EXPECT_THAT(firstLookAt(text + "  call @g() : () -> ()\n" + end + "acme.import @h as @g\n"),
              Optional(ElementsAre(7, 8)));
  EXPECT_THAT(firstLookAt(text + "  acme.op\n" + end), Optional(ElementsAre()));
  EXPECT_EQ(firstLookAt(text + "  // expected-error@-1 {{float}}\n" + end), std::nullopt);
  EXPECT_EQ(firstLookAt(text), std::nullopt);
}

/// The line on which an excerpt finds the value at the cursor defined; nothing if there is none.
std::optional<uint32_t> definitionLine(const std::string &text) {
  Fixture fixture(text);
  const Text &whole = fixture.snapshot().text();
  std::shared_ptr<const Snapshot> excerpt = vicinityOf(fixture.snapshot(), fixture.cursor());
  if (!excerpt)
    return std::nullopt;
  Offset offset =
      excerpt->text().offsetOf(whole.positionOf(fixture.cursor(), Encoding::Utf8), Encoding::Utf8);
  return excerpt->text().lineOf(
      syntax::resolve(syntax::occurrenceAt(excerpt->tree(), offset)).range().begin);
}

TEST(Opening, AnExcerptKeepsLineNumbersAndGuessesNothing) {
  std::string far = "// " + std::string(100 << 10, '.') + "\n";
  EXPECT_EQ(definitionLine(far + "func.func @f(%a: i1) {\n  cf.assert $0%a, \"\"\n"), 1U);
  EXPECT_EQ(definitionLine("func.func @f(%a: i1) {\r\n  cf.assert $0%a, \"\"\r\n"), 0U);
  EXPECT_EQ(definitionLine("func.func @f(%a: i1) {\n" + far + "  cf.assert $0%a, \"\"\n"),
            std::nullopt);
  EXPECT_EQ(definitionLine("%a = arith.constant true\nmodule {\n" + far +
                           "  %a = arith.constant false\n}\ncf.assert $0%a, \"\"\n"),
            std::nullopt);
  EXPECT_EQ(definitionLine("func.func private @g()\nmodule {\n  func.call $0@g() : () -> ()\n"),
            std::nullopt);
}

} // namespace
} // namespace mlird::test
