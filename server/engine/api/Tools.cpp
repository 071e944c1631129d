#include "engine/api/Tools.h"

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

} // namespace mlird::engine
