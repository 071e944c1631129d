#include "lsp/Transport.h"

#include "syntax/Lexer.h"
#include "llvm/Support/LSP/Transport.h"

namespace mlird::lsp {
namespace {

/// Deeper messages would overflow the stack. LSP's own are a few levels deep.
constexpr int maxDepth = 256;

bool isTooDeep(llvm::StringRef text) {
  int depth = 0;
  for (size_t at = 0; at < text.size() && depth <= maxDepth; ++at) {
    depth += (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
    if (text[at] == '"')
      at += std::max<size_t>(syntax::stringLength(text.substr(at)), 1) - 1;
  }
  return depth > maxDepth;
}

json convert(const llvm::json::Value &value) {
  json out;
  if (const llvm::json::Object *object = value.getAsObject()) {
    out = json::object();
    for (const auto &[key, member] : *object)
      out[key.str()] = convert(member);
  } else if (const llvm::json::Array *array = value.getAsArray()) {
    out = json::array();
    for (const llvm::json::Value &element : *array)
      out.push_back(convert(element));
  } else if (std::optional<llvm::StringRef> string = value.getAsString()) {
    out = string->str();
  } else if (std::optional<int64_t> integer = value.getAsInteger()) {
    out = *integer;
  } else if (std::optional<double> number = value.getAsNumber()) {
    out = *number;
  } else if (std::optional<bool> boolean = value.getAsBoolean()) {
    out = *boolean;
  }
  return out;
}

/// LLVM's parser is the faster on a long text, and takes half a surrogate pair, which an editor's
/// text can hold.
json parse(const std::string &text) {
  std::optional<llvm::json::Value> value =
      isTooDeep(text) ? std::nullopt : llvm::expectedToOptional(llvm::json::parse(text));
  return value ? convert(*value) : json(json::value_t::discarded);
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
