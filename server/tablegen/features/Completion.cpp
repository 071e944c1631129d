#include "tablegen/features/Completion.h"

#include "features/docs/Markdown.h"
#include "tablegen/features/Navigation.h"
#include "text/Spelling.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlird::tablegen {
namespace {

using features::Completion, features::Completions;

constexpr size_t maxItems = 200;

struct Directive {
  StringRef name, arguments, meaning;
};
constexpr Directive opDirectives[] = {
    {"attr-dict", "", "The attributes that stand nowhere else"},
    {"attr-dict-with-keyword", "", "The same, after `attributes`"},
    {"prop-dict", "", "The properties that stand nowhere else"},
    {"type", "($1)", "The type of an operand or a result"},
    {"functional-type", "(${1:operands}, ${2:results})", "Types, as a function's"},
    {"operands", "", "All operands"},
    {"results", "", "All results"},
    {"regions", "", "All regions"},
    {"successors", "", "All successors"},
    {"oilist", "($1)", "Clauses in any order"}};
constexpr Directive typeDirectives[] = {{"params", "", "All parameters"},
                                        {"struct", "(${1:params})", "Parameters as `key = value`"}};
constexpr Directive commonDirectives[] = {{"custom", "<$1>($2)", "Parsed and printed by C++"},
                                          {"qualified", "($1)", "With the name of its dialect"},
                                          {"ref", "($1)", "What has been parsed, for `custom`"}};

/// The brackets that are open at the end of some tokens, the outermost first, and the commas in
/// each.
struct Open {
  size_t index, commas = 0;
};
std::vector<Open> openBrackets(ArrayRef<CodeToken> tokens) {
  std::vector<Open> open;
  for (auto [index, token] : llvm::enumerate(tokens))
    if (llvm::is_contained({"<", "(", "[", "{"}, token))
      open.push_back({index});
    else if (!open.empty() && llvm::is_contained({">", ")", "]", "}"}, token))
      open.pop_back();
    else if (!open.empty() && token == ",")
      ++open.back().commas;
  return open;
}

class Completer {
public:
  Completer(worker::Pool &pool, Snapshot given, Offset offset)
      : pool(pool), snapshot(std::move(given)), syntax(*snapshot.syntax), offset(offset) {}

  Task<Completions> gather() {
    std::optional<size_t> token = syntax.tokenAt(offset);
    const Statement *statement = syntax.statementAt(offset);
    Range whole = token ? syntax.rangeOf(syntax.tokens[*token]) : Range();
    bool isInString =
        token && syntax.tokens[*token].isString() && whole.begin < offset && offset < whole.end;
    if (isInString && statement && statement->header[0] == "include") {
      addPaths(whole.begin + 1);
    } else if (isInString && statement &&
               llvm::is_contained(llvm::map_range(syntax.valueOf(*statement, "assemblyFormat"),
                                                  std::mem_fn(&StringRef::data)),
                                  syntax.tokens[*token].data())) {
      co_await addFormatParts(*statement);
    } else if (!isInString && !isInComment()) {
      takeWord([](char c) { return index::isWordCharacter(c); });
      ArrayRef<CodeToken> before = syntax.tokensBefore(range.begin);
      if (!before.empty() && before.back() == "let")
        co_await addFields(*statement);
      else if (before.empty() ||
               !llvm::is_contained({"$", "def", "class", "defvar"}, before.back()))
        addNames(before);
    }
    llvm::stable_sort(ranked, llvm::less_first());
    Completions found{range, {}, ranked.size() > maxItems};
    for (auto &[rank, item] : llvm::MutableArrayRef(ranked).take_front(maxItems))
      found.items.push_back(std::move(item));
    co_return found;
  }

private:
  bool isInComment() const {
    auto next = llvm::partition_point(
        syntax.tokens, [&](StringRef token) { return syntax.rangeOf(token).begin < offset; });
    StringRef gap =
        StringRef(syntax.text)
            .slice(next == syntax.tokens.begin() ? 0 : syntax.rangeOf(next[-1]).end, offset);
    return gap.substr(gap.rfind('\n') + 1).contains("//") || gap.count("/*") > gap.count("*/");
  }

  void takeWord(bool (*isPart)(char)) {
    for (range = {offset, offset}; range.begin > 0 && isPart(syntax.text[range.begin - 1]);)
      --range.begin;
  }

  void add(Completion item, int bonus = 0) {
    if (std::optional<int> score =
            fuzzyScore(StringRef(syntax.text).slice(range.begin, offset), item.label);
        score > scatteredScore)
      ranked.emplace_back(-*score - bonus, std::move(item));
  }

  void addPaths(Offset start) {
    StringRef typed = StringRef(syntax.text).slice(start, offset),
              folder = typed.take_front(typed.rfind('/') + 1);
    range = {static_cast<Offset>(start + folder.size()), offset};
    llvm::StringSet<> seen;
    for (const std::string &top : snapshot.checked->includeFolders) {
      // The folders above the project are searched too, and have nothing to offer.
      if (const auto &index = snapshot.project->index;
          index &&
          StringRef(index->workspace.root).starts_with(StringRef(top).rtrim('/').str() + "/"))
        continue;
      std::error_code error;
      for (llvm::sys::fs::directory_iterator entry(top + "/" + folder, error), end;
           !error && entry != end; entry.increment(error)) {
        StringRef name = llvm::sys::path::filename(entry->path());
        bool isFolder = llvm::sys::fs::is_directory(entry->path());
        if ((isFolder || name.ends_with(".td")) && !name.starts_with(".") &&
            seen.insert(name).second)
          add({name.str() + (isFolder ? "/" : ""), Completion::Symbol});
      }
    }
  }

