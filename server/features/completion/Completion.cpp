#include "features/completion/Completion.h"

#include "features/Addons.h"
#include "features/completion/Candidates.h"
#include "features/docs/Subject.h"
#include "features/passes/OnRunLines.h"
#include "features/workspace/Examples.h"
#include "formats/FormatMatch.h"
#include "formats/ParameterReader.h"
#include "syntax/OpText.h"
#include "syntax/lit/CheckedNames.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

using schema::Element;
using schema::Spelling;
using enum syntax::TokenKind;

/// Decides what kinds of thing can stand at the cursor.
class Completer {
public:
  Completer(const Snapshot &snapshot, Token word, Offset offset)
      : snapshot(snapshot), word(word), op(opBeingTyped(snapshot.tree(), word.begin)),
        entry(op ? snapshot.definitionOf(*op) : nullptr),
        tokens(op ? ownTokens(snapshot.text(), *op) : std::vector<Token>()),
        before(tokensBefore(tokens, word.begin)),
        candidates(snapshot, word.range(), word.text.take_front(offset - word.begin)) {}

  Candidates gather() && {
    switch (word.kind) {
    case Value:
      if (!isAtOpName() && !(op && op->kind == ItemKind::Label) && !isAtNewValue())
        candidates.addValues(op, expectedOperand());
      break;
    case Block:
      candidates.addBlocks();
      break;
    case Symbol:
      addSymbols();
      break;
    case Hash:
    case Bang:
      if (const schema::Field *field = op ? fieldAround(snapshot, *op, before) : nullptr;
          field && isInDictionary())
        addAttributeValues(*field);
      candidates.addNamed(word.text.front());
      break;
    default:
      if (isAtOpName())
        candidates.addOps(/*withSnippets=*/word.end() >=
                              snapshot.text().lineAround(word.begin).end ||
                          !op || op->range().end <= word.end());
      else
        addWords();
    }
    return std::move(candidates);
  }

private:
  bool isAtOpName() const {
    if (!op || before.empty())
      return true;
    if (op->kind != ItemKind::Op)
      return false;
    if (!op->name || word.begin <= op->nameRange().begin)
      return before.back().is(Equal) || word.is(Value);
    // A word on a line of its own is taken for more of the op above it until it is a name.
    return word.is(Word) && word.startsLine() && !openBracket(before) &&
           !before.back().is(Comma, Colon, Arrow, Equal);
  }

  bool isInDictionary() const {
    std::optional<size_t> bracket = openBracket(before);
    return bracket && before[*bracket].is(LBrace);
  }

  /// Such as a loop's counter, or a function's argument.
  bool isAtNewValue() const {
    if (!entry)
      return false;
    formats::FormatMatch match(snapshot.schema(), *entry, *op, before);
    return llvm::any_of(match.expected, [](const Element *next) { return next->defines; });
  }

  const schema::Field *expectedOperand() const {
    if (!entry)
      return nullptr;
    formats::FormatMatch match(snapshot.schema(), *entry, *op, before);
    for (const Element *next : match.expected)
      if (next->kind == Element::Operand)
        return next->field;
    return entry->operands.size() == 1 ? &entry->operands.front() : nullptr;
  }

  void addSymbols() {
    if (before.size() < 3 || !before.back().is(Colon) || !before.take_back(3).front().is(Symbol))
      return candidates.addSymbols();
    Occurrence outer =
        syntax::resolve(syntax::occurrenceAt(snapshot.tree(), before.take_back(3).front().begin));
    if (outer && !outer.item->regions.empty())
      candidates.addSymbols(outer.item->regions.front().get());
  }

  void addTypes() {
    candidates.addBuiltinTypes();
    candidates.addNamed('!');
  }

  /// In a dictionary an attribute is written in full.
  void addAttributeValues(const schema::Field &field) {
    auto [dialect, mnemonic] = StringRef(field.attribute).split('.');
    if (field.spelling == Spelling::Bracketed)
      candidates.addCases(field, field.attribute + "<", ">");
    else if (!field.attribute.empty())
      candidates.addCases(field, (dialect + "<" + mnemonic + " ").str(), ">");
    if (StringRef(field.constraint).starts_with("bool")) {
      candidates.addKeyword("true");
      candidates.addKeyword("false");
    }
  }

