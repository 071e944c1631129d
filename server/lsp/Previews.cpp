// Runs `mlird/preview` and the preview command, each in a process that a cancellation ends.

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

json toJson(const features::Preview &preview, bool withSteps, const Text &source) {
  json out{{"before", preview.before.text},
           {"notes", preview.notes},
           {"beforeOps", preview.before.ops},
           {"beforeOrigins", originsOf(preview.before, source)}};
  if (preview.error.empty())
    out.update({{"after", preview.after.text}, {"origins", originsOf(preview.after, source)}});
  else
    out["failedPass"] = preview.failedPass;
  if (withSteps)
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

class Previews {
public:
  explicit Previews(Workspace &workspace) : files(workspace), workspace(workspace) {}

  void start(const json &params, Reply &reply) {
    OpenDocument &open = workspace.documentOf(params);
    features::PreviewRequest request = readPreviewRequest(open, params);
    auto running = jobs.emplace(jobs.end(), std::move(reply));
    running->job = std::make_unique<features::PreviewJob>(
        *open.document, request,
        [this, running, uri = open.uri, steps = request.steps](const features::Preview &preview) {
          auto source = workspace.documents.find(uri);
          static const Text closed;
          json result = toJson(
              preview, steps,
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
  workspace.capabilities["executeCommandProvider"] = {{"commands", {previewCommand}}};
  auto previews = std::make_shared<Previews>(workspace);
  Connection &connection = workspace.connection;
  connection.onSlowRequest("mlird/preview", [previews](const json &params, Reply &reply) {
    previews->start(params, reply);
  });
  connection.onSlowRequest("workspace/executeCommand", [previews](const json &params,
                                                                  Reply &reply) {
    if (params.at("command") != previewCommand)
      throw RequestError{ErrorCode::InvalidParams, "unknown command: " + params["command"].dump()};
    previews->files.show(params.at("arguments").at(0), reply);
  });
  connection.onNotification("$/cancelRequest",
                            [previews](const json &params) { previews->cancel(params.at("id")); });
}

} // namespace mlird::lsp
