// Running a function, and judging passes by what it computes.

#include "features/run/RunFunction.h"
#include "test/unit/support/Fixture.h"

namespace mlird::test {
namespace {

using engine::RunFunction;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// Runs the last function of a text.
struct Running {
  explicit Running(StringRef text, RunFunction request = {}) : fixture(text) {
    Revision revision(*fixture.document);
    ran = finish(features::runFunction(
        revision, *features::runnableFunctions(fixture.snapshot()).back(), std::move(request)));
  }

  uint32_t lineOf(Offset offset) const { return fixture.snapshot().text().lineOf(offset); }
  /// `line: message`, or empty.
  std::string stop() const {
    return ran.problem
               ? std::to_string(lineOf(ran.problem->range.begin)) + ": " + ran.problem->message
               : "";
  }
  std::vector<std::string> values() const {
    std::vector<std::string> all;
    for (const engine::Ran::Value &value : ran.values)
      all.push_back(value.name + " = " + value.label);
    return all;
  }
  /// The pass that is blamed and why, or empty.
  std::string blame() const {
    EXPECT_EQ(stop(), "");
    for (const engine::Ran::Step &step : ran.steps)
      if (step.verdict != engine::Ran::Step::Same)
        return step.pass + ": " + step.detail;
    return "";
  }

  Fixture fixture;
  features::FunctionRun ran;
};

TEST(Running, TakesScalarsVectorsTensorsAndBuffers) {
  Running run(
      R"(func.func @f(%a: i32, %v: vector<2xf32>, %t: tensor<?xi32>, %m: memref<2xi32>) -> (vector<2xf32>, tensor<?xi32>) {
    %c1 = arith.constant 1 : index
    memref.store %a, %m[%c1] : memref<2xi32>
    %w = arith.mulf %v, %v : vector<2xf32>
    %u = arith.addi %t, %t : tensor<?xi32>
    return %w, %u : vector<2xf32>, tensor<?xi32>
  })",
      {.arguments = {"7", "[1.5, 2]", "[1, 2, 3]", "[5, 6]"}});
  EXPECT_EQ(run.stop(), "");
  EXPECT_THAT(run.ran.results, ElementsAre("[2.250000e+00, 4.000000e+00]", "[2, 4, 6]"));
  EXPECT_THAT(run.ran.memory, ElementsAre(std::pair("%m", "[5, 7]")));
}

TEST(Running, GeneratesArgumentsFromASeed) {
  auto resultOf = [](uint32_t seed) {
    return Running("func.func @f(%v: vector<8xi32>) -> vector<8xi32> { return %v : vector<8xi32> }",
                   {.seed = seed})
        .ran.results;
  };
  EXPECT_EQ(resultOf(1), resultOf(1));
  EXPECT_NE(resultOf(1), resultOf(2));
}

TEST(Running, RefusesAnArgumentThatDoesNotFit) {
  Running run("func.func @f(%v: vector<2xi32>) { return }", {.arguments = {"[1, 2, 3]"}});
  EXPECT_TRUE(run.ran.isBadUsage);
  EXPECT_THAT(run.stop(), HasSubstr("%v is no vector<2xi32>"));
}

TEST(Running, ShowsEachValueAndWhatNeverRan) {
  Running run(R"(func.func @f(%n: index) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> index {
      %next = arith.addi %s, %i : index
      scf.yield %next : index
    }
    %isEmpty = arith.cmpi eq, %sum, %c0 : index
    scf.if %isEmpty {
      vector.print %n : index
    }
    vector.print %sum : index
    return %sum : index
  })",
              {.arguments = {"10"}, .goal = RunFunction::Values});
  EXPECT_THAT(run.values(), AllOf(Contains("%next = 0, 1, 3, 6, … ×10"), Contains("%sum = 45"),
                                  Contains("%isEmpty = false")));
  EXPECT_EQ(run.ran.output, "45\n");
  ASSERT_THAT(run.ran.unreached, testing::Not(IsEmpty()));
  EXPECT_EQ(run.lineOf(run.ran.unreached.front()), 9U);
}

