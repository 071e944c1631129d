#pragma once

#include "engine/api/Question.h"
#include "problem/Problem.h"
#include "worker/Message.h"
#include "llvm/ADT/StringRef.h"

#include "engine/api/Compiler.h"
#include <map>
#include <optional>

// What the front process and the engine say to each other. It is plain data, with no MLIR in it.
// The replies come first, then the requests. Messages.cpp lists the fields of each.

namespace mlird::engine {

/// What `mlir-opt` says of a chunk that has `expected-` comments. Those are written for its order
/// of checks and its stop at the first error, neither of which the engine follows.
struct Replay {
  struct Message {
    /// From the chunk's first line; nothing for an unknown place.
    std::optional<uint32_t> line;
    /// `error`, `warning`, `remark` or `note`.
    std::string kind, text;
    bool operator==(const Message &) const = default;
  };
  Range chunk;
  std::vector<Message> messages;
  bool fails = false;
  bool operator==(const Replay &) const = default;
};

struct Verdict {
  /// In the order of the text.
  std::vector<Problem> problems;
  std::vector<Replay> replays;
  /// What its checkers must be told before they can say more.
  std::vector<Question> questions;
};

struct ValueFacts {
  /// One type for each value of the name; none if unknown.
  std::vector<std::string> types;
  /// The constant that it is known to be, unless its op just states it.
  std::string constant;
  /// For a use: the name of the operand.
  std::string role;
  /// Of an integer, such as `0 to 127`; and sentences on what else is known.
  std::string range;
  std::vector<std::string> remarks;
};

struct Values {
  std::vector<ValueFacts> facts;
};

/// Something said about a place in a piece.
struct Remark {
  uint32_t piece = 0;
  std::optional<Offset> offset;
  std::string message;
  /// Of a failure: MLIR's notes, or the top of the stack.
  std::vector<Remark> notes;
  /// Of a failure: what stays the same when the input is cut down and still fails in that way.
  std::string symptom;
  bool isCrash = false;
  /// Of a note on a rewrite: the C++ class of its pattern, if that has one.
  std::string pattern;
};

inline constexpr char hangSymptom[] = "hang";
/// What is said of a pass that the kernel has denied something.
inline constexpr char denialNote[] =
    "was denied access to a file: a pass that mlird runs may not write files or start programs";

/// The op on a printed line comes from the one whose name starts at this offset of a piece.
struct Origin {
  uint32_t line = 0, piece = 0;
  Offset offset = 0;
  /// The front process sets it, as it makes the offset one of the document.
  uint32_t documentLine = 0;
};

enum class Language : uint8_t { Mlir, Llvm, Assembly };

struct Printed {
  std::string text;
  std::vector<Origin> origins;
  uint32_t ops = 0;
  Language language = Language::Mlir;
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
  /// Before the first pass of `Lower`: the pipeline that it has found.
  std::string pipeline;
};

/// What a compiled function takes of its chip, such as registers. A count may be unknown.
struct FunctionCounts {
  std::string name;
  std::vector<std::pair<std::string, std::optional<unsigned>>> counts;
};

struct Transformed {
  Printed after;
  std::optional<Step> finished;
  std::vector<Remark> notes;
  /// What the result lacks because the project's C++ is not at hand; or empty.
  std::string unrun;
  /// The error of each piece that is not valid, and was left out.
  std::vector<Remark> skipped;
  /// Why there is no result.
  std::optional<Remark> failure;
  /// The failure is that the pipeline does not parse.
  bool isBadPipeline = false;
  /// For `Isa`.
  std::string chip;
  std::vector<FunctionCounts> functions;
};

struct Described {
  /// The bytes of an index; and why there is none, or why it lacks something.
  std::string schema, error;
  /// The files that were read for it.
  std::vector<std::string> files;
};

struct Survey {
  /// In place of a dialect, for the files that declare passes.
  static constexpr char passes[] = "<passes>";

  /// A `.td` file to read for a dialect.
  struct File {
    std::string dialect, path;
    std::vector<std::string> includeFolders;
    /// The file with the dialect's own record. A tree may have several copies of a dialect.
    std::string home;
  };
  std::vector<File> files;
};

struct Converted {
  std::string output, error;
};

/// What a project adds to the engine. If it is sent, it comes first. It has no reply.
struct Setup {
  static constexpr char name[] = "setup";

  /// For an op with no target around it.
  std::string chip;
  /// Paths. The plugins must be trusted.
  std::vector<std::string> dialectPlugins, passPlugins, irdl;
  /// The bytes of an index that extends upstream's.
  std::string schema;
};

/// Starts on a new text.
struct Open {
  static constexpr char name[] = "open";
  using Reply = Verdict;

