// Runs `mlird/preview` and the preview command, each in a process that a cancellation ends.

#include "features/Dump.h"
#include "features/preview/Passes.h"
#include "features/preview/Reproducer.h"
#include "lsp/DiffFiles.h"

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
  if (request.kind == features::TransformKind::Isa)
    out.update({{"chip", preview.chip}, {"functions", json::array()}});
  for (const amdgpu::Resources &function : preview.functions)
    out["functions"].push_back({{"name", function.name},
                                {"vgprs", orNull(function.vgprs)},
                                {"agprs", orNull(function.agprs)},
                                {"sgprs", orNull(function.sgprs)},
                                {"ldsBytes", orNull(function.ldsBytes)},
                                {"scratchBytes", orNull(function.scratchBytes)},
                                {"vgprSpills", orNull(function.vgprSpills)},
                                {"sgprSpills", orNull(function.sgprSpills)},
                                {"occupancy", orNull(function.occupancy)}});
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

void listPasses(Workspace &workspace, const json &params, Reply &reply) {
  const features::Document &document = *workspace.documentOf(params).document;
  json out{{"passes", json::array()}, {"pipelines", json::array()}};
  for (const auto &[name, pipeline] : document.settings().pipelines)
    out["pipelines"].push_back({{"name", name}, {"pipeline", pipeline}});
  Workspace::Pending &pending = workspace.keepPending(reply);
  pending.job =
      features::listPasses(document, [&pending, out](const features::Passes &found) mutable {
        for (const auto &[name, description] : found.passes)
          out["passes"].push_back({{"name", name}, {"description", description}});
        if (found.error.empty())
          pending.reply.succeed(std::move(out));
        else
          pending.reply.fail({requestFailed, found.error});
      });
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

void startPreview(Workspace &workspace, const json &params, Reply &reply) {
  OpenDocument &open = workspace.documentOf(params);
  features::PreviewRequest request = readPreviewRequest(open, params);
  Workspace::Pending &pending = workspace.keepPending(reply);
  auto done = [&workspace, &pending, uri = open.uri, request](const features::Preview &preview) {
    auto source = workspace.documents.find(uri);
    static const Text closed;
    json result =
        toJson(preview, request,
               source == workspace.documents.end() ? closed : source->second.document->text());
    if (preview.error.empty())
      pending.reply.succeed(std::move(result));
    else
      pending.reply.fail({requestFailed, preview.error},
                         preview.failedPass.empty() ? json() : result);
  };
  pending.job = std::make_shared<features::PreviewJob>(*open.document, request, done);
}

} // namespace

void addPreviews(Workspace &workspace) {
  workspace.connection.onSlowRequest(
      "mlird/preview",
      [&workspace](const json &params, Reply &reply) { startPreview(workspace, params, reply); });
  workspace.commands[previewCommand] =
      [files = std::make_shared<DiffFiles>(workspace)](const json &argument, Reply &reply) {
        files->show(argument, reply);
      };
  workspace.connection.onSlowRequest(
      "mlird/passes",
      [&workspace](const json &params, Reply &reply) { listPasses(workspace, params, reply); });
  workspace.onDocumentRequest("mlird/dump", listDumpSteps);
}

} // namespace mlird::lsp
