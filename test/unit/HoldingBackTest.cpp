// A complaint is held back when it depends on what is broken or unknown, and only then.

#include "test/unit/support/Fixture.h"
#include "text/Diff.h"

namespace mlird::test {
namespace {

/// The lines with an error or a warning must be those that end in `// wrong`.
void check(StringRef text) {
  std::vector<uint32_t> marked, found;
  for (auto [number, line] : llvm::enumerate(splitLines(text)))
    if (line.rtrim().ends_with("// wrong"))
      marked.push_back(number);
  Fixture fixture(text);
  std::string said;
  for (const Problem &problem : fixture.problems()) {
    if (problem.severity > Severity::Warning)
      continue;
    found.push_back(fixture.snapshot().text().lineOf(problem.range.begin));
    said += problem.message + "\n";
  }
  EXPECT_EQ(found, marked) << text.str() << "\n" << said;
}

TEST(HoldingBack, ShowsErrorsBesideUnknownOps) {
  check(R"(func.func private @g(f32, f32)
    func.func @f(%a: f32, %m: memref<4xf32>) -> i32 {
      %y = "acme.op"(%a) : (f32) -> f32
      call @g(%y) : (f32) -> () // wrong
      %z = acme.custom %y twice : f32
      %w = arith.extf %z : f32 to f16 // wrong
      "acme.region"() ({
        func.call @missing() : () -> () // wrong
        func.call @g(%a) : (f32) -> () // wrong
        memref.store %a, %m[] : memref<4xf32> // wrong
        scf.yield // wrong
      }) : () -> ()
      return // wrong
    }
    "acme.module"() ({
      func.func @inner() -> i32 {
        return // wrong
      }
    }) : () -> ())");
}

TEST(HoldingBack, TrustsUnknownOpsToHaveTraitsAndSymbols) {
  check(R"(acme.global @data : memref<4xf32>
    "acme.module"() ({
      func.func private @inner()
      "acme.func"() ({
      ^entry(%m: memref<4xf32>, %i: index):
        %stack = memref.alloca() : memref<4xf32>
        %c = "acme.constant"() : () -> index
        affine.for %j = 0 to %c {
          %v = affine.load %m[%i] : memref<4xf32>
        }
        func.call @inner() : () -> ()
        linalg.yield
      }) : () -> ()
    }) : () -> ()
    func.func @branches() {
      "acme.br"()[^exit] : () -> ()
    ^exit:
      "acme.return"() : () -> ()
    }
    acme.func @custom(%m: memref<4xf32>, %i: index) {
      %v = affine.load %m[%i] : memref<4xf32>
      %g = memref.get_global @data : memref<4xf32>
      func.return
    })");
}

TEST(HoldingBack, TakesAValueToBeWhereItsStandInIs) {
  check(R"(func.func @f(%a: i32) {
      %inside = emitc.expression %a : (i32) -> i32 {
        %x = acme.add %a, %a : i32
        emitc.yield %x : i32
      }
      %wide = scf.execute_region -> i64 { // wrong
        %x = acme.add %a, %a : i32
        scf.yield %x : i32
      }
      return
    })");
}

TEST(HoldingBack, FindsOnlyTheCertainUsesOfAnUnknownOp) {
  check(R"(func.func @f(%a: i32) {
      %b = acme.fill %a[%gone : i32] : i32 // wrong
      %c = acme.fill %a : i32 -> %label as i32
      return
    }
    func.func private @g(!acme.url<http://x>))");
}

TEST(HoldingBack, ShowsErrorsBesideUnknownTypes) {
  check(R"(func.func private @g(!acme.t, i32)
    func.func @public(!acme.t) // wrong
    func.func @f(%t: !acme.t, %u: !acme.u, %i: i32, %n: index, %e: tensor<4xf32, #acme.tiled>,
                 %m: memref<4x!acme.t>) -> i32 {
      call @g(%t) : (!acme.t) -> () // wrong
      call @g(%u, %i) : (!acme.u, i32) -> () // wrong
      call @missing(%t) : (!acme.t) -> () // wrong
      %a = arith.addf %i, %i {acme.tag = #acme.x} : i32 // wrong
      %b = tensor.extract %e[%n, %n] : tensor<4xf32, #acme.tiled> // wrong
      %c = tensor.cast %e : tensor<4xf32, #acme.tiled> too tensor<?xf32> // wrong
      %d = memref.load %m[] : memref<4x!acme.t> // wrong
      "acme.use"(%t) : (!acme.u) -> () // wrong
      return %t : !acme.t // wrong
    })");
}

TEST(HoldingBack, TrustsUnknownTypesToHaveInterfacesAndOtherSpellings) {
  check(R"(func.func private @g(!acme.ptr<f32>)
    func.func @f(%x: !acme.float, %p: !acme.ptr<f32, 1>, %t: !acme.tensor, %n: index,
                 %e: tensor<4xf32, #acme.tiled<1>>) -> !acme.ptr<f32> {
      %a = arith.addf %x, %x : !acme.float
      %b = arith.constant #acme.one : !acme.float
      %c = arith.addi %t, %t : !acme.tensor
      %d = memref.alloc() : memref<4xf32, #acme.shared>
      %v = vector.broadcast %x : !acme.float to vector<4x!acme.float>
      %f = "arith.negf"(%e) : (tensor<4xf32, #acme.tiled<1>>) -> tensor<4xf32, #acme.tiled<0x1>>
      call @g(%p) : (!acme.ptr<f32, 1>) -> ()
      return %p : !acme.ptr<f32>
    }
    transform.sequence failures(propagate) {
    ^entry(%root: !acme.handle):
      transform.print %root : !acme.handle
    })");
}

TEST(HoldingBack, ShowsMistakesInAndAfterABrokenOp) {
  check(R"(func.func @f(%n: index, %v: vector<4xf32>, %m: memref<4xf32>) -> f32 {
      %sum = scf.for %i = %n to %nn step %n iter_args(%acc = %v) -> (vector<4xf32>) { // wrong
        %w = arith.extf %acc : vector<4xf32> to vector<4xf16> // wrong
        scf.yield %acc : vector<4xf32>
      }
      %red = vector.reduction <add>, %sum : vector<4xf32> into f16 // wrong
      %same = arith.negf %red : f32
      affine.forr %i = 0 to 4 { // wrong
        %x = affine.load %m[%i] : memref<4xf32>
        memref.store %x, %m[%i, %i] : memref<4xf32> // wrong
        affine.yield
      }
      return %same : f32
    })");
}

TEST(HoldingBack, ExcusesAnOpOnlyFromItsBrokenAliasOn) {
  check(R"(!t = tensor<4xf33> // wrong
    func.funct @f(%a: !t) { // wrong
      %b = arith.addf %a, %a : !t
      %c = arith.addf %a %a : !t // wrong
      call @f(%a) (!t) -> () // wrong
      return
    })");
}

TEST(HoldingBack, TellsAWrongUseFromAWrongDefinition) {
  check(R"(func.func @f(%a: f32, %m: memref<f32>) {
      %slip = memref.load %m[] : memref<f16> // wrong
      %right = arith.negf %slip : f32
      %another = arith.addi %slip, %slip : i8 // wrong
      %unfinished = arith.addf %a, %typo : f32 // wrong
      %wrong = arith.negf %unfinished : f16 // wrong
      %called = call @missing() : () -> f32 // wrong
      %too = arith.negf %called : f16 // wrong
      memref.store %slip, %m[] : memref<f32>
      memref.store %slip, %m[] : memref<i1> // wrong
      return
    })");
}

TEST(HoldingBack, VerifiesTheUserOfAWrongDefinition) {
  check(R"(func.func @f(%a: f32) {
      %b = arith.negf %a : f64 // wrong
      %c = arith.extf %b : f32 to f16 // wrong
      return
    })");
}

TEST(HoldingBack, LetsAnUnknownOpHoldAnything) {
  check(R"(acme.gather {
      %key[%at] -> %buffer : !acme.buffer,
      %scope::%key
    }
    "index"() : () -> ())");
}

TEST(HoldingBack, ShowsOnlyWhatAToolReachesBeforeAnExpectedError) {
  check(R"(func.func @public()
    %a = arith.constant 1 2 // wrong
    // expected-error @below {{no good}}
    acme.op
    %b = arith.constant 1 2)");
}

TEST(HoldingBack, ForgivesMissingSymbolsOnlyInTheDumpOfAFunction) {
  check(R"(// -----// IR Dump After CSE (cse) //----- //
    func.func @f() {
      call @elsewhere() : () -> ()
      return
    }
    // -----// IR Dump After CSE (cse) //----- //
    module {
      func.func @f() {
        call @nowhere() : () -> () // wrong
        return
      }
    })");
}

} // namespace
} // namespace mlird::test
