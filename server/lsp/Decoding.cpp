// A message may hold a text of 100 MB. RapidJSON decodes that in place, in a third of the time that
// other parsers take.

#include "lsp/Decoding.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

#ifdef __SSE2__
#define RAPIDJSON_SSE2
#endif
#include <numeric>
#include <rapidjson/reader.h>

namespace mlird::lsp {
namespace {

/// Deeper messages would overflow the stack. LSP's own are a few levels deep.
constexpr size_t maxDepth = 256;

/// Each byte that is not UTF-8 becomes one `?`, so that every column stays.
void replaceBadBytes(std::string &text) {
  for (size_t at = 0; at < text.size();) {
    const auto *rest = reinterpret_cast<const llvm::UTF8 *>(text.data());
    const llvm::UTF8 *end = rest + text.size(), *cursor = rest + at;
    if (!llvm::isLegalUTF8String(&cursor, end))
      text[cursor - rest] = '?';
    at = cursor - rest + 1;
  }
}

/// An editor's text can hold half a surrogate pair. U+FFFD takes the same one column.
void replaceLoneSurrogates(std::string &text) {
  constexpr size_t escapeBytes = 6;
  constexpr unsigned firstHalf = 0xD800, secondHalf = 0xDC00;
  auto halfAt = [&](size_t at) {
    llvm::StringRef escape = llvm::StringRef(text).substr(at, escapeBytes);
    unsigned unit = 0;
    return escape.consume_front("\\u") && !escape.getAsInteger(16, unit) ? unit & 0xFC00 : 0;
  };
  for (size_t at = 0; (at = text.find('\\', at)) != std::string::npos; at += 2)
    if (unsigned half = halfAt(at); half == firstHalf && halfAt(at + escapeBytes) == secondHalf)
      at += escapeBytes;
    else if (half == firstHalf || half == secondHalf)
      text.replace(at, escapeBytes, "\\ufffd");
}

/// Makes a value of RapidJSON's events, which give these methods their names.
class Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
public:
  explicit Builder(std::string &text) : text(text) {}

  bool Null() { return add(nullptr); }
  bool Bool(bool value) { return add(value); }
  /// RapidJSON's own reading of numbers crashes on some exponents.
  bool RawNumber(const char *begin, size_t length, bool) {
    llvm::StringRef number(begin, length);
    if (int64_t integer = 0; !number.getAsInteger(10, integer))
      return add(integer);
    double real = 0;
    return !number.getAsDouble(real) && add(real);
  }
  bool StartObject() { return open(json::object()); }
  bool StartArray() { return open(json::array()); }
  bool EndObject(size_t) { return close(); }
  bool EndArray(size_t) { return close(); }

  bool Key(const char *begin, size_t length, bool) {
    key.assign(begin, length);
    return true;
  }

  bool String(const char *begin, size_t length, bool) {
    if (length <= text.size() / 2)
      return add(std::string(begin, length));
    longText = {begin, length};
    longString = &place("").get_ref<std::string &>();
    return true;
  }

  /// A string that is most of the message takes over its memory.
  json finish() {
    if (longString) {
      text.erase(0, longText.data() - text.data()).resize(longText.size());
      *longString = std::move(text);
    }
    return std::move(root);
  }

private:
  json &place(json value) {
    if (containers.empty())
      return root = std::move(value);
    if (containers.back()->is_array())
      return containers.back()->emplace_back(std::move(value));
    // What a repeated key replaces may hold the long string, and so is kept.
    json &member = (*containers.back())[key];
    if (!member.is_null())
      replaced.push_back(std::move(member));
    return member = std::move(value);
  }

  bool add(json value) {
    place(std::move(value));
    return true;
  }

  bool open(json container) {
    containers.push_back(&place(std::move(container)));
    return containers.size() <= maxDepth;
  }

  bool close() {
    containers.pop_back();
    return true;
  }

  std::string &text;
  json root;
  std::vector<json *> containers;
  std::vector<json> replaced;
  std::string key;
  llvm::StringRef longText;
  std::string *longString = nullptr;
};

} // namespace

json decodeMessage(std::string text) {
  bool isAscii = std::reduce(text.begin(), text.end(), uint8_t{0}, std::bit_or<uint8_t>()) < 0x80;
  bool isUtf8 = isAscii || llvm::json::isUTF8(text);
  if (!isUtf8)
    replaceBadBytes(text);
  replaceLoneSurrogates(text);
  Builder builder(text);
  rapidjson::InsituStringStream stream(text.data());
  if (!rapidjson::Reader()
           .Parse<rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag>(stream,
                                                                                       builder))
    return json::value_t::discarded;
  json message = builder.finish();
  // A lost edit would leave our text out of step with the editor's.
  if (isUtf8 || (message.is_object() && !message.contains("id")))
    return message;
  return json::value_t::discarded;
}

} // namespace mlird::lsp
