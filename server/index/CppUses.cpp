#include "index/CppUses.h"

#include "index/CppScopes.h"
#include "llvm/ADT/StringSwitch.h"

#include <optional>

namespace mlird::index {
namespace {

/// How far back the start of a statement is looked for. A list of patterns can be long.
constexpr size_t maxStatementTokens = 5000;

/// These names are fixed by what TableGen declares.
Role roleOfMethod(StringRef name) {
  return llvm::StringSwitch<Role>(name)
      .Cases({"verify", "verifyRegions", "verifySymbolUses"}, Role::Verifier)
      .Case("fold", Role::Folder)
      .Cases({"canonicalize", "getCanonicalizationPatterns"}, Role::Canonicalization)
      .Case("parse", Role::Parser)
      .Case("print", Role::Printer)
      .StartsWith("inferReturnType", Role::TypeInference)
      .Default(Role::Method);
}

/// `struct Name : Base<...> { ... }`
struct ClassHead {
  size_t name, body, end;
};

class Reader {
public:
  Reader(FilePlaces &file, ArrayRef<CodeToken> tokens)
      : file(file), tokens(tokens), scopes(tokens) {}

  void findClass(const Subject &subject, ArrayRef<std::string> rivals) {
    for (size_t index = 0; index < tokens.size(); ++index) {
      if (tokens[index] != subject.cppClass)
        continue;
      scopes.advanceTo(index);
      if (isTemplateParameter(index))
        index = endOfDeclaration(index) - 1;
      else if (CppScopes::Match match = scopes.match(index, subject.cppNamespace, rivals))
        addUse(index, subject.kind == Subject::Op).isGuess = match == CppScopes::Guess;
    }
  }

  void findPass(ArrayRef<std::string> words) {
    for (size_t index = 0; index < tokens.size(); ++index) {
      if (!llvm::is_contained(words, tokens[index]))
        continue;
      std::optional<ClassHead> head = is(index + 1, "<") ? classWithBase(index) : std::nullopt;
      if (head)
        file.add(tokens[findBody(*head)], Role::Body, tokens[head->name]);
      else
        file.add(tokens[index], Role::Cpp);
    }
  }

private:
  /// An index before the first token has wrapped around, and is past the last.
  bool is(size_t index, StringRef text) const {
    return index < tokens.size() && tokens[index] == text;
  }

  /// Whether the parameters that open at `index` are followed by a function's body.
  bool hasBody(size_t index) const {
    if (!is(index, "("))
      return false;
    for (index = skipBrackets(tokens, index); index < tokens.size() && tokens[index].isWord();)
      ++index;
    return is(index, "{") || is(index, "->");
  }

  size_t startOfStatement(size_t index) const {
    size_t limit = index - std::min(index, maxStatementTokens);
    while (index > limit && !llvm::is_contained({";", "{", "}"}, tokens[index - 1]))
      --index;
    return index;
  }

  /// `template <typename AddOp>` hides the class.
  bool isTemplateParameter(size_t index) const {
    return (is(index - 1, "typename") || is(index - 1, "class")) &&
           (is(index + 1, ">") || is(index + 1, ","));
  }

  size_t endOfDeclaration(size_t index) const {
    while (index < tokens.size() && !is(index, "{") && !is(index, ";"))
      ++index;
    return is(index, "{") ? skipBrackets(tokens, index) : index;
  }

  /// The class among whose bases a token is.
  std::optional<ClassHead> classWithBase(size_t index) const {
    size_t at = startOfStatement(index);
    if (is(at, "template") && is(at + 1, "<"))
      at = skipBrackets(tokens, at + 1);
    if (!is(at, "struct") && !is(at, "class"))
      return std::nullopt;
    size_t name = at + 1, colon = name;
    for (; colon < index && !is(colon, ":");
         colon = is(colon, "<") ? skipBrackets(tokens, colon) : colon + 1)
      if (tokens[colon].isWord() && !is(colon, "final"))
        name = colon;
    size_t body = index;
    while (body < tokens.size() && !is(body, "{") && !is(body, ";"))
      ++body;
    return colon < index && is(body, "{")
               ? std::optional(ClassHead{name, body, skipBrackets(tokens, body)})
               : std::nullopt;
  }

  /// The definition of `runOnOperation`, inside the class or after it; or else the class's name.
  size_t findBody(ClassHead head) const {
    for (size_t index = head.body; index < tokens.size(); ++index)
      if (is(index, "runOnOperation") && hasBody(index + 1) &&
          (index < head.end || (is(index - 1, "::") && is(index - 2, tokens[head.name]))))
        return index;
    return head.name;
  }

