#include "lsp/Transport.h"

#include "llvm/Support/LSP/Transport.h"

namespace mlird::lsp {
namespace {

json parse(const std::string &text) {
  json message = json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!message.is_discarded())
    return message;
  // An editor's text can hold half a surrogate pair, which only LLVM's parser takes. Dropping the
  // message would leave the two sides with different texts.
  std::optional<llvm::json::Value> lenient = llvm::expectedToOptional(llvm::json::parse(text));
  return lenient ? json::parse(llvm::formatv("{0}", *lenient).str(), nullptr, false) : message;
}

} // namespace

Transport::Transport(TransportOptions options, std::function<void()> onInput)
    : options(options), reader([this, onInput = std::move(onInput)] { read(onInput); }) {}

void Transport::read(const std::function<void()> &onInput) {
  llvm::lsp::JSONTransportInputOverFile source(stdin, options.delimited ? llvm::lsp::Delimited
                                                                        : llvm::lsp::Standard);
  for (bool ended = false; !ended;) {
    std::string text;
    std::optional<json> message;
    if (llvm::succeeded(source.readMessage(text)) && !llvm::StringRef(text).trim().empty()) {
      llvm::lsp::Logger::debug("<<< {0}", text);
      message = parse(text);
    }
    ended = source.isEndOfInput() || source.hasError() ||
            (message && message->is_object() && message->value("method", json()) == "exit");
    {
      std::scoped_lock lock(mutex);
      if (message)
        input.messages.push_back(std::move(*message));
      input.ended = ended;
    }
    onInput();
  }
}

bool Transport::hasInput() {
  std::scoped_lock lock(mutex);
  return input.ended || !input.messages.empty();
}

Transport::Input Transport::takeInput() {
  std::scoped_lock lock(mutex);
  return {std::exchange(input.messages, {}), input.ended};
}

void Transport::send(const json &message) {
  std::string body = message.dump(options.pretty ? 2 : -1, ' ', /*ensure_ascii=*/false,
                                  json::error_handler_t::replace);
  if (options.pretty)
    body += '\n';
  llvm::lsp::Logger::debug(">>> {0}", body);
  body.insert(0, "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n");
  std::fwrite(body.data(), 1, body.size(), stdout);
  std::fflush(stdout);
}

} // namespace mlird::lsp
