#pragma once

#include "engine/api/Messages.h"

// What the front process asks about a `.td` file. Each is a job, since TableGen may end its
// process.

namespace mlird::tablegen {

/// A file, and all that is needed to read it.
struct Source {
  /// Its `unsaved` has the file's own text.
  engine::ReadTableGen file;
  /// The file through which it is read: itself, or one that includes it.
  std::string top;
};

/// A class, or a record that has a name.
struct Entity {
  /// What it is, or as a class makes.
  enum Kind : uint8_t { Record, Trait, Constraint, Op } kind = Record;
  std::string name, file;
  /// From 0; in bytes.
  uint32_t line = 0, column = 0;
  /// Of a class: its template's parameters, as written.
  std::vector<std::string> parameters;
  std::string summary;
  /// What IR or a RUN line calls the op, the type, the attribute or the pass that it defines.
  std::string irName;
  bool isClass = false;
};

struct Checked {
  std::vector<Problem> problems;
  /// The one that served best, among the file and those that include it.
  std::string top;
  /// Those that were read; and where includes are looked for.
  std::vector<std::string> files, includeFolders;
  /// None if TableGen gave no records.
  std::vector<Entity> entities;
};

struct Check {
  static constexpr char name[] = "checkTableGen";
  using Reply = Checked;
  /// An error after which TableGen may end the process.
  using Progress = Checked;

  /// With no `top`, it tries the file, and then those that include it.
  Source source;
  engine::Surroundings surroundings;
  /// The project has the `.td` files of its own MLIR, so none of its names can be from another.
  bool hasOwnMlir = false;
};

struct Description {
  struct Field {
    std::string name, type, value, comment;
    /// Where it is declared, with the line from 0.
    std::string file;
    uint32_t line = 0;
  };
  /// After inheritance; with each name once.
  std::vector<Field> fields;
  /// What a format can name: its operands, attributes, results, regions, successors or parameters.
  std::vector<std::pair<std::string, std::string>> variables;
  std::string comment, syntaxLine;
};

/// Asks what some classes and records come to.
struct Describe {
  static constexpr char name[] = "describeRecord";
  using Reply = Description;

  Source source;
  std::vector<std::string> names;
};

/// Asks for the C++ that `mlir-tblgen` makes of an op.
struct Generate {
  static constexpr char name[] = "generateCpp";
  using Reply = engine::Converted;

  Source source;
  std::string op;
};

} // namespace mlird::tablegen
