#include "engine/api/Messages.h"

#include <nlohmann/json.hpp>

using nlohmann::json;

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json &out, const std::optional<T> &value) {
    out = value ? json(*value) : json();
  }
  static void from_json(const json &in, std::optional<T> &value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};

namespace mlird {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Range, begin, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Edit, range, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Note, range, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, range, severity, code, message, help, notes, subject)
} // namespace mlird

namespace mlird::amdgpu {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Question, target, probe, shapesOf)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shape, size, attributes, types, elements)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Answer, failure, instructions, supporters, shapes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Resources, name, vgprs, agprs, sgprs, ldsBytes, scratchBytes,
                                   vgprSpills, sgprSpills, occupancy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lane, source, otherwise)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaneMap, lanes, summary, group)
} // namespace mlird::amdgpu

namespace mlird::engine {

void to_json(json &, const Open &) {}
void from_json(const json &, Open &) {}
void to_json(json &, const Describe &) {}
void from_json(const json &, Describe &) {}
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setup, chip, dialectPlugins, passPlugins, irdl, docs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Update, edits, answers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(InspectOp, offset, waveSize)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OpFacts, targets, probe, lanes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReadTableGen, path, includeFolders, databases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckWithTool, tool, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ListPasses, tool)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Described, docs, error, files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Convert, input, name, toBytecode, locations, tool)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Converted, output, error)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Inspect, offsets, constants)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Piece, text, targets, focus, incomplete)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Transform, pieces, kind, pipeline, steps, elideConstants,
                                   keepNames, chip, tool)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunTest, text, path, scratchFolder, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestResult, obstacle, failures)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Verdict, problems, questions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ValueFacts, types, constant, role)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Values, facts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Remark, piece, offset, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Origin, line, piece, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Printed, text, origins, ops)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, pass, after, milliseconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, running, before, finished)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Transformed, after, finished, notes, skipped, failure, chip,
                                   functions)

namespace {

// A message is the index of its alternative in one byte, then CBOR. The text of `Open` follows the
// byte as it is, since CBOR is read a character at a time.
template <typename Variant>
std::string encodeVariant(const Variant &message) {
  std::string bytes(1, static_cast<char>(message.index()));
  json::to_cbor(std::visit([](const auto &value) { return json(value); }, message), bytes);
  return bytes;
}

template <typename Variant, size_t index = 0>
Variant decodeVariant(llvm::StringRef bytes) {
  if constexpr (index + 1 < std::variant_size_v<Variant>)
    if (bytes.front() != index)
      return decodeVariant<Variant, index + 1>(bytes);
  return json::from_cbor(bytes.begin() + 1, bytes.end())
      .get<std::variant_alternative_t<index, Variant>>();
}

} // namespace

std::string encode(const Request &request) {
  return std::holds_alternative<Open>(request) ? std::string(1, '\0') : encodeVariant(request);
}

std::string encode(const Reply &reply) { return encodeVariant(reply); }

Request decodeRequest(llvm::StringRef bytes) {
  if (bytes.front() == '\0')
    return Open{bytes.drop_front()};
  return decodeVariant<Request>(bytes);
}

std::optional<Reply> decodeReply(llvm::StringRef bytes) {
  try {
    return bytes.empty() ? std::nullopt : std::optional(decodeVariant<Reply>(bytes));
  } catch (const json::exception &) {
    return std::nullopt;
  }
}

} // namespace mlird::engine
