#include "engine/api/Messages.h"

#include "worker/MessageFormat.h"

using nlohmann::json;

namespace mlird::payload {
MLIRD_FIELDS(SignedType, type)
MLIRD_FIELDS(WrongType, written, actual)
MLIRD_FIELDS(Dialect, name)
MLIRD_FIELDS(Replacement, text)
MLIRD_FIELDS(Attribute, name, remedy, value)
} // namespace mlird::payload

/// The index of the alternative, then its fields if it has any.
template <>
struct nlohmann::adl_serializer<mlird::Payload> {
  static void to_json(json &out, const mlird::Payload &payload) {
    out = json::array({payload.index()});
    std::visit(
        [&]<typename T>(const T &fields) {
          if constexpr (!std::is_empty_v<T>)
            out.push_back(fields);
        },
        payload);
  }
  template <size_t index = 0>
  static void from_json(const json &in, mlird::Payload &payload) {
    if constexpr (index + 1 < std::variant_size_v<mlird::Payload>)
      if (in.at(0) != index)
        return from_json<index + 1>(in, payload);
    auto &fields = payload.emplace<index>();
    if constexpr (!std::is_empty_v<std::variant_alternative_t<index, mlird::Payload>>)
      in.at(1).get_to(fields);
  }
};

namespace mlird {
MLIRD_FIELDS(Range, begin, end)
MLIRD_FIELDS(Edit, range, text)
MLIRD_FIELDS(Note, range, message)
MLIRD_FIELDS(Problem, range, code, message, help, payload, severity, notes)
} // namespace mlird

namespace mlird::engine {

MLIRD_FIELDS(Setup, chip, dialectPlugins, passPlugins, irdl, docs)
MLIRD_FIELDS(Update, edits, answers)
MLIRD_FIELDS(ReadTableGen, path, includeFolders, databases)
MLIRD_FIELDS(CheckWithTool, tool, text)
MLIRD_FIELDS(SurveyTableGen, root, ownMlir)
MLIRD_FIELDS(Survey::File, dialect, path, includeFolders)
MLIRD_FIELDS(Survey, files)
MLIRD_FIELDS(ListPasses, tool)
MLIRD_FIELDS(Described, docs, error, files)
MLIRD_FIELDS(Convert, input, file, toBytecode, locations, tool, version)
MLIRD_FIELDS(Converted, output, error)
MLIRD_FIELDS(Inspect, offsets, constants)
MLIRD_FIELDS(Piece, text, targets, focus, incomplete)
MLIRD_FIELDS(Transform, pieces, kind, pipeline, steps, elideConstants, keepNames, chip, tool,
             patience)
MLIRD_FIELDS(RunTest, text, path, scratchFolder, line)
MLIRD_FIELDS(TestResult, obstacle, failures)
MLIRD_FIELDS(Replay::Message, line, kind, text)
MLIRD_FIELDS(Replay, chunk, messages, fails)
MLIRD_FIELDS(Verdict, problems, replays, questions)
MLIRD_FIELDS(ValueFacts, types, constant, role)
MLIRD_FIELDS(Values, facts)
MLIRD_FIELDS(Remark, piece, offset, message, notes, symptom)
MLIRD_FIELDS(Origin, line, piece, offset)
MLIRD_FIELDS(Printed, text, origins, ops)
MLIRD_FIELDS(Step, pass, after, milliseconds)
MLIRD_FIELDS(Progress, running, before, finished)
MLIRD_FIELDS(FunctionCounts, name, counts)
MLIRD_FIELDS(Transformed, after, finished, notes, skipped, failure, isBadPipeline, chip, functions)

} // namespace mlird::engine

MLIRD_MESSAGE(engine::Setup)
MLIRD_MESSAGE(engine::Update)
MLIRD_MESSAGE(engine::Inspect)
MLIRD_MESSAGE(engine::Transform)
MLIRD_MESSAGE(engine::RunTest)
MLIRD_MESSAGE(engine::Describe)
MLIRD_MESSAGE(engine::ReadTableGen)
MLIRD_MESSAGE(engine::CheckWithTool)
MLIRD_MESSAGE(engine::SurveyTableGen)
MLIRD_MESSAGE(engine::Survey)
MLIRD_MESSAGE(engine::ListPasses)
MLIRD_MESSAGE(engine::Convert)
MLIRD_MESSAGE(engine::Verdict)
MLIRD_MESSAGE(engine::Values)
MLIRD_MESSAGE(engine::Progress)
MLIRD_MESSAGE(engine::Transformed)
MLIRD_MESSAGE(engine::TestResult)
MLIRD_MESSAGE(engine::Described)
MLIRD_MESSAGE(engine::Converted)

// CBOR is read a character at a time, which is too slow for a huge text.
template <>
std::string mlird::worker::encode(const engine::Open &open) {
  return open.text.str();
}

template <>
std::optional<mlird::engine::Open> mlird::worker::decode(llvm::StringRef bytes) {
  return engine::Open{bytes};
}
