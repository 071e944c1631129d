#include "formats/CertainLayout.h"

#include "formats/FormatReader.h"
#include "formats/Guesses.h"

namespace mlird::formats {
namespace {

using schema::Element;
using enum syntax::TokenKind;

/// Reads an op in one of the ways that `Guesses` goes through.
class Attempt : public FormatReader {
public:
  Attempt(FormatCursor start, Guesses &guesses)
      : FormatReader(std::move(start)), guesses(guesses) {}

  /// Whether the format fits, and nothing that cannot start another op is left.
  bool readOp(ArrayRef<Element> format, std::optional<Offset> unsureFrom = std::nullopt) {
    if (!readAll(format))
      return false;
    if (cursor.peek().isWord("loc") && cursor.take(Word) && !cursor.takeTerm())
      return false;
    if (cursor.at(End) || cursor.end == unsureFrom)
      return true;
    // MLIR takes what follows for the next op.
    syntax::Token next = cursor.peek();
    if (next.is(Word) && !next.startsLine() && !next.text.contains('.'))
      return !cursor.mayNameOp(next.text) &&
             cursor.fail("custom op '" + next.text + "' is unknown");
    bool mayNameResults =
        cursor.peek(1).is(Equal, Comma) || (cursor.peek(1).is(Colon) && cursor.peek(2).is(Number));
    if (next.is(Value) && !mayNameResults)
      return cursor.fail("expected '=' after SSA name");
    return !next.is(Word, String, Value, Block) && cursor.fail("expected operation name in quotes");
  }

  /// What had been read before the first guess, and where that ended.
  std::optional<Layout> certain;
  Offset certainEnd = 0;

private:
  size_t guess() {
    if (!certain) {
      certain = layout;
      certainEnd = cursor.end;
    }
    return guesses.next();
  }

  bool skip(const Element &element, ArrayRef<Element> following) override {
    size_t length = guess();
    bool takesValues = !llvm::all_of(
        element.kind == Element::Custom ? ArrayRef(element.children) : ArrayRef(element),
        [](const Element &each) { return each.kind == Element::Attribute; });
    bool isLast = following.empty();
    if (isLast && length > 0)
      return guesses.endHere();
    for (; isLast ? !cursor.atEnd() : length > 0; --length)
      if (cursor.peek().closes() || (cursor.at(Value) && !takesValues) || !cursor.takeTerm())
        return guesses.endHere();
    return true;
  }

  std::optional<bool> decide(const Element &) override {
    size_t choice = guess();
    if (choice <= 1)
      return choice == 1;
    guesses.endHere();
    return std::nullopt;
  }

  Guesses &guesses;
};

bool isDeclarative(const schema::Definition &definition) {
  return !definition.format.empty() && !definition.hasCustomSyntax;
}

} // namespace

Layout readByFormat(const schema::Definition &definition, const FormatCursor &start,
                    std::optional<Offset> unsureFrom) {
  if (!isDeclarative(definition))
    return {};
  std::vector<Element> format = schema::parseFormat(definition);
  Guesses guesses;
  Attempt first(start, guesses);
  bool fits = first.readOp(format, unsureFrom);
  if (unsureFrom && first.cursor.end > *unsureFrom)
    return {};
  if (!first.certain) {
    if (!unsureFrom || !first.cursor.at(End)) {
      first.layout.isComplete = fits;
      first.layout.error = first.cursor.error;
    }
    return std::move(first.layout);
  }

  std::optional<Layout> common = fits ? std::optional(std::move(first.layout)) : std::nullopt;
  while (!unsureFrom && guesses.advance())
    if (Attempt next(start, guesses); next.readOp(format))
      common = common ? intersect(std::move(*common), next.layout) : std::move(next.layout);
  return std::move(common && guesses.hasTriedAll() ? *common : *first.certain);
}

std::optional<bool> takesToken(const schema::Definition &definition, const FormatCursor &start,
                               Offset offset) {
  if (!isDeclarative(definition))
    return std::nullopt;
  Guesses guesses;
  Attempt attempt(start, guesses);
  bool fits = attempt.readAll(schema::parseFormat(definition));
  if ((attempt.certain ? attempt.certainEnd : attempt.cursor.end) > offset)
    return true;
  bool hasFinished = fits && !attempt.certain && attempt.cursor.peek().begin == offset;
  return hasFinished ? std::optional(false) : std::nullopt;
}

} // namespace mlird::formats
