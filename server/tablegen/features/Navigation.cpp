#include "tablegen/features/Navigation.h"

#include "features/docs/Markdown.h"
#include "llvm/Support/FileSystem.h"

namespace mlird::tablegen {
namespace {

using features::codeBlock, features::FilePosition, features::Hover, features::inlineCode;

/// The word at an offset, with what kind of name it is there.
struct Word {
  enum Kind : uint8_t { Name, Variable, Field } kind = Name;
  StringRef text;
  const Statement *statement = nullptr;
};

std::optional<Word> wordAt(const Syntax &syntax, Offset offset) {
  std::optional<size_t> index = syntax.tokenAt(offset);
  if (!index)
    return std::nullopt;
  const CodeToken &token = syntax.tokens[*index];
  const Statement *statement = syntax.statementAt(offset);
  StringRef before = *index > 0 ? StringRef(syntax.tokens[*index - 1]) : "";
  if (token.isWord())
    return Word{before == "$"     ? Word::Variable
                : before == "let" ? Word::Field
                                  : Word::Name,
                token, statement};
  StringRef all = syntax.text;
  size_t begin = offset + all.substr(offset).starts_with("$");
  while (begin > 0 && index::isWordCharacter(all[begin - 1]))
    --begin;
  if (!token.isString() || begin == 0 || all[begin - 1] != '$')
    return std::nullopt;
  return Word{Word::Variable, all.substr(begin).take_while(index::isWordCharacter), statement};
}

/// In its own statement: the `:$name` of a variable, or the parameter of a template.
StringRef findDeclaration(const Syntax &syntax, const Word &word) {
  if (!word.statement || word.kind == Word::Field)
    return {};
  ArrayRef<CodeToken> tokens = syntax.tokensOf(*word.statement);
  std::vector<StringRef> parameters = syntax.parametersOf(*word.statement);
  for (size_t at = 1; at < tokens.size(); ++at) {
    auto declares = [&](StringRef parameter) {
      return parameter.split('=').first.rtrim().end() == tokens[at].end();
    };
    if (tokens[at] == word.text &&
        (word.kind == Word::Variable ? tokens[at - 1] == "$" : llvm::any_of(parameters, declares)))
      return tokens[at];
  }
  return {};
}

/// The record of a statement, and in case that has an error, its classes.
std::vector<std::string> ownersOf(const Syntax &syntax, const Word &word) {
  std::vector<std::string> names;
  if (word.statement) {
    names.push_back(syntax.nameOf(*word.statement).str());
    llvm::append_range(
        names, llvm::map_range(syntax.basesOf(*word.statement), std::mem_fn(&StringRef::str)));
  }
  return names;
}

std::string describeEntity(const Entity &entity, const Description &description) {
  std::string out = codeBlock(signatureOf(entity), "tablegen");
  if (!description.syntaxLine.empty())
    out += codeBlock(description.syntaxLine);
  for (const std::string &prose : {entity.summary, description.comment})
    out += prose.empty() ? "" : "\n" + features::tameMarkdown(prose) + "\n";
  std::string fields;
  for (const Description::Field &field :
       entity.isClass ? ArrayRef<Description::Field>() : ArrayRef(description.fields))
    // Most fields of an op have nothing in them.
    if (!llvm::is_contained({"?", "\"\"", "[]", "0", "[{}]", "(region)", "(successor)", "(ins)"},
                            field.value) &&
        field.name != "description" && field.name != "summary")
      fields += field.type + " " + field.name + " = " + field.value + ";\n";
  return fields.empty() ? out
                        : out + "\n---\n\n" + codeBlock(StringRef(fields).rtrim(), "tablegen");
}

} // namespace

std::string signatureOf(const Entity &entity) {
  return (entity.isClass ? "class " : "def ") + entity.name +
         (entity.parameters.empty() ? "" : "<" + llvm::join(entity.parameters, ", ") + ">");
}

std::string findIncluded(const Snapshot &snapshot, const Statement &include) {
  for (const std::string &folder : snapshot.checked->includeFolders)
    if (std::string path = folder + "/" + include.included().str();
        llvm::sys::fs::is_regular_file(path))
      return path;
  return "";
}

Task<std::optional<features::Target>> findDefinition(worker::Pool &pool, Snapshot snapshot,
                                                     Offset offset) {
  const Syntax &syntax = *snapshot.syntax;
  if (const Statement *statement = syntax.statementAt(offset);
      statement && !statement->included().empty())
    if (std::string path = findIncluded(snapshot, *statement); !path.empty())
      co_return FilePosition{path, {}};
  std::optional<Word> word = wordAt(syntax, offset);
  if (!word)
    co_return std::nullopt;
  if (StringRef declaration = findDeclaration(syntax, *word); !declaration.empty())
    co_return syntax.rangeOf(declaration);
  if (const Statement *own = word->kind == Word::Name ? syntax.find(word->text) : nullptr)
    co_return syntax.rangeOf(syntax.nameOf(*own));
  if (const Entity *entity = word->kind == Word::Name ? snapshot.find(word->text) : nullptr)
    co_return FilePosition{entity->file, {entity->line, entity->column}};
  Description described = co_await snapshot.describe(pool, ownersOf(syntax, *word));
  for (const Description::Field &field : described.fields)
    if (field.name == word->text && word->kind != Word::Variable && !field.file.empty())
      co_return FilePosition{field.file, {field.line, 0}};
  co_return std::nullopt;
}

Task<std::optional<Hover>> hover(worker::Pool &pool, Snapshot snapshot, Offset offset) {
  const Syntax &syntax = *snapshot.syntax;
  std::optional<Word> word = wordAt(syntax, offset);
  if (!word || llvm::is_contained({"let", "def", "class", "include", "in"}, word->text))
    co_return std::nullopt;
  Range range = syntax.rangeOf(word->text);
  if (StringRef declaration = word->kind == Word::Name ? findDeclaration(syntax, *word) : "";
      !declaration.empty())
    for (StringRef parameter : syntax.parametersOf(*word->statement))
      if (parameter.end() >= declaration.end())
        co_return Hover{range, codeBlock(parameter, "tablegen")};
  if (const Entity *entity = word->kind == Word::Name ? snapshot.find(word->text) : nullptr) {
    std::vector<std::string> names{entity->name};
    co_return Hover{range, describeEntity(*entity, co_await snapshot.describe(pool, names))};
  }
  Description described = co_await snapshot.describe(pool, ownersOf(syntax, *word));
  for (const auto &[name, role] : described.variables)
    if (name == word->text && word->kind == Word::Variable)
      co_return Hover{range, inlineCode("$" + name) + ", " + features::tameMarkdown(role) + "\n"};
  for (const Description::Field &field : described.fields)
    if (field.name == word->text && word->kind != Word::Variable)
      co_return Hover{range, codeBlock(field.type + " " + field.name, "tablegen") +
                                 features::tameMarkdown(field.comment)};
  co_return std::nullopt;
}

std::optional<index::Subject> subjectAt(const Snapshot &snapshot, Offset offset) {
  std::optional<Word> word = wordAt(*snapshot.syntax, offset);
  if (!word || word->kind != Word::Name ||
      !(snapshot.find(word->text) || snapshot.syntax->find(word->text)))
    return std::nullopt;
  const Entity *entity = snapshot.find(word->text);
  using index::Subject;
  Subject subject{.name = entity ? entity->irName : "", .record = word->text.str()};
  StringRef name = subject.name;
  subject.kind = name.starts_with("!")                        ? Subject::Type
                 : name.starts_with("#")                      ? Subject::Attribute
                 : name.empty() || entity->kind == Entity::Op ? Subject::Op
                                                              : Subject::Pass;
  return subject;
}

std::vector<Range> findLocalUses(const Syntax &syntax, Offset offset) {
  std::optional<Word> word = wordAt(syntax, offset);
  if (!word || findDeclaration(syntax, *word).empty())
    return {};
  std::vector<Range> uses;
  StringRef all = word->statement->text;
  for (size_t at = 0; (at = all.find(word->text, at)) != StringRef::npos; ++at) {
    Range range = syntax.rangeOf(all.substr(at, word->text.size()));
    if (std::optional<Word> other = wordAt(syntax, range.begin);
        other && other->kind == word->kind && syntax.rangeOf(other->text) == range)
      uses.push_back(range);
  }
  return uses;
}

} // namespace mlird::tablegen