TEST(Running, HasTheRunnerUtilities) {
  Running run(R"(func.func private @printMemrefF32(tensor<*xf32>)
  func.func @main() {
    %t = arith.constant dense<[1.0, 2.5]> : tensor<2xf32>
    %any = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
    call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
    return
  })");
  EXPECT_THAT(run.ran.output, HasSubstr("[1,  2.5]")) << run.stop();
}

TEST(Running, StopsAtTheOpThatGoesWrong) {
  auto stopOf = [](const std::string &ops) {
    return Running("func.func @f(%m: memref<2xi32>, %i: index, %zero: i32, %no: i1) {\n" + ops +
                       "\nreturn\n}",
                   {.arguments = {"", "2", "0", "false"}, .seconds = 1})
        .stop();
  };
  EXPECT_THAT(stopOf("memref.store %zero, %m[%i] : memref<2xi32>"),
              AllOf(StartsWith("1: "), HasSubstr("index 2; the size is 2")));
  EXPECT_THAT(
      stopOf("%all = vector.constant_mask [1] : vector<2xi1> %v = vector.broadcast %zero : i32 to "
             "vector<2xi32>\n"
             "vector.maskedstore %m[%i], %all, %v : memref<2xi32>, vector<2xi1>, vector<2xi32>"),
      AllOf(StartsWith("2: "), HasSubstr("index 2; the size is 2")));
  EXPECT_EQ(stopOf("%b = memref.alloc() : memref<i32> memref.dealloc %b : "
                   "memref<i32>\nmemref.store %zero, %b[] : memref<i32>"),
            "2: %b has been freed");
  EXPECT_EQ(stopOf("affine.for %k = 0 to 3 { %b = memref.alloc() : memref<i32> memref.store %zero, "
                   "%b[] : memref<i32> memref.dealloc %b : memref<i32> }"),
            "");
  EXPECT_THAT(stopOf("%q = arith.divsi %zero, %zero : i32"),
              AllOf(StartsWith("1: "), HasSubstr("division by zero")));
  EXPECT_THAT(stopOf("cf.assert %no, \"it must hold\""),
              AllOf(StartsWith("1: "), HasSubstr("it must hold")));
  EXPECT_THAT(
      stopOf("%p = llvm.inttoptr %zero : i32 to !llvm.ptr\nllvm.store %zero, %p : i32, !llvm.ptr"),
      StartsWith("2: the program crashes here"));
  EXPECT_THAT(stopOf("cf.br ^again\n^again: cf.cond_br %no, ^end, ^again\n^end:"),
              HasSubstr("the limit of 1 s"));
  EXPECT_THAT(stopOf("\"acme.op\"() : () -> ()"), StartsWith("1: 'acme.op' cannot be run"));
}

const std::string kernel = R"(gpu.module @m {
  gpu.func @k(%out: memref<4xi32>) workgroup(%shared: memref<4xi32, #gpu.address_space<workgroup>>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %c3 = arith.constant 3 : index
    %id = gpu.thread_id x
    %own = arith.index_cast %id : index to i32
    memref.store %own, %shared[%id] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.subi %c3, %id : index
    %theirs = memref.load %shared[%other] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %theirs, %out[%id] : memref<4xi32>
    gpu.return
  }
})";

TEST(Running, SimulatesAWorkgroup) {
  Running run(kernel);
  EXPECT_THAT(run.ran.memory, ElementsAre(std::pair("%out", "[3, 2, 1, 0]"))) << run.stop();
}

