// Offers a project's compiler, and says who judges a document.

#include "features/CompilerOffer.h"
#include "features/Judge.h"
#include "lsp/Handlers.h"

#include <set>

namespace mlird::lsp {
namespace {

struct JudgeResult {
  std::string label, detail;
  const char *reach;
  /// The name of a compiler that `mlird.useTool` would put to use.
  std::optional<std::string> offer;
};
MLIRD_SENT(JudgeResult, label, detail, reach, offer)

Task<std::optional<JudgeResult>> judge(const View &view, const protocol::DocumentParams &) {
  const Document *document = co_await view.revision.settle();
  if (!document)
    co_return std::nullopt;
  constexpr std::array reaches{"full", "partial", "pending"};
  features::Judge found = features::judgeOf(*document);
  JudgeResult out{found.label, found.detail, reaches[found.reach]};
  if (auto offer = found.reach == features::Judge::Partial
                       ? features::findCompilerOffer(view.snapshot())
                       : std::nullopt)
    out.offer = offer->name;
  co_return out;
}

llvm::Expected<std::string> accept(Workspace &workspace, const project::Root &root,
                                   StringRef document, const features::CompilerOffer &offer) {
  llvm::Expected<std::string> file =
      features::addSetting(root, document, offer.setting, offer.value);
  if (file)
    workspace.projects.hasNews = true;
  return file;
}

protocol::DocumentId useTool(Workspace &workspace, const protocol::DocumentParams &params) {
  View view = workspace.viewOf(params.textDocument);
  const Snapshot &snapshot = view.snapshot();
  std::optional<features::CompilerOffer> offer = features::findCompilerOffer(snapshot);
  if (!offer)
    throw RequestError{requestFailed, "no compiler was found for this file that is not in use"};
  std::string file =
      orFail(accept(workspace, snapshot.configuration().root, snapshot.path(), *offer));
  workspace.showMessage(offer->value + " is now the " + offer->setting + " of " + file);
  return {uriOfPath(file)};
}

/// Asks once for each root and kind of compiler.
class Asker {
public:
  explicit Asker(Workspace &workspace) : workspace(workspace) {}

  /// It looks when a document is first judged, and again when its project has changed.
  void consider(const OpenDocument &open) {
    const Snapshot &snapshot = open.document->snapshot();
    const project::Configuration &configuration = snapshot.configuration();
    if (!workspace.client.asksQuestions || !configuration.settings.findCompiler ||
        !configuration.distrust().empty() ||
        std::exchange(considered[open.uri], snapshot.project()).lock() == snapshot.project())
      return;
    if (std::optional<features::CompilerOffer> offer = features::findCompilerOffer(snapshot);
        offer && asked.emplace(configuration.root.folder, offer->setting).second)
      ask(configuration.root, snapshot.path(), *offer);
  }

  void forget(const OpenDocument &open) { considered.erase(open.uri); }

private:
  void ask(const project::Root &root, const std::string &document,
           const features::CompilerOffer &offer) {
    json yes{{"title", "Use " + offer.name}}, never{{"title", "Don't Ask Again"}};
    std::string question = "Check this project with " + offer.name + " (" + offer.value +
                           ")? It has the real verifiers and passes. mlird will run it as you "
                           "type, and note that in .mlird.json.";
    auto onAnswer = [&workspace = workspace, root, document, offer, yes,
                     never](const json &answer) {
      json title = answer.is_object() ? answer.value("title", json()) : json();
      if (title != yes["title"] && title != never["title"])
        return;
      llvm::Expected<std::string> file =
          title == yes["title"] ? accept(workspace, root, document, offer)
                                : features::addSetting(root, document, "findCompiler", false);
      if (!file)
        workspace.showMessage(llvm::toString(file.takeError()));
    };
    workspace.connection.request("window/showMessageRequest",
                                 {{"type", protocol::MessageType::Info},
                                  {"message", withoutLinks(question)},
                                  {"actions", json::array({yes, never})}},
                                 onAnswer);
  }

  Workspace &workspace;
  std::map<std::string, std::weak_ptr<const project::Project>> considered;
  std::set<std::pair<std::string, std::string>> asked;
};

} // namespace

void addCompilers(Workspace &workspace) {
  workspace.onDocumentRequest<protocol::DocumentParams>("mlird/judge", judge);
  workspace.onCommand<protocol::DocumentParams>(useToolCommand,
                                                std::bind_front(useTool, std::ref(workspace)));
  auto asker = std::make_shared<Asker>(workspace);
  workspace.verdictListeners.emplace_back(std::bind_front(&Asker::consider, asker));
  workspace.closeListeners.emplace_back(std::bind_front(&Asker::forget, asker));
}

} // namespace mlird::lsp
