#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace llvm {
class RecordKeeper;
class SourceMgr;
} // namespace llvm

namespace mlird::schema {

/// By path.
using Texts = std::map<std::string, std::string>;

struct TableGenError {
  std::string file, message;
  /// The line counts from 1, and is 0 for an error about the whole file.
  uint32_t offset = 0, line = 0;
  /// The file that an `include` names, if the error is that it is not there.
  std::string missingFile;
};

struct TableGenInput {
  std::string path;
  std::vector<std::string> includeFolders;
  /// How many statements with errors may be left out, as for a class that only a newer MLIR has.
  unsigned maxLosses = 0;
  /// In place of those files.
  Texts unsaved;
  /// A file that is being edited. An error in a class that it uses is then blamed on that use.
  std::string focus;
  /// TableGen ends the process after some errors, so each is told at once.
  std::function<void(const TableGenError &)> onError;
};

struct ParsedTableGen {
  /// Those that were read, in order.
  std::vector<std::string> files;
  std::vector<TableGenError> errors;
  /// The texts that were parsed in place of files: the unsaved ones, and those with a statement
  /// blanked.
  Texts mended;
  /// The strings in the headers of those statements.
  std::vector<std::string> lostStrings;
  bool hasRecords = false, lacksFile = false;
  /// Whether a missing file may define ops: it is a neighbour, or is included after other records.
  bool lacksPart = false;
};

/// Has LLVM parse a file, again and again without the statements that fail, and gives `use` the
/// records if it gets any. It belongs in a throw-away process.
ParsedTableGen
parseTableGen(const TableGenInput &input,
              llvm::function_ref<void(llvm::SourceMgr &, const llvm::RecordKeeper &)> use);

} // namespace mlird::schema
