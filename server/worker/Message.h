#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

// How messages cross between processes. A request is a struct with a unique `name`, and the type of
// its `Reply` if it has one. MessageFormat.h gives a struct its `encode` and `decode`.

namespace mlird::worker {

template <typename Message>
std::string encode(const Message &message);

/// Nothing if the bytes are not such a message, as from a worker whose memory is corrupt.
template <typename Message>
std::optional<Message> decode(llvm::StringRef bytes);

/// A request is its name, a NUL, and its fields.
template <typename Request>
std::string encodeRequest(const Request &request) {
  return std::string(Request::name) + '\0' + encode(request);
}

/// The first byte of what a worker sends.
enum class Tag : char {
  Reply = 'R',
  Progress = 'P',
  /// What follows says which limit of the machine stopped it.
  Shortage = 'S',
};

inline std::string tagged(Tag tag, llvm::StringRef body) {
  return static_cast<char>(tag) + body.str();
}

} // namespace mlird::worker
