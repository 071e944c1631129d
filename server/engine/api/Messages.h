#pragma once

#include "dialect/amdgpu/Chips.h"
#include "dialect/amdgpu/Lanes.h"
#include "engine/api/Problem.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <variant>

// What the front process and the engine say to each other. It is plain data, with no MLIR in it.

namespace mlird::engine {

/// What a project adds to the engine. If it is sent, it comes first. It has no answer.
struct Setup {
  /// For an op with no `#rocdl.target` around it.
  std::string chip;
  /// Paths. The plugins must be trusted.
  std::vector<std::string> dialectPlugins, passPlugins, irdl;
  /// The bytes of an index that extends upstream's.
  std::string docs;
};

/// Starts on a new text. The answer is a `Verdict`.
struct Open {
  /// It may be huge, so it is never copied: `encode` leaves it out, to be sent right after.
  llvm::StringRef text;
};

/// Edits the text, in order. The answer is a `Verdict`.
struct Update {
  std::vector<Edit> edits;
  /// For the questions of earlier verdicts.
  std::vector<std::pair<amdgpu::Question, amdgpu::Answer>> answers;
};

/// Asks about the values named at some offsets. The answer is `Values`.
struct Inspect {
  std::vector<Offset> offsets;
  bool constants = false;
};

/// Asks about the op at an offset. The answer is `OpFacts`.
struct InspectOp {
  Offset offset = 0;
  /// 0 for that of its chip.
  unsigned waveSize = 0;
};

enum class TransformKind : uint8_t { Fold, Canonicalize, Inline, Pipeline, Isa };

/// A chunk, or as much of one as a transformation needs.
struct Piece {
  std::string text;
  /// Where the names of the ops to transform start. With none, the whole text is transformed.
  std::vector<Offset> targets;
  /// Where the name of the op to show starts, if not all are shown.
  std::optional<Offset> focus;
  /// Some symbols that the text refers to are missing from it.
  bool incomplete = false;
};

/// The answer is any number of `Progress`, then `Transformed`.
struct Transform {
  std::vector<Piece> pieces;
  TransformKind kind = TransformKind::Fold;
  std::string pipeline;
  /// Whether to print the IR after each pass.
  bool steps = false;
  bool elideConstants = true;
  /// Whether to print the user's names, or those that `mlir-opt` would.
  bool keepNames = true;
  /// For `Isa`, in place of the text's and the project's.
  std::string chip;
  /// A trusted program to do it, in place of the engine.
  std::string tool;
};

/// Runs RUN lines of a lit test, which must be trusted. The answer is `TestResult`.
struct RunTest {
  std::string text;
  /// The test's file, and a folder that may be made for its temporary files.
  std::string path, scratchFolder;
  /// The line, from 0, on which the RUN line starts.
  uint32_t line = 0;
};

/// Asks what the `Setup` added to upstream, or why it failed. The answer is `Described`.
struct Describe {};

/// The answer is `Described`.
struct ReadTableGen {
  std::string path;
  /// The databases are `tablegen_compile_commands.yml` files.
  std::vector<std::string> includeFolders, databases;
};

/// Has a trusted opt tool judge a text. The answer is a `Verdict`.
struct CheckWithTool {
  std::string tool, text;
};

/// Asks a trusted opt tool for its passes. The answer is `Described`.
struct ListPasses {
  std::string tool;
};

/// Turns bytecode into text, or text into bytecode. The answer is `Converted`.
struct Convert {
  std::string input;
  /// The file that the locations of a text name.
  std::string name;
  bool toBytecode = false;
  /// Whether the text shows each op's location.
  bool locations = true;
  /// A trusted program to do it, in place of the engine.
  std::string tool;
};

/// The answer to an `amdgpu::Question` is an `amdgpu::Answer`.
using Request = std::variant<Open, Setup, Update, Inspect, InspectOp, Transform, RunTest, Describe,
                             ReadTableGen, CheckWithTool, ListPasses, Convert, amdgpu::Question>;

struct Verdict {
  std::vector<Problem> problems;
  /// What it must be told before it can add the warnings for a chip.
  std::vector<amdgpu::Question> questions;
};

struct ValueFacts {
  /// One type for each value of the name; none if unknown.
  std::vector<std::string> types;
  /// The constant that it is known to be, unless its op just states it.
  std::string constant;
  /// For a use: the name of the operand.
  std::string role;
};

struct Values {
  std::vector<ValueFacts> facts;
};

struct OpFacts {
  /// Those of the `#rocdl.target` around it.
  std::vector<std::string> targets;
  /// For a valid `amdgpu` op; see `amdgpu::Question`.
  std::string probe;
  std::optional<amdgpu::LaneMap> lanes;
};

/// Something said about a place in a piece.
struct Remark {
  uint32_t piece = 0;
  std::optional<Offset> offset;
  std::string message;
};

/// The op on a printed line comes from the one whose name starts at this offset of a piece.
struct Origin {
  uint32_t line = 0, piece = 0;
  Offset offset = 0;
};

struct Printed {
  std::string text;
  std::vector<Origin> origins;
  uint32_t ops = 0;
};

struct Step {
  std::string pass;
  Printed after;
  double milliseconds = 0;
};

/// Sent before each pass, so that the work so far survives one that never ends.
struct Progress {
  std::string running;
  /// Before the first pass.
  std::optional<Printed> before;
  /// The pass before this one, if steps were asked for.
  std::optional<Step> finished;
};

struct Transformed {
  Printed after;
  std::optional<Step> finished;
  std::vector<Remark> notes;
  /// The error of each piece that is not valid, and was left out.
  std::vector<Remark> skipped;
  /// Why there is no result.
  std::optional<Remark> failure;
  /// For `Isa`.
  std::string chip;
  std::vector<amdgpu::Resources> functions;
};

struct TestResult {
  /// Why it could not be run, or empty.
  std::string obstacle;
  /// None if it passed.
  std::vector<Problem> failures;
};

struct Described {
  /// The bytes of an index; or why there is none.
  std::string docs, error;
  /// The files that were read for it.
  std::vector<std::string> files;
};

struct Converted {
  std::string output, error;
};

using Reply = std::variant<Verdict, Values, OpFacts, Progress, Transformed, TestResult, Described,
                           Converted, amdgpu::Answer>;

std::string encode(const Request &request);
std::string encode(const Reply &reply);
Request decodeRequest(llvm::StringRef bytes);
/// Nothing if the bytes are not a reply, as from a worker whose memory is corrupt.
std::optional<Reply> decodeReply(llvm::StringRef bytes);

} // namespace mlird::engine
