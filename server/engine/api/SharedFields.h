#pragma once

#include "engine/api/Messages.h"
#include "worker/MessageFormat.h"

// The fields of what the messages of several layers hold.

namespace mlird {
MLIRD_FIELDS(Range, begin, end)
MLIRD_FIELDS(Edit, range, text)
} // namespace mlird

namespace mlird::payload {
MLIRD_FIELDS(SignedType, type)
MLIRD_FIELDS(WrongType, written, actual)
MLIRD_FIELDS(Dialect, name)
MLIRD_FIELDS(Replacement, text)
MLIRD_FIELDS(Attribute, name, remedy, value)
MLIRD_FIELDS(Remedy, title, edits)
} // namespace mlird::payload

/// The index of the alternative, then its fields if it has any.
template <>
struct nlohmann::adl_serializer<mlird::Payload> {
  static void to_json(nlohmann::json &out, const mlird::Payload &payload) {
    out = nlohmann::json::array({payload.index()});
    std::visit(
        [&]<typename T>(const T &fields) {
          if constexpr (!std::is_empty_v<T>)
            out.push_back(fields);
        },
        payload);
  }
  template <size_t index = 0>
  static void from_json(const nlohmann::json &in, mlird::Payload &payload) {
    if constexpr (index + 1 < std::variant_size_v<mlird::Payload>)
      if (in.at(0) != index)
        return from_json<index + 1>(in, payload);
    auto &fields = payload.emplace<index>();
    if constexpr (!std::is_empty_v<std::variant_alternative_t<index, mlird::Payload>>)
      in.at(1).get_to(fields);
  }
};

namespace mlird {
MLIRD_FIELDS(Note, range, message)
MLIRD_FIELDS(Problem, range, code, message, help, payload, severity, notes)
} // namespace mlird

namespace mlird::engine {
MLIRD_FIELDS(ReadTableGen, path, includeFolders, databases, unsaved)
MLIRD_FIELDS(Surroundings, includeFolders, includers, files)
} // namespace mlird::engine
