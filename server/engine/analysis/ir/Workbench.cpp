#include "engine/analysis/ir/Workbench.h"

#include "engine/analysis/ir/Scaffold.h"

namespace mlird::engine {

Workbench::Workbench(const Environment &environment)
    : Context(environment), scaffold(*mlir.getOrLoadDialect<ScaffoldDialect>()),
      nodeLocation(mlir::AbstractAttribute::lookup(NodeLoc::getTypeID(), &mlir)),
      unknownOps(scaffold), unknownTypes(scaffold, environment.schema) {
  scaffold.schema = &environment.schema;
}

bool Workbench::knowsDialect(llvm::StringRef name) const {
  return name == "builtin" || environment.registry.getDialectAllocator(name) ||
         (name != scaffold.getNamespace() && scaffold.getContext()->getLoadedDialect(name));
}

bool Workbench::dependsOnUnknown(const Outcome &failure, Suspects suspects,
                                 llvm::function_ref<bool()> work) {
  // A fault could not be told from those that this provokes.
  if (failure.succeeded || failure.fault || !(suspects.standIns || suspects.unknownDialects))
    return false;
  auto disguise = [&](bool on) {
    if (suspects.standIns)
      unknownOps.hideStandIns(on);
    if (suspects.unknownDialects)
      unknownTypes.pretend(on);
  };
  scaffold.wasAskedAboutOp = false;
  disguise(true);
  // By the first message the verdict is in, and printing it needs the types as they are.
  Outcome second = run(work, std::chrono::seconds(3), [&] { disguise(false); });
  disguise(false);
  // Only a fault that the disguise has provoked says something about the complaint.
  if (second.fault && second.fault->kind == platform::Fault::OwnBug)
    return false;
  auto firstMessageOf = [](const Outcome &outcome) {
    return outcome.diagnostics.empty() ? "" : llvm::StringRef(outcome.diagnostics[0].message);
  };
  return unknownTypes.takeWasConsulted() || scaffold.wasAskedAboutOp || second.succeeded ||
         second.fault || firstMessageOf(second) != firstMessageOf(failure);
}

} // namespace mlird::engine
