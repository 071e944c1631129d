#include "engine/project/Extension.h"

#include "dialect/schema/Registered.h"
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

std::string serializeNew(schema::Records records, const schema::Index &known) {
  records.forEachKind([&]<typename Kind>(std::vector<Kind> &list) {
    llvm::erase_if(list, [&](const Kind &record) { return known.has<Kind>(record.name); });
  });
  return schema::Index::serialize(std::move(records));
}

} // namespace

Extension::Extension(const Environment &base, const Setup &setup)
    : registry(setup.dialectPlugins.empty() ? nullptr : std::make_unique<mlir::DialectRegistry>()),
      schema(base.schema.extendedBy(setup.schema)), extended{registry ? *registry : base.registry,
                                                             schema,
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
  schema::Records records;
  auto fault = platform::runGuarded(
      [&] {
        context->mlir.loadAllAvailableDialects();
        records = schema::describeRegistered(context->mlir);
        records.passes = schema::describePasses();
      },
      loadingTime);
  if (fault || !context->irdlError.empty())
    return {.error = fault ? describeFault(*fault) : context->irdlError};
  return {serializeNew(std::move(records), schema)};
}

} // namespace mlird::engine
