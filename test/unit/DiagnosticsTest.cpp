#include "features/fixes/QuickFixes.h"
#include "test/unit/support/Fixture.h"

namespace mlird::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string firstMessage(StringRef text) {
  Fixture fixture(text);
  for (const Problem &problem : fixture.problems())
    if (problem.severity != Severity::Hint)
      return problem.message + "\n" + problem.help;
  return "";
}

/// The first fix at the cursor must turn `from` into `to`, and leave no problem.
void checkFix(StringRef marked, StringRef from, StringRef to) {
  Fixture fixture(marked);
  std::vector<features::Fix> fixes = fixture.fixesAt(fixture.selection);
  ASSERT_FALSE(fixes.empty()) << marked.str();
  std::string fixed = applyEdits(fixture.text, fixes.front().edits), expected = fixture.text;
  for (size_t at = 0; (at = expected.find(from, at)) != std::string::npos; at += to.size())
    expected.replace(at, from.size(), to);
  EXPECT_EQ(fixed, expected);
  EXPECT_THAT(problemsIn(fixed), IsEmpty()) << fixed;
}

std::string function(StringRef body) {
  return ("func.func @main(%left: i32, %real: f32) {\n  " + body + "\n  return\n}\n").str();
}

TEST(Diagnostics, NameTheOperandAndItsSignlessness) {
  EXPECT_THAT(
      firstMessage("func.func @f(%a: vector<2xui8>) {\n %r = amdgpu.permlane_swap %a 16 : "
                   "vector<2xui8>\n return\n}"),
      HasSubstr("operand #0 is 'src', here %a. Its integers must be signless: write i8 for ui8."));
  EXPECT_THAT(firstMessage("func.func @f(%m: memref<4xf32>, %i: i32) {\n"
                           "\"memref.load\"(%m, %i) : (memref<4xf32>, i32) -> f32\n return\n}"),
              HasSubstr("operand #1 is 'indices'"));
}

TEST(Diagnostics, NameTheirSubject) {
  EXPECT_THAT(firstMessage(function("%x = arith.negf %rael : f32")),
              HasSubstr("Nothing defines '%rael' here. Did you mean '%real'?"));
  EXPECT_THAT(firstMessage(function("%x = ub.poison : vector<4xf23>")),
              HasSubstr("'f23' is not a type. Did you mean 'f32'?"));
  EXPECT_THAT(firstMessage(function("%x = ub.poison : float")),
              HasSubstr("'float' is not a type."));
  EXPECT_THAT(firstMessage(function("%x = scf.for %i = %left to %left step %left iter_args(%a = "
                                    "%real) -> f32 : i32 {\n%b = arith.negf %a : f32\n}")),
              HasSubstr("A 'scf.yield' is missing"));
  EXPECT_THAT(firstMessage(function("%x = vector.splat %real : vector<4xf32>")),
              HasSubstr("Upstream replaced it with 'vector.broadcast'."));
}

TEST(Diagnostics, LeaveOddButValidTextAlone) {
  EXPECT_THAT(problemsIn("func.func private @b() #m = 1"), IsEmpty());
  EXPECT_THAT(
      problemsIn(function("%a = acme.choose @P among @K {\n    @Fast -> @Slow\n  } (in i: i1)")),
      IsEmpty());
}

TEST(QuickFixes, PreferTheOneThatWorks) {
  checkFix(function("%m = $0alloc() : memref<4xf32>"), "alloc", "memref.alloc");
  checkFix(function("%m = memref.alloc() : memref<f32>\n%x = $0load %m[] : memref<f32>"), "load",
           "memref.load");
  checkFix(function("%c = $0constant 2.0 : f32"), "constant", "arith.constant");
  checkFix(function("%c = $0arith.div %left, %left : i32"), "div", "divsi");
  checkFix(function("%c = $0std.constant 2.0 : f32"), "std.", "arith.");
  checkFix(function("%c = $0ub.poison : vectr<4xf32>"), "vectr", "vector");
  checkFix(function("%c = $0ub.poison : vector<4x8xf23>"), "f23", "f32");
  checkFix(function("%c = $0arith.constant -7 : f32"), "-7", "-7.0");
  checkFix(function("%c = $0arith.constant dense<[7, 7]> : vector<2xf32>"), "7", "7.0");
  checkFix("func.func @f(%a: si32) {\n%r = $0amdgpu.swizzle_bitmode %a 31 0 1 : i32\nreturn\n}",
           "si32", "i32");
}

