#include "features/passes/Passes.h"

#include "features/docs/Markdown.h"
#include "features/docs/WithoutCpp.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

std::string describeOption(const schema::Field &option) {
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

Task<llvm::Expected<std::shared_ptr<const schema::Index>>>
listPasses(worker::Pool &pool, std::shared_ptr<const project::Project> project,
           engine::Compiler compiler) {
  // Bindings cannot list theirs, and have many of upstream's.
  if (!compiler || compiler.isPython())
    co_return std::shared_ptr<const schema::Index>(project, &project->schema);
  engine::ListPasses request{compiler};
  auto described = co_await worker::startJob(pool, request, std::chrono::seconds(10));
  if (!described)
    co_return llvm::createStringError(compiler.name + " " + described.failure().what);
  if (!described->error.empty())
    co_return llvm::createStringError(described->error);
  auto index = schema::Index::fromBuffer(llvm::MemoryBuffer::getMemBufferCopy(described->schema));
  if (!index)
    co_return index.takeError();
  co_return std::make_shared<const schema::Index>(std::move(*index));
}

Task<llvm::Expected<std::shared_ptr<const schema::Index>>>
listKnownPasses(worker::Pool &pool, std::shared_ptr<const project::Project> project,
                engine::Compiler compiler) {
  if (compiler && !compiler.isPython())
    co_return co_await listPasses(pool, project, compiler);
  co_return std::shared_ptr<const schema::Index>(project, &project->withPasses);
}

std::string describePass(const schema::Pass &pass, const schema::Field *option) {
  std::string name = inlineCode(pass.name);
  if (option)
    return "Option of " + name + ", " + describeOption(*option) + "\n";
  std::string out = "**" + name + "**: " + tameMarkdown(pass.documentation.summary) + "\n";
  if (!pass.options.empty())
    out += "\n**Options**\n";
  for (const schema::Field &each : pass.options)
    out += "- " + describeOption(each) + "\n";
  return pass.documentation.description.empty()
             ? out
             : out + "\n---\n\n" + tameMarkdown(pass.documentation.description) + "\n";
}

} // namespace mlird::features
