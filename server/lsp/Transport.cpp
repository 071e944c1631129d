#include "lsp/Transport.h"

#include "lsp/Decoding.h"
#include "text/Limits.h"
#include "llvm/Support/LSP/Transport.h"

namespace mlird::lsp {
namespace {

/// Reads a message's header. LLVM's reader says nothing of one that is too long, and then takes its
/// body for headers.
size_t readLength() {
  size_t length = 0;
  for (std::array<char, 1024> buffer; std::fgets(buffer.data(), buffer.size(), stdin);) {
    llvm::StringRef line = llvm::StringRef(buffer.data()).trim();
    if (line.empty() && length > 0)
      return length;
    // What comes before it is the rest of a message whose length was wrong.
    if (size_t at = line.find_insensitive("Content-Length:"); at != llvm::StringRef::npos)
      line.substr(at).split(':').second.trim().getAsInteger(10, length);
  }
  return 0;
}

void skip(size_t length) {
  for (std::array<char, 1 << 16> buffer; length > 0 && !std::feof(stdin) && !std::ferror(stdin);)
    length -= std::fread(buffer.data(), 1, std::min(length, buffer.size()), stdin);
}

} // namespace

std::string encode(const json &value, bool pretty) {
  return value.dump(pretty ? 2 : -1, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
}

Transport::Transport(TransportOptions options, std::function<void()> onInput)
    : options(options), reader([this, onInput = std::move(onInput)] { read(onInput); }) {}

void Transport::read(const std::function<void()> &onInput) {
  llvm::lsp::JSONTransportInputOverFile delimited(stdin, llvm::lsp::Delimited);
  for (bool ended = false; !ended;) {
    std::optional<json> message;
    size_t unread = options.delimited ? 0 : readLength();
    try {
      std::string text;
      if (options.delimited) {
        (void)delimited.readMessage(text);
      } else if (unread > maxTextBytes) {
        message = "mlird ignores a message that is " + tooLarge();
      } else {
        text.resize(unread);
        text.resize(std::fread(text.data(), 1, std::exchange(unread, 0), stdin));
      }
      if (!llvm::StringRef(text).trim().empty()) {
        llvm::lsp::Logger::debug("<<< {0}", llvm::StringRef(text));
        message = decodeMessage(std::move(text));
      }
    } catch (const std::bad_alloc &) {
      message = "mlird ignores a message for which there is not enough memory";
    }
    ended = std::feof(stdin) || std::ferror(stdin) ||
            (message && message->is_object() && message->value("method", json()) == "exit");
    {
      std::scoped_lock lock(mutex);
      if (message)
        input.messages.push_back(std::move(*message));
      input.ended = ended;
    }
    onInput();
    skip(unread);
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

void Transport::sendEncoded(std::string body) {
  if (options.pretty)
    body += '\n';
  llvm::lsp::Logger::debug(">>> {0}", body);
  body.insert(0, "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n");
  std::fwrite(body.data(), 1, body.size(), stdout);
  std::fflush(stdout);
}

} // namespace mlird::lsp
