// IR that verifies and is certainly wrong.

#include "features/Hover.h"
#include "test/unit/support/Fixture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <numeric>
#include <random>
#include <set>

namespace mlird::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each line that ends in `// wrong: TEXT` must have a warning with that text, and no other line
/// any.
void checkWarnings(StringRef text, const project::Settings &flags = {}) {
  Fixture fixture(text, "", flags);
  const Text &lines = fixture.snapshot().text();
  std::map<uint32_t, std::string> said;
  for (const Problem &problem : fixture.problems())
    if (problem.severity <= Severity::Warning)
      said[lines.lineOf(problem.range.begin)] += problem.message;
  for (uint32_t line = 0; line < lines.lineCount(); ++line) {
    auto [code, wanted] = lines.view(lines.lineRange(line)).split("// wrong: ");
    if (wanted.empty())
      EXPECT_EQ(said[line], "") << code.str();
    else
      EXPECT_THAT(said[line], HasSubstr(wanted.str())) << code.str();
  }
}

std::string function(StringRef body) {
  std::string text = "func.func @f(%m: memref<16xf32>, %d: memref<?xf32>, %t: tensor<4x8xf32>, %x: "
                     "f32, %n: index, %flag: i1) {\n";
  for (int number : {-1, 0, 1, 2, 4, 8, 15, 16, 17})
    text += llvm::formatv("%c{0} = arith.constant {0} : index\n", number);
  return text + body.str() + "\nreturn\n}\n";
}

