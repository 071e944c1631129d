#include "lsp/Changes.h"

#include "lsp/Connection.h"
#include "text/Limits.h"

namespace mlird::lsp {
namespace {

/// Each edit has some text parsed again and linked. So past this many changes those that are near
/// each other become one. If many are still left, or they rewrite most of the text between the
/// first and the last, they all become one.
constexpr size_t maxSeparateChanges = 32, maxGroups = 500;
constexpr Offset nearBytes = 1024;

/// The one edit that turns a text into another, so that a client that sends whole texts is fast
/// too.
Edit difference(const Text &text, StringRef now) {
  std::string old = text.str();
  size_t head = std::ranges::mismatch(old, now).in1 - old.begin();
  size_t tail =
      std::mismatch(old.rbegin(), old.rend() - head, now.rbegin(), now.rend() - head).first -
      old.rbegin();
  return {{Offset(head), Offset(old.size() - tail)}, now.slice(head, now.size() - tail).str()};
}

Edit editOf(const json &change, const Text &text, const Client &client) {
  std::optional<protocol::Range> range;
  readField(change, "range", range);
  Edit edit = range ? Edit{Places{"", text, client}.rangeOf(*range), textOf(change).str()}
                    : difference(text, textOf(change));
  if (size_t{text.size()} - edit.range.size() + edit.text.size() > maxTextBytes)
    throw RequestError{requestFailed, "it is " + tooLarge()};
  return edit;
}

/// The stretch that a series of edits has changed, in the text after them.
class Group {
public:
  bool isNear(const Edit &edit) const {
    return !now ||
           edit.range.touches({now->begin - std::min(now->begin, nearBytes), now->end + nearBytes});
  }

  void add(const Edit &edit) {
    now = now.value_or(edit.range).joinedWith(edit.range);
    now->end += edit.shift();
    growth += edit.shift();
  }

  Offset size() const { return now->size(); }

  /// The one edit that does the same.
  Edit take(const Text &after) {
    Range range = *std::exchange(now, std::nullopt);
    return {{range.begin, range.end - std::exchange(growth, 0)}, after.slice(range)};
  }

private:
  std::optional<Range> now;
  Offset growth = 0;
};

std::vector<Edit> merge(const json &changes, Text text, const Client &client) {
  std::vector<Edit> edits;
  Group latest, all;
  for (const json &change : changes) {
    Edit edit = editOf(change, text, client);
    if (!latest.isNear(edit) && edits.size() < maxGroups)
      edits.push_back(latest.take(text));
    latest.add(edit);
    all.add(edit);
    text.apply(edit);
  }
  edits.push_back(latest.take(text));
  size_t written = 0;
  for (const Edit &edit : edits)
    written += edit.text.size();
  if (edits.size() > maxGroups || written > all.size() / 2)
    return {all.take(text)};
  return edits;
}

} // namespace

StringRef textOf(const json &holder) { return holder.at("text").get_ref<const std::string &>(); }

int64_t versionOf(const json &document, int64_t otherwise) {
  json version = document.value("version", json());
  return version.is_number() ? version.get<int64_t>() : otherwise;
}

void forEachEdit(const json &changes, llvm::function_ref<const Text &()> text, const Client &client,
                 llvm::function_ref<void(Edit)> apply) {
  if (changes.size() > maxSeparateChanges)
    for (Edit &edit : merge(changes, text(), client))
      apply(std::move(edit));
  else
    for (const json &change : changes)
      apply(editOf(change, text(), client));
}

std::optional<std::string> tryToFollow(StringRef uri, llvm::function_ref<void()> work) {
  std::string reason;
  try {
    work();
    return std::nullopt;
  } catch (const std::bad_alloc &) {
    reason = "there is not enough memory for it";
  } catch (const json::exception &) {
    reason = "the editor sent a malformed edit";
  } catch (const RequestError &error) {
    reason = error.message;
  }
  return ("mlird ignores " + uri + " until it is opened again: " + reason).str();
}

} // namespace mlird::lsp
