#pragma once

#include "engine/api/Messages.h"

// The messages that have a project's compiler judge a text.

namespace mlird::engine {

/// What a compiler has printed of an op or of a block's argument.
struct Understood {
  /// Where its name starts.
  Offset offset = 0;
  /// Those of an op's results, or the argument's one.
  std::vector<std::string> types;
  /// Of an op: its full name; and each attribute, as `name = value`.
  std::string op;
  std::vector<std::string> attributes;
};

struct Judged {
  struct Part {
    std::vector<Problem> problems;
    /// What the compiler has not come to, or has complained of only because of another error.
    std::vector<Range> unjudged;
    /// In the order of the text.
    std::vector<Understood> understood;
  };
  /// One for each of the request's.
  std::vector<Part> parts;
  /// Why the compiler judges nothing, whatever the text.
  std::optional<Problem> failure;
};

/// What stays the same from one edit of a text to the next.
struct Judging {
  Compiler compiler;
  bool allowsUnregistered = false;
  /// Whether to fill in `understood`.
  bool explains = false;

  bool operator==(const Judging &) const = default;
};

/// Has a trusted compiler find every error of some texts. It reports after each run that finds one.
struct Judge {
  static constexpr char name[] = "judge";
  using Reply = Judged;
  using Progress = Judged;

  struct Part {
    /// A chunk, or as much of one as some of its ops need.
    std::string text;
    /// As for a test that expects errors, which is written for a compiler that stops.
    bool stopsAtFirstError = false;
  };
  Judging how;
  std::vector<Part> parts;
};

/// Starts the compiler for the next `Judge`, so that its start-up is over by then. It has no reply.
struct AwaitJudge {
  static constexpr char name[] = "awaitJudge";

  Judging how;
};

/// Keeps a compiler's Python bindings loaded, for as long as the worker lives. It has no reply.
struct ServeBindings {
  static constexpr char name[] = "serveBindings";

  Compiler compiler;
};

} // namespace mlird::engine