TEST(QuickFixes, PreferNoneThatFails) {
  Fixture fixture(function("%x = $0arith.addff %left, %left : i32"));
  features::Fixes fixes = fixture.fixesAt(fixture.selection);
  ASSERT_FALSE(fixes.empty());
  for (const features::Fix &fix : fixes)
    EXPECT_EQ(fix.preferred, fix.title == "Change to 'arith.addi'") << fix.title;
}

TEST(Diagnostics, FindEachMistakeOnce) {
  EXPECT_THAT(problemsIn(R"(func.func @f(%a: f32, %n: index) -> f32 {
    %x = arith.addi %a, %a : f32
    %y = arith.mulf %x %x : f32
    %z = scf.for %i = %n to %n step %n iter_args(%acc = %y) -> f32 {
      %t = arith.addf %acc, %typo : f32
      %u = arith.addf %t, %later : f32
      scf.yield %i : index
    }
    %later = call @missing() : () -> f32
    %x = arith.constant 1 : i32
    return %z : f32
  })"),
              ElementsAre("1: verify", "2: parse", "3: verify", "4: undefined-value", "5: verify",
                          "8: verify", "9: redefinition"));
}

TEST(Diagnostics, KeepAMissingBracketLocal) {
  std::string after = function("%bad = arith.addi %real, %real : f32");
  for (StringRef broken :
       {"%x = arith.addi %left, %left {a = 1 : i32", "%x = func.call @main(%left, %real : () -> ()",
        "%x = arith.constant \"open : i32", "scf.execute_region {"})
    EXPECT_THAT(problemsIn("module {\n" + function(broken) + "}\n" + after),
                ElementsAre(testing::StartsWith("2: "), "7: verify"))
        << broken.str();
  EXPECT_THAT(
      problemsIn(
          "func.func @f(%a: i32, %q: i1) -> i32 {\n  %x = arith.addi %a, %a : i32\nscf.if %q {\n"
          "  %y = arith.addi %x, %a : i32\n  return %y : i32\n}\n"),
      ElementsAre("2: unbalanced-brace"));
  EXPECT_THAT(problemsIn("func.func @f(%a: i32)\n  %x = arith.addi %a, %a : i32\n  return\n}\n"),
              ElementsAre("0: unbalanced-brace"));
}

TEST(Diagnostics, BlameOnlyTheLostBrace) {
  for (StringRef body : {
           "%x = scf.if %c -> i32 {\n    scf.yield %a : i32\n   else {\n    scf.yield %a : i32\n  "
           "}",
           "%x = scf.while : () -> i32 {\n    %y = arith.addi %a, %a : i32\n    scf.condition(%c) "
           "%y "
           ": i32\n   do {\n  ^bb0(%y: i32):\n    scf.yield\n  }",
           "%x = tensor.generate {\n  ^bb0(%i: index):\n    tensor.yield %a : i32\n   : "
           "tensor<2xi32>",
           "%x = \"scf.execute_region\"() ({\n    scf.yield %a : i32\n  ) : () -> i32",
       })
    EXPECT_THAT(problemsIn(("func.func @f(%a: i32, %c: i1) -> i32 {\n  " + body +
                            "\n  return %a : i32\n}\n")
                               .str()),
                ElementsAre(testing::EndsWith(": unbalanced-brace")))
        << body.str();
}

