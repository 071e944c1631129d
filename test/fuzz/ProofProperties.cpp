#include "engine/preview/Program.h"
#include "engine/run/proof/Refinement.h"
#include "test/fuzz/Properties.h"

namespace mlird::test {

std::string checkProof(StringRef text, const engine::Environment &environment) {
  static const auto context = std::make_shared<engine::Context>(environment);
  engine::Program program(context, 0);
  if (program.load({.text = text.str()}))
    return "";
  for (auto function : program.module->getOps<mlir::FunctionOpInterface>()) {
    if (function.isExternal())
      continue;
    engine::proof::Options options{.time = std::chrono::milliseconds(200)};
    for (mlir::BlockArgument argument : function.getArguments())
      options.names.push_back(program.nameOf(argument));
    if (engine::Comparison result = engine::proof::compare(function, function, options);
        result.verdict == engine::Comparison::Differs)
      return "a function differs from itself: " + result.detail;
  }
  return "";
}

} // namespace mlird::test
