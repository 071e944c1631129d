// libFuzzer's entry. MLIRD_FUZZ_ENGINE=1 adds MLIR's verdict, at a hundredth of the speed.

#include "dialect/Registry.h"
#include "test/fuzz/Properties.h"

#include "app/Addons.h"
#include "llvm/Support/raw_ostream.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  using namespace mlird;
  static const docs::Index docs = llvm::cantFail(docs::Index::open(MLIRD_DOCS_INDEX));
  static const engine::Environment environment{dialect::upstreamRegistry(), docs, engineAddons()};
  static const bool withEngine = std::getenv("MLIRD_FUZZ_ENGINE");
  StringRef script(reinterpret_cast<const char *>(data), size);
  std::string complaint =
      withEngine ? test::checkEngine(script, environment) : test::checkSyntax(script, docs);
  if (complaint.empty())
    return 0;
  llvm::errs() << complaint << "\n";
  // libFuzzer saves the input at an exit. The engine has taken over the signal of an abort.
  std::exit(1);
}
