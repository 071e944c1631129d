#include "engine/api/Messages.h"

#include "engine/api/Judging.h"
#include "engine/api/Proof.h"
#include "engine/api/Review.h"
#include "engine/api/Running.h"
#include "engine/api/SharedFields.h"
#include "engine/api/Tests.h"
#include "engine/api/WhyNot.h"
#include "llvm/ADT/StringMap.h"

namespace mlird::engine {

MLIRD_FIELDS(Update, edits, answers)
MLIRD_FIELDS(Compiler, name, program, package, socket)
MLIRD_FIELDS(Judging, compiler, allowsUnregistered, explains)
MLIRD_FIELDS(Judge::Part, text, stopsAtFirstError)
MLIRD_FIELDS(Judge, how, parts)
MLIRD_FIELDS(AwaitJudge, how)
MLIRD_FIELDS(ServeBindings, compiler)
MLIRD_FIELDS(Understood, offset, types, op, attributes)
MLIRD_FIELDS(Judged::Part, problems, unjudged, understood)
MLIRD_FIELDS(Judged, parts, failure)
MLIRD_FIELDS(SurveyTableGen, root, ownMlir)
MLIRD_FIELDS(Survey::File, dialect, path, includeFolders, home)
MLIRD_FIELDS(Survey, files)
MLIRD_FIELDS(FindSurroundings, project, path, text)
MLIRD_FIELDS(ListPasses, compiler)
MLIRD_FIELDS(Described, schema, error, files)
MLIRD_FIELDS(Convert, input, file, toBytecode, locations, compiler, version)
MLIRD_FIELDS(Converted, output, error)
MLIRD_FIELDS(Inspect, offsets, constants, ranges, remarks)
MLIRD_FIELDS(Piece, text, targets, focus, incomplete)
MLIRD_FIELDS(Transform, pieces, kind, pipeline, steps, elideConstants, keepNames, chip, compiler,
             toolFlags, patience, emit, isTrusted, needsConfinement, namesPatterns, leads, shunned,
             rewrites)
MLIRD_FIELDS(TryCommand, compiler, arguments, input, isTrusted)
MLIRD_FIELDS(Tried, ending, reason, output)
MLIRD_FIELDS(LitSettings, substitutions, toolFolders, features, fileCheckOptions)
MLIRD_FIELDS(RunTest, path, text, scratchFolder, settings, optTool, root, builds, owners, line,
             isNamed, surveys)
MLIRD_FIELDS(FileCheckUse, line, arguments, input, passes)
MLIRD_FIELDS(TestResult, status, message, output, failures, failedLines, uses, isExpectedToFail)
MLIRD_FIELDS(RewriteChecks, text, uses, function, range)
MLIRD_FIELDS(RewrittenChecks, refusal, text, updated, left)
MLIRD_FIELDS(FindTests, paths)
MLIRD_FIELDS(Review::Part, text, resourceBytes, mayLackResources)
MLIRD_FIELDS(Review, parts)
MLIRD_FIELDS(Reviewed, problems)
MLIRD_FIELDS(FoundTests::Test, path, line)
MLIRD_FIELDS(FoundTests, tests)
MLIRD_FIELDS(Replay::Message, line, kind, text)
MLIRD_FIELDS(Replay, chunk, messages, fails)

/// A flood is a few problems, each in thousands of places. So each is sent once, and its places as
/// plain numbers: which problem it is, and where it begins and ends.
static void to_json(nlohmann::json &out, const Verdict &verdict) {
  std::vector<Problem> distinct;
  llvm::StringMap<uint32_t> latestWith;
  std::vector<uint32_t> places;
  for (const Problem &problem : verdict.problems) {
    auto [known, isNew] = latestWith.try_emplace(problem.message);
    if (!isNew)
      distinct[known->second].range = problem.range;
    if (isNew || distinct[known->second] != problem) {
      known->second = distinct.size();
      distinct.push_back(problem);
    }
    llvm::append_values(places, known->second, problem.range.begin, problem.range.end);
  }
  out = nlohmann::json::array({distinct, places, verdict.replays, verdict.questions});
}

static void from_json(const nlohmann::json &in, Verdict &verdict) {
  std::vector<Problem> distinct = in.at(0);
  std::vector<uint32_t> places = in.at(1);
  verdict.problems.reserve(places.size() / 3);
  for (size_t at = 0; at + 2 < places.size(); at += 3)
    verdict.problems.emplace_back(distinct.at(places[at])).range = {places[at + 1], places[at + 2]};
  in.at(2).get_to(verdict.replays);
  in.at(3).get_to(verdict.questions);
}

MLIRD_FIELDS(ValueFacts, types, constant, role, range, remarks)
MLIRD_FIELDS(Values, facts)
MLIRD_FIELDS(Remark, piece, offset, message, notes, symptom, isCrash, pattern)
MLIRD_FIELDS(Origin, line, piece, offset)
MLIRD_FIELDS(Printed, text, origins, ops, language)
MLIRD_FIELDS(Step, pass, after, milliseconds)
MLIRD_FIELDS(Progress, running, before, finished, pipeline)
MLIRD_FIELDS(WhichPass, piece)
MLIRD_FIELDS(PassesForOp::Pass, pipeline, makes)
MLIRD_FIELDS(PassesForOp, refusal, op, before, passes)
MLIRD_FIELDS(RunFunction::Stage, pass, piece, obstacle)
MLIRD_FIELDS(RunFunction, piece, arguments, seed, pipeline, goal, seconds, stages)
MLIRD_FIELDS(Ran::Parameter, name, type, value, isGenerated)
MLIRD_FIELDS(Ran::Value, offset, name, label, detail, lanes, lanesBefore)
MLIRD_FIELDS(Ran::Step, pass, verdict, detail, certainty, hasLimits)
MLIRD_FIELDS(Ran, refusal, isBadUsage, failure, parameters, output, results, memory, values,
             unreached, steps, notes)
MLIRD_FIELDS(Comparison, verdict, detail, isBounded, hasLimits)
MLIRD_FIELDS(CompareFunctions, before, after, seconds)
MLIRD_FIELDS(WhyNot, piece, compiler)
MLIRD_FIELDS(Simplifications::Try, name, pattern, reason)
MLIRD_FIELDS(Simplifications, refusal, op, change, foldsInPlace, tries, compiler)
MLIRD_FIELDS(FunctionCounts, name, counts)
MLIRD_FIELDS(Transformed, after, finished, notes, unrun, skipped, failure, isBadPipeline, chip,
             functions)

} // namespace mlird::engine

