#include "engine/project/PluginVersion.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlird::engine {

using llvm::StringRef;

std::string findOtherLlvm(const std::string &plugin) {
  auto file =
      llvm::MemoryBuffer::getFile(plugin, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  // The names of the libraries that it needs are strings of their own, in any object format.
  StringRef bytes = file ? (*file)->getBuffer() : "";
  for (StringRef prefix : {"libMLIR.so.", "libMLIRIR.so.", "libLLVM.so.", "libLLVM-"}) {
    for (size_t at = bytes.find(prefix); at != StringRef::npos; at = bytes.find(prefix, at + 1)) {
      StringRef name = bytes.substr(at).split('\0').first, version = name.substr(prefix.size());
      unsigned major = 0;
      if (at > 0 && bytes[at - 1] == '\0' && !version.consumeInteger(10, major) &&
          major != LLVM_VERSION_MAJOR)
        return ("it needs " + name + ", and mlird has LLVM " LLVM_VERSION_STRING).str();
    }
  }
  return "";
}

} // namespace mlird::engine
