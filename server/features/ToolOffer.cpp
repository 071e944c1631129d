#include "features/ToolOffer.h"

#include "platform/Files.h"
#include "syntax/lit/RunLines.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace mlird::features {

std::optional<ToolOffer> findToolOffer(const Snapshot &snapshot) {
  if (snapshot.configuration().namesTool || snapshot.path().empty())
    return std::nullopt;
  for (const syntax::RunLine &line : syntax::findRunLines(snapshot.tree()))
    for (const syntax::Command &command : line.commands)
      if (auto found = command.isOpt() ? project::findTool(snapshot.configuration().root,
                                                           command.tool(), snapshot.path())
                                       : std::nullopt;
          found && (command.tool() != "mlir-opt" || found->isBuilt))
        return ToolOffer{command.tool().str(), *found, line.range};
  return std::nullopt;
}

llvm::Expected<std::string> acceptToolOffer(const Snapshot &snapshot, const ToolOffer &offer) {
  using llvm::sys::path::parent_path;
  const project::Root &root = snapshot.configuration().root;
  std::string file = project::findSettingsFile(snapshot.path());
  if (!root.holds(file))
    file = root.folder + "/" + project::settingsFileName;
  std::optional<std::string> old;
  if (auto read = llvm::MemoryBuffer::getFile(file))
    old = (*read)->getBuffer();
  else if (read.getError() != std::errc::no_such_file_or_directory)
    return llvm::createFileError(file, read.getError());
  std::string text = !old || StringRef(*old).trim().empty() ? "{}\n" : *old;

  size_t brace = text.find('{');
  auto settings = llvm::expectedToOptional(llvm::json::parse(StringRef(text).substr(brace)));
  if (!settings || !settings->getAsObject() || settings->getAsObject()->get("optTool"))
    return llvm::createStringError("set \"optTool\" in " + llvm::Twine(file) + " by hand");
  StringRef tool = offer.found.isBuilt ? StringRef(offer.found.path)
                                       : llvm::sys::path::filename(offer.found.path);
  tool.consume_front(parent_path(file).str() + "/");
  std::string lineBreak = Text(text).lineBreak().str();
  text.insert(brace + 1,
              llvm::formatv("{0}  \"optTool\": {1}{2}", lineBreak, llvm::json::Value(tool),
                            settings->getAsObject()->empty() ? lineBreak : ","));
  if (llvm::Error error = platform::saveUserFile({file, old, text, root.folder}))
    return llvm::createFileError(file, std::move(error));
  return file;
}

} // namespace mlird::features