MLIRD_MESSAGE(engine::Update)
MLIRD_MESSAGE(engine::Inspect)
MLIRD_MESSAGE(engine::Transform)
MLIRD_MESSAGE(engine::TryCommand)
MLIRD_MESSAGE(engine::Tried)
MLIRD_MESSAGE(engine::CompareFunctions)
MLIRD_MESSAGE(engine::Comparison)
MLIRD_MESSAGE(engine::WhyNot)
MLIRD_MESSAGE(engine::Simplifications)
MLIRD_MESSAGE(engine::RunTest)
MLIRD_MESSAGE(engine::RewriteChecks)
MLIRD_MESSAGE(engine::RewrittenChecks)
MLIRD_MESSAGE(engine::FindTests)
MLIRD_MESSAGE(engine::WhichPass)
MLIRD_MESSAGE(engine::PassesForOp)
MLIRD_MESSAGE(engine::RunFunction)
MLIRD_MESSAGE(engine::Ran)
MLIRD_MESSAGE(engine::Review)
MLIRD_MESSAGE(engine::Reviewed)
MLIRD_MESSAGE(engine::FoundTests)
MLIRD_MESSAGE(engine::Describe)
MLIRD_MESSAGE(engine::ReadTableGen)
MLIRD_MESSAGE(engine::Judge)
MLIRD_MESSAGE(engine::Judged)
MLIRD_MESSAGE(engine::AwaitJudge)
MLIRD_MESSAGE(engine::ServeBindings)
MLIRD_MESSAGE(engine::SurveyTableGen)
MLIRD_MESSAGE(engine::Survey)
MLIRD_MESSAGE(engine::Surroundings)
MLIRD_MESSAGE(engine::FindSurroundings)
MLIRD_MESSAGE(engine::ListPasses)
MLIRD_MESSAGE(engine::Convert)
MLIRD_MESSAGE(engine::Verdict)
MLIRD_MESSAGE(engine::Values)
MLIRD_MESSAGE(engine::Progress)
MLIRD_MESSAGE(engine::Transformed)
MLIRD_MESSAGE(engine::TestResult)
MLIRD_MESSAGE(engine::Described)
MLIRD_MESSAGE(engine::Converted)

// CBOR is read a character at a time, which is too slow for a project's schema, or a huge text.
template <>
std::string mlird::worker::encode(const engine::Setup &setup) {
  std::string fields = encode(
      nlohmann::json::array({setup.chip, setup.dialectPlugins, setup.passPlugins, setup.irdl}));
  return std::to_string(fields.size()) + " " + fields + setup.schema;
}

template <>
std::optional<mlird::engine::Setup> mlird::worker::decode(llvm::StringRef bytes) {
  size_t size = 0;
  if (bytes.consumeInteger(10, size) || !bytes.consume_front(" "))
    return std::nullopt;
  nlohmann::json fields = decode<nlohmann::json>(bytes.take_front(size)).value();
  return engine::Setup{fields[0], fields[1], fields[2], fields[3], bytes.substr(size).str()};
}

template <>
std::string mlird::worker::encode(const engine::Open &open) {
  return open.text.str();
}

template <>
std::optional<mlird::engine::Open> mlird::worker::decode(llvm::StringRef bytes) {
  return engine::Open{bytes};
}
