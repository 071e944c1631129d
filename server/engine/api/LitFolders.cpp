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

/// Without its comments, and with a line break before it. Nothing if the folder has none of the
/// files.
std::optional<std::string> readConfiguration(StringRef folder, ArrayRef<const char *> names) {
  for (const char *name : names)
    if (auto file = llvm::MemoryBuffer::getFile(folder + "/" + name)) {
      std::string code;
      for (StringRef line : llvm::split((*file)->getBuffer(), '\n'))
        code += "\n" + line.split('#').first.rtrim().str();
      return code;
    }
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
  /// Only a statement that is not indented surely runs. Any other may undo what is known.
  void read(StringRef python) {
    static const llvm::Regex adds(R"(^\.(add|append|extend|update)\(|^\+=|^\|=)");
    constexpr StringRef start = "config.";
    for (size_t at = 0; (at = python.find(start, at + 1)) != StringRef::npos;) {
      bool surelyRuns = python[at - 1] == '\n';
      StringRef rest = python.substr(at + start.size());
      if (rest.consume_front("unsupported")) {
        StringRef value = rest.split('\n').first.ltrim();
        if (value.consume_front("="))
          isUnsupported = value.ltrim() == "True" && (surelyRuns || isUnsupported);
      } else if (rest.consume_front("excludes")) {
        bool isAddition = adds.match((rest = rest.ltrim()).split('\n').first);
        if (!isAddition)
          excludes.clear();
        if (surelyRuns && (isAddition || rest.starts_with("=")))
          llvm::append_range(excludes, stringsAtStart(rest));
      }
    }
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
