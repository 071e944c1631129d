#pragma once

#include "worker/Message.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace mlird::worker {

/// Inside a worker: gives each request to its handler, and sends back what that returns.
class Router {
public:
  explicit Router(std::function<void(llvm::StringRef)> send) : send(std::move(send)) {}

  /// `handler` takes the request, and returns its `Reply` if it has one.
  template <typename Request, typename Handler>
  void on(Handler handler) {
    handlers[Request::name] = [&, handler](llvm::StringRef bytes) {
      Request request = decode<Request>(bytes).value();
      if constexpr (requires { typename Request::Reply; })
        send(tagged(Tag::Reply, encode<typename Request::Reply>(handler(request))));
      else
        handler(request);
    };
  }

  /// For a handler to call, any number of times, before it returns.
  template <typename Progress>
  void report(const Progress &progress) const {
    send(tagged(Tag::Progress, encode(progress)));
  }

  void handle(llvm::StringRef request) const {
    auto [name, fields] = request.split('\0');
    handlers.at(name)(fields);
  }

  /// Called while no request is waiting, for as long as it returns true.
  std::function<bool()> onIdle = [] { return false; };

private:
  std::function<void(llvm::StringRef)> send;
  llvm::StringMap<std::function<void(llvm::StringRef)>> handlers;
};

} // namespace mlird::worker
