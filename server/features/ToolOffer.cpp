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
      if (auto found =
              command.isOpt() ? engine::findTool(command.tool(), snapshot.path()) : std::nullopt;
          found && (command.tool() != "mlir-opt" || !found->project.empty()))
        return ToolOffer{command.tool().str(), *found, line.range};
  return std::nullopt;
}

llvm::Expected<std::string> acceptToolOffer(const Snapshot &snapshot, const ToolOffer &offer,
                                            StringRef root) {
  using llvm::sys::path::parent_path;
  std::string file = project::findSettingsFile(snapshot.path()), text = "{}\n";
  if (file.empty())
    file = ((!offer.found.project.empty() ? offer.found.project
             : StringRef(snapshot.path()).starts_with(root.str() + "/") && !root.empty()
                 ? root
                 : parent_path(snapshot.path())) +
            "/" + project::settingsFileName)
               .str();
  else if (auto old = llvm::MemoryBuffer::getFile(file); !old)
    return llvm::createFileError(file, old.getError());
  else if (!(*old)->getBuffer().trim().empty())
    text = (*old)->getBuffer();

  size_t brace = text.find('{');
  auto settings = llvm::expectedToOptional(llvm::json::parse(StringRef(text).substr(brace)));
  if (!settings || !settings->getAsObject() || settings->getAsObject()->get("optTool"))
    return llvm::createStringError("set \"optTool\" in " + llvm::Twine(file) + " by hand");
  StringRef tool =
      offer.found.project.empty() ? llvm::sys::path::filename(offer.found.path) : offer.found.path;
  tool.consume_front(parent_path(file).str() + "/");
  std::string lineBreak = Text(text).lineBreak().str();
  text.insert(brace + 1,
              llvm::formatv("{0}  \"optTool\": {1}{2}", lineBreak, llvm::json::Value(tool),
                            settings->getAsObject()->empty() ? lineBreak : ","));
  if (llvm::Error error = platform::replaceFile(file, text))
    return llvm::createFileError(file, std::move(error));
  return file;
}

} // namespace mlird::features
