#include "engine/project/Extension.h"

#include "dialect/docs/Registered.h"
#include "engine/analysis/ir/Context.h"
#include "engine/project/PluginVersion.h"
#include "platform/Process.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"

namespace mlird::engine {
namespace {

constexpr std::chrono::seconds loadingTime(20);

std::string describeFault(const platform::Fault &fault) {
  return fault.kind == platform::Fault::Hang
             ? "it hangs while it is loaded"
             : "it crashes while it is loaded (" + fault.cause + ")";
}

std::string serializeNew(std::vector<docs::Entry> entries, const docs::Index &known) {
  llvm::erase_if(entries, [&](const docs::Entry &entry) { return known.has(entry.key); });
  return docs::Index::serialize(std::move(entries));
}

} // namespace

Extension::Extension(const Environment &base, const Setup &setup)
    : registry(setup.dialectPlugins.empty() ? nullptr : std::make_unique<mlir::DialectRegistry>()),
      docs(base.docs.extendedBy(setup.docs)), extended{registry ? *registry : base.registry,
                                                       docs,
                                                       base.addons,
                                                       base.scratchFolder,
                                                       setup.irdl,
                                                       setup.chip} {
  if (registry)
    base.registry.appendTo(*registry);
  for (const std::string &path : setup.dialectPlugins)
    loadPlugin(path, /*hasPasses=*/false);
  for (const std::string &path : setup.passPlugins)
    loadPlugin(path, /*hasPasses=*/true);
}

Extension::~Extension() = default;

void Extension::loadPlugin(const std::string &path, bool hasPasses) {
  auto load = [&]() -> std::string {
    if (std::string other = findOtherLlvm(path); !other.empty())
      return "it is built for another LLVM: " + other;
    if (std::string complaint = platform::loadLibrary(path); !complaint.empty())
      return complaint + (llvm::StringRef(complaint).contains("undefined symbol")
                              ? "; it may be built for another LLVM"
                              : "");
    if (hasPasses) {
      llvm::Expected<mlir::PassPlugin> plugin = mlir::PassPlugin::load(path);
      if (plugin)
        plugin->registerPassRegistryCallbacks();
      return llvm::toString(plugin.takeError());
    }
    llvm::Expected<mlir::DialectPlugin> plugin = mlir::DialectPlugin::load(path);
    if (plugin)
      plugin->registerDialectRegistryCallbacks(*registry);
    return llvm::toString(plugin.takeError());
  };
  if (error.empty())
    if (auto fault = platform::runGuarded([&] { error = load(); }, loadingTime))
      error = describeFault(*fault);
}

Described Extension::describe() const {
  if (!error.empty())
    return {.error = error};
  // Never destroyed: a crash may have left it in any state, and the process ends soon.
  auto *context = new Context(extended);
  std::vector<docs::Entry> entries;
  auto fault = platform::runGuarded(
      [&] {
        context->mlir.loadAllAvailableDialects();
        entries = docs::describeRegistered(context->mlir);
        llvm::append_range(entries, docs::describePasses());
      },
      loadingTime);
  if (fault || !context->irdlError.empty())
    return {.error = fault ? describeFault(*fault) : context->irdlError};
  return {serializeNew(std::move(entries), docs)};
}

} // namespace mlird::engine
