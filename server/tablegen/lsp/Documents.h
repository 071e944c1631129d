#pragma once

#include "lsp/Workspace.h"
#include "tablegen/features/Document.h"

namespace mlird::tablegen {

inline constexpr char language[] = "tablegen";

/// A `.td` file as it was when a request came.
struct View {
  lsp::Places places() const { return {uri, text, client}; }
  Offset offsetOf(lsp::protocol::Position position) const { return places().offsetOf(position); }

  std::string uri;
  int64_t version;
  Text text;
  const lsp::Client &client;
  Snapshot snapshot;
};

/// Keeps the open `.td` files in step with the client, with each other, and with the projects.
class Documents : public std::enable_shared_from_this<Documents> {
public:
  explicit Documents(lsp::Workspace &workspace) : workspace(workspace) {}
  /// Takes their messages from now on.
  void listen();

  /// How long a request waits.
  enum Need : uint8_t {
    /// Until it knows the names, if only those of an earlier text.
    Names,
    Verdict,
  };
  /// Throws if the document is not open, or is edited or closed meanwhile.
  Task<View> viewOf(std::string uri, Need need) const;

  /// `handler` takes a `View` and the parameters, and may return a `Task`.
  template <typename Params, typename Handler>
  void onRequest(StringRef method, Handler handler, Need need = Names) {
    workspace.connection.onRequest<Params>(
        lsp::Connection::inLanguage(language, method),
        [self = shared_from_this(), handler, need](const Params &params) {
          return callWith(self->viewOf(params.textDocument.uri, need), handler, params);
        });
  }
  /// The same for a command whose argument is a position.
  template <typename Handler>
  void onCommand(const std::string &command, Handler handler) {
    using Params = lsp::protocol::PositionParams;
    workspace.onCommand<Params>(
        command, [self = shared_from_this(), handler](const Params &params) {
          return callWith(self->viewOf(params.textDocument.uri, Verdict), handler, params);
        });
  }

  lsp::Workspace &workspace;
  /// Told when one is edited or closed.
  std::function<void()> onChange;

private:
  struct Open {
    std::string uri;
    int64_t version = 0;
    /// Null once it is closed.
    std::unique_ptr<Document> document;
    Task<> loading, spreading;
    /// How many edits it has had, and how many of them other documents have seen.
    uint64_t edits = 0, spreadEdits = 0;
    Offset lastEdited = 0;
    bool hasNames = false;
  };

  void open(const lsp::json &item);
  void change(const lsp::json &params);
  void close(const std::string &uri);
  std::shared_ptr<Open> find(const std::string &uri) const;
  Task<> checkOnceLoaded(Open &open);
  void publish(Open &open);
  Task<> spread(Open &open);
  void recheckReadersOf(const std::string &path);
  void refresh();
  void addEditedTexts(project::Unsaved &texts) const;

  template <typename Handler, typename Params>
  static Task<lsp::json> callWith(Task<View> viewing, Handler handler, Params params) {
    View view = co_await viewing;
    co_return co_await lsp::answerWith(handler(view, params));
  }

  std::map<std::string, std::shared_ptr<Open>> documents;
};

} // namespace mlird::tablegen
