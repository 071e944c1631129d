#include "engine/preview/Lowering.h"

#include "engine/preview/kept/KeptOps.h"
#include "platform/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

namespace mlird::engine {

std::optional<std::string> guardPass(llvm::function_ref<void()> work) {
  // A pass that is given what it does not expect may print its complaints.
  platform::discardErrors();
  std::optional<platform::Fault> fault = platform::runGuarded(work, std::chrono::seconds(60));
  return fault ? std::optional(fault->cause) : std::nullopt;
}

lowering::Means meansOfLowering(const Environment &environment) {
  // The other passes may print, write files, or run what the IR names.
  constexpr StringRef verbs[] = {"convert-", "-to-",     "lower",      "expand",      "bufferiz",
                                 "decompos", "finalize", "generalize", "remove-shape"};
  std::vector<std::string> passes;
  for (StringRef name : environment.schema.names<schema::Pass>())
    if (llvm::any_of(verbs, [&](StringRef verb) { return name.contains(verb); }) &&
        !name.contains("-to-binary") && !name.starts_with("test-"))
      passes.push_back(name.str());
  return {guardPass, std::move(passes), platform::holdsInCopy,
          platform::sharedFolder() + "/run/schedules.mlir"};
}

std::optional<Remark> explainStop(const Program &program, mlir::ModuleOp end,
                                  const lowering::Climb &way) {
  mlir::Operation *leftover = lowering::findLeftover(end, way);
  if (!leftover)
    return std::nullopt;
  Remark remark =
      program.remarkAt(leftover->getLoc(), "no pass was found that lowers '" +
                                               writtenNameOf(*leftover).str() + "' here");
  if (isKept(*leftover) || !leftover->isRegistered())
    remark.message += ", since its dialect's passes are not in mlird";
  if (auto cast = llvm::dyn_cast<mlir::UnrealizedConversionCastOp>(leftover))
    llvm::raw_string_ostream(remark.message = "a cast is left, to ") << cast.getResultTypes();
  for (const lowering::Trial &failure : way.failures)
    if (!failure.error.empty() && remark.notes.empty())
      remark.notes.push_back(program.remarkAt(failure.place.value_or(leftover->getLoc()),
                                              "'" + StringRef(failure.pass).split('{').first.str() +
                                                  "' fails: " + failure.error));
  // An op that is not the user's says less than the error that has kept it there.
  return remark.offset || remark.notes.empty() ? remark : remark.notes.front();
}

void append(Printed &printed, const lowering::Listing &listing, const Program &program) {
  uint32_t above = StringRef(printed.text).count('\n');
  for (auto [line, origin] : listing.origins)
    printed.origins.push_back({above + line, program.index, origin - 1});
  printed.text += listing.text;
}

std::optional<Remark> appendLlvm(Printed &printed, Program &program) {
  // A crash may leave these in any state, and the process ends soon.
  auto *context = new llvm::LLVMContext;
  return program.run(printed.language == Language::Llvm ? "translate to LLVM IR" : "compile", [&] {
    lowering::registerTranslations(program.context.mlir);
    program.locateByOffsets();
    mlir::OwningOpRef<mlir::ModuleOp> copy = program.module->clone();
    lowering::addDebugScopes(**copy);
    std::unique_ptr<llvm::Module> module = lowering::translate(**copy, *context);
    if (module)
      append(printed,
             printed.language == Language::Llvm ? lowering::listIr(*module)
                                                : lowering::listHostAssembly(*module),
             program);
    return module != nullptr;
  });
}

} // namespace mlird::engine
