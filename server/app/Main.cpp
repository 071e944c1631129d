// Puts the layers together: the engine in the workers, and a front end over the features.

#include "mlird/Main.h"

#include "app/Addons.h"
#include "app/Options.h"
#include "dialect/Registry.h"
#include "mlir/IR/DialectRegistry.h"
#include "platform/Files.h"
#include "platform/Limits.h"
#include "platform/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlird {
namespace {

namespace fs = llvm::sys::fs;

std::string uniqueScratchFolder() {
  llvm::SmallString<128> path;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, path);
  llvm::sys::path::append(path, platform::randomName());
  (void)fs::make_absolute(path);
  return path.str().str();
}

[[noreturn]] void runOutOfMemory() {
  llvm::errs() << "mlird: there is not enough memory for this input\n";
  std::_Exit(cli::BadUsage);
}

int run(int argc, char **argv, const mlir::DialectRegistry &registry) {
  project::UserSettings user;
  std::optional<Command> command = parseCommandLine(argc, argv, user);
  if (!command)
    return cli::BadUsage;
  llvm::Expected<schema::Index> schema =
      schema::Index::open(platform::sharedFolder() + "/docs.idx");
  if (!schema) {
    llvm::errs() << "mlird: cannot read the docs index: " << llvm::toString(schema.takeError())
                 << "\n";
    return cli::BadUsage;
  }
  if (const auto *options = std::get_if<cli::FormatOptions>(&*command))
    return cli::format(*schema, *options);

  mlir::DialectRegistry all;
  std::string scratchFolder = uniqueScratchFolder();
  engine::Environment environment{all, *schema, engineAddons(), scratchFolder};
  worker::Pool pool(
      [&] {
        dialect::upstreamRegistry().appendTo(all);
        registry.appendTo(all);
      },
      [&](worker::Router &router) { serveEngine(environment, router); },
      [&] { (void)fs::remove_directories(scratchFolder); });
  // Only now, so that the tools which workers start have the limit that the user set.
  platform::raiseDescriptorLimit();
  Toolkit toolkit{pool};
  project::Projects projects({*schema, pool, !registry.isSubsetOf(all), settingsChecks()}, user);
  if (auto *options = std::get_if<lsp::ServerOptions>(&*command)) {
    platform::widenInput();
    toolkit.isInteractive = true;
    options->scratchFolder = scratchFolder;
    options->moreHandlers = moreHandlers();
    return lsp::runServer(toolkit, projects, featureAddons(), *options);
  }
  cli::Session session(toolkit, projects, scratchFolder);
  if (const auto *options = std::get_if<cli::CheckOptions>(&*command))
    return cli::check(session, *options);
  if (const auto *options = std::get_if<cli::TestOptions>(&*command))
    return cli::test(session, *options);
  if (const auto *options = std::get_if<cli::FindOptions>(&*command))
    return cli::find(session, *options);
  if (const auto *options = std::get_if<cli::RunOptions>(&*command))
    return cli::run(session, *options);
  if (const auto *options = std::get_if<cli::CompareOptions>(&*command))
    return cli::compare(session, *options);
  return cli::preview(session, std::get<cli::PreviewOptions>(*command));
}

/// Left to itself, LLVM aborts at exit if a write to either stream has failed.
int checkOutput(int status) {
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error()) {
    llvm::errs() << "mlird: cannot write the output: " << error.message() << "\n";
    status = cli::BadUsage;
  }
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return status;
}

} // namespace

int runMain(int argc, char **argv, const mlir::DialectRegistry &registry) {
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { runOutOfMemory(); });
  platform::occupyStandardDescriptors();
  try {
    return checkOutput(run(argc, argv, registry));
  } catch (const std::bad_alloc &) {
    runOutOfMemory();
  } catch (const std::system_error &error) {
    llvm::errs() << "mlird: there is not enough memory, or no thread, to start: " << error.what()
                 << "\n";
    return cli::BadUsage;
  }
}

} // namespace mlird
