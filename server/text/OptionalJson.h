#pragma once

#include <nlohmann/json.hpp>

#include <optional>

/// An empty optional is `null`.
template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json &out, const std::optional<T> &value) {
    out = value ? json(*value) : json();
  }
  static void from_json(const json &in, std::optional<T> &value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};