  /// It may be huge, so it is encoded as it is, and decoded without a copy.
  llvm::StringRef text;
};

/// Edits the text, in order.
struct Update {
  static constexpr char name[] = "update";
  using Reply = Verdict;

  std::vector<Edit> edits;
  /// For the questions of earlier verdicts.
  std::vector<std::pair<Question, std::string>> answers;
};

/// Asks about the values named at some offsets.
struct Inspect {
  static constexpr char name[] = "inspect";
  using Reply = Values;

  std::vector<Offset> offsets;
  /// What to find out besides the types. `remarks` includes the range.
  bool constants = false, ranges = false, remarks = false;
};

enum class TransformKind : uint8_t { Fold, Canonicalize, Inline, Pipeline, Isa, Lower };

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

/// Runs passes on a copy of some text.
struct Transform {
  static constexpr char name[] = "transform";
  using Reply = Transformed;
  using Progress = engine::Progress;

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
  /// A trusted one to do it, in place of the engine. Its `Lower` ends where the engine can go on.
  Compiler compiler;
  /// What it is given besides the passes.
  std::vector<std::string> toolFlags;
  /// If not 0: after so many seconds the engine gives up by itself, and says what was running.
  uint32_t patience = 0;
  /// What `Lower` ends in.
  Language emit = Language::Mlir;
  /// Whether the text is trusted. Otherwise the tool may start only the system's programs.
  bool isTrusted = false;
  /// The passes must not run unless the kernel can confine them.
  bool needsConfinement = true;
  /// Whether to find out which patterns a compiler applies, which takes it many runs.
  bool namesPatterns = true;
  /// For a compiler's `Lower`: pipelines that may help, and passes that it must do without.
  std::vector<std::string> leads, shunned;
  /// With `steps`, for the engine's `Fold`, `Canonicalize` and `Inline`: each rewrite is one.
  bool rewrites = false;
};

struct Tried {
  enum Ending : uint8_t { Succeeded, Failed, Crashed, NotStarted } ending = NotStarted;
  /// Its first error, or how it has ended.
  std::string reason;
  std::string output;
};

/// Runs a command of an opt tool just as a user would, confined as a `Transform` is.
struct TryCommand {
  static constexpr char name[] = "tryCommand";
  using Reply = Tried;

  Compiler compiler;
  std::vector<std::string> arguments;
  std::string input;
  bool isTrusted = false;
};

/// Asks what the `Setup` added to upstream, or why it failed.
struct Describe {
  static constexpr char name[] = "describe";
  using Reply = Described;
};

/// Looks for the dialects that the `.td` files under a folder define.
struct SurveyTableGen {
  static constexpr char name[] = "surveyTableGen";
  using Reply = Survey;

  std::string root;
  /// The include folder of the project's own MLIR, or empty.
  std::string ownMlir;
};

/// Where a `.td` file stands among the others of its project.
struct Surroundings {
  /// Those that it needs, and the files that include it.
  std::vector<std::string> includeFolders;
  /// The files that include it, directly or not, the nearest first.
  std::vector<std::string> includers;
  /// All of the project's `.td` files.
  std::vector<std::string> files;
};

struct FindSurroundings {
  static constexpr char name[] = "findSurroundings";
  using Reply = Surroundings;

  SurveyTableGen project;
  std::string path, text;
};

/// Makes an index of a `.td` file.
struct ReadTableGen {
  static constexpr char name[] = "readTableGen";
  using Reply = Described;

  std::string path;
  /// The databases are `tablegen_compile_commands.yml` files.
  std::vector<std::string> includeFolders, databases;
  /// The texts that differ from their files, by path.
  std::map<std::string, std::string> unsaved;
};

/// Asks a trusted compiler for its passes.
struct ListPasses {
  static constexpr char name[] = "listPasses";
  using Reply = Described;

  Compiler compiler;
};

/// Turns bytecode into text, or text into bytecode.
struct Convert {
  static constexpr char name[] = "convert";
  using Reply = Converted;

  std::string input;
  /// The file that the locations of a text name.
  std::string file;
  bool toBytecode = false;
  /// Whether the text shows each op's location.
  bool locations = true;
  /// A trusted one to do it, in place of the engine.
  Compiler compiler;
  /// That of the bytecode to write; negative for the newest.
  int version = -1;
};

} // namespace mlird::engine

template <>
std::string mlird::worker::encode(const engine::Setup &setup);
template <>
std::optional<mlird::engine::Setup> mlird::worker::decode(llvm::StringRef bytes);
template <>
std::string mlird::worker::encode(const engine::Open &open);
template <>
std::optional<mlird::engine::Open> mlird::worker::decode(llvm::StringRef bytes);
