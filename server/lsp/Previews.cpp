// Runs `mlird/preview` and the preview command, each in a process that a cancellation ends.

#include "features/Dump.h"
#include "features/preview/Pipelines.h"
#include "lsp/DiffFiles.h"

#include <list>

namespace mlird::lsp {
namespace {

/// Pairs of a line of the printed IR and the line of the document that its op came from.
json originsOf(const engine::Printed &printed, const Text &source) {
  json list = json::array();
  for (const engine::Origin &origin : printed.origins)
    list.push_back({origin.line, source.lineOf(origin.offset)});
  return list;
}

json toJson(const features::Preview &preview, const features::PreviewRequest &request,
            const Text &source) {
  json out{{"before", preview.before.text},
           {"notes", preview.notes},
           {"beforeOps", preview.before.ops},
           {"beforeOrigins", originsOf(preview.before, source)}};
  if (preview.error.empty())
    out.update({{"after", preview.after.text}, {"origins", originsOf(preview.after, source)}});
  else
    out.update({{"failedPass", preview.failedPass},
                {"reproducer", features::reproducerOf(preview, request)}});
  if (request.steps)
    out["steps"] = json::array();
  const std::string *previous = &preview.before.text;
  for (const engine::Step &step : preview.steps) {
    out["steps"].push_back({{"pass", step.pass},
                            {"after", step.after.text},
                            {"ops", step.after.ops},
                            {"milliseconds", step.milliseconds},
                            {"changed", step.after.text != *previous},
                            {"origins", originsOf(step.after, source)}});
    previous = &step.after.text;
  }
  return out;
}

json listPasses(const Workspace &workspace, const OpenDocument &open) {
  json out{{"passes", json::array()}, {"pipelines", json::array()}};
  const docs::Index &docs = open.document->docs();
  for (StringRef key : docs.keys("-"))
    out["passes"].push_back(
        {{"name", key.drop_front().str()}, {"description", docs.find(key)->summary}});
  auto pipelines = features::projectPipelines(*open.document);
  if (!pipelines) {
    workspace.showMessage(llvm::toString(pipelines.takeError()));
    return out;
  }
  for (const auto &[name, pipeline] : *pipelines)
    out["pipelines"].push_back({{"name", name}, {"pipeline", pipeline}});
  return out;
}

json listDumpSteps(OpenDocument &open, const json &) {
  json steps = json::array();
  for (const features::DumpStep &step : features::dumpSteps(*open.document))
    steps.push_back({{"pass", step.pass},
                     {"line", open.document->text().lineOf(step.marker.begin)},
                     {"before", step.before},
                     {"after", step.after},
                     {"changed", step.before != step.after},
                     {"ops", step.ops}});
  return {{"steps", steps}};
}

class Previews {
public:
  explicit Previews(Workspace &workspace) : files(workspace), workspace(workspace) {}

  void start(const json &params, Reply &reply) {
    OpenDocument &open = workspace.documentOf(params);
    features::PreviewRequest request = readPreviewRequest(open, params);
    auto running = jobs.emplace(jobs.end(), std::move(reply));
    running->job = std::make_unique<features::PreviewJob>(
        *open.document, request,
        [this, running, uri = open.uri, request](const features::Preview &preview) {
          auto source = workspace.documents.find(uri);
          static const Text closed;
          json result = toJson(
              preview, request,
              source == workspace.documents.end() ? closed : source->second.document->text());
          if (preview.error.empty())
            running->reply.succeed(std::move(result));
          else
            running->reply.fail({requestFailed, preview.error},
                                preview.failedPass.empty() ? json() : result);
          jobs.erase(running);
        });
  }

  void cancel(const json &id) {
    jobs.remove_if([&](const Running &running) { return running.reply.id() == id; });
  }

  DiffFiles files;

private:
  struct Running {
    Reply reply;
    std::unique_ptr<features::PreviewJob> job;
  };
  Workspace &workspace;
  std::list<Running> jobs;
};

} // namespace

void addPreviews(Workspace &workspace) {
  auto previews = std::make_shared<Previews>(workspace);
  workspace.connection.onSlowRequest("mlird/preview", [previews](const json &params, Reply &reply) {
    previews->start(params, reply);
  });
  workspace.commands[previewCommand] = [previews](const json &argument, Reply &reply) {
    previews->files.show(argument, reply);
  };
  workspace.cancelListeners.emplace_back([previews](const json &id) { previews->cancel(id); });
  workspace.onDocumentRequest("mlird/passes", [&workspace](OpenDocument &open, const json &) {
    return listPasses(workspace, open);
  });
  workspace.onDocumentRequest("mlird/dump", listDumpSteps);
}

} // namespace mlird::lsp
