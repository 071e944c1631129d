#pragma once

#include "text/Text.h"
#include "llvm/ADT/Twine.h"

#include <optional>

namespace mlird::cli {

enum ExitStatus : uint8_t { Fine = 0, HasErrors = 1, BadUsage = 2 };

/// The text of a file or, for `-`, of standard input. If there is none, it says why.
std::optional<std::string> readInput(const std::string &path);

/// How a path is written in a report.
inline StringRef displayName(StringRef path) { return path == "-" ? "<stdin>" : path; }
/// What a document knows its file by; empty for standard input.
std::string absolutePath(StringRef path);

/// The folder in which a link may be followed, for a file that `named` paths led to: the folder
/// that was named, or else the file's project.
std::string writableFolderOf(const std::string &file, ArrayRef<std::string> named);

/// Text for a terminal, with the control characters that could drive it replaced.
std::string printable(StringRef text);
void complain(StringRef path, const llvm::Twine &message);

struct FoundFiles {
  std::vector<std::string> files;
  /// A settings file above them whose `exclude` cannot be read; or empty.
  std::string brokenSettings;
};

/// The files that are named, and those of the named folders that the settings do not `exclude`.
FoundFiles findFiles(ArrayRef<std::string> paths, bool withBytecode);
/// False, after a message, if broken settings hide which of the files are excluded.
bool mayChange(const FoundFiles &found);

} // namespace mlird::cli
