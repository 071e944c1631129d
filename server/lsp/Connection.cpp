#include "lsp/Connection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LSP/Logging.h"

namespace mlird::lsp {
namespace {

using llvm::lsp::Logger;

constexpr char cancelMethod[] = "$/cancelRequest";
const RequestError cancelled{ErrorCode::RequestCancelled, "the request was cancelled"};

bool cancels(const json &message, const json &id) {
  static const json::json_pointer target("/params/id");
  return message.is_object() && message.contains("method") && message["method"] == cancelMethod &&
         message.contains(target) && message[target] == id;
}

} // namespace

void Connection::succeed(const json &id, json result) {
  if (!result.is_binary())
    return transport.send({{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}});
  transport.sendEncoded((R"({"id":)" + encode(id) + R"(,"jsonrpc":"2.0","result":)" +
                         llvm::toStringRef(result.get_binary()) + "}")
                            .str());
}

void Connection::fail(const json &id, const RequestError &error) {
  json body{{"code", error.code}, {"message", error.message}};
  if (!error.data.is_null())
    body["data"] = error.data;
  transport.send({{"jsonrpc", "2.0"}, {"id", id}, {"error", std::move(body)}});
}

void Connection::request(const std::string &method, json params,
                         std::function<void(const json &)> onAnswer) {
  if (onAnswer)
    awaited[nextId] = std::move(onAnswer);
  json message{{"jsonrpc", "2.0"}, {"id", nextId++}, {"method", method}};
  if (!params.is_null())
    message["params"] = std::move(params);
  transport.send(message);
}

void Connection::dispatchNext(std::deque<json> &messages) {
  json message = std::move(messages.front());
  messages.pop_front();
  if (message.is_discarded())
    return fail(nullptr, {ErrorCode::ParseError, "the message is not JSON in UTF-8"});
  if (message.is_string()) {
    notify(protocol::ShowMessage{protocol::MessageType::Error, message});
    return fail(nullptr, {ErrorCode::InvalidRequest, message});
  }
  if (message.is_object() && !message.contains("method") &&
      (message.contains("result") || message.contains("error"))) {
    if (auto waiting = awaited.extract(message["id"]); waiting && phase == Phase::Running)
      waiting.mapped()(message["result"]);
    return;
  }

  bool hasId = message.is_object() && message.contains("id");
  json id =
      hasId && (message["id"].is_string() || message["id"].is_number()) ? message["id"] : json();
  if (!message.is_object() || !message["method"].is_string() || (hasId && id.is_null()))
    return fail(id, {ErrorCode::InvalidRequest, "the message is not a request or a notification"});
  std::string method = message["method"];
  Logger::info("--> {0}", method);
  if (method == cancelMethod && !hasId)
    cancelIf([&](const Pending &each) { return cancels(message, each.id); });
  else if (!hasId)
    dispatchNotification(method, message["params"]);
  else if (std::ranges::any_of(messages, [&](const json &later) { return cancels(later, id); }))
    fail(id, cancelled);
  else
    dispatchRequest(method, message["params"], id);
}

std::string Connection::route(const std::string &method, const json &params) const {
  llvm::StringRef language =
      languageOf && params.contains("textDocument") ? languageOf(params["textDocument"]) : "";
  return language.empty() ? method : inLanguage(language, method);
}

void Connection::dispatchRequest(const std::string &method, const json &params, const json &id) {
  if (phase == Phase::Starting && method != "initialize")
    return fail(id, {ErrorCode::ServerNotInitialized, "the first request must be 'initialize'"});
  if (phase == Phase::ShutDown)
    return fail(id, {ErrorCode::InvalidRequest, "the server has been shut down"});
  if (phase == Phase::Running && method == "initialize")
    return fail(id, {ErrorCode::InvalidRequest, "the server is already initialized"});
  auto handler = requests.find(route(method, params));
  // Capabilities are announced for all languages at once.
  if (handler == requests.end() && requests.contains(method))
    return succeed(id, nullptr);
  if (handler == requests.end())
    return fail(id, {ErrorCode::MethodNotFound, "unknown method: " + method});
  if (method == "shutdown")
    phase = Phase::ShutDown;
  if (beforeRequest)
    beforeRequest(params);
  pending.remove_if([](const Pending &each) { return !each.work.isRunning(); });
  if (Task<> work = answer(method, handler->second, params, id); work.isRunning())
    pending.push_back({id, handler->second.duration, std::move(work)});
}

Task<> Connection::answer(std::string method, const Handler &handler, const json &params, json id) {
  try {
    json result = co_await handler.start(params);
    if (phase == Phase::Starting)
      phase = Phase::Running;
    succeed(id, std::move(result));
  } catch (const RequestError &error) {
    fail(id, error);
  } catch (const json::exception &error) {
    fail(id, {ErrorCode::InvalidParams, "bad parameters for " + method + ": " + error.what()});
  } catch (const std::bad_alloc &) {
    fail(id, {requestFailed, "there is not enough memory for " + method});
  }
}

void Connection::cancelIf(llvm::function_ref<bool(const Pending &)> isUnwanted) {
  pending.remove_if([&](const Pending &each) {
    bool cancel = each.work.isRunning() && isUnwanted(each);
    if (cancel)
      fail(each.id, cancelled);
    return cancel;
  });
}

void Connection::cancelLongRequests() {
  cancelIf([](const Pending &each) { return each.duration == Long; });
}

bool Connection::hasPending(Duration duration) const {
  return std::ranges::any_of(pending, [&](const Pending &each) {
    return each.duration == duration && each.work.isRunning();
  });
}

void Connection::dispatchNotification(const std::string &method, const json &params) {
  auto handler = notifications.find(route(method, params));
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
