#include "tablegen/engine/Errors.h"

#include "index/Store.h"
#include "problem/Wording.h"
#include "text/Spelling.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlird::tablegen {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::vector<std::string> tableGenFilesIn(const std::string &folder, bool isDeep) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error)) {
    if (!isDeep)
      entry.no_push();
    if (entry->path().ends_with(".td"))
      files.push_back(entry->path());
  }
  llvm::sort(files);
  return files;
}

void suggest(Problem &problem, StringRef meant) {
  problem.help = "Did you mean '" + meant.str() + "'?";
  problem.payload = payload::Replacement{meant.str()};
}

void excuse(Problem &problem, std::string reason) {
  std::tie(problem.code, problem.severity, problem.help) =
      std::tuple(Code::TableGenUnknown, Severity::Information, std::move(reason));
}

std::string otherVersion() {
  return "It may be from another version of MLIR than " + std::to_string(LLVM_VERSION_MAJOR) +
         ", so this record is not checked. \"tablegenIncludeDirs\" can name yours.";
}

bool isUpstream(StringRef file, const schema::Index &upstream) {
  return file.starts_with(upstream.includeFolder + "/");
}

/// Whether the files of MLIR that are read are those of the project's own version.
bool isVersionCertain(const Check &request, const schema::Index &upstream) {
  return request.hasOwnMlir || isUpstream(request.source.file.path, upstream);
}

class Explainer {
public:
  Explainer(const Check &request, const Syntax &syntax, const schema::ParsedTableGen &parsed,
            ArrayRef<Entity> visible, ArrayRef<std::string> includeFolders,
            const schema::Index &upstream)
      : request(request), syntax(syntax), parsed(parsed), visible(visible),
        includeFolders(includeFolders), upstream(upstream), own(request.source.file.path),
        isStrict(isVersionCertain(request, upstream)) {}

  std::vector<Problem> explain() {
    std::vector<Problem> problems;
    bool hasOtherFile = false;
    for (const schema::TableGenError &error : parsed.errors) {
      Problem problem = problemOf(syntax, own, error);
      if (error.file != own) {
        lacksSomething = true;
        excuse(problem, "What depends on it is not checked.");
        if (std::exchange(hasOtherFile, true))
          continue;
      } else if (!error.missingFile.empty()) {
        explainInclude(error.missingFile, problem);
      } else if (auto undefined = findPhrase(error.message, Phrase::UndefinedRecord)) {
        explainName(undefined->back(), problem);
      } else if (auto field = findPhrase(error.message, Phrase::UnknownField)) {
        explainField(field->front(), problem);
      }
      problems.push_back(std::move(problem));
    }
    return problems;
  }

private:
  void explainInclude(StringRef name, Problem &problem) {
    if (const Statement *statement = syntax.statementAt(problem.range.begin))
      problem.range = syntax.rangeOf(statement->included());
    StringRef folder = path::parent_path(name);
    std::vector<std::string> neighbours;
    for (const std::string &top : includeFolders)
      for (const std::string &file :
           tableGenFilesIn(top + (folder.empty() ? "" : "/") + folder.str(), /*isDeep=*/false))
        neighbours.push_back(file.substr(top.size() + 1));
    std::vector<StringRef> stems;
    for (StringRef each : neighbours)
      stems.push_back(path::filename(each));
    lacksSomething = true;
    if (std::vector<StringRef> meant = similarWords(path::filename(name), stems);
        !meant.empty() && !isUsedElsewhere(name))
      suggest(problem, neighbours[llvm::find(stems, meant.front()) - stems.begin()]);
    else
      excuse(problem, "It may be of a dependency that is not checked out, so what needs it is not "
                      "checked. \"tablegenIncludeDirs\" can say where it is.");
  }

  /// The project's other files, and then upstream's.
  ArrayRef<std::pair<std::string, std::string>> others() {
    if (texts.empty()) {
      std::vector<std::string> files = request.surroundings.files;
      llvm::append_range(files, tableGenFilesIn(upstream.includeFolder + "/mlir", /*isDeep=*/true));
      for (const std::string &file : files)
        if (file != own)
          texts.emplace_back(file, index::readText(file));
    }
    return texts;
  }

  /// A slip is made in one place.
  bool isUsedElsewhere(StringRef word) {
    return llvm::any_of(others(), [&](const auto &other) {
      return !StringRef(other.first).starts_with(upstream.includeFolder) &&
             StringRef(other.second).contains(word) &&
             llvm::any_of(index::tokenize(other.second, index::Language::TableGen),
                          [&](const CodeToken &token) {
                            return token == word || (token.isString() && token.inside() == word);
                          });
    });
  }

  /// As an `include` would name it; or empty. Of several, the nearest to this file, and then the
  /// least deep.
  std::string findDefiningFile(StringRef name) {
    std::vector<StringRef> found;
    for (const auto &[file, text] : others())
      if (StringRef(text).contains(name) &&
          llvm::any_of(schema::splitStatements(text), [&](const Statement &each) {
            return each.name() == name &&
                   each.text.drop_front(each.header[0].size()).ltrim().starts_with(name);
          }))
        found.emplace_back(file);
    auto nearest = std::ranges::max_element(found, {}, [&](StringRef file) {
      return std::pair(std::ranges::mismatch(file, own).in1 - file.begin(), -std::ssize(file));
    });
    if (nearest == found.end() || llvm::is_contained(parsed.files, *nearest))
      return "";
    for (const std::string &folder : includeFolders)
      if (StringRef inside = *nearest; inside.consume_front(folder + "/"))
        return inside.str();
    return "";
  }

