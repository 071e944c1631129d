#include "tablegen/features/Reprint.h"

#include "engine/api/Vocabulary.h"
#include "formats/FormatMatch.h"
#include "syntax/OpText.h"

#include <map>

namespace mlird::tablegen {
namespace {

using schema::Element;
using enum syntax::TokenKind;

/// What an op's text has for each element of its format, apart from its regions.
using Parts = std::map<std::pair<Element::Kind, std::string>, std::string>;

Parts::key_type keyOf(Element::Kind kind, const schema::Field *field) {
  return {kind, field ? field->name : ""};
}

bool hasFixedOperands(const schema::Definition &definition) {
  return llvm::none_of(definition.operands,
                       [](const schema::Field &each) { return each.variadic || each.optional; });
}

/// A unit attribute shows only by the keyword of its group.
void addFlags(ArrayRef<Element> format, ArrayRef<syntax::Token> loose, Parts &parts) {
  for (const Element &group : format) {
    addFlags(group.children, loose, parts);
    for (const Element &child : group.children)
      if (child.kind == Element::Attribute && child.spelling() == schema::Spelling::Unit &&
          llvm::is_contained(llvm::map_range(loose, std::mem_fn(&syntax::Token::text)),
                             group.children.front().text))
        parts[keyOf(child.kind, child.field)];
  }
}

std::optional<Parts> partsOf(const Text &text, const syntax::Item &op,
                             const schema::Index &schema) {
  const schema::Definition *definition = schema.find(op.opName());
  if (!definition || definition->format.empty() ||
      StringRef(definition->format).contains("custom<") ||
      StringRef(definition->format).contains("prop-dict"))
    return std::nullopt;
  std::vector<syntax::Token> tokens = syntax::ownTokens(text, op);
  formats::FormatMatch match(schema, *definition, op, tokens);
  if (!match.isWhole || tokens.back().end() != op.range().end)
    return std::nullopt;
  std::map<Parts::key_type, Range> ranges;
  for (const formats::FormatMatch::Span &span : match.spans)
    if (span.kind != Element::Region && span.kind != Element::AttributeDictionary) {
      Range &range = ranges.try_emplace(keyOf(span.kind, span.field), span.range).first->second;
      range = range.joinedWith(span.range);
    }
  auto isTaken = [&](const syntax::Token &token) {
    return token.begin < op.nameRange().end ||
           llvm::any_of(
               llvm::make_second_range(ranges),
               [&](Range range) { return range.contains(token.begin); }) ||
           llvm::any_of(
               op.regions,
               [&](const auto &region) { return region->range().contains(token.begin); });
  };
  std::vector<syntax::Token> loose;
  std::ranges::remove_copy_if(tokens, std::back_inserter(loose), isTaken);
  // Braces that nothing else has taken hold the attribute dictionary.
  auto open = llvm::find_if(loose, [](const syntax::Token &token) { return token.is(LBrace); });
  auto close = llvm::find_if(llvm::reverse(loose),
                             [](const syntax::Token &token) { return token.is(RBrace); });
  if (open != loose.end() && close != loose.rend()) {
    ranges[keyOf(Element::AttributeDictionary, nullptr)] = {open->begin, close->end()};
    loose.erase(open, close.base());
  }
  // A location stays where it is only if nothing moves past it.
  if (llvm::any_of(loose, [](const syntax::Token &token) { return token.isWord("loc"); }))
    return std::nullopt;
  Parts parts;
  for (const auto &[key, range] : ranges)
    parts[key] = text.slice(range);
  // Each operand is a part, whether the format names it or has `operands`.
  if (auto all = hasFixedOperands(*definition) ? parts.extract(keyOf(Element::Operand, nullptr))
                                               : Parts::node_type()) {
    llvm::SmallVector<StringRef> names;
    StringRef(all.mapped()).split(names, ',');
    for (auto [operand, written] : llvm::zip(definition->operands, names))
      parts[keyOf(Element::Operand, &operand)] = written.trim();
  }
  addFlags(match.format, loose, parts);
  return parts;
}

/// Prints the stretches before, between and after an op's regions.
class Printer {
public:
  Printer(const Parts &parts, const schema::Definition &definition)
      : parts(parts), definition(definition) {}

  bool print(ArrayRef<Element> format) {
    return llvm::all_of(format, std::bind_front(&Printer::printOne, this));
  }