TEST(Diagnostics, BlameOnlyTheWrongName) {
  EXPECT_THAT(problemsIn("scf.for @f(%a: i32) {\n  return\n}\n"), ElementsAre("0: parse"));
  EXPECT_THAT(problemsIn(R"(func.func @f(%a: f32) -> f32 {
    %b = arith.negf %a : f32
    %b = arith.cmpf oge, %a, %b : f32
    %a = arith.constant 1 : i8
    return %a : f32
  })"),
              ElementsAre("2: redefinition", "3: redefinition"));
}

TEST(Diagnostics, ShowOneOfErrorsThatExcuseEachOther) {
  std::string other = "func.func @other(%a: f32) {\n  %x = arith.addi %a, %a : f32\n  return\n}\n";
  // The module's verifier runs that of the sequence too.
  EXPECT_THAT(problemsIn(other + R"(module attributes {transform.with_named_sequence} {
    transform.named_sequence @main(%root: !transform.any_op {transform.readonly}) {
      transform.print
    }
  })"),
              ElementsAre("1: verify", "5: verify"));
  EXPECT_THAT(problemsIn(other + R"(func.func @f(%c: i1) {
    scf.while (%d = %c) : (i1) -> () {
      scf.condition(%d)
      memref.alloca_scope {}
    } do {
      scf.yield %c : i1
    }
    return
  })"),
              testing::IsSupersetOf({"1: verify", "6: verify"}));
}

TEST(Diagnostics, KeepAnUndefinedValueFromABrokenRegionThatDefinesIt) {
  // Parsed in one piece, this makes MLIR write to freed memory.
  EXPECT_THAT(problemsIn(R"(func.func @f(%t: tensor<f32>) {
    %a = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%t : tensor<f32>) {
      %sum = arith.addf %in, %out : f32
      linalg.yield %sum : f32
    } -> tensor<f32>
    %b = linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%t : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    ^bb0(%in: f32, %out: f32):
    } -> tensor<f32>
    return
  })"),
              testing::IsSupersetOf({"2: undefined-value", "8: redefinition"}));
}

TEST(Diagnostics, FollowValuesThatStartALine) {
  EXPECT_THAT(problemsIn(R"(func.func @f(%a: i32, %b: i32) -> f32 {
    %sum = arith.addi
    %a, %b : i32
    %low, %high =
    arith.mulsi_extended %sum, %b : i32
    %c = arith.negf %high : f32
    return %b : f32
  })"),
              ElementsAre("5: type-mismatch", "6: type-mismatch"));
}

TEST(Diagnostics, BlameTheOpInWhichAVerifierCrashes) {
  EXPECT_THAT(problemsIn(R"(func.func @f(%a: f32) {
    scf.execute_region {
      scf.reduce(%a : f32) {
        scf.reduce.return %a : f32
      }
    }
    return
  })"),
              ElementsAre("2: verify"));
}

TEST(Diagnostics, MarkTheOpThatCrashesMlir) {
  EXPECT_THAT(problemsIn(R"(func.func @f(%v: vector<2xf16>, %a: f32) {
    %x = amdgpu.dpp %v %v row_shr(2 : i32) : vector<2xf16>
    %y = arith.constant {sizes = array<index: 1>} 0 : i32
    %z = arith.addi %a, %a : f32
    return
  })"),
              ElementsAre("1: mlir-crash", "2: mlir-crash", "3: verify"));
}

TEST(Diagnostics, CheckKnownOpsAroundUnknownOnes) {
  Fixture fixture(R"(acme.func @f(%a: !acme.reg<4>, %n: index) -> f32 {
    %x, %y = acme.split %a
        by #acme.layout<row> : f32
    acme.loop %i in %n {
      %z = arith.addi %x, %y : f32
      %m = memref.alloc(%i) : memref<?x!other.cell>
      scf.yield
    }
    %c = func.call @f(%a, %n) : (!acme.reg<4>, index) -> f32
    return %c : f32
  })");
  std::vector<std::string> found;
  for (const Problem &problem : fixture.problems())
    found.push_back(fixture.describe(problem.range) + " " + nameOf(problem.code));
  EXPECT_THAT(found, ElementsAre("0:acme.func unknown-dialect", "4:arith.addi verify",
                                 "5:%m unused-result", "5:!other.cell unknown-dialect"));
}