  void addWords() {
    std::optional<size_t> bracket = openBracket(before);
    const schema::Field *field = fieldAround(snapshot, *op, before);
    if (isInDictionary() && !op->regions.empty() &&
        op->regions.front()->begin() == before[*bracket].begin)
      return;
    if (const schema::Definition *holder = holderAround(snapshot, before)) {
      addParameters(*holder, field, *bracket);
    } else if (isInDictionary() && before.back().is(LBrace, Comma)) {
      if (entry)
        candidates.addAttributeNames(*entry, tokens);
    } else if (field) {
      isInDictionary() ? addAttributeValues(*field) : candidates.addCases(*field);
    } else if (bracket && before[*bracket].is(Less)) {
      if (*bracket > 0 &&
          builtinKey(snapshot.schema(), before[*bracket - 1].text).starts_with("!") &&
          !before.back().is(Comma))
        addTypes();
    } else if (isInDictionary() || !addByFormat()) {
      addByPunctuation();
    }
  }

  /// Between the brackets of a dialect's type or attribute. `field` is the parameter here, or null.
  void addParameters(const schema::Definition &holder, const schema::Field *field, size_t bracket) {
    std::vector<Element> format = schema::parseFormat(holder);
    bool isAtStart = before.back().is(Less, LBrace, Comma);
    // A parser in C++ that reads a dictionary mostly takes the parameters' names for its keys.
    bool hasKeys =
        isInDictionary() || std::ranges::count(format, Element::Struct, &Element::kind) > 0;
    if (hasKeys && isAtStart)
      return candidates.addAttributeNames(
          holder, ArrayRef(tokens).drop_front(bracket).take_until(
                      [](const Token &token) { return token.is(Greater); }));
    if (!before.back().is(Equal))
      addKeywords(format, before.drop_front(bracket));
    if (field)
      candidates.addCases(*field);
    auto isType = [](const schema::Field &each) {
      return formats::ParameterKind(each).element == formats::ParameterKind::Type;
    };
    if (before.back().is(Equal) ? field && isType(*field)
                                : isAtStart && llvm::any_of(holder.attributes, isType))
      addTypes();
    if (field && field->cppType == "bool")
      for (StringRef value : {"true", "false"})
        candidates.addKeyword(value);
  }

  void addKeywords(ArrayRef<Element> format, ArrayRef<Token> present) {
    for (const Element &element : format) {
      if (element.kind == Element::Literal && llvm::isAlpha(element.text.front()) &&
          std::ranges::count(present, element.text, &Token::text) == 0)
        candidates.addKeyword(element.text);
      addKeywords(element.children, present);
    }
  }

  /// The value whose type the format wants next has one already.
  void addOwnType(const formats::FormatMatch &match, const Element &type) {
    llvm::SmallVector<Offset> values;
    size_t typesWritten = 0;
    for (const formats::FormatMatch::Span &span : match.spans) {
      // Where the operands have no types of their own, that of a result is mostly the first's.
      if (span.kind == Element::Operand &&
          (span.field == type.field || entry->hasTrait("SameOperandsAndResultType")))
        values.push_back(span.range.begin);
      typesWritten += span.kind == Element::Type && span.field == type.field;
    }
    if (typesWritten < values.size())
      candidates.addTypeOf(values[typesWritten]);
  }

  bool addByFormat() {
    if (!entry)
      return false;
    formats::FormatMatch match(snapshot.schema(), *entry, *op, before);
    for (const Element *next : match.expected) {
      if (next->kind == Element::Type)
        addOwnType(match, *next);
      addFor(*next);
    }
    return !match.expected.empty();
  }

  void addFor(const Element &element) {
    switch (element.kind) {
    case Element::Literal:
      if (llvm::isAlpha(element.text.front()))
        candidates.addKeyword(element.text);
      return;
    case Element::Operand:
      return element.defines ? void() : candidates.addValues(op, element.field);
    case Element::Successor:
      return candidates.addBlocks();
    case Element::Type:
      return addTypes();
    case Element::Attribute:
      if (element.field && element.field->spelling == Spelling::Symbol)
        candidates.addSymbols();
      else if (element.field && element.field->spelling == Spelling::Bracketed)
        candidates.addCases(*element.field, "<", ">");
      else if (element.field)
        candidates.addCases(*element.field);
      return;
    case Element::Custom:
      // The notes' `text`, such as an affine index, can have any value in it.
      if (element.text.empty() && !word.is(Word))
        candidates.addValues(op, nullptr);
      for (const Element &child : element.children)
        addFor(child);
      return;
    default:
      return;
    }
  }