  std::vector<std::string> stretches{""};
  /// The parts that it has printed.
  Parts used;

private:
  void write(StringRef word) {
    std::string &out = stretches.back();
    bool isTight = StringRef(",)]>").contains(word) ||
                   (!out.empty() && StringRef("([<").contains(out.back())) ||
                   (StringRef("([<").contains(word) &&
                    (out.empty() || !StringRef(":,=>").contains(out.back())));
    out += (isTight ? "" : " ") + word.str();
  }

  /// A type that the old syntax left out may be tied to one that it had.
  const std::string *find(const Element &element) const {
    if (auto own = parts.find(keyOf(element.kind, element.field)); own != parts.end())
      return &own->second;
    for (const auto &[key, written] : parts)
      if (element.kind == Element::Type && key.first == Element::Type && element.field &&
          !element.variadic && !element.field->optional &&
          (definition.hasTrait("SameOperandsAndResultType") ||
           llvm::any_of(definition.ties, [&](const schema::TypeTie &tie) {
             return tie.from == key.second && tie.to == element.field->name &&
                    tie.transformer == "$_self";
           })))
        return &written;
    return nullptr;
  }

  bool isPresent(const Element &group) const {
    return llvm::any_of(group.children, [&](const Element &child) {
      return child.kind == Element::Optional
                 ? isPresent(child)
                 : child.kind != Element::Literal && parts.contains(keyOf(child.kind, child.field));
    });
  }

  bool printOne(const Element &element) {
    switch (element.kind) {
    case Element::Literal:
      write(element.text);
      return true;
    case Element::Optional:
      return print(isPresent(element) ? element.children : element.otherwise);
    case Element::Clauses:
      return print(element.children);
    case Element::Region:
      stretches.back() += " ";
      stretches.emplace_back();
      return true;
    default:
      break;
    }
    if (element.kind == Element::Operand && !element.field && hasFixedOperands(definition))
      return llvm::all_of(definition.operands, [&](const schema::Field &operand) {
        if (&operand != definition.operands.data())
          write(",");
        return printOne({.kind = Element::Operand, .field = &operand});
      });
    const std::string *written = find(element);
    if (!written)
      return element.kind == Element::AttributeDictionary || element.variadic ||
             (element.field && element.field->optional);
    used[keyOf(element.kind, element.field)] = *written;
    if (element.kind == Element::AttributeDictionary &&
        StringRef(definition.format).contains("attr-dict-with-keyword"))
      write("attributes");
    if (!written->empty())
      write(*written);
    return true;
  }

  const Parts &parts;
  const schema::Definition &definition;
};

} // namespace

std::optional<std::vector<Edit>> reprint(const Text &text, const syntax::Item &op,
                                         const schema::Index &before, const schema::Index &after) {
  std::optional<Parts> parts = partsOf(text, op, before);
  const schema::Definition *definition = after.find(op.opName());
  if (!parts || !definition)
    return std::nullopt;
  Printer printer(*parts, *definition);
  if (!printer.print(schema::parseFormat(*definition)) ||
      printer.stretches.size() != op.regions.size() + 1)
    return std::nullopt;
  // A type may be left to inference, and nothing else may go.
  for (const auto &[key, written] : *parts)
    if (key.first != Element::Type && key.first != Element::FunctionType &&
        !printer.used.contains(key))
      return std::nullopt;

  std::vector<Edit> edits;
  std::string whole = text.slice({op.begin(), op.nameRange().end});
  Offset begin = op.nameRange().end;
  for (auto [index, stretch] : llvm::enumerate(printer.stretches)) {
    Range region = index < op.regions.size() ? op.regions[index]->range()
                                             : Range{op.range().end, op.range().end};
    // A comment between the lines of an op would be lost.
    if (StringRef(text.slice({begin, region.begin})).contains("//"))
      return std::nullopt;
    edits.push_back({{std::exchange(begin, region.end), region.begin}, stretch});
    whole += stretch + text.slice(region);
  }
  // The op may have been written without its dialect.
  whole.replace(op.nameOffset, op.nameLength, op.opName().str());
  syntax::Tree again(whole, engine::vocabularyOf(after));
  const syntax::Item *reread = again.chunks().front()->region().first();
  return !reread->next && partsOf(again.text(), *reread, after) == printer.used
             ? std::optional(edits)
             : std::nullopt;
}

} // namespace mlird::tablegen
