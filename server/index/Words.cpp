#include "index/Words.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace mlird::index {
namespace {

constexpr size_t maxWordBytes = 200;

/// Visits the longest stretches of such characters, with their offsets.
template <typename IsPart, typename Visit>
void forEachRun(StringRef text, IsPart isPart, Visit visit) {
  for (size_t at = 0; at < text.size(); ++at) {
    size_t begin = at;
    while (at < text.size() && isPart(text[at]))
      ++at;
    if (at > begin && at - begin <= maxWordBytes)
      visit(text.slice(begin, at), begin);
  }
}

class Collector {
public:
  void add(StringRef word) { words.insert(hashOf(word)); }

  void addNames(StringRef text, bool withShortOps) {
    forEachRun(text, isNameCharacter, [&](StringRef run, size_t begin) {
      char before = begin > 0 ? text[begin - 1] : ' ';
      if (!llvm::isAlpha(run[0]) || before == '%')
        return;
      StringRef name = run.rtrim(".$"), after = text.substr(begin + run.size());
      size_t dot = name.find('.');
      if (before == '!' || before == '#') {
        // `#acme<layout ...>` is another way to write `#acme.layout<...>`.
        if (dot == StringRef::npos && after.consume_front("<"))
          add((llvm::Twine(before) + name + "." + after.take_while(isNameCharacter)).str());
        else
          add(text.substr(begin - 1, name.size() + 1));
      } else if (dot != StringRef::npos) {
        add(name);
        add(name.take_front(dot + 1));
      } else if (withShortOps && before == ' ' && isWhereOpStarts(text, begin)) {
        add(name);
      }
    });
  }

  void addFlags(StringRef text) {
    forEachRun(text, isFlagCharacter, [&](StringRef run, size_t) { add(run.ltrim('-')); });
  }

  void addTest(StringRef text) {
    addNames(text, /*withShortOps=*/true);
    for (StringRef keyword : {"RUN:", "DEFINE:"})
      for (size_t at = 0; (at = text.find(keyword, at)) != StringRef::npos; ++at)
        addFlags(text.slice(at, text.find('\n', at)));
  }

  void addCode(StringRef text, Language language) {
    for (const CodeToken &token : tokenize(text, language)) {
      if (token.isString()) {
        addNames(token, /*withShortOps=*/false);
        if (token.contains('-') || !token.contains(' '))
          addFlags(token);
      } else if (token.isWord() && llvm::any_of(token, llvm::isUpper)) {
        add(token);
        // The class of the record `Acme_AddOp` is `AddOp`.
        if (language == Language::TableGen && token.contains('_'))
          add(token.split('_').second);
        if (emitsDiagnostic(token))
          add(emitsMark);
      }
    }
  }

  llvm::DenseSet<Word> words;
};

} // namespace

/// It has 31 bits, since a `DenseSet` keeps the highest numbers for itself.
Word hashOf(StringRef word) { return llvm::xxh3_64bits(word) & INT32_MAX; }

std::optional<Language> languageOf(StringRef path) {
  return llvm::StringSwitch<std::optional<Language>>(llvm::sys::path::extension(path))
      .Cases({".mlir", ".ttir", ".ttgir", ".fir"}, Language::Mlir)
      .Case(".td", Language::TableGen)
      .Cases({".cpp", ".cc", ".cxx", ".h", ".hpp"}, Language::Cpp)
      .Case(".py", Language::Python)
      .Default(std::nullopt);
}

bool emitsDiagnostic(StringRef function) {
  return function == "attachNote" || (function.starts_with("emit") &&
                                      (function.contains("Err") || function.ends_with("Warning") ||
                                       function.ends_with("Remark")));
}

bool isWhereOpStarts(StringRef text, size_t offset) {
  StringRef before = text.take_front(offset).rtrim(" \t");
  if (before.empty() || before.ends_with("\n"))
    return true;
  if (!before.consume_back("="))
    return false;
  // An op's results are short, and its line may be huge.
  before = before.take_back(maxWordBytes);
  before = before.substr(before.rfind('\n') + 1).ltrim();
  return before.starts_with("%") && !before.contains('=');
}

bool isRunLine(StringRef line) { return line.contains("RUN:") || line.contains("DEFINE:"); }

std::vector<Word> wordsOf(StringRef text, Language language) {
  Collector collector;
  language == Language::Mlir ? collector.addTest(text) : collector.addCode(text, language);
  std::vector<Word> words(collector.words.begin(), collector.words.end());
  llvm::sort(words);
  return words;
}

} // namespace mlird::index
