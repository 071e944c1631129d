// Completion, whose long docs are sent only for the item that the user looks at.

#include "features/docs/DocsMarkdown.h"
#include "features/passes/Passes.h"
#include "lsp/Handlers.h"
#include "lsp/answers/Writing.h"

namespace mlird::lsp {
namespace {

/// So many items have their docs at once, for a client that does not say that it asks for them.
constexpr size_t documentedItems = 5;
constexpr std::chrono::seconds patience(5);

std::optional<protocol::Markup> docsFor(const View &view, StringRef name, bool isPass) {
  const schema::Index &schema = view.snapshot().project()->withPasses;
  if (const schema::Pass *pass = isPass ? schema.find<schema::Pass>(name) : nullptr)
    return toMarkup(features::describePass(*pass), view.client.completesMarkdown);
  if (const schema::Definition *definition = schema.find(name))
    return toMarkup(features::describeDefinition(*definition), view.client.completesMarkdown);
  return std::nullopt;
}

Task<CompletionList> completion(const features::Addons &addons, const View &view,
                                const CompletionParams &params) {
  // These start a pass or an option on a RUN line. In IR they would only get in the way.
  if (params.isTriggeredBy("$") ||
      (params.isTriggeredBy("-{") &&
       !syntax::tokenAt(view.text, view.offsetOf(params.position)).is(TokenKind::Comment)))
    co_return CompletionList{false};
  features::Completions found =
      co_await features::complete(view.revision, view.offsetOf(params.position), addons);
  CompletionList list = completionsOf(view, found);
  for (auto [index, item, out] : llvm::enumerate(found.items, list.items))
    if (!item.docsKey.empty() && !view.client.resolvesDocs && index < documentedItems)
      out.documentation = docsFor(view, item.docsKey, item.isPass);
    else if (!item.docsKey.empty())
      out.data = {view.uri, item.docsKey, item.isPass};
  co_return list;
}

/// The first name of a dialect comes before that is read, and editors do not ask again by
/// themselves.
Task<CompletionList> completeOnceRead(Workspace &workspace, const CompletionParams &params) {
  View view = co_await workspace.loadedViewOf(params.textDocument);
  std::shared_ptr<OpenDocument> open = workspace.find(view.uri);
  auto isOvertaken = [&, edits = open->edits] { return !open->document || open->edits != edits; };
  CompletionList list = co_await completion(workspace.addons, view, params);
  if (!list.items.empty() || !list.isIncomplete || isOvertaken())
    co_return list;
  std::string path = pathInUri(view.uri);
  auto project =
      co_await workspace.projects.learn(path, open->document->lackingDialects(), patience);
  if (project == view.snapshot().project())
    co_return list;
  co_await workspace.pool().until(
      [&] {
        return isOvertaken() || open->document->snapshot().project() != view.snapshot().project();
      },
      patience);
  if (isOvertaken())
    co_return list;
  View fresh = co_await workspace.loadedViewOf(params.textDocument);
  co_return co_await completion(workspace.addons, fresh, params);
}

/// The client wants its own item back, with whatever it has added.
json resolve(const Workspace &workspace, json item) {
  if (!item.contains("data"))
    return item;
  DocsPlace place = item["data"];
  if (auto schema =
          docsFor(workspace.viewOf(protocol::DocumentId{place.uri}), place.key, place.isPass))
    item["documentation"] = *schema;
  return item;
}

} // namespace

void addCompletion(Workspace &workspace) {
  workspace.capabilities["completionProvider"] = {
      {"triggerCharacters", {"%", "@", "^", "#", "!", ".", "<", "-", "{", "$"}},
      {"resolveProvider", true}};
  workspace.connection.onRequest<CompletionParams>(
      "textDocument/completion", std::bind_front(completeOnceRead, std::ref(workspace)));
  workspace.connection.onRequest<json>("completionItem/resolve",
                                       std::bind_front(resolve, std::cref(workspace)));
}

} // namespace mlird::lsp
