// Takes the ranges of an editor's requests for what the user sees, since LSP does not say. In a
// huge file that part is checked first. In a large log, only that part is checked.

#include "features/diagnostics/FirstLook.h"
#include "lsp/Handlers.h"

namespace mlird::lsp {
namespace {

/// Some editors ask about all of a text, whatever they show.
constexpr Offset maxLookBytes = 64 << 10;
constexpr std::chrono::seconds timeLimit(5);

class Looks {
public:
  explicit Looks(Workspace &workspace) : workspace(workspace) {}

  void noteRequest(const json &params) {
    try {
      const json &id =
          params.is_object() && params.contains("textDocument") ? params["textDocument"] : json();
      auto open =
          id.contains("uri") ? workspace.documents.find(id["uri"]) : workspace.documents.end();
      if (open == workspace.documents.end() ||
          (!params.contains("range") && !params.contains("position")))
        return;
      const Text &text = open->second->document->snapshot().text();
      if (text.size() <= syntax::Tree::largeLogBytes || !open->second->document->isChecked())
        return;
      Range range = Places{"", text, workspace.client}.rangeOf(
          params.contains("range") ? params["range"].get<protocol::Range>()
                                   : protocol::Range{params["position"], params["position"]});
      lookAt(*open->second, {range.begin, std::min(range.end, range.begin + maxLookBytes)});
    } catch (const json::exception &) {
      // The request's handler says what is wrong.
    }
  }

  /// After a verdict, early errors would replace the full list. After an edit, they are outdated.
  void stopLooking(const OpenDocument &open) { firstLooks[open.uri] = {.isOver = true}; }
  void forget(const OpenDocument &open) { firstLooks.erase(open.uri); }

private:
  struct State {
    bool isOver = false;
    Range shown;
    Task<> judging;
  };

  void lookAt(OpenDocument &open, Range range) {
    open.document->wake(range);
    State &state = firstLooks[open.uri];
    // A request at the cursor says less than one for the lines on the screen.
    if (state.isOver || (range.empty() && !state.shown.empty()))
      return;
    state.shown = range;
    if (!state.judging.isRunning())
      state.judging = followView(open, state);
  }

  Task<> followView(OpenDocument &open, State &state) {
    co_await workspace.pool().until([&] { return open.document->snapshot().isParsed(); });
    for (std::optional<Range> judged; !state.isOver && judged != state.shown;) {
      judged = state.shown;
      state.isOver = co_await publishErrorsIn(open, *judged);
    }
  }

  /// False if there are none.
  Task<bool> publishErrorsIn(OpenDocument &open, Range range) {
    Document &document = *open.document;
    std::shared_ptr<const project::Project> project = document.snapshot().project();
    auto look = document.snapshot().isParsed() ? features::FirstLook::at(document.snapshot(), range)
                                               : std::nullopt;
    if (!look)
      co_return false;
    auto verdict = co_await project->startJob(workspace.pool(), look->request(), timeLimit);
    if (!verdict || project != document.snapshot().project() || document.isSettled())
      co_return false;
    protocol::PublishDiagnostics params{open.uri, open.version};
    Places places{open.uri, document.snapshot().text(), workspace.client};
    for (const Problem &problem : look->errorsIn(*verdict, document.snapshot()))
      params.diagnostics.push_back(places.toLsp(problem));
    if (!params.diagnostics.empty())
      workspace.connection.notify(params);
    co_return !params.diagnostics.empty();
  }

  Workspace &workspace;
  std::map<std::string, State> firstLooks;
};

} // namespace

void addLooks(Workspace &workspace) {
  auto looks = std::make_shared<Looks>(workspace);
  workspace.connection.beforeRequest = std::bind_front(&Looks::noteRequest, looks);
  workspace.editListeners.emplace_back(
      [looks](OpenDocument &open, const Edit &) { looks->stopLooking(open); });
  workspace.verdictListeners.emplace_back(std::bind_front(&Looks::stopLooking, looks));
  workspace.closeListeners.emplace_back(std::bind_front(&Looks::forget, looks));
}

} // namespace mlird::lsp
