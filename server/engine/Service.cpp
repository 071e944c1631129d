#include "engine/Service.h"

#include "engine/lit/Runner.h"
#include "engine/preview/Bytecode.h"
#include "engine/preview/Isa.h"
#include "engine/preview/Preview.h"
#include "engine/tool/Tool.h"

#include "llvm/ADT/STLExtras.h"

namespace mlird::engine {

Verdict Service::verdict() {
  std::vector<Problem> problems = analysis->problems();
  return {std::move(problems), analysis->questions()};
}

void Service::handle(const Request &request, llvm::function_ref<void(const Reply &)> reply) {
  auto report = [&](Progress progress) { reply(std::move(progress)); };
  auto handlers = llvm::makeVisitor(
      [&](const Setup &given) { setup = given; },
      [&](const Open &open) {
        if (!analysis)
          analysis.emplace(environment());
        analysis->open(open.text);
        reply(verdict());
      },
      [&](const Update &update) {
        analysis->apply(update.edits);
        for (const auto &[question, answer] : update.answers)
          analysis->learn(question, answer);
        reply(verdict());
      },
      [&](const Inspect &inspect) { reply(analysis->inspect(inspect)); },
      [&](const InspectOp &inspect) { reply(analysis->inspect(inspect)); },
      [&](const Transform &what) {
        reply(what.tool.empty() ? transform(environment(), what, report)
                                : tool::transform(what, setup, report));
      },
      [&](const Convert &what) {
        reply(what.tool.empty() ? convert(environment(), what) : tool::convert(what, setup));
      },
      [&](const RunTest &test) { reply(runTest(test)); },
      [&](const Describe &) { reply(extended().describe()); },
      [&](const ReadTableGen &file) { reply(readTableGen(file, base.docs)); },
      [&](const CheckWithTool &text) { reply(tool::check(text, setup)); },
      [&](const ListPasses &tool) { reply(tool::listPasses(tool)); },
      [&](const amdgpu::Question &question) { reply(askCompiler(base, question)); });
  std::visit(handlers, request);
}

} // namespace mlird::engine