  Task<> addFormatParts(const Statement &statement) {
    takeWord([](char c) { return index::isWordCharacter(c) || c == '$' || c == '-'; });
    // Inside backquotes it is a literal.
    if (StringRef(syntax.text)
                .slice(syntax.rangeOf(syntax.tokens[*syntax.tokenAt(offset)]).begin, offset)
                .count('`') %
            2 ==
        1)
      co_return;
    // Until the format has its `;`, the record can be read only without it.
    const CodeToken *value = syntax.valueOf(statement, "assemblyFormat").data();
    Offset begin = syntax.rangeOf(value[-3]).begin;
    const CodeToken *last = &syntax.tokens[*syntax.tokenAt(offset)];
    last += last + 1 != syntax.tokens.data() + syntax.tokens.size() && last[1] == ";";
    snapshot.source.file.unsaved[snapshot.path].erase(begin, syntax.rangeOf(*last).end - begin);
    std::vector<std::string> names{syntax.nameOf(statement).str()};
    Description described = co_await snapshot.describe(pool, names);
    for (const auto &[name, role] : described.variables)
      add({"$" + name, Completion::Value, role}, 20);
    const Entity *entity = snapshot.find(names.front());
    bool isOp = !entity || entity->kind == Entity::Op;
    ArrayRef<Directive> own = isOp ? ArrayRef(opDirectives) : ArrayRef(typeDirectives),
                        common = commonDirectives;
    for (const Directive &each : llvm::concat<const Directive>(own, common))
      add({each.name.str(), Completion::Keyword, each.meaning.str(), "",
           each.arguments.empty() ? "" : (each.name + each.arguments).str()});
  }

  Task<> addFields(const Statement &statement) {
    std::vector<std::string> bases;
    for (StringRef base : syntax.basesOf(statement))
      bases.push_back(base.str());
    Description described = co_await snapshot.describe(pool, bases);
    for (const Description::Field &field : described.fields)
      if (syntax.valueOf(statement, field.name).empty())
        add({field.name, Completion::AttributeName, field.type,
             features::tameMarkdown(field.comment)});
  }

  /// After the colon of a record stand classes, in its list in square brackets traits, and in
  /// `(ins` constraints.
  void addNames(ArrayRef<CodeToken> before) {
    std::vector<Open> open = openBrackets(before);
    if (before.empty() || (open.size() == 1 && llvm::is_contained({"{", ";"}, before.back()))) {
      for (StringRef keyword :
           before.empty() ? std::vector<StringRef>{"def", "class", "include", "let", "defvar"}
                          : std::vector<StringRef>{"let"})
        add({keyword.str(), Completion::Keyword});
      return;
    }
    std::optional<Entity::Kind> wanted;
    if (!open.empty() && before[open.back().index] == "[" && before[open.front().index] == "<")
      wanted = Entity::Trait;
    else if (llvm::any_of(open, [&](Open each) {
               return each.index + 1 < before.size() &&
                      llvm::is_contained({"ins", "outs", "region", "successor"},
                                         before[each.index + 1]);
             }))
      wanted = Entity::Constraint;
    for (const Entity &entity : snapshot.checked->entities)
      if (entity.isClass || !open.empty())
        add({entity.name, entity.isClass ? Completion::Type : Completion::Alias,
             entity.isClass ? signatureOf(entity) : entity.summary},
            (entity.kind == wanted ? 500 : 0) + (entity.file == snapshot.path ? 20 : 0));
    if (const Statement *statement = syntax.statementAt(offset))
      for (StringRef parameter : syntax.parametersOf(*statement))
        add({parameter.split('=').first.rtrim().rsplit(' ').second.str(), Completion::Value,
             parameter.str()},
            20);
  }

  worker::Pool &pool;
  Snapshot snapshot;
  const Syntax &syntax;
  Offset offset;
  Range range{offset, offset};
  std::vector<std::pair<int, Completion>> ranked;
};

} // namespace

Task<Completions> complete(worker::Pool &pool, Snapshot snapshot, Offset offset) {
  Completer completer(pool, std::move(snapshot), offset);
  co_return co_await completer.gather();
}

std::optional<features::Signature> signatureHelp(const Snapshot &snapshot, Offset offset) {
  ArrayRef<CodeToken> before = snapshot.syntax->tokensBefore(offset);
  for (std::vector<Open> open = openBrackets(before); !open.empty(); open.pop_back()) {
    auto [index, commas] = open.back();
    const Entity *entity = index > 1 && before[index] == "<" && before[index - 2] != "class"
                               ? snapshot.find(before[index - 1])
                               : nullptr;
    if (!entity || entity->parameters.empty())
      continue;
    features::Signature signature{.label = entity->name + "<"};
    for (const std::string &parameter : entity->parameters) {
      signature.label += signature.parameters.empty() ? "" : ", ";
      auto begin = static_cast<Offset>(signature.label.size());
      signature.parameters.push_back({{begin, static_cast<Offset>(begin + parameter.size())}, ""});
      signature.label += parameter;
    }
    signature.label += ">";
    signature.active = commas;
    return signature;
  }
  return std::nullopt;
}

} // namespace mlird::tablegen
