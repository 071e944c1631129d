#include "lsp/Transport.h"

#include "syntax/Lexer.h"
#include "text/Limits.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/LSP/Transport.h"

namespace mlird::lsp {
namespace {

/// Deeper messages would overflow the stack. LSP's own are a few levels deep.
constexpr int maxDepth = 256;

/// Each object takes LLVM's parser 4 KB, and a batch of changes has four for each.
constexpr size_t manyObjects = 1000;

/// Nothing if they nest too deeply.
std::optional<size_t> countObjects(llvm::StringRef text) {
  size_t objects = 0;
  int depth = 0;
  for (size_t at = 0; at < text.size() && depth <= maxDepth; ++at) {
    objects += text[at] == '{';
    depth += (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
    if (text[at] == '"')
      at += std::max<size_t>(syntax::stringLength(text.substr(at)), 1) - 1;
  }
  return depth > maxDepth ? std::nullopt : std::optional(objects);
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
  std::optional<size_t> objects = countObjects(text);
  if (objects >= manyObjects)
    if (json batch = json::parse(text, nullptr, /*allow_exceptions=*/false); batch.is_object())
      return batch;
  std::optional<llvm::json::Value> value =
      objects ? llvm::expectedToOptional(llvm::json::parse(text)) : std::nullopt;
  return !value ? json(json::value_t::discarded) : value->getAsObject() ? convert(*value) : json();
}

/// Each byte that is not UTF-8 becomes one `?`, so that every column stays.
std::string withoutBadBytes(std::string text) {
  for (size_t at = 0; at < text.size();) {
    const auto *rest = reinterpret_cast<const llvm::UTF8 *>(text.data());
    const llvm::UTF8 *end = rest + text.size(), *cursor = rest + at;
    if (!llvm::isLegalUTF8String(&cursor, end))
      text[cursor - rest] = '?';
    at = cursor - rest + 1;
  }
  return text;
}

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
        message = parse(text);
        // A lost edit would leave our text out of step with the editor's.
        if (json mended = message->is_discarded() ? parse(withoutBadBytes(text)) : json();
            mended.is_object() && !mended.contains("id"))
          message = std::move(mended);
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
