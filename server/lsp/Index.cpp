// The requests that lead from IR to the rest of the workspace.

#include "lsp/Index.h"

#include "features/Navigation.h"
#include "features/workspace/Links.h"
#include "lsp/Handlers.h"

namespace mlird::lsp {
namespace {

using protocol::Location, protocol::PositionParams;
using Locations = std::vector<Location>;

/// Nothing for a project that has no folder.
template <typename Question>
Task<index::Places> ask(std::shared_ptr<project::IndexLink> index, Question question) {
  if (!index)
    co_return index::Places();
  worker::Result<index::Places> found = co_await index->ask(question);
  if (!found)
    throw RequestError{requestFailed, "the search of the workspace " + found.failure().what};
  co_return std::move(*found);
}

Locations locationsOf(const Client &client, const index::Places &found) {
  Locations list;
  // Making a URI looks at the disk, and a file may have thousands of places.
  std::vector<std::string> uris(found.files.size());
  for (const index::Place &place : found.places) {
    if (uris[place.file].empty())
      uris[place.file] = uriOfPath(found.files[place.file]);
    list.push_back({uris[place.file], rangeOf(client, place)});
  }
  return list;
}

std::optional<Location> recordOf(const project::Project &project,
                                 const features::NamedSubject &named) {
  auto record = named.record ? features::recordOf(project.schema, *named.record, named.record->line)
                             : std::nullopt;
  if (!record)
    return std::nullopt;
  protocol::Position start{record->position.line, 0};
  return Location{uriOfPath(record->path), {start, start}};
}

Task<Locations> implementation(const View &view, const PositionParams &params) {
  Inquiry inquiry = inquiryAt(view, params.position);
  return inquiry.named ? findImplementation(view.client, inquiry)
                       : findExpectedEmitter(view, view.offsetOf(params.position));
}

struct Use {
  Location location;
  std::string role, text;
  bool isGuess;
};
MLIRD_SENT(Use, location, role, text, isGuess)

struct Uses {
  std::string name;
  std::vector<Use> uses;
};
MLIRD_SENT(Uses, name, uses)

std::vector<Use> usesOf(const Client &client, const index::Places &found) {
  std::vector<Use> list;
  for (auto [location, place] : llvm::zip(locationsOf(client, found), found.places))
    list.push_back({location, features::nameOf(place.role), place.text, place.isGuess});
  return list;
}

Task<json> uses(const View &view, const UsesParams &params) {
  return listUses(view.client, inquiryAt(view, params.position), params.kind);
}

struct ClassParams {
  protocol::DocumentId textDocument;
  std::string name;
};
MLIRD_RECEIVED(ClassParams, textDocument, name)

Task<Locations> findClass(const View &view, const ClassParams &params) {
  index::FindClass question{params.name};
  co_return locationsOf(view.client, co_await ask(view.snapshot().project()->index, question));
}

/// Links each complaint of a compiler to the C++ that emits it, once the index has found that.
class Emitters {
public:
  explicit Emitters(Workspace &workspace) : workspace(workspace) {}

  void search(OpenDocument &open) {
    const Snapshot &snapshot = open.document->snapshot();
    const CompilerVerdict *verdict = open.document->compilerVerdict();
    const std::shared_ptr<project::IndexLink> &index = snapshot.project()->index;
    // A question would start the index, which only a project with dialects of its own needs.
    if (!index || snapshot.project()->recordTimes.empty())
      return;
    index->start();
    Searched &known = searched[open.uri];
    if (std::exchange(known.project, snapshot.project()).lock() != snapshot.project())
      open.emitters.clear();
    known.tasks.remove_if([](const Task<> &task) { return !task.isRunning(); });
    for (const Problem &problem : verdict &&workspace.client.hasRelatedInformation
                                      ? ArrayRef(verdict->problems).take_front(maxComplaints)
                                      : ArrayRef<Problem>())
      if (open.emitters.try_emplace(problem.message).second)
        known.tasks.push_back(link(open, index, features::emitterOf(snapshot, problem)));
  }

  void forget(const OpenDocument &open) { searched.erase(open.uri); }

private:
  static constexpr size_t maxComplaints = 100;

  Task<> link(OpenDocument &open, std::shared_ptr<project::IndexLink> index,
              index::FindEmitter question) {
    worker::Result<index::Places> found = co_await index->ask(question);
    if (!found || found->places.empty())
      co_return;
    for (const Use &use : usesOf(workspace.client, *found))
      open.emitters[question.message].push_back(
          {use.location, use.isGuess ? "may be emitted here" : "emitted here"});
    workspace.publishDiagnostics(open);
  }

