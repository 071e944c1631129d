#pragma once

#include "text/OptionalJson.h"
#include "worker/Message.h"

// For the source files that list the fields of messages, which are sent as CBOR.

namespace mlird::worker {

template <typename Message>
std::string encode(const Message &message) {
  std::string bytes;
  if constexpr (!std::is_empty_v<Message>)
    nlohmann::json::to_cbor(nlohmann::json(message), bytes);
  return bytes;
}

template <typename Message>
std::optional<Message> decode(llvm::StringRef bytes) {
  try {
    if constexpr (std::is_empty_v<Message>)
      return Message();
    else
      return nlohmann::json::from_cbor(bytes.begin(), bytes.end()).get<Message>();
  } catch (const nlohmann::json::exception &) {
    return std::nullopt;
  }
}

} // namespace mlird::worker

/// Lists the fields of a struct, inside its namespace.
#define MLIRD_FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE

/// Makes a struct a request or a reply, outside any namespace.
#define MLIRD_MESSAGE(Type)                                                                        \
  template std::string mlird::worker::encode(const mlird::Type &);                                 \
  template std::optional<mlird::Type> mlird::worker::decode(llvm::StringRef);
