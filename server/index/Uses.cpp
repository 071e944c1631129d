#include "index/CppUses.h"
#include "index/Questions.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Path.h"

#include <set>

namespace mlird::index {
namespace {

/// Visits each stretch of `text` that is `name`, and no part of a longer one.
void forEachWhole(StringRef text, StringRef name, bool isFlag,
                  llvm::function_ref<void(StringRef)> visit) {
  for (size_t at = 0; !name.empty() && (at = text.find(name, at)) != StringRef::npos;
       at += name.size()) {
    StringRef before = text.take_front(at), after = text.substr(at + name.size());
    if (isFlag) {
      // A flag's own dashes follow a space or a quote, and those inside a longer name a word.
      before = before.rtrim('-');
      if ((before.empty() || !isWordCharacter(before.back())) &&
          (after.empty() || !isFlagCharacter(after[0])))
        visit(text.substr(at, name.size()));
      continue;
    }
    bool startsHere =
        before.empty() || !isWordCharacter(name[0]) ||
        !(isNameCharacter(before.back()) || StringRef("!#%@^").contains(before.back()));
    after = after.ltrim(".$");
    if (startsHere && (after.empty() || !isWordCharacter(after[0])))
      visit(text.substr(at, name.size()));
  }
}

std::pair<StringRef, StringRef> splitDialect(StringRef name) {
  return {name.take_front(name.find('.') + 1), name.split('.').second};
}

bool mayBeIn(const File &file, const Subject &subject) {
  auto [dialect, shortName] = splitDialect(subject.name);
  return (!subject.name.empty() && file.has(subject.name)) ||
         (subject.mayBeShort && file.has(dialect) && file.has(shortName));
}

class Finder {
public:
  Finder(const Store &store, const FindUses &question)
      : store(store), question(question), subject(question.subject),
        isPass(subject.kind == Subject::Pass) {}

  Places find() {
    findRivals();
    std::vector<std::string> words = isPass ? cppWordsOf(subject) : std::vector{subject.cppClass};
    llvm::append_values(words, subject.record, question.onlyImplementation ? "" : subject.name);
    std::erase(words, "");
    std::vector<Word> hashes;
    llvm::append_range(hashes, llvm::map_range(words, hashOf));

    Places answer;
    std::set<std::string> paths;
    for (const File &file : store.files()) {
      bool isTest = file.language == Language::Mlir;
      bool has = isTest ? mayBeIn(file, subject)
                        : llvm::any_of(hashes, [&](Word word) { return file.has(word); });
      answer.tests += isTest && has;
      if (has && !(isTest && question.onlyImplementation))
        paths.insert(file.path);
    }
    for (const auto &[path, text] : question.unsaved)
      if (store.holds(path) && languageOf(path) && !question.onlyImplementation)
        paths.insert(path);

    std::vector<std::string> ordered(paths.begin(), paths.end());
    std::vector<Places> parts(ordered.size());
    llvm::parallelFor(0, ordered.size(),
                      [&](size_t index) { parts[index] = search(ordered[index]); });
    for (Places &part : parts) {
      for (Place &place : part.places)
        answer.places.emplace_back(std::move(place)).file = answer.files.size();
      llvm::append_range(answer.files, part.files);
    }
    // Within one test, its IR, its checks and its RUN lines stay in their order.
    std::ranges::stable_sort(answer.places, {}, [](const Place &place) {
      return std::pair(isInTest(place.role) ? Role::Test : place.role, place.isGuess);
    });
    return answer;
  }

private:
  /// The namespaces of the folders in which another record has the same class.
  void findRivals() {
    std::set<StringRef> folders;
    for (const File *file : store.with(subject.cppClass, Language::TableGen))
      folders.insert(llvm::sys::path::parent_path(file->path));
    for (const File *file : store.with("cppNamespace", Language::TableGen)) {
      if (!folders.contains(llvm::sys::path::parent_path(file->path)))
        continue;
      std::string text = readText(file->path);
      std::vector<CodeToken> tokens = tokenize(text, Language::TableGen);
      for (size_t index = 0; index + 2 < tokens.size(); ++index)
        if (std::string space = tokens[index] == "cppNamespace" && tokens[index + 2].isString()
                                    ? "::" + tokens[index + 2].inside().ltrim(':').str()
                                    : subject.cppNamespace;
            !StringRef(subject.cppNamespace).ends_with(space) && !llvm::is_contained(rivals, space))
          rivals.push_back(space);
    }
  }