TEST(Review, FindsAccessesOutOfBounds) {
  checkWarnings(function(R"(
    scf.for %i = %c0 to %c16 step %c1 {
      %next = arith.addi %i, %c1 : index
      memref.store %x, %m[%next] : memref<16xf32> // wrong: index 16 when %i is 15; the size is 16
      scf.if %flag {
        memref.store %x, %m[%next] : memref<16xf32> // wrong: index 16
      }
      %fits = arith.cmpi slt, %next, %n : index
      scf.if %fits { memref.store %x, %m[%next] : memref<16xf32> }
      %read = memref.load %m[%i] : memref<16xf32>
      %isSet = arith.cmpf one, %read, %x : f32
      scf.if %isSet { memref.store %x, %m[%next] : memref<16xf32> }
      "acme.maybe"() ({ memref.store %x, %m[%next] : memref<16xf32> "acme.end"() : () -> () }) : () -> ()
    }
    scf.for %i = %c0 to %c16 step %c1 {
      %next = arith.addi %i, %c1 : index
      %fits = arith.cmpi slt, %next, %n : index
      cf.assert %fits, "in bounds"
      memref.store %x, %m[%next] : memref<16xf32>
    }
    scf.for %i = %c0 to %c17 step %c2 {
      %s = memref.subview %m[%i] [2] [1] : memref<16xf32> to memref<2xf32, strided<[1], offset: ?>> // wrong: indices 16 to 17
    }
    scf.for %i = %c4 to %c4 step %c1 { memref.store %x, %m[%c17] : memref<16xf32> }
    affine.for %i = 0 to 16 {
      affine.for %j = 0 to %n {
        affine.store %x, %m[%j] : memref<16xf32>
        affine.store %x, %m[%i + 1] : memref<16xf32> // wrong: index 16 when %i is 15
      }
    }
    affine.for %i = 0 to 100 {
      affine.if affine_set<(d0) : (16 - d0 >= 0)>(%i) {
        affine.store %x, %m[%i] : memref<16xf32> // wrong: when %i is 16
      }
    }
    %size = memref.dim %d, %c0 : memref<?xf32>
    scf.for %i = %c0 to %size step %c1 {
      %before = arith.subi %i, %c1 : index
      %after = arith.addi %i, %c1 : index
      memref.store %x, %d[%i] : memref<?xf32>
      memref.store %x, %d[%before] : memref<?xf32> // wrong: index -1 when %i is 0
      memref.store %x, %d[%after] : memref<?xf32> // wrong: the index is the size on the last trip
    }
    %row = tensor.extract_slice %t[0, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<1x8xf32>
    %all = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4x8xf32> {
      %next = arith.addi %i, %c1 : index
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %row into %out[%i, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32>
        tensor.parallel_insert_slice %row into %out[%next, 0] [1, 8] [1, 1] : tensor<1x8xf32> into tensor<4x8xf32> // wrong: %out in dimension 0
      }
    }
    %tail = vector.load %m[%c15] : memref<16xf32>, vector<4xf32>
    %e = tensor.extract %t[%c0, %c8] : tensor<4x8xf32> // wrong: in dimension 1: index 8
    %padded = vector.transfer_read %m[%c15], %x : memref<16xf32>, vector<4xf32>
    vector.transfer_write %padded, %m[%c15] {in_bounds = [true]} : vector<4xf32>, memref<16xf32> // wrong: indices 15 to 18
    %mask = vector.create_mask %n : vector<4xi1>
    vector.transfer_write %padded, %m[%c15], %mask {in_bounds = [true]} : vector<4xf32>, memref<16xf32>
    %some = arith.remui %n, %c4 : index
    %far = arith.addi %some, %c16 : index
    memref.store %x, %m[%far] : memref<16xf32> // wrong: at least 16
    %near = arith.addi %some, %c15 : index
    memref.store %x, %m[%near] : memref<16xf32>)"));
}

TEST(Review, FollowsMemoryThroughViews) {
  checkWarnings(function(R"(
    %a = memref.alloc() : memref<4xf32>
    %view = memref.cast %a : memref<4xf32> to memref<?xf32>
    linalg.fill ins(%x : f32) outs(%a : memref<4xf32>)
    scf.if %flag { memref.dealloc %a : memref<4xf32> }
    memref.store %x, %view[%c0] : memref<?xf32>
    memref.dealloc %a : memref<4xf32>
    %size = memref.dim %view, %c0 : memref<?xf32>
    memref.store %x, %view[%c0] : memref<?xf32> // wrong: %view, a view of %a, is used after it was freed
    memref.dealloc %view : memref<?xf32> // wrong: freed twice
    scf.for %i = %c0 to %c2 step %c1 {
      memref.dealloc %m : memref<16xf32> // wrong: each of the loop's 2 trips
      %own = memref.alloc() : memref<4xf32>
      memref.dealloc %own : memref<4xf32>
    })") + R"(
    func.func @g() -> memref<?xf32> {
      %a = memref.alloca() : memref<4xf32>
      %view = memref.cast %a : memref<4xf32> to memref<?xf32>
      return %view : memref<?xf32> // wrong: on the stack
    })");
}

TEST(Review, FindsUndefinedArithmetic) {
  checkWarnings(function(R"(
    scf.for %i = %c0 to %c4 step %c1 {
      %q = arith.divui %n, %i : index // wrong: division by zero when %i is 0
      %isSet = arith.cmpi ne, %i, %c0 : index
      scf.if %isSet { %r = arith.remui %n, %i : index }
    }
    %wide = arith.constant 8 : i8
    %gone = arith.shli %wide, %wide : i8 // wrong: shift by 8; i8 has 8 bits
    %spare = arith.shrui %wide, %wide : i8
    %chosen = arith.select %flag, %spare, %wide : i8
    scf.for %i = %c4 to %c0 step %c-1 { // wrong: the step is -1
    })"));
}

const std::string product = "linalg.matmul ins(%a, %a : T, T) outs(%out : T)";

std::string withType(StringRef text, StringRef type) {
  return llvm::join(llvm::split(text, 'T'), type);
}

TEST(Review, FindsWhatWasNeverWritten) {
  checkWarnings(withType(
      "func.func private @init(T)\nfunc.func @f(%a: T, %i: index) -> f32 {\n"
      "%out = memref.alloc() : T\n" +
          product +
          " // wrong: accumulates into %out\n"
          "%b = memref.alloc() : T\ncall @init(%b) : (T) -> ()\n%set = memref.load %b[%i, %i] : T\n"
          "%c = memref.alloc() : T\n%unset = memref.load %c[%i, %i] : T // wrong: never written\n"
          "linalg.copy ins(%a : T) outs(%c : T)\n%sum = arith.addf %set, %unset : f32\nreturn %sum "
          ": f32\n}\n",
      "memref<4x4xf32>"));
}

TEST(Review, OffersToFillAnAccumulator) {
  Fixture fixture(withType("func.func @f(%a: T) -> T {\n  %out = tensor.empty() : T\n  %r = $0" +
                               product + " -> T\n  return %r : T\n}\n",
                           "tensor<4x4xi32>"));
  features::Fixes fixes = fixture.fixesAt(fixture.selection);
  ASSERT_EQ(fixes.at(0).title, "Fill %out with 0 first");
  std::string fixed = applyEdits(fixture.text, fixes[0].edits);
  EXPECT_THAT(fixed, HasSubstr("  %neutral = arith.constant 0 : i32\n  %filled = linalg.fill "
                               "ins(%neutral : i32) outs(%out"));
  EXPECT_THAT(problemsIn(fixed), IsEmpty());
}

TEST(Review, KnowsResourcesAndHandles) {
  checkWarnings(R"(
    memref.global @a : memref<2xi32> = dense_resource<bias>
    memref.global @b : memref<4xi32> = dense_resource<bias> // wrong: has 8 bytes; tensor<4xi32> needs 16
    memref.global @c : memref<2xi32> = dense_resource<scale> // wrong: no data
    memref.global @d : memref<2xi32> = dense_resource<__elided__>
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @main(%root: !transform.any_op {transform.readonly}) {
        %op = transform.structured.match ops{["linalg.matmull", "acme.op"]} in %root : (!transform.any_op) -> !transform.any_op // wrong: no op 'linalg.matmull'
        %bare = transform.structured.match ops{["some_op"]} in %root : (!transform.any_op) -> !transform.any_op
        %short = transform.structured.match ops{["batch_matmul"]} in %root : (!transform.any_op) -> !transform.any_op // wrong: no op 'batch_matmul'
        %new = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
        transform.print %new : !transform.any_op
        transform.print %op : !transform.any_op // wrong: %op is used after it was consumed
        transform.yield
      }
    }
    {-# dialect_resources: { builtin: { bias: "0x040000000100000002000000" } } #-})");
}

const std::string kernel = R"(gpu.module @m {
  gpu.func @k(%n: index) workgroup(%tile: memref<20000xf32, #gpu.address_space<workgroup>>) kernel // wrong: 80,000 bytes of workgroup memory; gfx942 has 65,536
      attributes {known_block_size = array<i32: 96, 1, 1>} {
    %c64 = arith.constant 64 : index
    %c96 = arith.constant 96 : index
    %c128 = arith.constant 128 : index
    %thread = gpu.thread_id x
    %x = memref.load %tile[%thread] : memref<20000xf32, #gpu.address_space<workgroup>>
    %all = arith.cmpi ult, %thread, %c96 : index
    scf.if %all { gpu.barrier }
    %unsure = arith.cmpi ult, %thread, %n : index
    scf.if %unsure { gpu.barrier }
    scf.for %i = %thread to %c128 step %c96 {
      gpu.barrier // wrong: thread 0 reaches it 2 times and thread 32 reaches it once
    }
    %some = arith.cmpi ult, %thread, %c64 : index
    cf.cond_br %some, ^work, ^end
  ^work:
    gpu.barrier // wrong: thread 64 does not reach it
    cf.br ^end
  ^end:
    gpu.return
  }
})";

TEST(Review, KnowsAWorkgroup) {
  checkWarnings(kernel, {.chip = "gfx942"});
  EXPECT_THAT(problemsIn(kernel, {.chip = "gfx950"}),
              ElementsAre("13: divergent-barrier", "18: divergent-barrier"));
}

TEST(Review, GivesHintsInATestThatOnlyTransforms) {
  std::string wrong = function("memref.store %x, %m[%c16] : memref<16xf32>");
  EXPECT_THAT(problemsIn("// RUN: mlir-opt %s --cse\n" + wrong), IsEmpty());
  EXPECT_THAT(problemsIn("// RUN: mlir-opt %s | mlir-runner\n" + wrong),
              ElementsAre("11: out-of-bounds"));
  EXPECT_THAT(problemsIn(function(
                  "memref.store %x, %m[%c16] : memref<16xf32> // mlird-ignore: out-of-bounds")),
              IsEmpty());
}

TEST(Review, FollowsEdits) {
  std::string text = "#next = affine_map<(d0) -> (d0 + 1)>\n" +
                     function("%i = affine.apply #next(%c15)\nmemref.store %x, %m[%i] : "
                              "memref<16xf32>\ncall @g() : () -> ()") +
                     "func.func @g() {\n  return\n}\n";
  Fixture fixture(text);
  for (auto [old, now] : {std::pair<StringRef, StringRef>("d0 + 1", "d0 + 0"),
                          {"(%c15)", "(%c17)"},
                          {"func @g", "func @h"},
                          {"func @h", "func @g"},
                          {"#next =", "\n\n#next ="},
                          {"  return\n}", "  return\n\n}"}}) {
    Offset at = text.find(old);
    fixture.document->apply({{at, Offset(at + old.size())}, now.str()});
    fixture.settle();
    EXPECT_EQ(fixture.problems(), Fixture(text.replace(at, old.size(), now.str())).problems())
        << now.str();
  }
}

TEST(Review, ShowsFactsOnHover) {
  auto hover = [](const std::string &marked) {
    Fixture fixture(marked);
    return fixture.ask(features::hover, fixture.cursor(), featureAddons()).value().markdown;
  };
  auto inKernel = [&](StringRef name) {
    return hover(std::string(kernel).insert(kernel.find(name) + 1, "$0"));
  };
  EXPECT_THAT(inKernel("%thread ="), HasSubstr("Within 0 to 95. Depends on the thread."));
  EXPECT_THAT(inKernel("%n :"), HasSubstr("The same in every thread of a workgroup."));
  EXPECT_THAT(hover(function("scf.for %$0i = %c1 to %c16 step %c4 {\n}")),
              HasSubstr("Its loop runs 4 times."));
  EXPECT_THAT(hover(function("scf.f$0or %i = %c1 to %c16 step %c4 {\n}")),
              HasSubstr("Its loop runs 4 times."));
  EXPECT_THAT(hover(function(
                  "%a = memref.alloc() : memref<512xf32>\nmemref.dealloc %$0a : memref<512xf32>")),
              HasSubstr("Its elements take 2,048 bytes. Allocated on line 11. Freed on line 12."));
}

/// A random nest of loops and guards around one store, which it also executes.
class Nest {
public:
  explicit Nest(std::mt19937 &random) : random(random), size(pick(1, 24)) {
    for (int depth = pick(1, 4); depth > 0; --depth) {
      bool isLoop = counters == 0 || pick(0, 2) > 0;
      levels.push_back(
          {isLoop, isLoop ? sum(0, 1) : sum(-1, 2), sum(0, 1), pick(1, 3), pick(0, 9) == 0});
      levels.back().right.constant += isLoop ? pick(0, 12) : 0;
      counters += isLoop;
    }
    index = sum(-1, 2);
  }

  std::string text(int number) {
    body =
        llvm::formatv("func.func @f{0}(%m: memref<{1}xi1>, %x: i1, %n: index) {{\n", number, size);
    size_t counter = 0;
    for (const Level &level : levels) {
      std::string left = spell(level.left), right = level.isUnknown ? "%n" : spell(level.right);
      std::string head = level.isLoop
                             ? llvm::formatv("scf.for %i{0} = {1} to {2} step {3}", counter++, left,
                                             right, constant(level.step))
                                   .str()
                             : "scf.if " + define("arith.cmpi slt, " + left + ", " + right);
      body += head + " {\n";
    }
    std::string at = spell(index);
    return body + llvm::formatv("memref.store %x, %m[{0}] : memref<{1}xi1>\n", at, size).str() +
           std::string(levels.size(), '}') + "\nreturn\n}\n";
  }

  enum Outcome : uint8_t { Unreached, Fine, Wrong };
  /// The worst of a run in which the argument `%n` is `unknown`.
  Outcome run(int64_t unknown, size_t depth = 0, std::vector<int64_t> values = {}) const {
    if (depth == levels.size())
      return index.of(values) < 0 || index.of(values) >= size ? Wrong : Fine;
    const Level &level = levels[depth];
    int64_t left = level.left.of(values),
            right = level.isUnknown ? unknown : level.right.of(values);
    if (!level.isLoop)
      return left < right ? run(unknown, depth + 1, values) : Unreached;
    Outcome worst = Unreached;
    for (values.push_back(left); values.back() < right; values.back() += level.step)
      worst = std::max(worst, run(unknown, depth + 1, values));
    return worst;
  }

  bool hasUnknown() const { return llvm::any_of(levels, std::mem_fn(&Level::isUnknown)); }

private:
  struct Sum {
    int64_t constant;
    std::vector<int64_t> factors;
    int64_t of(ArrayRef<int64_t> values) const {
      return std::inner_product(factors.begin(), factors.end(), values.begin(), constant);
    }
  };
  struct Level {
    bool isLoop;
    Sum left, right;
    int step;
    bool isUnknown;
  };

  int pick(int least, int most) { return least + int(random() % (most - least + 1)); }
  Sum sum(int least, int most) {
    Sum result{pick(0, 3)};
    for (size_t each = 0; each < counters; ++each)
      result.factors.push_back(pick(0, 1) * pick(least, most));
    return result;
  }
  std::string define(const std::string &op) {
    body += llvm::formatv("%v{0} = {1} : index\n", ++names, op);
    return "%v" + std::to_string(names);
  }
  std::string constant(int64_t number) {
    return define("arith.constant " + std::to_string(number));
  }
  std::string spell(const Sum &sum) {
    std::string name = constant(sum.constant);
    for (auto [counter, factor] : llvm::enumerate(sum.factors))
      if (factor != 0)
        name = define("arith.addi " + name + ", " +
                      define(llvm::formatv("arith.muli %i{0}, {1}", counter, constant(factor))));
    return name;
  }

  std::mt19937 &random;
  int size, names = 0;
  size_t counters = 0;
  std::vector<Level> levels;
  Sum index;
  std::string body;
};

TEST(Review, WarnsOfNoLoopNestThatStaysInBounds) {
  std::mt19937 random(1);
  std::vector<Nest> nests;
  std::vector<Offset> starts{0};
  std::string text;
  for (unsigned number = 0; number < rounds(1000); ++number)
    starts.push_back((text += nests.emplace_back(random).text(int(number))).size());
  std::set<size_t> warned;
  for (const Problem &problem : Fixture(text).problems())
    if (problem.code == Code::OutOfBounds)
      warned.insert(llvm::upper_bound(starts, problem.range.begin) - starts.begin() - 1);

  size_t wrong = 0, found = 0;
  for (auto [number, nest] : llvm::enumerate(nests)) {
    // A warning says that every run which gets to the store at all goes wrong.
    for (int64_t unknown = -2; warned.contains(number) && unknown < 20; ++unknown)
      EXPECT_TRUE(nest.run(unknown) == Nest::Wrong ||
                  (nest.hasUnknown() && nest.run(unknown) == Nest::Unreached))
          << "%n is " << unknown << " in\n"
          << text.substr(starts[number], starts[number + 1] - starts[number]);
    bool isWrong = !nest.hasUnknown() && nest.run(0) == Nest::Wrong;
    wrong += isWrong;
    found += isWrong && warned.contains(number);
  }
  EXPECT_GT(wrong, nests.size() / 10);
  EXPECT_GT(found, wrong * 95 / 100);
  RecordProperty("wrong", int(wrong));
  RecordProperty("found", int(found));
}

} // namespace
} // namespace mlird::test