TEST(Running, MovesValuesBetweenLanes) {
  auto runLanes = [](const std::string &ops) {
    return Running(
        "func.func @f() -> i32 {\n%lane = gpu.lane_id\n%x = arith.index_cast %lane : index to i32\n"
        "%c2 = arith.constant 2 : i32 %c64 = arith.constant 64 : i32\n" +
        ops + "\nreturn %y : i32\n}");
  };
  EXPECT_THAT(runLanes("%y = amdgpu.swizzle_bitmode %x 31 0 1 : i32").ran.results,
              ElementsAre(StartsWith("[1, 0, 3, 2, ")));
  EXPECT_THAT(runLanes("%y, %valid = gpu.shuffle xor %x, %c2, %c64 : i32").ran.results,
              ElementsAre(StartsWith("[2, 3, 0, 1, ")));
  EXPECT_THAT(runLanes("%y = gpu.subgroup_reduce add %x : (i32) -> i32").ran.results,
              ElementsAre(StartsWith("[2016, 2016, ")));
  EXPECT_THAT(runLanes(R"(%isLow = arith.cmpi ult, %x, %c2 : i32
    %y = scf.if %isLow -> i32 {
      %z = amdgpu.swizzle_bitmode %x 31 0 1 : i32
      scf.yield %z : i32
    } else { scf.yield %x : i32 })")
                  .stop(),
              AllOf(StartsWith("6: "), HasSubstr("not simulated")));
}

std::string inKernel(const std::string &target, unsigned threads, const std::string &ops) {
  return "gpu.module @m [" + target +
         "] {\ngpu.func @k() -> i32 attributes {known_block_size = array<i32: " +
         std::to_string(threads) +
         ", 1, 1>} {\n%t = gpu.thread_id x\n%c5 = arith.constant 5 : i32\n"
         "%i = arith.index_cast %t : index to i32\n%x = arith.addi %i, %c5 : i32\n" +
         ops + "\ngpu.return %y : i32\n}\n}";
}

TEST(Running, ReducesOnlyTheActiveLanes) {
  auto resultOf = [](const std::string &target, unsigned threads, const std::string &ops) {
    Running run(inKernel(target, threads, ops));
    return run.ran.results.empty() ? run.stop() : run.ran.results.front();
  };
  std::string amd = "#rocdl.target<chip = \"gfx942\">";
  EXPECT_EQ(resultOf(amd, 3, "%y = gpu.subgroup_reduce minsi %x : (i32) -> i32"), "[5, 5, 5]");
  EXPECT_EQ(resultOf(amd, 3, "%y = gpu.subgroup_reduce mul %x : (i32) -> i32"), "[210, 210, 210]");
  EXPECT_EQ(
      resultOf(amd, 5,
               "%y = gpu.subgroup_reduce add %x cluster(size = 2, stride = 2) : (i32) -> i32"),
      "[12, 14, 12, 14, 9]");
  EXPECT_EQ(resultOf(amd, 3, "%y = amdgpu.dpp %c5 %x row_shl(1 : i32) : i32"), "[6, 7, 5]");
  EXPECT_THAT(resultOf("#nvvm.target", 64, "%y = gpu.subgroup_reduce add %c5 : (i32) -> i32"),
              StartsWith("[160, "));
}

TEST(Running, LetsEachThreadFreeASharedBuffer) {
  std::string type = " : memref<4xi32, #gpu.address_space<workgroup>>\n";
  Running run(inKernel("#rocdl.target", 2,
                       "%m = memref.alloc()" + type + "memref.store %x, %m[%t]" + type +
                           "gpu.barrier\n%y = memref.load %m[%t]" + type + "memref.dealloc %m" +
                           type));
  EXPECT_THAT(run.ran.results, ElementsAre("[5, 6]")) << run.stop();
}

TEST(Running, RunsConstructorsInTheirOrder) {
  auto constructor = [](const std::string &name, const std::string &op) {
    return "llvm.func internal @" + name + R"(() {
      %p = llvm.mlir.addressof @g : !llvm.ptr
      %c = llvm.mlir.constant(7 : i32) : i32
      %old = llvm.load %p : !llvm.ptr -> i32
      %new = )" +
           op + R"( %old, %c : i32
      llvm.store %new, %p : i32, !llvm.ptr
      llvm.return
    }
    )";
  };
  Running run("llvm.mlir.global internal @g(1 : i32) : i32\n" + constructor("add", "llvm.add") +
              constructor("scale", "llvm.mul") + R"(
    llvm.mlir.global_ctors ctors = [@scale, @add], priorities = [2 : i32, 1 : i32], data = [#llvm.zero, #llvm.zero]
    llvm.func @main() -> i32 {
      %p = llvm.mlir.addressof @g : !llvm.ptr
      %v = llvm.load %p : !llvm.ptr -> i32
      llvm.return %v : i32
    })");
  EXPECT_THAT(run.ran.results, ElementsAre("56")) << run.stop();
}

