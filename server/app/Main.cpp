// Puts the layers together: the engine in the workers, and a front end over the features.

#include "mlird/Main.h"

#include "app/Options.h"
#include "app/Workers.h"
#include "dialect/Registry.h"
#include "mlir/IR/DialectRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlird {
namespace {

namespace fs = llvm::sys::fs;

std::string docsIndexPath(const char *program) {
  std::string self = fs::getMainExecutable(program, reinterpret_cast<void *>(&docsIndexPath));
  return (llvm::sys::path::parent_path(llvm::sys::path::parent_path(self)) +
          "/share/mlird/docs.idx")
      .str();
}

std::string uniqueScratchFolder() {
  llvm::SmallString<128> path;
  fs::createUniquePath("mlird-%%%%%%%%%%%%", path, /*MakeAbsolute=*/true);
  return path.str().str();
}

} // namespace

int runMain(int argc, char **argv, const mlir::DialectRegistry &registry) {
  std::optional<Command> command = parseCommandLine(argc, argv);
  if (!command)
    return cli::BadUsage;
  llvm::Expected<docs::Index> docs = docs::Index::open(docsIndexPath(argv[0]));
  if (!docs) {
    llvm::errs() << "mlird: cannot read the docs index: " << llvm::toString(docs.takeError())
                 << "\n";
    return cli::BadUsage;
  }
  if (const auto *options = std::get_if<cli::FormatOptions>(&*command))
    return cli::format(*docs, *options);

  mlir::DialectRegistry all;
  engine::Environment environment{all, *docs};
  std::string scratchFolder = uniqueScratchFolder();
  worker::Pool pool(
      [&] {
        dialect::upstreamRegistry().appendTo(all);
        registry.appendTo(all);
      },
      [&] { return serveEngine(environment); },
      [&] { (void)fs::remove_directories(scratchFolder); });
  features::Toolkit toolkit{*docs, pool};

  if (const auto *options = std::get_if<cli::CheckOptions>(&*command))
    return cli::check(toolkit, *options);
  if (const auto *options = std::get_if<cli::PreviewOptions>(&*command))
    return cli::preview(toolkit, *options);
  auto &options = std::get<lsp::ServerOptions>(*command);
  options.scratchFolder = scratchFolder;
  return lsp::runServer(toolkit, options);
}

} // namespace mlird
