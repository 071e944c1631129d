// What a client needs for a picker of passes.

#include "features/passes/Passes.h"
#include "features/passes/Assistance.h"
#include "lsp/Handlers.h"
#include "syntax/lit/PassFlags.h"

namespace mlird::lsp {
namespace {

struct PassList {
  struct Option {
    std::string name, description;
  };
  struct Pass {
    std::string name, description, documentation;
    std::vector<Option> options;
  };
  struct Pipeline {
    std::string name, pipeline;
  };
  std::vector<Pass> passes;
  std::vector<Pipeline> pipelines;
};
MLIRD_SENT(PassList::Option, name, description)
MLIRD_SENT(PassList::Pass, name, description, documentation, options)
MLIRD_SENT(PassList::Pipeline, name, pipeline)
MLIRD_SENT(PassList, passes, pipelines)

Task<std::shared_ptr<const schema::Index>> passesOf(const Workspace &workspace,
                                                    protocol::DocumentId id) {
  View view = co_await workspace.loadedViewOf(std::move(id));
  auto listing = features::listKnownPasses(workspace.pool(), view.snapshot().project(),
                                           view.snapshot().compilerOrNone());
  view.revision.release();
  co_return orFail(co_await listing);
}

Task<PassList> listPasses(const Workspace &workspace, const protocol::DocumentParams &params) {
  auto project = (co_await workspace.loadedViewOf(params.textDocument)).snapshot().project();
  auto passes = co_await passesOf(workspace, params.textDocument);
  PassList out;
  for (StringRef name : passes->names<schema::Pass>()) {
    const schema::Pass &pass = *passes->find<schema::Pass>(name);
    PassList::Pass &row = out.passes.emplace_back(pass.name, pass.documentation.summary,
                                                  features::describePass(pass));
    for (const schema::Field &option : pass.options)
      row.options.push_back({option.name, option.constraint});
  }
  for (const auto &[name, pipeline] : project->configuration.settings.pipelines)
    out.pipelines.push_back({name, pipeline});
  co_return out;
}

struct TypedPipeline {
  protocol::DocumentId textDocument;
  std::string text;
};
MLIRD_RECEIVED(TypedPipeline, textDocument, text)

struct PipelineHelp {
  struct Item {
    std::string label, description;
  };
  std::string prefix;
  std::vector<Item> items;
  std::vector<std::string> problems;
};
MLIRD_SENT(PipelineHelp::Item, label, description)
MLIRD_SENT(PipelineHelp, prefix, items, problems)

Task<PipelineHelp> completePipeline(const Workspace &workspace, const TypedPipeline &typed) {
  auto passes = co_await passesOf(workspace, typed.textDocument);
  PipelineHelp out{typed.text};
  std::vector<features::Mention> mentions =
      features::findMentions(typed.text, syntax::areFlags(typed.text));
  if (!mentions.empty() && mentions.back().range.end == typed.text.size()) {
    out.prefix.resize(mentions.back().range.begin);
    for (const features::Completion &item : features::completeMention(*passes, mentions.back()))
      out.items.push_back({item.label, item.detail});
  }
  for (const Problem &problem : features::checkPipeline(*passes, typed.text))
    // The word that is being typed is not wrong yet.
    if (out.items.empty() || problem.range.begin < out.prefix.size())
      out.problems.push_back(problem.message + (problem.help.empty() ? "" : ". " + problem.help));
  co_return out;
}

} // namespace

void addPasses(Workspace &workspace) {
  workspace.connection.onRequest<protocol::DocumentParams>(
      "mlird/passes", std::bind_front(listPasses, std::cref(workspace)), Connection::Long);
  workspace.connection.onRequest<TypedPipeline>(
      "mlird/completePipeline", std::bind_front(completePipeline, std::cref(workspace)),
      Connection::Long);
}

} // namespace mlird::lsp