  bool mentions(size_t begin, size_t end, llvm::function_ref<bool(StringRef)> isWanted) const {
    return llvm::any_of(tokens.slice(begin, std::min(end, tokens.size()) - begin), isWanted);
  }

  /// A project's own bases of patterns say what they are only in their names.
  static bool soundsLikePattern(StringRef name) {
    return name.contains("Pattern") || name.contains("Rewrit") || soundsLikeConversion(name);
  }
  static bool soundsLikeConversion(StringRef name) {
    return name.contains("Conver") || name.contains("Lower");
  }

  Place &addPattern(size_t name, bool isConversion) {
    return file.add(tokens[name], isConversion ? Role::Conversion : Role::Pattern, tokens[name]);
  }

  /// For an op that is the first argument of the template at `outer`. Null if that is no pattern.
  Place *addTemplateUse(size_t outer, size_t index) {
    if (std::optional<ClassHead> head = classWithBase(index)) {
      bool isPattern =
          soundsLikePattern(tokens[outer]) ||
          mentions(head->body, head->end, [](StringRef word) { return word == "matchAndRewrite"; });
      return isPattern ? &addPattern(head->name, soundsLikeConversion(tokens[outer])) : nullptr;
    }
    // `LogicalResult Convert<AddOp>::matchAndRewrite(...) {`
    if (size_t after = skipBrackets(tokens, outer + 1);
        is(after, "::") && is(after + 1, "matchAndRewrite") && hasBody(after + 2))
      return &addPattern(outer, soundsLikeConversion(tokens[outer]));
    size_t start = startOfStatement(index), before = scopes.startOfName(outer) - 1;
    if (is(start, "using") && is(start + 2, "=") && before == start + 2 && scopes.isAtTop() &&
        soundsLikePattern(tokens[outer]))
      return &addPattern(start + 1, soundsLikeConversion(tokens[outer]));
    // `patterns.add<Fuse<AddOp>, Fuse<MulOp>>(...)`
    for (size_t call = start; call + 1 < outer; ++call)
      if ((is(call, "add") || is(call, "insert")) && is(call + 1, "<") &&
          skipBrackets(tokens, call + 1) > index)
        return &addPattern(outer, soundsLikeConversion(tokens[outer]));
    return nullptr;
  }

  Place &addUse(size_t index, bool isOp) {
    if (scopes.isAtTop() && is(index + 1, "::") && hasBody(index + 3))
      return file.add(tokens[index + 2], roleOfMethod(tokens[index + 2]), tokens[index + 2]);
    size_t before = scopes.startOfName(index) - 1;
    before -= is(before, "::");
    bool isArgument = is(index + 1, ">") || is(index + 1, ",");
    if (Place *pattern =
            isOp && isArgument && is(before, "<") ? addTemplateUse(before - 1, index) : nullptr)
      return *pattern;
    // `struct Model : Interface::ExternalModel<Model, AddOp>`
    if (std::optional<ClassHead> head =
            isArgument && is(before, ",") && is(before - 3, "ExternalModel") ? classWithBase(index)
                                                                             : std::nullopt)
      return file.add(tokens[head->name], Role::Method, tokens[head->name]);
    // `LogicalResult fuse(AddOp op, PatternRewriter &rewriter) {`
    if (isOp && scopes.isAtTop() && is(before, "(") && is(before - 2, "LogicalResult") &&
        hasBody(before) && skipBrackets(tokens, before) <= index + 9 &&
        mentions(index, index + 6, [](StringRef word) { return word == "PatternRewriter"; }))
      return addPattern(before - 1, /*isConversion=*/false);
    return file.add(tokens[index], Role::Cpp);
  }

  FilePlaces &file;
  ArrayRef<CodeToken> tokens;
  CppScopes scopes;
};

} // namespace

void addCppUses(FilePlaces &file, ArrayRef<CodeToken> tokens, const Subject &subject,
                ArrayRef<std::string> rivals) {
  Reader(file, tokens).findClass(subject, rivals);
}

std::vector<std::string> cppWordsOf(const Subject &pass) {
  if (pass.record.empty())
    return {};
  return {pass.record + "Base", "create" + pass.record, "create" + pass.record + "Pass"};
}

void addCppPassUses(FilePlaces &file, ArrayRef<CodeToken> tokens, const Subject &pass) {
  Reader(file, tokens).findPass(cppWordsOf(pass));
}

} // namespace mlird::index
