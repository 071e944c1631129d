#pragma once

#include "lsp/Transport.h"
#include "llvm/Support/LSP/Protocol.h"

#include <map>

namespace mlird::lsp {

using llvm::lsp::ErrorCode;
inline constexpr auto requestFailed = static_cast<ErrorCode>(-32803);

/// Thrown by a handler, to answer with an error.
struct RequestError {
  ErrorCode code;
  std::string message;
};

/// The one answer to a request. If it is dropped, the request counts as cancelled.
class Reply {
public:
  Reply(Transport &transport, json id) : transport(&transport), requestId(std::move(id)) {}
  Reply(Reply &&other) noexcept
      : transport(std::exchange(other.transport, nullptr)), requestId(std::move(other.requestId)) {}
  ~Reply() { fail({ErrorCode::RequestCancelled, "the request was cancelled"}); }

  void succeed(json result) { send("result", std::move(result)); }
  void fail(const RequestError &error, json data = nullptr);
  const json &id() const { return requestId; }
  bool isPending() const { return transport; }

private:
  void send(const char *field, json value);

  Transport *transport;
  json requestId;
};

/// JSON-RPC, and LSP's rules for what may be sent when.
class Connection {
public:
  explicit Connection(Transport &transport) : transport(transport) {}

  /// The handler's result is the answer.
  void onRequest(const std::string &method, std::function<json(const json &)> handler);
  /// The handler answers later, by moving the reply away.
  void onSlowRequest(const std::string &method,
                     std::function<void(const json &, Reply &)> handler) {
    requests[method] = std::move(handler);
  }
  void onNotification(const std::string &method, std::function<void(const json &)> handler) {
    notifications[method] = std::move(handler);
  }

  void notify(const std::string &method, json params);
  /// Sends a request whose answer does not matter.
  void request(const std::string &method, json params);

  /// Handles the first of the messages. A request that a later one cancels is not started.
  void dispatchNext(std::deque<json> &messages);
  bool isShutDown() const { return phase == Phase::ShutDown; }

private:
  void dispatchRequest(const std::string &method, const json &params, Reply reply);
  void dispatchNotification(const std::string &method, const json &params);

  Transport &transport;
  std::map<std::string, std::function<void(const json &, Reply &)>> requests;
  std::map<std::string, std::function<void(const json &)>> notifications;
  enum class Phase : uint8_t { Starting, Running, ShutDown } phase = Phase::Starting;
  int nextId = 0;
};

} // namespace mlird::lsp
