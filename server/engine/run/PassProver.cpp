#include "engine/run/PassProver.h"

#include "engine/preview/Rewrites.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlird::engine::run {
namespace {

constexpr std::chrono::seconds proofTime(2), searchTime(10);
constexpr size_t maxRewrites = 500;

} // namespace

mlir::FunctionOpInterface findFunction(const Program &program, StringRef name) {
  mlir::FunctionOpInterface function;
  program.module.get().walk([&](mlir::FunctionOpInterface each) {
    if (each.getName() == name && !each.isExternal() && (!function || each == program.shown()))
      function = each;
  });
  return function;
}

PassProver::PassProver(const Program &program, std::string name,
                       llvm::ArrayRef<Ran::Parameter> parameters)
    : name(std::move(name)), options{.time = proofTime, .allowsRounding = true},
      first(copyOf(program)), latest(first) {
  for (const Ran::Parameter &parameter : parameters)
    options.names.push_back(parameter.name);
}

mlir::FunctionOpInterface PassProver::copyOf(const Program &program) const {
  mlir::IRMapping copies;
  mlir::FunctionOpInterface function = findFunction(program, name);
  program.module.get()->clone(copies);
  return function ? llvm::cast<mlir::FunctionOpInterface>(copies.lookup(function.getOperation()))
                  : nullptr;
}

Comparison PassProver::compare(mlir::FunctionOpInterface before,
                               mlir::FunctionOpInterface after) const {
  return before && after && before.getNumArguments() == options.names.size()
             ? proof::compare(before, after, options)
             : Comparison();
}

Comparison PassProver::proveLastPass(Program &program, StringRef pass) {
  mlir::FunctionOpInterface before = std::exchange(latest, copyOf(program));
  Comparison comparison = compare(before, latest);
  if (comparison.verdict == Comparison::Differs && pass == "canonicalize")
    comparison.detail += findFaultyRewrite(program, before);
  return comparison;
}

std::string PassProver::findFaultyRewrite(Program &program, mlir::FunctionOpInterface start) const {
  mlir::Operation *top = start;
  while (top->getParentOp())
    top = top->getParentOp();
  std::vector<std::pair<std::string, mlir::FunctionOpInterface>> steps;
  // The program does it once more, on a copy, and then gets its own module back.
  mlir::OwningOpRef<mlir::ModuleOp> own =
      std::exchange(program.module, llvm::cast<mlir::ModuleOp>(top->clone()));
  llvm::SaveAndRestore targets(program.targets, {program.module.get()});
  llvm::SaveAndRestore listener(program.onRewrite, {[&](const Remark &rewrite) {
                                  if (steps.size() < maxRewrites)
                                    steps.emplace_back(rewrite.message, copyOf(program));
                                }});
  (void)program.run("canonicalize", [&] { return canonicalize(program); });
  (void)std::exchange(program.module, std::move(own)).release();
  // Only now, since a comparison guards itself against crashes, and guards do not nest.
  auto end = std::chrono::steady_clock::now() + searchTime;
  for (const auto &[rewrite, result] : steps)
    if (std::chrono::steady_clock::now() < end &&
        compare(std::exchange(start, result), result).verdict == Comparison::Differs)
      return "\nthe step at fault: " + rewrite;
  return "";
}

bool PassProver::agreesWithFirst(llvm::ArrayRef<Array> arguments) const {
  return first && latest && proof::agreeOn(first, latest, options, arguments);
}

} // namespace mlird::engine::run
