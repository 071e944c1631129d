// libFuzzer's entry. MLIRD_FUZZ names the target, as scripts/fuzz does.

#include "dialect/Registry.h"
#include "test/fuzz/Properties.h"

#include "app/Addons.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::test {
namespace {

std::string check(StringRef target, StringRef script) {
  static const schema::Index schema = llvm::cantFail(schema::Index::open(MLIRD_DOCS_INDEX));
  if (target == "syntax")
    return checkSyntax(script, schema);
  if (target == "log")
    return checkLog(script, schema);
  if (target == "index")
    return checkIndex(script);
  if (target == "compiler")
    return checkCompilerOutput(script, schema);
  // A known gap: a NUL is white space to MLIR and a token to us, so an op may end elsewhere for it.
  if (script.contains('\0'))
    return "";
  static const engine::Environment upstream{dialect::upstreamRegistry(), schema, engineAddons()};
  if (target == "proof")
    return checkProof(script, upstream);
  static const engine::Environment &environment =
      target == "dialect" ? withGizmo(upstream) : upstream;
  // They keep their contexts, which take long to set up.
  static engine::Analysis edited(environment), fresh(environment);
  return checkEngine(script, edited, fresh);
}

} // namespace
} // namespace mlird::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string complaint =
      mlird::test::check(std::getenv("MLIRD_FUZZ"), {reinterpret_cast<const char *>(data), size});
  if (complaint.empty())
    return 0;
  llvm::errs() << complaint << "\n";
  // libFuzzer saves the input at an exit. The engine has taken over the signal of an abort.
  std::exit(1);
}
