#include "engine/preview/Bytecode.h"

#include "engine/analysis/ir/Context.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

/// One reading of text or bytecode. A context of its own keeps the names of its resources.
class Reading {
public:
  explicit Reading(const Environment &environment) : context(environment) {}

  bool read(StringRef input, StringRef name, bool verify) {
    return attempt([&] {
      // A copy, which is aligned for any resource in it.
      auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(input.size(), name,
                                                                      llvm::Align(1 << 12));
      llvm::copy(input, buffer->getBufferStart());
      sources.AddNewSourceBuffer(std::move(buffer), {});
      mlir::Block parsed;
      if (mlir::failed(
              mlir::parseSourceFile(sources, &parsed, {&context.mlir, verify, &resources})))
        return false;
      if (llvm::hasSingleElement(parsed)) {
        root = &parsed.front();
        root->remove();
      } else {
        root = mlir::detail::constructContainerOpForParserIfNecessary<mlir::ModuleOp>(
                   &parsed, &context.mlir, mlir::FileLineColLoc::get(&context.mlir, name, 0, 0))
                   .release();
      }
      return root != nullptr;
    });
  }

  bool print(std::string &text, bool locations) {
    return attempt([&] {
      mlir::AsmState state(root, mlir::OpPrintingFlags().enableDebugInfo(locations), nullptr,
                           &resources);
      llvm::raw_string_ostream stream(text);
      root->print(stream, state);
      return true;
    });
  }

  bool write(std::string &bytes, int version) {
    return attempt([&] {
      llvm::raw_string_ostream stream(bytes);
      mlir::BytecodeWriterConfig config(resources);
      if (version >= 0)
        config.setDesiredBytecodeVersion(version);
      return mlir::succeeded(mlir::writeBytecodeToFile(root, stream, config));
    });
  }

  /// Only its dialect can read the properties of an op in bytecode. Without it, MLIR takes the
  /// first for all of them, and writing that back would corrupt the file.
  bool hasAllProperties() {
    root->walk([&](mlir::Operation *op) {
      if (mlir::Attribute properties =
              op->isRegistered() ? nullptr : op->getPropertiesAsAttribute();
          properties && !llvm::isa<mlir::DictionaryAttr>(properties))
        error = ("it needs the dialect '" + op->getName().getDialectNamespace() +
                 "': set \"optTool\" or \"dialectPlugins\" in .mlird.json")
                    .str();
    });
    return error.empty();
  }

  std::string error;

private:
  bool attempt(llvm::function_ref<bool()> work) {
    Outcome outcome = context.run(work, std::chrono::hours(24));
    if (outcome.succeeded)
      return true;
    error = outcome.fault ? outcome.fault->culprit() + " crashes (" + outcome.fault->cause + ")"
                          : "MLIR rejects it";
    if (!outcome.diagnostics.empty())
      error = outcome.diagnostics.front().message;
    for (const Diagnostic &diagnostic : outcome.diagnostics)
      for (const auto &[location, note] : diagnostic.notes)
        error += "; " + note;
    return false;
  }

  Context context;
  llvm::SourceMgr sources;
  mlir::FallbackAsmResourceMap resources;
  mlir::Operation *root = nullptr;
};

} // namespace

Converted convert(const Environment &environment, const Convert &request) {
  // Never destroyed: a crash may have left them in any state, and the process ends soon.
  auto *source = new Reading(environment), *copy = new Reading(environment);
  std::string text, bytes, textOfCopy;
  if (!source->read(request.input, request.file, /*verify=*/request.toBytecode) ||
      (!request.toBytecode && !source->hasAllProperties()) ||
      !source->print(text, request.locations) ||
      (request.toBytecode && !source->write(bytes, request.version)))
    return {.error = source->error};
  if (!request.toBytecode)
    return {text};
  if (!copy->read(bytes, request.file, /*verify=*/true) ||
      !copy->print(textOfCopy, request.locations) || textOfCopy != text)
    return {.error = "MLIR's bytecode for it does not read back as the same IR" +
                     (copy->error.empty() ? "" : ": " + copy->error)};
  return {bytes};
}

} // namespace mlird::engine
