#include "features/passes/Passes.h"

#include "features/docs/Markdown.h"
#include "features/docs/WithoutCpp.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

std::string describeOption(const docs::Field &option) {
  std::string out = inlineCode(option.name) + ": " + tameMarkdown(option.constraint);
  if (!option.cases.empty())
    out +=
        " (" +
        llvm::join(llvm::map_range(option.cases, [](auto &each) { return inlineCode(each.name); }),
                   ", ") +
        ")";
  std::string usual = option.cases.empty() ? readableDefault(option.defaultValue) : "";
  return usual.empty() ? out : out + "; default " + inlineCode(usual);
}

} // namespace

Task<llvm::Expected<std::shared_ptr<const docs::Index>>>
listPasses(worker::Pool &pool, std::shared_ptr<const project::Project> project) {
  engine::ListPasses request{project->configuration.settings.optTool};
  if (request.tool.empty())
    co_return std::shared_ptr<const docs::Index>(project, &project->docs);
  auto described = co_await worker::startJob(pool, request, std::chrono::seconds(10));
  if (!described)
    co_return llvm::createStringError(request.tool + " " + described.failure().what);
  if (!described->error.empty())
    co_return llvm::createStringError(described->error);
  auto index = docs::Index::fromBuffer(llvm::MemoryBuffer::getMemBufferCopy(described->docs));
  if (!index)
    co_return index.takeError();
  co_return std::make_shared<const docs::Index>(std::move(*index));
}

std::string describePass(const docs::Entry &pass, const docs::Field *option) {
  std::string name = inlineCode(StringRef(pass.key).drop_front());
  if (option)
    return "Option of " + name + ", " + describeOption(*option) + "\n";
  std::string out = "**" + name + "**: " + tameMarkdown(pass.summary) + "\n";
  if (!pass.attributes.empty())
    out += "\n**Options**\n";
  for (const docs::Field &each : pass.attributes)
    out += "- " + describeOption(each) + "\n";
  return pass.description.empty() ? out : out + "\n---\n\n" + pass.description + "\n";
}

} // namespace mlird::features