TEST(Diagnostics, DimOnlyResultsThatNothingUses) {
  Fixture fixture(function("%a = arith.addi %left, %left : i32\n%b = arith.addi %left, %left : "
                           "i32\nacme.use %b\n%m = memref.alloc() : memref<i1>\n"
                           "memref.dealloc %m : memref<i1>"));
  std::vector<std::string> dimmed;
  for (const Problem &problem : fixture.problems())
    if (problem.code == Code::UnusedResult)
      dimmed.push_back(fixture.describe(problem.range));
  EXPECT_THAT(dimmed, ElementsAre("1:%a"));
}

TEST(Diagnostics, NameAResourceAsItIsWritten) {
  EXPECT_THAT(
      firstMessage("{-# dialect_resources: { builtin: { blob: \"0x04000000\" } } #-}\n// -----\n"
                   "{-# dialect_resources: { builtin: { blob: \"oops\" } } #-}"),
      HasSubstr("key 'blob'"));
}

TEST(Diagnostics, AcceptResultsAboveTheirOp) {
  EXPECT_THAT(
      problemsIn(function("%x =\n  arith.addi %left, %left : i32\n  %y = arith.addf %x, %x : i32")),
      ElementsAre("3: verify"));
}

TEST(Diagnostics, ShowTheExpectedSyntax) {
  EXPECT_THAT(firstMessage(function("%x = amdgpu.swizzle_bitmode %left 1 2 : i32")),
              HasSubstr("%src and_mask or_mask xor_mask"));
}

TEST(QuickFixes, MendMisspellings) {
  checkFix(function("%x = $0arith.adi %left, %left : i32"), "adi", "addi");
  checkFix(function("%x = $0arth.addi %left, %left : i32"), "arth", "arith");
  checkFix(function("%x = arith.addi %left, $0%lfet : i32"), "lfet", "left");
  checkFix(function("$0call @mian(%left, %real) : (i32, f32) -> ()"), "mian", "main");
  checkFix(function("cf.br $0^exti\n^exit:"), "exti", "exit");
  checkFix(function("%x = $0amdgpu.dpp %left %left row_miror(unit) : i32"), "miror", "mirror");
  checkFix(function("%x = amdgpu.dpp %left %left row_mirror(unit) {$0bound_ctl = true} : i32"),
           "ctl", "ctrl");
  checkFix(function("%x = $0arith.addf %real, %real fastmath<fsat> : f32"), "fsat", "fast");
  checkFix(function("%x = $0\"arith.cmpi\"(%left, %left) {predicat = 0} : (i32, i32) -> i1"),
           "predicat", "predicate");
  checkFix(
      function("scf.execute_region {\n$0call @main(%left, %real) : (i32, f32) -> ()\nscf.yield\n}"),
      "call", "func.call");
}

TEST(QuickFixes, MakeIntegersSignlessInCallersToo) {
  checkFix(R"(func.func @f(%a: si32) -> si32 {
    %r = $0amdgpu.swizzle_bitmode %a 1 2 4 : si32
    return %r : si32
  }
  func.func @g(%a: si32, %v: vector<4xsi32>) {
    %r = call @f(%a) : (si32) -> si32
    return
  })",
           "si32", "i32");
}

TEST(QuickFixes, CastWhereTheSignMustStay) {
  Fixture fixture("func.func @f(%a: si32) -> si32 {\n  %r = $0amdgpu.swizzle_bitmode %a 1 2 4 : "
                  "si32\n  return %r : si32\n}");
  std::string fixed = applyEdits(fixture.text, fixture.fixesAt(fixture.selection).back().edits);
  EXPECT_THAT(fixed, HasSubstr("%r = builtin.unrealized_conversion_cast %r_i32 : i32 to si32"));
  EXPECT_THAT(problemsIn(fixed), IsEmpty());
}

