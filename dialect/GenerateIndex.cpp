// The build's tool that turns MLIR's installed .td files, and our notes, into the index of the
// schema.

#include "dialect/Registry.h"
#include "dialect/docs/Examples.h"
#include "dialect/docs/Notes.h"
#include "dialect/schema/Index.h"
#include "dialect/schema/Merge.h"
#include "dialect/schema/PassHelp.h"
#include "dialect/schema/Registered.h"
#include "dialect/schema/TableGenFile.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace mlird::docs;
using namespace mlird::schema;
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
Records withoutCpp(Records records) {
  records.classes.clear();
  for (Definition &entry : records.definitions) {
    entry.conditions.clear();
    for (Field &field : llvm::concat<Field>(entry.operands, entry.results, entry.attributes))
      field.condition.clear();
  }
  return records;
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
void readIsolated(const std::string &path, const std::string &includeDir, Records &records) {
  std::string bytes = outputOf([&] {
    llvm::outs() << Index::serialize(
        withoutCpp(readTableGen({std::string(path), {std::string(includeDir)}}).records));
  });
  if (auto part =
          llvm::expectedToOptional(Index::fromBuffer(llvm::MemoryBuffer::getMemBufferCopy(bytes))))
    records.append(part->records());
}

/// The registered passes with their options, which MLIR tells only as help, in place of the
/// records.
std::vector<Pass> registeredPasses(llvm::ArrayRef<Pass> declared) {
  std::vector<Pass> registered = describePasses();
  std::vector<Pass> passes = readPassHelp(outputOf([&] {
    constexpr size_t width = 100;
    for (const Pass &each : registered) {
      const mlir::PassRegistryEntry *pass = mlir::PassInfo::lookup(each.name);
      (pass ? pass : mlir::PassPipelineInfo::lookup(each.name))->printHelpStr(passIndent, width);
    }
  }));
  for (Pass &pass : passes) {
    const Pass *record = std::ranges::find(declared, pass.name, &Pass::name);
    if (record == declared.end())
      continue;
    pass.documentation.description = record->documentation.description;
    std::tie(pass.file, pass.line, pass.record) =
        std::tie(record->file, record->line, record->record);
    for (Field &option : pass.options)
      if (const Field *same = findField(record->options, option.name))
        option.defaultValue = same->defaultValue;
  }
  llvm::append_range(passes, registered);
  return passes;
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 4) {
    llvm::errs() << "usage: mlird-docs MLIR_INCLUDE_DIR NOTES_DIR OUTPUT\n";
    return 2;
  }
  Records records;
  for (const std::string &path : findTableGenFiles(argv[1])) {
    readIsolated(path, argv[1], records);
    records = merge(std::move(records));
  }
  if (records.definitions.empty()) {
    llvm::errs() << "mlird-docs: no .td files in " << argv[1] << "/mlir\n";
    return 1;
  }
  mlir::MLIRContext context(mlird::dialect::upstreamRegistry(),
                            mlir::MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  records = matchWithRegistered(std::move(records), describeRegistered(context));
  llvm::erase_if(records.definitions, [](const Definition &each) { return each.has(Foreign); });
  llvm::erase_if(records.dialects, std::mem_fn(&Dialect::isForeign));
  records.forEachKind([&]<typename Kind>(std::vector<Kind> &list) {
    if constexpr (std::derived_from<Kind, Documented>)
      for (Documented &record : list)
        if (StringRef file = record.file; file.consume_front(argv[1]))
          record.file = file.ltrim('/').str();
  });
  llvm::ExitOnError exitOnError("mlird-docs: ");
  applyNotes(exitOnError(readNotes(argv[2])), records);
  ExampleChecker checker(context);
  for (Definition &op : records.definitions)
    if (op.has(IsOp) && op.documentation.example.empty())
      op.documentation.example = checker.findExample(op);
  records.passes = registeredPasses(records.passes);
  exitOnError(llvm::writeToOutput(argv[3], [&](llvm::raw_ostream &out) {
    out << Index::serialize(std::move(records));
    return llvm::Error::success();
  }));
}
