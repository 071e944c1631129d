// The build's tool that turns MLIR's installed .td files, and our notes, into the docs index.

#include "dialect/Registry.h"
#include "dialect/docs/Examples.h"
#include "dialect/docs/Index.h"
#include "dialect/docs/Merge.h"
#include "dialect/docs/Notes.h"
#include "dialect/docs/PassHelp.h"
#include "dialect/docs/Registered.h"
#include "dialect/docs/TableGenReader.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/STLExtras.h"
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

/// MLIR has the real code of these ops, so what serves only to interpret them is dropped.
std::vector<Entry> withoutCpp(std::vector<Entry> entries) {
  llvm::erase_if(entries, [](const Entry &entry) { return entry.key.starts_with(classKey("")); });
  for (Entry &entry : entries) {
    entry.conditions.clear();
    for (Field &field : llvm::concat<Field>(entry.operands, entry.results, entry.attributes))
      field.condition.clear();
  }
  return entries;
}

/// What some work prints, in a child process.
std::string outputOf(llvm::function_ref<void()> work) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    llvm::report_fatal_error("cannot create a pipe");
  pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    work();
    llvm::outs().flush();
    _exit(0);
  }
  close(ends[1]);
  auto bytes = llvm::MemoryBuffer::getOpenFile(ends[0], "output", -1);
  close(ends[0]);
  waitpid(child, nullptr, 0);
  return bytes ? (*bytes)->getBuffer().str() : "";
}

/// Many files are only parts of others, and give nothing.
void readIsolated(const std::string &path, const std::string &includeDir,
                  std::vector<Entry> &entries) {
  std::string bytes = outputOf([&] {
    llvm::outs() << Index::serialize(withoutCpp(readTableGen(path, includeDir).entries));
  });
  if (auto part =
          llvm::expectedToOptional(Index::fromBuffer(llvm::MemoryBuffer::getMemBufferCopy(bytes))))
    llvm::append_range(entries, part->entries());
}

/// The registered passes with their options, which MLIR tells only as help, in place of the
/// records.
void addPasses(std::vector<Entry> &entries) {
  std::vector<Entry> registered = describePasses();
  std::vector<Entry> passes = readPassHelp(outputOf([&] {
    constexpr size_t width = 100;
    for (StringRef name : llvm::map_range(registered, std::mem_fn(&Entry::key))) {
      const mlir::PassRegistryEntry *pass = mlir::PassInfo::lookup(name.drop_front());
      (pass ? pass : mlir::PassPipelineInfo::lookup(name.drop_front()))
          ->printHelpStr(passIndent, width);
    }
  }));
  for (Entry &pass : passes) {
    auto record =
        std::ranges::find(entries, passRecordPrefix.str() + pass.key.substr(1), &Entry::key);
    if (record == entries.end())
      continue;
    std::tie(pass.description, pass.file, pass.line) =
        std::tie(record->description, record->file, record->line);
    for (Field &option : pass.attributes)
      if (const Field *declared = record->findAttribute(option.name))
        option.defaultValue = declared->defaultValue;
  }
  llvm::erase_if(entries,
                 [](const Entry &entry) { return entry.key.starts_with(passRecordPrefix); });
  llvm::append_range(entries, llvm::concat<Entry>(passes, registered));
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 4) {
    llvm::errs() << "usage: mlird-docs MLIR_INCLUDE_DIR NOTES_DIR OUTPUT\n";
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
  mlir::MLIRContext context(mlird::dialect::upstreamRegistry(),
                            mlir::MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  entries = matchWithRegistered(std::move(entries), describeRegistered(context));
  llvm::erase_if(entries, [](const Entry &entry) { return entry.has(Foreign); });
  for (Entry &entry : entries)
    if (StringRef file = entry.file; file.consume_front(argv[1]))
      entry.file = file.ltrim('/').str();
  llvm::ExitOnError exitOnError("mlird-docs: ");
  applyNotes(exitOnError(readNotes(argv[2])), entries);
  ExampleChecker checker(context);
  for (Entry &entry : entries)
    if (entry.has(IsOp) && entry.example.empty())
      entry.example = checker.findExample(entry);
  addPasses(entries);
  exitOnError(llvm::writeToOutput(argv[3], [&](llvm::raw_ostream &out) {
    out << Index::serialize(std::move(entries));
    return llvm::Error::success();
  }));
}