  struct Searched {
    std::weak_ptr<const project::Project> project;
    std::list<Task<>> tasks;
  };
  Workspace &workspace;
  std::map<std::string, Searched> searched;
};

} // namespace

protocol::Range rangeOf(const Client &client, const index::Place &place) {
  uint32_t column = client.encoding == Encoding::Utf8 ? place.column : place.wideColumn;
  return {{place.line, column}, {place.line, column + place.length}};
}

std::map<std::string, std::string> unsavedTexts(const Workspace &workspace) {
  std::map<std::string, std::string> texts;
  for (const auto &[uri, open] : workspace.documents)
    if (const Snapshot &snapshot = open->document->snapshot();
        !snapshot.path().empty() && (open->edits > 0 || !snapshot.isLarge()))
      texts[snapshot.path()] = snapshot.text().str();
  for (const auto &add : workspace.otherTexts)
    add(texts);
  return texts;
}

Inquiry inquiryAt(const View &view, protocol::Position position) {
  return {view.snapshot().project(), features::subjectAt(view.snapshot(), view.offsetOf(position))};
}

Task<Locations> findImplementation(const Client &client, Inquiry inquiry) {
  const auto &[project, named] = inquiry;
  if (!named)
    co_return Locations();
  index::FindUses question{.subject = named->subject, .onlyImplementation = true};
  Locations list = locationsOf(client, co_await ask(project->index, question));
  // A pipeline is what its registration says.
  if (auto record =
          list.empty() && named->subject.record.empty() ? recordOf(*project, *named) : std::nullopt)
    list.push_back(*record);
  co_return list;
}

Task<json> listUses(const Client &client, Inquiry inquiry, std::string kind) {
  if (!llvm::is_contained({"implementation", "tests", "examples"}, kind))
    throw RequestError{ErrorCode::InvalidParams, "kind must be implementation, tests or examples"};
  const auto &[project, named] = inquiry;
  if (!named)
    co_return nullptr;
  const auto &index = project->index;
  auto asking = kind == "examples"
                    ? ask(index, index::FindExamples{named->subject.name})
                    : ask(index, index::FindUses{.subject = named->subject,
                                                 .onlyImplementation = kind != "tests"});
  index::Places found = co_await asking;
  if (kind == "tests") {
    llvm::erase_if(found.places, [](const index::Place &place) { return !isInTest(place.role); });
    found.places.erase(std::ranges::unique(found.places, {}, &index::Place::file).begin(),
                       found.places.end());
  }
  co_return Uses{named->subject.name, usesOf(client, found)};
}

Task<Locations> findUses(const Workspace &workspace, Inquiry inquiry, bool withDefinition) {
  const auto &[project, named] = inquiry;
  if (!named)
    co_return Locations();
  index::FindUses question{.subject = named->subject, .unsaved = unsavedTexts(workspace)};
  index::Places found = co_await ask(project->index, question);
  std::ranges::stable_partition(found.places, index::isInTest, &index::Place::role);
  Locations list = locationsOf(workspace.client, found);
  if (std::optional<Location> record = recordOf(*project, *named)) {
    llvm::erase_if(list, [&](const Location &each) {
      return each.uri == record->uri && each.range.start.line == record->range.start.line;
    });
    if (withDefinition)
      list.push_back(*record);
  }
  co_return list;
}

Task<Locations> findExpectedEmitter(const View &view, Offset offset) {
  std::optional<index::FindEmitter> question = features::expectedEmitterAt(view.snapshot(), offset);
  if (!question)
    co_return Locations();
  co_return locationsOf(view.client, co_await ask(view.snapshot().project()->index, *question));
}

void addIndex(Workspace &workspace) {
  workspace.capabilities["implementationProvider"] = true;
  workspace.onDocumentRequest<PositionParams>("textDocument/implementation", implementation);
  workspace.onDocumentRequest<UsesParams>("mlird/uses", uses);
  workspace.onDocumentRequest<ClassParams>("mlird/findClass", findClass);
  auto emitters = std::make_shared<Emitters>(workspace);
  workspace.verdictListeners.emplace_back(std::bind_front(&Emitters::search, emitters));
  workspace.closeListeners.emplace_back(std::bind_front(&Emitters::forget, emitters));
  workspace.projects.onIndexing = [&workspace](const std::string &root, bool begins) {
    begins ? workspace.beginProgress(root, "Indexing the workspace") : workspace.endProgress(root);
  };
}

} // namespace mlird::lsp