TEST(QuickFixes, MendTypesCommentsAndTerminators) {
  checkFix(function("%x = arith.addi $0%left, %left : i64"), "i64", "i32");
  checkFix(function("call @main(%left, $0%real) : (i32, f16) -> ()"), "f16", "f32");
  checkFix(function("$0/* one\n   * two */"), "/* one\n   * two */", "// one\n  // two");
  checkFix(function("%x = arith.addi %left, $0/* why */ %left : i32"),
           "%x = arith.addi %left, /* why */ %left", "// why\n  %x = arith.addi %left, %left");
  checkFix("func.func @f(%a: i32) -> i32 {\n  %x = $0arith.addi %a, %a : i32\n}", "i32\n}",
           "i32\n  return %x : i32\n}");
  checkFix("func.func @f(%n: index) {\n  %r = $0scf.for %i = %n to %n step %n iter_args(%a = %n) "
           "-> index {\n"
           "    %x = arith.addi %a, %i : index\n  }\n  return\n}",
           "index\n  }", "index\n    scf.yield %x : index\n  }");
}

TEST(Expectations, FollowMlirsForms) {
  std::string run = "// RUN: mlir-opt %s -verify-diagnostics\n",
              bad = "%x = arith.addi %real, %real : f32";
  for (const std::string &body :
       {"// expected-error @+1 {{operand #0}}\n" + bad, bad + " // expected-error {{must be}}",
        "// expected-error@below {{must be}}\n" + bad,
        bad + "\n// expected-error-re @above {{operand #{{[0-9]+}} must}}",
        "// expected-error @+1 {{must be}}\n" + bad + "\n%never = arith.addf %left, %left : i32"})
    EXPECT_THAT(problemsIn(run + function(body)), IsEmpty()) << body;
  std::string unmet = function("// expected-remark @below {{fast}}");
  EXPECT_THAT(problemsIn(run + unmet), ElementsAre("2: unmet-expectation"));
  EXPECT_THAT(problemsIn("// RUN: mlir-opt %s -verify-diagnostics \\\n// RUN: --cse\n" + unmet),
              IsEmpty());
}

TEST(Expectations, AreWrittenByAQuickFix) {
  std::string run = "// RUN: mlir-opt %s -verify-diagnostics\n";
  checkFix(run + function("$0arith.nothing"), "  arith.nothing",
           "  // expected-error @below {{custom op 'arith.nothing' is unknown}}\n  arith.nothing");
  checkFix(run + function("// expected-error @+1 {{old}}\n$0arith.nothing"), "{{old}}",
           "{{custom op 'arith.nothing' is unknown}}");
}

TEST(FileCheck, WarnsOfWhatItWouldMiss) {
  EXPECT_THAT(
      problemsIn(
          R"(// RUN: mlir-opt %s | FileCheck %s --check-prefixes=CHECK,MORE,TWO-WORDS -DGIVEN=1
    // CHECK: %[[A:[a-z]+]] = [[#N:]] {{[[:space:]]}} [[GIVEN]] [[#@LINE+1]]
    // MORE-NEXT: %[[A]][[[B]]] [[#N+M]]
    // CHECK{LITERAL}: [[C]]
    // CHECK_NEXT: x
    // CHECK-SAME x
    // CHECK2: another prefix
    // TWO-WORDS starts a sentence)"),
      ElementsAre("2: undefined-check-variable", "2: undefined-check-variable",
                  "4: misspelled-directive", "5: misspelled-directive", "6: dead-directive"));
  EXPECT_THAT(problemsIn("// RUN: mlir-opt %s\n// CHECK: x"), ElementsAre("1: dead-directive"));
  EXPECT_THAT(problemsIn("// RUN: true\n// CHECK: what another test prints"), ElementsAre());
}

} // namespace
} // namespace mlird::test
