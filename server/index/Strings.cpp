#include "index/Answer.h"
#include "index/Questions.h"
#include "llvm/Support/Parallel.h"

namespace mlird::index {
namespace {

constexpr size_t maxWordBytes = 100;
/// From the word that registers a pass to its name.
constexpr size_t maxDistance = 16;

bool couldBeName(StringRef string) {
  return string.size() > 2 && string.size() <= maxWordBytes && llvm::isLower(string[0]) &&
         llvm::all_of(string, [](char c) { return isNameCharacter(c) || c == '-'; });
}

/// The first string after `index`, in the same statement; and `index` is then after it.
std::string takeNextString(ArrayRef<CodeToken> tokens, size_t &index) {
  for (size_t end = std::min(index + maxDistance, tokens.size());
       index < end && tokens[index] != ";"; ++index)
    if (tokens[index].isString())
      return takeString(tokens, index);
  return "";
}

void addPasses(FilePlaces &file, ArrayRef<CodeToken> tokens, Strings &found) {
  for (size_t index = 0; index + 2 < tokens.size(); ++index) {
    bool isPipeline =
        tokens[index] == "PassPipelineRegistration" || tokens[index] == "registerPassPipeline";
    bool isPass = tokens[index] == "getArgument" && tokens[index + 2] == ")" && index > 0 &&
                  tokens[index - 1] == "StringRef";
    size_t after = index;
    std::string name = isPipeline || isPass ? takeNextString(tokens, after) : "";
    if (!couldBeName(name))
      continue;
    uint32_t line = file.add(tokens[after - 1], Role::Cpp).line + 1;
    if (isPass)
      after = llvm::find(tokens.drop_front(after).take_front(maxDistance), "getDescription") -
              tokens.begin();
    bool isDescribed = isPipeline || (after < tokens.size() && tokens[after] == "getDescription");
    found.passes.push_back(
        {name, isDescribed ? takeNextString(tokens, after) : "", file.path, line});
  }
}

Strings stringsOf(const File &source) {
  Strings found;
  FilePlaces file(source.path, readText(source.path));
  std::vector<CodeToken> tokens = tokenize(file.text, source.language);
  if (source.language == Language::Cpp)
    addPasses(file, tokens, found);
  for (size_t index = 0; index < tokens.size(); ++index)
    if (tokens[index].isString() && couldBeName(tokens[index].inside()))
      found.words.push_back(tokens[index].inside().str());
    // A dialect declares the attributes that it puts on other ops as `$name`.
    else if (source.language == Language::TableGen && index > 0 && tokens[index - 1] == "$")
      found.words.push_back(tokens[index].str());
  return found;
}

} // namespace

Strings listStrings(const Store &store) {
  std::vector<const File *> files;
  for (const File &file : store.files())
    if (file.language == Language::Cpp || file.language == Language::TableGen)
      files.push_back(&file);
  std::vector<Strings> parts(files.size());
  llvm::parallelFor(0, files.size(),
                    [&](size_t index) { parts[index] = stringsOf(*files[index]); });
  Strings all;
  for (Strings &part : parts) {
    std::ranges::move(part.passes, std::back_inserter(all.passes));
    std::ranges::move(part.words, std::back_inserter(all.words));
  }
  llvm::sort(all.words);
  all.words.erase(llvm::unique(all.words), all.words.end());
  return all;
}

} // namespace mlird::index
