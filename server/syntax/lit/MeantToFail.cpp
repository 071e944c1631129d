#include "syntax/lit/MeantToFail.h"

#include "syntax/lit/RunLines.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {
namespace {

/// One of lit's conditions, such as `a && !(b || c)`. Only lit's configuration knows all the
/// features of a build, so the value may be unknown.
class Condition {
public:
  enum Truth : uint8_t { False, Unknown, True };

  static Truth evaluate(StringRef text, ArrayRef<std::string> features) {
    Condition condition(text, features);
    Truth truth = text.size() <= maxBytes ? condition.readAny() : Unknown;
    return condition.rest.trim().empty() ? truth : Unknown;
  }

private:
  static constexpr size_t maxBytes = 1000;
  Condition(StringRef text, ArrayRef<std::string> features) : rest(text), features(features) {}

  bool take(StringRef symbol) { return (rest = rest.ltrim()).consume_front(symbol); }

  Truth readAny() {
    Truth truth = readAll();
    while (take("||"))
      truth = std::max(truth, readAll());
    return truth;
  }

  Truth readAll() {
    Truth truth = readOne();
    while (take("&&"))
      truth = std::min(truth, readOne());
    return truth;
  }

  Truth readOne() {
    if (take("!"))
      return static_cast<Truth>(True - readOne());
    if (take("(")) {
      Truth truth = readAny();
      return take(")") ? truth : Unknown;
    }
    StringRef name = rest.take_until([](char c) { return StringRef(" \t\r&|)").contains(c); });
    rest = rest.drop_front(name.size());
    return truthOf(name);
  }

  Truth truthOf(StringRef feature) const {
    if (llvm::is_contained({"*", "true", "target={{.*}}"}, feature) ||
        llvm::is_contained(features, feature))
      return True;
    // lit names the system, and some suites add it without the prefix.
    feature.consume_front("system-");
    if (feature == "linux")
      return True;
    return llvm::is_contained(
               {"false", "windows", "darwin", "aix", "zos", "freebsd", "netbsd", "solaris"},
               feature)
               ? False
               : Unknown;
  }

  StringRef rest;
  ArrayRef<std::string> features;
};

bool isMarked(const Text &text, ArrayRef<std::string> features) {
  constexpr std::array<std::pair<StringRef, Condition::Truth>, 3> marks{
      {{"XFAIL:", Condition::True},
       {"UNSUPPORTED:", Condition::True},
       {"REQUIRES:", Condition::False}}};
  // lit finds a keyword anywhere in a line, also outside a comment.
  for (Offset offset = 0; offset < text.size(); offset += text.pageFrom(offset).size())
    for (auto [keyword, truth] : marks)
      for (StringRef rest = text.pageFrom(offset); !(rest = rest.split(keyword).second).empty();)
        for (StringRef condition : llvm::split(rest.split('\n').first, ','))
          if (Condition::evaluate(condition, features) == truth)
            return true;
  return false;
}

/// Whether the first command is under `not`, or in a pipeline that `|| true` follows.
bool mayFail(ArrayRef<Command> commands) {
  ArrayRef<Command> rest = commands.drop_while(std::mem_fn(&Command::piped));
  return commands.front().negated ||
         (rest.front().hasFallback && llvm::is_contained({"true", ":"}, rest[1].tool().rtrim(')')));
}

} // namespace

bool isMeantToFail(const Tree &tree, ArrayRef<std::string> features) {
  bool hasExcuse = false, mustPass = false, hasParts = false;
  for (const RunLine &line : findRunLines(tree)) {
    bool isPipedIn = false;
    for (auto [index, command] : llvm::enumerate(line.commands)) {
      bool readsTest =
          isPipedIn || command.input == "%s" || llvm::is_contained(command.words, "%s");
      bool readsIr = command.isOpt() || command.tool().contains("-translate") || command.mayRunIr();
      hasParts |= readsTest && command.tool().starts_with("split-file");
      bool isExcused = mayFail(ArrayRef(line.commands).drop_front(index));
      // Such as the test's bytecode, in `%s.bc`.
      bool readsOtherForm =
          llvm::any_of(command.words, [](StringRef word) { return word.starts_with("%s."); });
      hasExcuse |= readsIr && isExcused && (readsTest || readsOtherForm || hasParts);
      // Such a test is a template, and need not be IR as it stands.
      bool rewritesTest = readsTest && command.tool() == "sed";
      hasExcuse |= rewritesTest;
      mustPass |= readsIr && !isExcused && readsTest;
      isPipedIn = readsTest && !readsIr && !rewritesTest && command.piped;
    }
  }
  return (hasExcuse && !mustPass) || isMarked(tree.text(), features);
}

} // namespace mlird::syntax
