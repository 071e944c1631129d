#include "engine/api/Tools.h"

#include "platform/Process.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Program.h"

namespace mlird::engine {

std::string findOnPath(llvm::StringRef name) {
  for (const std::string &candidate :
       {name.str(), (name + "-" + llvm::Twine(LLVM_VERSION_MAJOR)).str()})
    if (llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(candidate))
      return *found;
  return "";
}

std::string pythonOptScript() { return platform::sharedFolder() + "/bindings/mlird_opt.py"; }

std::vector<std::string> commandOf(const Compiler &compiler) {
  if (!compiler.isPython())
    return {compiler.program};
  return {compiler.program, "-B", pythonOptScript(), "--package=" + compiler.package};
}

} // namespace mlird::engine
