#include "engine/api/LitFolders.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace mlird::engine {
namespace {

constexpr std::array suiteFiles{"lit.cfg.py", "lit.cfg"};
constexpr std::array localFiles{"lit.local.cfg.py", "lit.local.cfg"};

/// With a line break before it; nothing if the folder has none of the files.
std::optional<std::string> readConfiguration(StringRef folder, ArrayRef<const char *> names) {
  for (const char *name : names)
    if (auto file = llvm::MemoryBuffer::getFile(folder + "/" + name))
      return "\n" + (*file)->getBuffer().str();
  return std::nullopt;
}

/// The string literals before the first closing bracket.
std::vector<std::string> stringsAtStart(StringRef python) {
  static const llvm::Regex string(R"(["']([^"']*)["'](.*))");
  std::vector<std::string> strings;
  StringRef list = python.take_until([](char c) { return StringRef("]})").contains(c); });
  for (llvm::SmallVector<StringRef, 3> parts; string.match(list, &parts); list = parts[2])
    strings.push_back(parts[1].str());
  return strings;
}

/// What a folder inherits from those above it, and may change.
struct Skipping {
  /// Only a statement that is not indented surely runs.
  void read(StringRef python) {
    for (StringRef rest = python; !(rest = rest.split("\nconfig.").second).empty();) {
      auto [target, value] = rest.split('\n').first.split('=');
      if (target.trim() == "unsupported")
        isUnsupported = value.split('#').first.trim() == "True";
      if (target.trim() == "excludes")
        excludes.clear();
      if (rest.starts_with("excludes") && !rest.starts_with("excludes.remove"))
        llvm::append_range(excludes, stringsAtStart(rest));
    }
    // Whether it is undone depends on the machine.
    isUnsupported &= !python.contains("config.unsupported = False");
  }

  bool isUnsupported = false;
  std::vector<std::string> excludes;
};

} // namespace

std::vector<std::string> litSuffixesIn(StringRef folder) {
  std::vector<std::string> suffixes;
  std::string python = readConfiguration(folder, suiteFiles).value_or("") +
                       readConfiguration(folder, localFiles).value_or("");
  for (StringRef rest = python; !(rest = rest.split(".suffixes").second).empty();)
    llvm::copy_if(stringsAtStart(rest), std::back_inserter(suffixes),
                  [](StringRef each) { return each.starts_with("."); });
  return suffixes;
}

bool isSkippedByLit(StringRef path) {
  std::vector<StringRef> below;
  std::optional<std::string> suite;
  for (StringRef part = path; !suite && llvm::sys::path::has_parent_path(part);) {
    below.push_back(part);
    suite = readConfiguration(part = llvm::sys::path::parent_path(part), suiteFiles);
  }
  if (!suite)
    return false;
  Skipping skipping;
  skipping.read(*suite);
  for (StringRef part : llvm::reverse(below)) {
    skipping.read(readConfiguration(llvm::sys::path::parent_path(part), localFiles).value_or(""));
    if (llvm::is_contained(skipping.excludes, llvm::sys::path::filename(part)))
      return true;
  }
  return skipping.isUnsupported;
}

} // namespace mlird::engine