TEST(Running, ShowsWhatIsUndefinedAsThat) {
  auto resultOf = [](const std::string &type, const std::string &ops) {
    Running run("func.func @f(%m: memref<2xi32>, %n: i32) -> " + type +
                    " {\n%c0 = arith.constant 0 : index\n" + ops + "\nreturn %y : " + type + "\n}",
                {.arguments = {"[1, 2]", "-1"}});
    return run.ran.results.empty() ? run.stop() : run.ran.results.front();
  };
  EXPECT_EQ(resultOf("tensor<2xi32>", "%e = tensor.empty() : tensor<2xi32>\n%y = tensor.insert %n "
                                      "into %e[%c0] : tensor<2xi32>"),
            "[-1, undef]");
  EXPECT_EQ(resultOf("i32", "%s = memref.alloca() : memref<i32>\n%v = memref.load %s[] : "
                            "memref<i32>\n%y = arith.addi %v, %n : i32"),
            "undef");
  EXPECT_EQ(resultOf("i32", "%one = arith.constant 1 : i32\n%p = llvm.alloca %one x i32 : (i32) -> "
                            "!llvm.ptr\n%y = llvm.load %p : !llvm.ptr -> i32"),
            "undef");
  EXPECT_EQ(resultOf("vector<3xi32>", "%y = vector.load %m[%c0] : memref<2xi32>, vector<3xi32>"),
            "[1, 2, undef]");
  EXPECT_EQ(resultOf("i32", "%y = arith.muli %n, %n overflow<nsw> : i32"), "1");
  EXPECT_EQ(resultOf("i32", "%y = arith.muli %n, %n overflow<nsw, nuw> : i32"), "poison");
}

TEST(Running, TakesTheTimeForNoJunk) {
  Running run(R"(func.func private @rtclock() -> f64
  func.func @f() -> f64 {
    %t = call @rtclock() : () -> f64
    return %t : f64
  })");
  EXPECT_THAT(run.ran.results, ElementsAre(testing::Not("undef")));
}

TEST(Running, StopsWhereAWholeTensorOrVectorLeavesItsBounds) {
  auto stopOf = [](const std::string &parameters, std::vector<std::string> arguments,
                   const std::string &ops) {
    return Running("func.func @f(" + parameters + ") {\n" + ops + "\nreturn\n}",
                   {.arguments = std::move(arguments), .goal = RunFunction::Values})
        .stop();
  };
  EXPECT_EQ(
      stopOf("%v: tensor<1x5x2xf32>, %i: tensor<1x2xi32>", {"", "[[0, 5]]"},
             "%r = tosa.gather %v, %i : (tensor<1x5x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>"),
      "1: out of bounds in dimension 1: index 5; the size is 5");
  EXPECT_EQ(stopOf("%x: tensor<?xf32>, %y: tensor<?xf32>", {"[1, 2]", "[1, 2, 3]"},
                   "%r = arith.addf %x, %y : tensor<?xf32>"),
            "1: %x and %y have different sizes in dimension 0");
  std::string parameters = "%m: memref<4xi32>, %at: index, %v: vector<2xi32>, %on: vector<2xi1>";
  std::string gather = "%r = vector.gather %m[%at][%v], %on, %v : memref<4xi32>, vector<2xi32>, "
                       "vector<2xi1>, vector<2xi32> into vector<2xi32>";
  EXPECT_EQ(stopOf(parameters, {"", "1", "[0, 3]", "[true, false]"}, gather), "");
  EXPECT_EQ(stopOf(parameters, {"", "1", "[0, 3]", "[true, true]"}, gather),
            "1: out of bounds of %m: index 4; the size is 4");
  EXPECT_THAT(stopOf(parameters, {"", "1", "[-2, 0]", "[true, true]"},
                     "vector.scatter %m[%at][%v], %on, %v : memref<4xi32>, vector<2xi32>, "
                     "vector<2xi1>, vector<2xi32>"),
              HasSubstr("index -1"));
  EXPECT_THAT(
      stopOf(parameters, {"", "3"}, "vector.store %v, %m[%at] : memref<4xi32>, vector<2xi32>"),
      HasSubstr("indices 3 to 4"));
}

