#pragma once

#include "worker/Message.h"

#include <map>
#include <vector>

// The questions that the index of a workspace answers. It lives in a worker, which first brings it
// up to date. Messages.cpp lists the fields of each.

namespace mlird::index {

/// Something that a `.td` file or C++ defines, by each of its names.
struct Subject {
  enum Kind : uint8_t { Op, Type, Attribute, Pass } kind = Op;
  /// As IR or a RUN line has it: `acme.add`, `!acme.ptr` or `acme-fuse`.
  std::string name;
  /// Its `def`; and its class, in a namespace such as `mlir::acme`. Each may be empty.
  std::string record, cppClass, cppNamespace;
  /// An op that some regions write without its dialect.
  bool mayBeShort = false;
};

/// What a place is to its subject. Places are listed in this order.
enum class Role : uint8_t {
  Verifier,
  Folder,
  Canonicalization,
  Parser,
  Printer,
  TypeInference,
  /// A pass's `runOnOperation`.
  Body,
  Pattern,
  Conversion,
  /// Any other method of its class, or a model of an interface for it.
  Method,
  Test,
  Check,
  RunLine,
  TableGen,
  Cpp,
  /// Its name in a string or a description of a `.td` file; and in a string of C++ or Python.
  TableGenText,
  String,
};
inline bool isImplementation(Role role) { return role <= Role::Method; }
inline bool isInTest(Role role) { return role >= Role::Test && role <= Role::RunLine; }

struct Place {
  /// Among the `files` of the answer.
  uint32_t file = 0;
  /// From 0. The column is given in bytes and in UTF-16.
  uint32_t line = 0, column = 0, wideColumn = 0, length = 0;
  Role role = Role::Cpp;
  /// The tokens do not tell it from a namesake.
  bool isGuess = false;
  /// The name of a pattern or a method; or the text that was asked for.
  std::string text;
};

struct Places {
  std::vector<std::string> files;
  std::vector<Place> places;
  /// How many tests have the subject, also if their places were not asked for.
  uint32_t tests = 0;
};

/// It comes first, and has no reply.
struct Open {
  static constexpr char name[] = "openIndex";

  std::string root;
  /// Globs, as `.gitignore` has them, relative to the root.
  std::vector<std::string> exclude;
};

struct Size {
  uint32_t files = 0;
};

/// Only brings it up to date.
struct Refresh {
  static constexpr char name[] = "refreshIndex";
  using Reply = Size;
};

struct FindUses {
  static constexpr char name[] = "findUses";
  using Reply = Places;

  Subject subject;
  bool onlyImplementation = false;
  /// Whether a place with no name of its own gets the text of its line.
  bool withLines = false;
  /// The texts that differ from their files, by path.
  std::map<std::string, std::string> unsaved;
};

/// The shortest uses of an op in tests, each with its text.
struct FindExamples {
  static constexpr char name[] = "findExamples";
  using Reply = Places;

  std::string op;
};

/// The C++ statements that may emit a diagnostic, the likeliest first.
struct FindEmitter {
  static constexpr char name[] = "findEmitter";
  using Reply = Places;

  std::string message;
  /// It is only a part of one, as an `expected-error` has.
  bool isPart = false;
  /// The class of the op that it is about; or empty.
  std::string cppClass;
};

/// Where a C++ class, or the `def` of a pattern, is defined.
struct FindClass {
  static constexpr char name[] = "findClass";
  using Reply = Places;

  std::string cppClass;
};

struct Unused {
  std::vector<std::string> names;
};

/// Those of some subjects that no test has.
struct FindUnused {
  static constexpr char name[] = "findUnused";
  using Reply = Unused;

  std::vector<Subject> subjects;
};

struct Strings {
  /// A pass or a pipeline that C++ registers, with no record.
  struct Pass {
    std::string name, summary, file;
    /// From 1.
    uint32_t line = 0;
  };
  std::vector<Pass> passes;
  /// Each string of C++ or TableGen that could be a flag, or the name of an op or an attribute.
  std::vector<std::string> words;
};

struct ListStrings {
  static constexpr char name[] = "listStrings";
  using Reply = Strings;
};

} // namespace mlird::index
