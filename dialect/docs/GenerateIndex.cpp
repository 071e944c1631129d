// The build's tool that turns MLIR's installed .td files into the docs index.

#include "dialect/Registry.h"
#include "dialect/docs/Index.h"
#include "dialect/docs/TableGenReader.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace mlird::docs;
using llvm::StringRef;

namespace {

std::vector<std::string> findTableGenFiles(StringRef includeDir) {
  std::vector<std::string> paths;
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator file(includeDir + "/mlir", error), end;
       !error && file != end; file.increment(error))
    if (file->path().ends_with(".td"))
      paths.push_back(file->path());
  llvm::sort(paths);
  return paths;
}

/// Reads a file in a child process. Many files are only parts of others, and give nothing.
void readIsolated(const std::string &path, const std::string &includeDir,
                  std::vector<Entry> &entries) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    llvm::report_fatal_error("cannot create a pipe");
  pid_t child = fork();
  if (child == 0) {
    if (auto found = llvm::expectedToOptional(readTableGen(path, includeDir)))
      llvm::raw_fd_ostream(ends[1], /*shouldClose=*/true) << Index::serialize(std::move(*found));
    _exit(0);
  }
  close(ends[1]);
  auto bytes = llvm::MemoryBuffer::getOpenFile(ends[0], path, -1);
  close(ends[0]);
  waitpid(child, nullptr, 0);
  if (auto part =
          bytes ? llvm::expectedToOptional(Index::fromBuffer(std::move(*bytes))) : std::nullopt)
    for (StringRef key : part->keys())
      entries.push_back(*part->find(key));
}

/// Keeps the entries of what is registered, and adds what only the running library knows.
std::vector<Entry> matchWithRegistry(std::vector<Entry> entries) {
  mlir::MLIRContext context(mlird::dialect::upstreamRegistry(),
                            mlir::MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  for (mlir::RegisteredOperationName name : context.getRegisteredOperations()) {
    Entry &plain = entries.emplace_back();
    plain.key = name.getStringRef();
    plain.flags = IsOp;
    plain.hasCustomSyntax = true;
  }
  entries = mergeEntries(std::move(entries));

  llvm::erase_if(entries, [&](const Entry &entry) {
    if (entry.has(IsOp))
      return !context.isOperationRegistered(entry.key);
    return !context.getLoadedDialect(StringRef(entry.key).ltrim("!#").split('.').first);
  });
  for (Entry &entry : entries) {
    if (!entry.has(IsOp))
      continue;
    mlir::RegisteredOperationName name =
        *mlir::RegisteredOperationName::lookup(entry.key, &context);
    mlir::RewritePatternSet patterns(&context);
    name.getCanonicalizationPatterns(patterns, &context);
    entry.flags &= ~Canonicalizes;
    entry.flags |= patterns.getNativePatterns().empty() ? 0 : Canonicalizes;
    entry.flags |=
        name.getDialect().getRegisteredInterface<mlir::DialectInlinerInterface>() ? Inlines : 0;
    entry.flags |= name.hasTrait<mlir::OpTrait::IsTerminator>() ? IsTerminator : 0;
    entry.flags |= name.hasInterface<mlir::SymbolOpInterface>() ? DefinesSymbol : 0;
  }
  return entries;
}

/// MLIR lists its passes and pipelines only as the flags of a command line.
void addPasses(std::vector<Entry> &entries) {
  mlir::registerAllPasses();
  mlir::PassPipelineCLParser flags("", "");
  for (const auto &option : llvm::cl::getRegisteredOptions()) {
    const mlir::PassRegistryEntry *pass = mlir::PassInfo::lookup(option.first);
    if (pass || (pass = mlir::PassPipelineInfo::lookup(option.first)))
      entries.push_back(
          {.key = ("-" + option.first).str(), .summary = pass->getPassDescription().trim().str()});
  }
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: mlird-docs MLIR_INCLUDE_DIR OUTPUT\n";
    return 2;
  }
  std::vector<Entry> entries;
  for (const std::string &path : findTableGenFiles(argv[1])) {
    readIsolated(path, argv[1], entries);
    entries = mergeEntries(std::move(entries));
  }
  if (entries.empty()) {
    llvm::errs() << "mlird-docs: no .td files in " << argv[1] << "/mlir\n";
    return 1;
  }
  entries = matchWithRegistry(std::move(entries));
  addPasses(entries);
  llvm::ExitOnError exitOnError("mlird-docs: ");
  exitOnError(llvm::writeToOutput(argv[2], [&](llvm::raw_ostream &out) {
    out << Index::serialize(std::move(entries));
    return llvm::Error::success();
  }));
}
