// What takes a compiler a single command.

#include "dialect/schema/PassHelp.h"
#include "engine/compiler/Compiler.h"
#include "engine/compiler/Input.h"
#include "syntax/PlainTree.h"

namespace mlird::engine::compiler {

Tried tryCommand(Driver &driver, const TryCommand &request) {
  Run result = driver.run(request.arguments, request.input);
  if (result.succeeded)
    return {.ending = Tried::Succeeded, .output = std::move(result.output)};
  return {!result.hasStarted  ? Tried::NotStarted
          : result.hasCrashed ? Tried::Crashed
                              : Tried::Failed,
          result.reason().message};
}

Described listPasses(Driver &driver) {
  Run help = driver.run({"--help"}, "");
  if (!help.succeeded)
    return {.error = help.reason().message};
  return {schema::Index::serialize({.passes = schema::readPassHelp(help.output)})};
}

Converted convert(Driver &driver, const Convert &request) {
  Flags flags{allowUnregistered};
  if (request.toBytecode || request.locations)
    flags.emplace_back(request.toBytecode ? "--emit-bytecode" : printLocations);
  if (request.version >= 0)
    flags.push_back("--emit-bytecode-version=" + std::to_string(request.version));
  Run result =
      driver.run(flags, request.toBytecode ? withoutComments(syntax::parsePlainly(request.input))
                                           : request.input);
  if (result.succeeded &&
      (result.output.empty() || result.output.starts_with("ML\xEFR") != request.toBytecode))
    return {.error = driver.compiler.name +
                     (request.toBytecode ? " prints no bytecode" : " prints no text")};
  Run check = result.succeeded && request.toBytecode
                  ? driver.run({allowUnregistered}, result.output)
                  : result;
  return check.succeeded ? Converted{result.output} : Converted{.error = check.reason().message};
}

} // namespace mlird::engine::compiler
