#pragma once

#include "lsp/Fields.h"

#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace mlird::lsp {

struct TransportOptions {
  /// Messages end with `// -----` lines, in place of having headers.
  bool delimited = false;
  bool pretty = false;
};

std::string encode(const json &value, bool pretty = false);

/// JSON messages on standard input and output. A thread of its own reads, so that a cancellation
/// can overtake a request. Everything else is for one other thread.
class Transport {
public:
  /// `onInput` is called from the reading thread. Reading stops after an `exit` message.
  Transport(TransportOptions options, std::function<void()> onInput);
  ~Transport() { reader.join(); }

  struct Input {
    /// One that is not JSON `is_discarded`. A string says why one was not read.
    std::deque<json> messages;
    bool ended = false;
  };
  bool hasInput();
  Input takeInput();

  void send(const json &message) { sendEncoded(encode(message, options.pretty)); }
  void sendEncoded(std::string body);

private:
  void read(const std::function<void()> &onInput);

  TransportOptions options;
  std::mutex mutex;
  Input input;
  std::thread reader;
};

} // namespace mlird::lsp