  void offerInclude(const std::string &file, Problem &problem) const {
    Text text(syntax.text);
    Offset place = text.lineAround(syntax.rangeOf(syntax.statements.front().text).begin).begin;
    for (const Statement &each : ArrayRef(syntax.statements).take_while([](const Statement &one) {
           return !one.included().empty();
         }))
      place = text.lineRange(text.lineOf(syntax.rangeOf(each.text).end) + 1).begin;
    problem.help = "It is defined in " + file + ".";
    problem.payload = payload::Remedy{
        "Include " + file, {{{place, place}, "include \"" + file + "\"" + text.lineBreak().str()}}};
  }

  void explainName(StringRef name, Problem &problem) {
    // TableGen may point at the token after the name.
    ArrayRef<CodeToken> before = syntax.tokensBefore(problem.range.end).take_back(3);
    if (const CodeToken *token = llvm::find(before, name); token != before.end())
      problem.range = syntax.rangeOf(*token);
    if (syntax.find(name)) {
      problem.help = "It must be defined before it is used.";
      return;
    }
    std::vector<StringRef> names;
    for (const Entity &entity : visible)
      names.emplace_back(entity.name);
    for (const Statement &statement : syntax.statements)
      names.push_back(syntax.nameOf(statement));
    std::vector<StringRef> meant = similarWords(name, names);
    std::string file = findDefiningFile(name);
    if (!file.empty() && !lacksSomething)
      offerInclude(file, problem);
    else if (!meant.empty() && file.empty() &&
             (isStrict || (llvm::count(syntax.tokens, name) == 1 && !isUsedElsewhere(name))))
      suggest(problem, meant.front());
    else if (lacksSomething)
      excuse(problem, "It may be in a file that could not be read, so this record is not checked.");
    else if (!isStrict)
      excuse(problem, otherVersion());
  }

  void explainField(StringRef name, Problem &problem) {
    ArrayRef<CodeToken> before = syntax.tokensBefore(problem.range.end).take_back(3);
    if (const CodeToken *token = llvm::find(before, name); token != before.end())
      problem.range = syntax.rangeOf(*token);
    // A field is declared, or set, as `... name =` or `... name;`.
    llvm::StringSet<> fields;
    for (const std::string &file : parsed.files) {
      Syntax other(file == own ? syntax.text : index::readText(file));
      ArrayRef<CodeToken> all = other.tokens;
      for (auto [type, word, mark] : llvm::zip(all, all.drop_front(std::min<size_t>(1, all.size())),
                                               all.drop_front(std::min<size_t>(2, all.size()))))
        if (word.isWord() && type != "let" && (type.isWord() || type == ">") &&
            (mark == "=" || mark == ";"))
          fields.insert(word);
    }
    std::vector<StringRef> meant = similarWords(name, llvm::to_vector(fields.keys()));
    if (!meant.empty() && meant.front() != name && !isUsedElsewhere(name))
      suggest(problem, meant.front());
    else if (!isStrict && !fields.contains(name))
      excuse(problem, otherVersion());
  }

  const Check &request;
  const Syntax &syntax;
  const schema::ParsedTableGen &parsed;
  ArrayRef<Entity> visible;
  ArrayRef<std::string> includeFolders;
  const schema::Index &upstream;
  const std::string &own;
  bool isStrict;
  /// Whether an earlier error has left out a file, or a part of another.
  bool lacksSomething = false;
  std::vector<std::pair<std::string, std::string>> texts;
};

} // namespace

Problem problemOf(const Syntax &syntax, StringRef path, const schema::TableGenError &error) {
  if (error.file != path) {
    auto leadsThere = [&](const Statement &each) {
      return !each.included().empty() && StringRef(error.file).ends_with(each.included());
    };
    auto include = llvm::find_if(syntax.statements, leadsThere);
    StringRef place = include != syntax.statements.end() ? include->included()
                      : syntax.statements.empty()        ? StringRef(syntax.text).take_front(0)
                                                         : syntax.statements.front().header[0];
    return {syntax.rangeOf(place), Code::TableGen,
            (error.file.empty() ? ""
                                : "in " + path::filename(error.file).str() + ", line " +
                                      std::to_string(error.line) + ": ") +
                error.message};
  }
  // A place between two tokens means the next.
  std::optional<size_t> token =
      syntax.tokenAt(std::min<size_t>(error.offset + 1, syntax.text.size()));
  if (token && *token > 0 && syntax.rangeOf(syntax.tokens[*token]).begin > error.offset)
    --*token;
  Range range = token ? syntax.rangeOf(syntax.tokens[*token].split('\n').first)
                      : Range{error.offset, error.offset};
  return {range, Code::TableGen, error.message};
}

std::vector<Problem> explainErrors(const Check &request, const Syntax &syntax,
                                   const schema::ParsedTableGen &parsed, ArrayRef<Entity> visible,
                                   ArrayRef<std::string> includeFolders,
                                   const schema::Index &upstream) {
  return Explainer(request, syntax, parsed, visible, includeFolders, upstream).explain();
}

void excuseUpstreamOp(const Check &request, ArrayRef<Entity> visible, const schema::Index &upstream,
                      Problem &problem) {
  auto isNamed = [&](const Entity &entity) {
    return entity.kind == Entity::Op && isUpstream(entity.file, upstream) &&
           StringRef(problem.message).contains("'" + entity.irName + "'");
  };
  if (!isVersionCertain(request, upstream) && llvm::any_of(visible, isNamed))
    excuse(problem, otherVersion());
}

} // namespace mlird::tablegen