  Places search(const std::string &path) const {
    auto unsaved = question.unsaved.find(path);
    FilePlaces file(path, unsaved == question.unsaved.end() ? readText(path) : unsaved->second);
    if (Language language = *languageOf(path); language == Language::Mlir)
      searchTest(file);
    else
      searchCode(file, language);
    if (question.withLines)
      file.addLines();
    if (question.onlyImplementation)
      llvm::erase_if(file.places, [](const Place &place) { return !isImplementation(place.role); });
    Places found;
    file.moveTo(found);
    return found;
  }

  void searchTest(FilePlaces &file) const {
    auto add = [&](StringRef written) {
      StringRef line = file.lineAround(written),
                before = line.take_front(written.data() - line.data());
      Role role = isRunLine(before)       ? Role::RunLine
                  : before.contains("//") ? Role::Check
                                          : Role::Test;
      if (!isPass || role == Role::RunLine)
        file.add(written, role);
    };
    forEachWhole(file.text, subject.name, isPass, add);
    auto [dialect, shortName] = splitDialect(subject.name);
    if (subject.kind == Subject::Type || subject.kind == Subject::Attribute)
      forEachWhole(file.text, (dialect.drop_back() + "<" + shortName).str(), false, add);
    if (subject.mayBeShort)
      forEachWhole(file.text, shortName, false, [&](StringRef written) {
        // An entry of a dictionary may start a line too.
        size_t offset = written.data() - file.text.data();
        if (isWhereOpStarts(file.text, offset) &&
            !StringRef(file.text).substr(offset + written.size()).ltrim(' ').starts_with("="))
          file.add(written, Role::Test).isGuess = true;
      });
  }

  void searchCode(FilePlaces &file, Language language) const {
    std::vector<CodeToken> tokens = tokenize(file.text, language);
    if (language == Language::Cpp && isPass)
      addCppPassUses(file, tokens, subject);
    else if (language == Language::Cpp && !subject.cppClass.empty())
      addCppUses(file, tokens, subject, rivals);
    for (auto [index, token] : llvm::enumerate(tokens))
      if (token.isString() && !question.onlyImplementation)
        forEachWhole(token, subject.name, isPass, [&](StringRef written) {
          // A pass's name may be a plain word, as `inline` is.
          if (!isPass || written.contains('-') || token.inside() == written)
            file.add(written, language == Language::TableGen ? Role::TableGenText : Role::String);
        });
      else if (language == Language::TableGen && token == subject.record)
        addRecordUse(file, ArrayRef(tokens).take_front(index + 1));
  }

  /// `def Name : Pat<(Record ...` matches the record's op. The record is the last of the tokens.
  void addRecordUse(FilePlaces &file, ArrayRef<CodeToken> tokens) const {
    ArrayRef<CodeToken> last = tokens.take_back(6);
    bool isPattern = last.size() == 6 && last[4] == "(" && last[3] == "<" && last[1] == ":" &&
                     last[2].contains("Pat");
    Place &place = !isPattern         ? file.add(tokens.back(), Role::TableGen)
                   : last[0] == "def" ? file.add(last[2], Role::Pattern, "Pat<>")
                                      : file.add(last[0], Role::Pattern, last[0]);
    // A record with no prefix, such as `AddOp`, may be another dialect's.
    place.isGuess = !rivals.empty() && subject.record == subject.cppClass;
  }

  const Store &store;
  const FindUses &question;
  const Subject &subject;
  bool isPass;
  std::vector<std::string> rivals;
};

} // namespace

Places findUses(const Store &store, const FindUses &question) {
  return Finder(store, question).find();
}

Unused findUnused(const Store &store, const FindUnused &question) {
  Unused unused;
  for (const Subject &subject : question.subjects)
    if (llvm::none_of(store.files(), [&](const File &file) {
          return file.language == Language::Mlir && mayBeIn(file, subject);
        }))
      unused.names.push_back(subject.name);
  return unused;
}

Places findClass(const Store &store, const FindClass &question) {
  Places answer;
  for (Language language : {Language::Cpp, Language::TableGen})
    for (const File *each : store.with(question.cppClass, language)) {
      FilePlaces file(each->path, readText(each->path));
      std::vector<CodeToken> tokens = tokenize(file.text, language);
      for (size_t index = 1; index + 1 < tokens.size(); ++index)
        if (tokens[index] == question.cppClass &&
            llvm::is_contained({"struct", "class", "def"}, tokens[index - 1]) &&
            tokens[index + 1] != ";")
          file.add(tokens[index], Role::Pattern, tokens[index]);
      file.moveTo(answer);
    }
  return answer;
}

} // namespace mlird::index