  /// Without a format, what follows a colon is types, and the rest is operands.
  void addByPunctuation() {
    bool inTypes = before.back().is(Colon, Arrow);
    int depth = 0;
    for (const Token &token : before) {
      depth += token.opens() - token.closes();
      inTypes |= depth == 0 && token.is(Colon, Arrow) && token.begin > op->nameRange().begin;
    }
    if (inTypes) {
      if (before.back().is(Colon, Arrow, Comma, LParen) || before.back().isWord("to"))
        addTypes();
    } else if (op->kind == ItemKind::Alias) {
      op->refs.front().str().starts_with("!") ? addTypes() : candidates.addNamed('#');
    } else if (!isInDictionary() && !op->symbol() && op->kind == ItemKind::Op) {
      // A word may be a keyword that we do not know, such as `false` beside a `%false`.
      if (!word.is(Word))
        candidates.addValues(op, expectedOperand());
      for (const schema::Field &field : entry && entry->usage().empty()
                                            ? ArrayRef(entry->attributes)
                                            : ArrayRef<schema::Field>())
        if (field.spelling == Spelling::Keyword && word.is(Word))
          candidates.addCases(field);
    }
  }

  const Snapshot &snapshot;
  Token word;
  const Item *op;
  const schema::Definition *entry;
  std::vector<Token> tokens;
  ArrayRef<Token> before;
  Candidates candidates;
};

/// The enum whose cases a string takes, as in `iterator_types = ["parallel"]`; or null.
const schema::Enum *enumOfString(const Snapshot &snapshot, const Item &op, const Token &string) {
  std::vector<Token> tokens = ownTokens(snapshot.text(), op);
  ArrayRef<Token> before = tokensBefore(tokens, string.begin);
  std::optional<size_t> list = openBracket(before);
  const schema::Field *field = list && before[*list].is(LSquare)
                                   ? fieldAround(snapshot, op, before.take_front(*list))
                                   : fieldAt(snapshot, op, string);
  return field ? snapshot.schema().find<schema::Enum>(field->enumName) : nullptr;
}

/// Nothing where no name can stand.
std::optional<Candidates> candidatesAt(const Snapshot &snapshot, Offset offset) {
  Token word = offset == 0 ? Token() : syntax::tokenAt(snapshot.text(), offset);
  if (word.begin >= offset || word.end() < offset || word.kind > Bang)
    word = word.is(Comment) && word.begin < offset ? word : Token{End, Token::midLine, offset, ""};
  if (std::optional<syntax::CheckedName> checked =
          word.is(Comment) ? syntax::checkedNameAt(snapshot.text(), offset) : std::nullopt) {
    Candidates names(snapshot, checked->range,
                     checked->name.take_front(offset - checked->range.begin));
    llvm::isAlpha(checked->name[0]) ? names.addOps(/*withSnippets=*/false)
                                    : names.addNamed(checked->name[0]);
    return names;
  }
  if (word.is(Comment, Number))
    return {};
  if (word.is(String)) {
    const Item *op = snapshot.tree().itemAt(offset);
    if (!op || offset == word.end())
      return {};
    Candidates names(snapshot, {word.begin + 1, word.end() - 1},
                     word.text.slice(1, offset - word.begin));
    if (op->nameRange() == word.range())
      names.addOps(/*withSnippets=*/false);
    else if (const schema::Enum *info = enumOfString(snapshot, *op, word))
      names.addCases(info->values);
    return names;
  }
  // The element type of `vector<4xf32>` is lexed with the `x` before it.
  if (word.is(Word) && word.begin > 0 && word.text.starts_with("x") &&
      StringRef("0123456789?*]").contains(snapshot.text().view({word.begin - 1, word.begin}))) {
    size_t dimensions = std::min<size_t>(
        word.text.take_while([](char c) { return c == 'x' || llvm::isDigit(c); }).size(),
        offset - word.begin);
    if (word.text[dimensions - 1] != 'x')
      return {};
    word.begin += dimensions;
    word.text = word.text.drop_front(dimensions);
  }
  return Completer(snapshot, word, offset).gather();
}

} // namespace

Task<Completions> complete(const Revision &revision, Offset offset, const Addons &addons) {
  if (std::optional<Completions> passes = co_await completePass(revision, offset))
    co_return std::move(*passes);
  for (auto completer : addons.completers)
    if (std::optional<Completions> found = co_await completer(revision, offset))
      co_return std::move(*found);
  std::optional<Candidates> candidates = candidatesAt(revision.snapshot(), offset);
  if (!candidates)
    co_return Completions();
  Completions found = candidates->finish(co_await revision.inspect(candidates->valuesToInspect()));
  std::vector<Completion> examples =
      co_await completeFromExamples(revision.snapshot(), found.range);
  found.items.insert(found.items.begin(), examples.begin(), examples.end());
  co_return found;
}

} // namespace mlird::features
