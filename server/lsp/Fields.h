#pragma once

#include "text/OptionalJson.h"

// Gives a struct of the protocol its JSON form. An empty `std::optional` is a field that is left
// out, or was received as null; any other field must be there.

namespace mlird::lsp {

using nlohmann::json;

/// A field that is sent as null when it is empty.
template <typename T>
struct OrNull {
  std::optional<T> value;
  friend void to_json(json &out, const OrNull &field) { out = field.value; }
};

template <typename T>
void writeField(json &out, const char *name, const T &field) {
  out[name] = field;
}

template <typename T>
void writeField(json &out, const char *name, const std::optional<T> &field) {
  if (field)
    out[name] = *field;
}

template <typename T>
void readField(const json &in, const char *name, T &field) {
  in.at(name).get_to(field);
}

template <typename T>
void readField(const json &in, const char *name, std::optional<T> &field) {
  if (auto found = in.find(name); found != in.end() && !found->is_null())
    field = found->get<T>();
}

} // namespace mlird::lsp

#define MLIRD_WRITE_FIELD(field) mlird::lsp::writeField(out, #field, value.field);
#define MLIRD_READ_FIELD(field) mlird::lsp::readField(in, #field, value.field);

/// For a struct that the server sends.
#define MLIRD_SENT(Type, ...)                                                                      \
  inline void to_json(nlohmann::json &out, const Type &value) {                                    \
    out = nlohmann::json::object();                                                                \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(MLIRD_WRITE_FIELD, __VA_ARGS__))                      \
  }

/// For a struct that the server receives.
#define MLIRD_RECEIVED(Type, ...)                                                                  \
  inline void from_json(const nlohmann::json &in, Type &value) {                                   \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(MLIRD_READ_FIELD, __VA_ARGS__))                       \
  }
