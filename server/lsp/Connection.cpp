#include "lsp/Connection.h"

#include "llvm/Support/LSP/Logging.h"

namespace mlird::lsp {
namespace {

using llvm::lsp::Logger;

bool cancels(const json &message, const json &id) {
  static const json::json_pointer target("/params/id");
  return message.is_object() && message.contains("method") &&
         message["method"] == "$/cancelRequest" && message.contains(target) &&
         message[target] == id;
}

} // namespace

void Reply::send(const char *field, json value) {
  if (Transport *out = std::exchange(transport, nullptr))
    out->send({{"jsonrpc", "2.0"}, {"id", requestId}, {field, std::move(value)}});
}

void Reply::fail(const RequestError &error, json data) {
  if (!transport)
    return;
  json body{{"code", error.code}, {"message", error.message}};
  if (!data.is_null())
    body["data"] = std::move(data);
  send("error", std::move(body));
}

void Connection::onRequest(const std::string &method, std::function<json(const json &)> handler) {
  requests[method] = [handler = std::move(handler)](const json &params, Reply &reply) {
    reply.succeed(handler(params));
  };
}

void Connection::notify(const std::string &method, json params) {
  transport.send({{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}});
}

void Connection::request(const std::string &method, json params) {
  json message{{"jsonrpc", "2.0"}, {"id", nextId++}, {"method", method}};
  if (!params.is_null())
    message["params"] = std::move(params);
  transport.send(message);
}

void Connection::dispatchNext(std::deque<json> &messages) {
  json message = std::move(messages.front());
  messages.pop_front();
  if (message.is_discarded())
    return Reply(transport, nullptr)
        .fail({ErrorCode::ParseError, "the message is not JSON in UTF-8"});
  if (message.is_string()) {
    constexpr int error = 1;
    notify("window/showMessage", {{"type", error}, {"message", message}});
    return Reply(transport, nullptr).fail({ErrorCode::InvalidRequest, message});
  }
  if (message.is_object() && !message.contains("method") &&
      (message.contains("result") || message.contains("error")))
    return;

  bool hasId = message.is_object() && message.contains("id");
  json id =
      hasId && (message["id"].is_string() || message["id"].is_number()) ? message["id"] : json();
  if (!message.is_object() || !message["method"].is_string() || (hasId && id.is_null()))
    return Reply(transport, id)
        .fail({ErrorCode::InvalidRequest, "the message is not a request or a notification"});
  std::string method = message["method"];
  Logger::info("--> {0}", method);
  if (!hasId)
    return dispatchNotification(method, message["params"]);
  Reply reply(transport, id);
  if (std::ranges::none_of(messages, [&](const json &later) { return cancels(later, id); }))
    dispatchRequest(method, message["params"], std::move(reply));
}

void Connection::dispatchRequest(const std::string &method, const json &params, Reply reply) {
  if (phase == Phase::Starting && method != "initialize")
    return reply.fail({ErrorCode::ServerNotInitialized, "the first request must be 'initialize'"});
  if (phase == Phase::ShutDown)
    return reply.fail({ErrorCode::InvalidRequest, "the server has been shut down"});
  if (phase == Phase::Running && method == "initialize")
    return reply.fail({ErrorCode::InvalidRequest, "the server is already initialized"});
  auto handler = requests.find(method);
  if (handler == requests.end())
    return reply.fail({ErrorCode::MethodNotFound, "unknown method: " + method});
  try {
    handler->second(params, reply);
    phase = method == "shutdown" ? Phase::ShutDown : Phase::Running;
  } catch (const RequestError &error) {
    reply.fail(error);
  } catch (const json::exception &error) {
    reply.fail({ErrorCode::InvalidParams, "bad parameters for " + method + ": " + error.what()});
  } catch (const std::bad_alloc &) {
    reply.fail({requestFailed, "there is not enough memory for " + method});
  }
}

void Connection::dispatchNotification(const std::string &method, const json &params) {
  auto handler = notifications.find(method);
  if (phase != Phase::Running || handler == notifications.end())
    return;
  try {
    handler->second(params);
  } catch (const RequestError &error) {
    Logger::error("{0}: {1}", method, error.message);
  } catch (const json::exception &error) {
    Logger::error("{0}: {1}", method, error.what());
  }
}

} // namespace mlird::lsp
