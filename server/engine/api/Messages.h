#pragma once

#include "engine/api/Problem.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <variant>

// What the front process and the engine say to each other. It is plain data, with no MLIR in it.

namespace mlird::engine {

/// Starts on a new text. The answer is a `Verdict`.
struct Open {
  /// It may be huge, so it is never copied: `encode` leaves it out, to be sent right after.
  llvm::StringRef text;
};

/// Edits the text, in order. The answer is a `Verdict`.
struct Update {
  std::vector<Edit> edits;
};

/// Asks about the values named at some offsets. The answer is `Values`.
struct Inspect {
  std::vector<Offset> offsets;
  bool constants = false;
};

enum class TransformKind : uint8_t { Fold, Canonicalize, Inline, Pipeline };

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
};

/// Runs RUN lines of a lit test, which must be trusted. The answer is `TestResult`.
struct RunTest {
  std::string text;
  /// The test's file, and a folder that may be made for its temporary files.
  std::string path, scratchFolder;
  /// The line, from 0, on which the RUN line starts.
  uint32_t line = 0;
};

using Request = std::variant<Open, Update, Inspect, Transform, RunTest>;

struct Verdict {
  std::vector<Problem> problems;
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
};

struct TestResult {
  /// Why it could not be run, or empty.
  std::string obstacle;
  /// None if it passed.
  std::vector<Problem> failures;
};

using Reply = std::variant<Verdict, Values, Progress, Transformed, TestResult>;

std::string encode(const Request &request);
std::string encode(const Reply &reply);
Request decodeRequest(llvm::StringRef bytes);
/// Nothing if the bytes are not a reply, as from a worker whose memory is corrupt.
std::optional<Reply> decodeReply(llvm::StringRef bytes);

} // namespace mlird::engine
