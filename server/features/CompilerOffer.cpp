#include "features/CompilerOffer.h"

#include "platform/Files.h"
#include "syntax/lit/RunLines.h"

#include "project/Builds.h"
#include "project/FindCompilers.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mlird::features {

namespace {

std::string settingsFileOf(const project::Root &root, StringRef document) {
  std::string file = project::findSettingsFile(document);
  return root.holds(file) ? file : root.folder + "/" + project::settingsFileName;
}

/// So that the settings hold in any checkout.
std::string relativeToSettings(const Snapshot &snapshot, StringRef path) {
  std::string file = settingsFileOf(snapshot.configuration().root, snapshot.path());
  path.consume_front(llvm::sys::path::parent_path(file).str() + "/");
  return path.str();
}

std::optional<CompilerOffer> findTool(const Snapshot &snapshot) {
  for (const syntax::RunLine &line : syntax::findRunLines(snapshot.tree()))
    for (const syntax::Command &command : line.commands)
      if (auto found = command.isOpt() ? project::findTool(snapshot.configuration().root,
                                                           command.tool(), snapshot.path())
                                       : std::nullopt;
          found && (command.tool() != "mlir-opt" || found->isBuilt))
        return CompilerOffer{command.tool().str(), "optTool",
                             found->isBuilt ? relativeToSettings(snapshot, found->path)
                                            : llvm::sys::path::filename(found->path).str(),
                             line.range};
  return std::nullopt;
}

std::optional<CompilerOffer> findBindings(const Snapshot &snapshot) {
  auto isPrivate = [&](StringRef name) {
    const auto *dialect = snapshot.schema().find<schema::Dialect>(name);
    return !dialect || dialect->isForeign;
  };
  if (llvm::none_of(snapshot.tree().names().dialects(), isPrivate))
    return std::nullopt;
  for (const project::KnownCompiler &bindings :
       project::findLikelyBindings(snapshot.configuration()))
    if (project::addsDialect(bindings, snapshot.tree(), snapshot.schema()))
      return CompilerOffer{bindings.name, "python", relativeToSettings(snapshot, bindings.program),
                           snapshot.text().lineRange(0)};
  return std::nullopt;
}

} // namespace

std::optional<CompilerOffer> findCompilerOffer(const Snapshot &snapshot) {
  const project::Configuration &configuration = snapshot.configuration();
  if (snapshot.path().empty() || snapshot.compiler())
    return std::nullopt;
  std::optional<CompilerOffer> tool = configuration.namesTool ? std::nullopt : findTool(snapshot);
  return tool || configuration.namesPython ? tool : findBindings(snapshot);
}

llvm::Expected<std::string> addSetting(const project::Root &root, StringRef document, StringRef key,
                                       const llvm::json::Value &value) {
  std::string file = settingsFileOf(root, document);
  std::optional<std::string> old;
  if (auto read = llvm::MemoryBuffer::getFile(file))
    old = (*read)->getBuffer();
  else if (read.getError() != std::errc::no_such_file_or_directory)
    return llvm::createFileError(file, read.getError());
  std::string text = !old || StringRef(*old).trim().empty() ? "{}\n" : *old;

  size_t brace = text.find('{');
  auto settings = llvm::expectedToOptional(llvm::json::parse(StringRef(text).substr(brace)));
  if (!settings || !settings->getAsObject() || settings->getAsObject()->get(key))
    return llvm::createStringError("set \"" + key + "\" in " + file + " by hand");
  std::string lineBreak = Text(text).lineBreak().str();
  text.insert(brace + 1, llvm::formatv("{0}  \"{1}\": {2}{3}", lineBreak, key, value,
                                       settings->getAsObject()->empty() ? lineBreak : ","));
  if (llvm::Error error = platform::saveUserFile({file, old, text, root.folder}))
    return llvm::createFileError(file, std::move(error));
  return file;
}

} // namespace mlird::features