TEST(Running, ChecksThePassesOfASoftmax) {
  Running run(R"(func.func @f(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
    %e = tensor.empty() : tensor<2x4xf32>
    %r = linalg.softmax dimension(1) ins(%x : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) -> tensor<2x4xf32>
    return %r : tensor<2x4xf32>
  })",
              {.pipeline = "canonicalize"});
  EXPECT_EQ(run.blame(), "");
  EXPECT_EQ(run.ran.steps.size(), 1U);
}

/// Of the kind in llvm-project's issue 128273.
TEST(Running, BlamesTheHoistingOfAStoreOutOfALoopThatNeverRuns) {
  Running run(R"(func.func @f(%out: memref<1xi32>, %v: i32) {
    affine.for %i = 0 to 0 {
      affine.store %v, %out[0] : memref<1xi32>
    }
    return
  })",
              {.arguments = {"[1]", "2"},
               .pipeline = "cse,func.func(affine-loop-invariant-code-motion),canonicalize"});
  EXPECT_EQ(run.blame(), "affine-loop-invariant-code-motion: given %out = [1]\ngiven %v = 2\n%out "
                         "was [1]\n%out is now [2]");
}

/// Of the kind in llvm-project's issue 56235.
TEST(Running, BlamesTheFoldingOfANegativeFactorIntoALoop) {
  Running run(R"(func.func @f() -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %factor = arith.constant -1 : index
    %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%s = %c0) -> index {
      %term = arith.muli %i, %factor : index
      %next = arith.addi %s, %term : index
      scf.yield %next : index
    }
    return %sum : index
  })",
              {.pipeline = "cse,scf-for-loop-range-folding"});
  EXPECT_EQ(run.blame(), "scf-for-loop-range-folding: the result was -6\nthe result is now 0");
}

TEST(Running, BlamesNoPassForWhatLiesPastABuffer) {
  EXPECT_EQ(Running(R"(memref.global "private" @a : memref<2xi32> = dense<[1, 2]>
  memref.global "private" @b : memref<2xi32> = dense<[3, 4]>
  func.func @f() -> vector<4xi32> {
    %c0 = arith.constant 0 : index
    %a = memref.get_global @a : memref<2xi32>
    %b = memref.get_global @b : memref<2xi32>
    %v = vector.load %a[%c0] : memref<2xi32>, vector<4xi32>
    return %v : vector<4xi32>
  })",
                    {.pipeline = "canonicalize"})
                .blame(),
            "");
}

TEST(Running, BlamesNoPassForReorderingOrForWhatWasUndefined) {
  Running run(R"(func.func @f(%x: f32, %n: i32) -> (f32, i32, i32) {
    %tenth = arith.constant 0.1 : f32
    %a = arith.addf %x, %tenth : f32
    %b = arith.subf %a, %tenth fastmath<fast> : f32
    %fresh = memref.alloca() : memref<i32>
    %junk = memref.load %fresh[] : memref<i32>
    %c40 = arith.constant 40 : i32
    %poison = arith.shli %n, %c40 : i32
    return %b, %junk, %poison : f32, i32, i32
  })",
              {.pipeline = "func.func(mem2reg),canonicalize,convert-to-llvm"});
  EXPECT_EQ(run.blame(), "");
  EXPECT_EQ(run.ran.steps.size(), 3U);
}

} // namespace
} // namespace mlird::test
