#pragma once

#include "dialect/schema/Format.h"
#include "formats/FormatCursor.h"

namespace mlird::formats {

/// The one interpreter of an op's declarative format. Each of its functions does what the generated
/// parser does for one element, and is false if the text does not fit. What to do where C++ would
/// read a part is left to a subclass: `readByFormat` tries every way, and `FormatMatch` takes the
/// likeliest.
class FormatReader {
public:
  using Element = schema::Element;

  explicit FormatReader(FormatCursor start) : cursor(std::move(start)) {}
  virtual ~FormatReader() = default;

  /// `after` is what follows these elements in the format.
  bool readAll(ArrayRef<Element> elements, ArrayRef<Element> after = {});

  FormatCursor cursor;
  Layout layout;

protected:
  virtual bool read(const Element &element, ArrayRef<Element> following);
  /// Takes the tokens of an element that only C++ can read.
  virtual bool skip(const Element &element, ArrayRef<Element> following) = 0;
  /// Whether an optional element is there, where only C++ can tell. Nothing ends the reading.
  virtual std::optional<bool> decide(const Element &first) = 0;
  /// Is told of each operand, type, region and successor.
  virtual void note(const Element &, Range) {}
  /// Whether a list may end at the next token, a comma, if no more of its kind follows that.
  virtual bool mayEndListAtComma() const { return false; }

private:
  /// A group or a clause stands for its unit attribute. Only in a group is an optional one
  /// required.
  enum Place : uint8_t { Outside, InOptionalGroup, InClause };

  bool readCustom(const Element &custom, ArrayRef<Element> following);
  bool readOperands(const Element &element);
  bool readBracedOrBlocks(const Element &element, syntax::TokenKind opener, const char *complaint);
  bool readList(const Element &element, llvm::function_ref<bool()> isAtOne,
                llvm::function_ref<bool()> readOne);
  bool readGroupsOrList(const Element &element, llvm::function_ref<bool()> isAtOne,
                        llvm::function_ref<bool()> readOne);
  void setTypes(const Element &subject, std::vector<Part> parts);
  bool readWithoutName(const Element &element, ArrayRef<Element> following);
  bool readTypes(const Element &element, ArrayRef<Element> following);
  bool readFunctionType(const Element &element, ArrayRef<Element> following);
  bool readDictionary(StringRef directive);
  bool readEnum(const schema::Field &field);
  bool readIntegers();
  bool readAttribute(const Element &element, ArrayRef<Element> following);
  /// Whether an optional element is there; nothing if only C++ can tell.
  std::optional<bool> starts(const Element &first) const;
  std::optional<bool> startsAttribute(const schema::Field &field) const;
  std::optional<bool> isThere(const Element &first);
  bool readGroup(ArrayRef<Element> elements, ArrayRef<Element> following, Place kind);
  void leaveOut(ArrayRef<Element> group);
  bool readOptional(const Element &group, ArrayRef<Element> following);
  bool readClauses(const Element &list, ArrayRef<Element> following);
  bool readChoice(const Element &choice, ArrayRef<Element> following);
  bool readRepeated(const Element &list, ArrayRef<Element> following);

  Place place = Outside;
};

} // namespace mlird::formats
