#pragma once

#include "lsp/Protocol.h"
#include "lsp/Transport.h"
#include "worker/Task.h"

#include <list>
#include <map>

namespace mlird::lsp {

using llvm::lsp::ErrorCode;
inline constexpr auto requestFailed = static_cast<ErrorCode>(-32803);

/// Thrown by a handler, to answer with an error.
struct RequestError {
  ErrorCode code;
  std::string message;
  json data = nullptr;
};

/// The value, or else an answer with the error.
template <typename T>
T orFail(llvm::Expected<T> value) {
  if (!value)
    throw RequestError{requestFailed, llvm::toString(value.takeError())};
  return std::move(*value);
}

/// For a handler to return a result that is already the text of its JSON.
inline json alreadyEncoded(llvm::StringRef text) {
  return json::binary({text.bytes_begin(), text.bytes_end()});
}

/// What a handler returned, or will once its task has finished, as JSON.
template <typename Result>
Task<json> answerWith(Result result) {
  co_return json(std::move(result));
}
template <typename Result>
Task<json> answerWith(Task<Result> task) {
  co_return json(co_await task);
}

/// JSON-RPC, LSP's rules for what may be sent when, and the one list of the requests that are still
/// to be answered.
class Connection {
public:
  explicit Connection(Transport &transport) : transport(transport) {}

  enum Duration : uint8_t {
    /// A few seconds at worst, so it is still answered when the client shuts down right after it.
    Brief,
    /// It is cancelled then.
    Long,
    /// For `shutdown` itself, which waits for the brief ones.
    Last,
  };

  /// `handler` takes the parameters, and returns the result or a `Task` of it. The parameters live
  /// until the request is answered. Cancelling the request destroys the task.
  template <typename Params, typename Handler>
  void onRequest(const std::string &method, Handler handler, Duration duration = Brief) {
    requests[method] = {[handler](const json &given) { return call(handler, given.get<Params>()); },
                        duration};
  }
  template <typename Params, typename Handler>
  void onNotification(const std::string &method, Handler handler) {
    notifications[method] = [handler](const json &params) {
      if constexpr (std::is_same_v<Params, json>)
        handler(params);
      else
        handler(params.get<Params>());
    };
  }

  /// The name under which the handlers of a second language take a method.
  static std::string inLanguage(llvm::StringRef language, llvm::StringRef method) {
    return (language + " " + method).str();
  }
  /// Gives that language for the `textDocument` of a message, or nothing for one of MLIR.
  std::function<llvm::StringRef(const json &document)> languageOf;

  /// Told of the parameters of each request, before its task starts.
  std::function<void(const json &params)> beforeRequest;

  template <typename Notification>
  void notify(const Notification &notification) {
    transport.send(
        {{"jsonrpc", "2.0"}, {"method", Notification::method}, {"params", notification}});
  }
  /// `onAnswer` gets the result, or null for an error.
  void request(const std::string &method, json params = nullptr,
               std::function<void(const json &)> onAnswer = nullptr);

  /// Handles the first of the messages. A request that a later one cancels is not started.
  void dispatchNext(std::deque<json> &messages);
  void cancelLongRequests();
  bool hasPending(Duration duration) const;
  bool isShutDown() const { return phase == Phase::ShutDown; }

private:
  struct Handler {
    std::function<Task<json>(const json &)> start;
    Duration duration;
  };
  struct Pending {
    json id;
    Duration duration;
    Task<> work;
  };

  template <typename Handler, typename Params>
  static Task<json> call(Handler handler, Params params) {
    co_return co_await answerWith(handler(params));
  }

  std::string route(const std::string &method, const json &params) const;
  void dispatchRequest(const std::string &method, const json &params, const json &id);
  void dispatchNotification(const std::string &method, const json &params);
  Task<> answer(std::string method, const Handler &handler, const json &params, json id);
  void cancelIf(llvm::function_ref<bool(const Pending &)> isUnwanted);
  void succeed(const json &id, json result);
  void fail(const json &id, const RequestError &error);

  Transport &transport;
  std::map<std::string, Handler> requests;
  std::map<std::string, std::function<void(const json &)>> notifications;
  /// By the id of our request.
  std::map<json, std::function<void(const json &)>> awaited;
  std::list<Pending> pending;
  enum class Phase : uint8_t { Starting, Running, ShutDown } phase = Phase::Starting;
  int nextId = 0;
};

} // namespace mlird::lsp
