#include "dialect/amdgpu/Survey.h"

#include "dialect/amdgpu/Assembly.h"
#include "dialect/amdgpu/Backend.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlird::amdgpu {
namespace {

using llvm::formatv;
using llvm::StringRef;
using Elements = std::vector<std::string>;

constexpr unsigned longestSide = 32, longestSum = 128, mostBlocks = 16;

std::string typeOf(StringRef element, unsigned length) {
  return length == 1 ? element.str() : formatv("vector<{0}x{1}>", length, element).str();
}

class Survey {
public:
  Survey(Compiler &compiler, StringRef target) : compiler(compiler), target(target) {}

  Answer answerFor(const std::string &probe, bool withAdvice) {
    auto module = compiler.parse(probe + "\nfunc.func @baseline() { return }");
    if (!module)
      return {};
    // A function starts by waiting for every counter, which would hide an op that only waits.
    if (probe.starts_with("func.func @probe() -> ()"))
      for (mlir::Operation &function : *module->getBody())
        function.setAttr("rocdl.kernel", mlir::UnitAttr::get(function.getContext()));
    Compiled compiled = compiler.compile(**module, target);
    if (std::vector<Function> functions = readFunctions(compiled.assembly); functions.size() == 2)
      return {.instructions = instructionsOf(functions[0], functions[1])};
    module->getBody()->back().erase();
    mlir::Operation &op = module->getBody()->front().getRegion(0).front().front();
    if (compiled.failure.empty() || !canPassOperands(probe))
      return {};

    if (!withAdvice)
      return {compiled.failure};
    Answer answer{compiled.failure, {}, findSupporters(**module)};
    if (StringRef name = op.getName().getStringRef(); isMatrixOp(name)) {
      Elements elements;
      for (mlir::Type type : op.getOperandTypes())
        elements.push_back(formatv("{0}", mlir::getElementTypeOrSelf(type)));
      addShapes(name, elements, answer.shapes.emplace());
    }
    return answer;
  }

  std::vector<Shape> allShapes(StringRef op) {
    // Whatever MLIR's verifier takes of these; it refuses most.
    constexpr std::array factors{"f16",      "bf16",     "f32",     "f64",        "i8",
                                 "i4",       "f8E4M3FN", "f8E5M2",  "f8E4M3FNUZ", "f8E5M2FNUZ",
                                 "f6E2M3FN", "f6E3M2FN", "f4E2M1FN"};
    std::vector<Shape> shapes;
    for (StringRef factor : factors)
      for (StringRef sum : {"f32", "i32", "f64", "f16", "bf16"})
        if (isMatrixOp(op) && (sum == factor || sum == (factor[0] == 'i' ? "i32" : "f32")))
          addShapes(op, {factor.str(), factor.str(), sum.str()}, shapes);
    return shapes;
  }

private:
  bool compiles(mlir::Operation &module, StringRef on) {
    return compiler.compile(module, on).failure.empty();
  }

  /// If a function cannot even take them, the failure says nothing about the op.
  bool canPassOperands(StringRef probe) {
    auto control = compiler.parse(probe.split(") -> (").first.str() + ") { return }");
    return control && compiles(**control, target);
  }

  std::vector<std::string> findSupporters(mlir::Operation &module) {
    std::vector<std::string> supporters;
    if (StringRef chip = chipOf(target); waveSizeOf(chip) == 32) {
      std::string other = chip.str() + (waveSizeOf(target) == 32 ? ":+wavefrontsize64" : "");
      if (compiles(module, other))
        supporters.push_back(other);
    }
    llvm::StringMap<bool> kinds;
    for (StringRef chip : knownChips()) {
      if (chip == chipOf(target))
        continue;
      auto [kind, isNew] = kinds.try_emplace(chipKind(chip));
      if (isNew)
        kind->second = compiles(module, chip);
      if (kind->second)
        supporters.push_back(chip.str());
    }
    return supporters;
  }

  void addShapes(StringRef op, const Elements &elements, std::vector<Shape> &shapes) {
    bool isMfma = op == "amdgpu.mfma";
    for (unsigned side = 4; side <= longestSide; side *= 2)
      for (unsigned k = 1; k <= longestSum; k *= 2)
        for (unsigned blocks = 1; blocks <= (isMfma ? mostBlocks : 1); blocks *= 2)
          // Some instructions want each element in several lanes, or in half a register.
          for (unsigned copies = 1; copies <= (isMfma ? 1 : 4); copies *= 2)
            for (unsigned padding = 1; padding <= (isMfma ? 1 : 2); padding *= 2) {
              unsigned lanes = waveSizeOf(target), factor = side * k * blocks * copies / lanes;
              Shape shape{formatv("{0}x{0}x{1}", side, k),
                          blocks > 1 ? formatv("blocks = {0} : i32", blocks).str() : "",
                          {typeOf(elements[0], factor), typeOf(elements[1], factor),
                           typeOf(elements[2], side * side * blocks * padding / lanes)},
                          elements};
              if (isMfma && elements[0] == "f32" && factor > 1 && blocks == 1)
                shape.attributes = "reducePrecision";
              if (factor > 0 && exists(op, shape))
                shapes.push_back(std::move(shape));
            }
  }

  bool exists(StringRef op, const Shape &shape) {
    auto module = compiler.parse(
        formatv(
            "func.func @probe(%a: {0}, %b: {1}, %c: {2}) -> {2} {{\n%r = {3}\nreturn %r : {2} }",
            shape.types[0], shape.types[1], shape.types[2],
            op + " " + spell(op, shape, {"%a", "%b", "%c"}))
            .str());
    return module && compiles(**module, target);
  }

  Compiler &compiler;
  StringRef target;
};

} // namespace

Answer answer(Compiler &compiler, const Question &question) {
  Survey survey(compiler, question.target);
  return question.probe.empty() ? Answer{.shapes = survey.allShapes(question.shapesOf)}
                                : survey.answerFor(question.probe, /*withAdvice=*/true);
}

std::string failureOf(Compiler &compiler, const Question &question) {
  return Survey(compiler, question.target).answerFor(question.probe, /*withAdvice=*/false).failure;
}

} // namespace mlird::amdgpu
