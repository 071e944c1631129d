#include "features/lit/OwnDirectives.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

using syntax::CheckDirective;
using syntax::Item;

/// Directives with no blank line between them.
using Paragraph = ArrayRef<CheckDirective>;

/// Where `word` stands whole in `text`: `add` does in `@add(`, and not in `@add_zero`.
size_t findWord(StringRef text, StringRef word) {
  auto inName = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$' || c == '.'; };
  for (size_t at = text.find(word); at != StringRef::npos; at = text.find(word, at + 1))
    if ((at == 0 || !inName(text[at - 1])) &&
        text.substr(at + word.size()).take_while(inName).empty())
      return at;
  return StringRef::npos;
}

class Finder {
public:
  Finder(const Text &text, const Item &function) : text(text), function(function) {}

  void addAbove(ArrayRef<CheckDirective> above) {
    // The label may be missing, as in `// CHECK: func @add(`.
    const auto *start = findOwnLabel(above);
    if (start == above.end() && !above.empty() && touch(above.back().comment, function.range()))
      start = llvm::find_if(paragraphsOf(above).back(),
                            [&](const CheckDirective &each) { return starts(each, function); });
    addUntilAnother({start, above.end()});
  }

  void addInside(ArrayRef<CheckDirective> inside) {
    // A label inside may be that of a block or a loop.
    llvm::append_range(own, inside.take_until([&](const CheckDirective &each) {
      return isLabel(each) && startsNeighbour(each);
    }));
  }

  void addBelow(ArrayRef<CheckDirective> below) {
    // Some tests put all of a function's checks after it.
    const auto *label = findOwnLabel(below);
    if (label == below.end()) {
      if (!own.empty() && !below.empty() && touch(function.range(), below.front().comment))
        if (Paragraph first = paragraphsOf(below).front(); !leadsToAnother(first))
          addUntilAnother(first);
      return;
    }
    for (Paragraph paragraph : paragraphsOf({label, below.end()})) {
      bool endsFile = paragraph.end() == below.end() && !function.next && onlyForbids(paragraph);
      if (paragraph.begin() == label || !(leadsToAnother(paragraph) || endsFile))
        addUntilAnother(paragraph);
      if (leadsToAnother(paragraph))
        return;
    }
  }

  std::vector<CheckDirective> own;

private:
  bool isLabel(const CheckDirective &directive) const {
    return text.view(directive.name).ends_with("-LABEL");
  }

  bool onlyForbids(Paragraph paragraph) const {
    return llvm::all_of(paragraph, [&](const CheckDirective &each) {
      return text.view(each.name).ends_with("-NOT");
    });
  }

  const CheckDirective *findOwnLabel(ArrayRef<CheckDirective> directives) const {
    return llvm::find_if(directives, [&](const CheckDirective &each) {
      return isLabel(each) && starts(each, function);
    });
  }

  /// Whether it matches the header of `op`, as `func @f(` does, and not a use such as `call @f`. A
  /// label may leave out the `@`.
  bool starts(const CheckDirective &directive, const Item &op) const {
    if (!op.symbol())
      return false;
    StringRef pattern = text.view({directive.name.end, directive.comment.end}).ltrim(": \t");
    StringRef symbol = op.symbol()->str().drop_front(isLabel(directive));
    size_t at = findWord(pattern, symbol);
    if (at == StringRef::npos || at == 0 || isLabel(directive))
      return at != StringRef::npos;
    // A pass may change the dialect, as from `func.func` to `llvm.func`.
    return pattern.take_front(at).contains((op.opName().rsplit('.').second + " ").str());
  }

  bool startsNeighbour(const CheckDirective &directive) const {
    if (starts(directive, function))
      return false;
    for (auto step : {&Item::previous, &Item::next})
      for (const Item *other = function.*step; other; other = other->*step)
        if (starts(directive, *other))
          return true;
    return false;
  }

  bool startsAnother(const CheckDirective &directive) const {
    return isLabel(directive) ? !starts(directive, function) : startsNeighbour(directive);
  }

  bool leadsToAnother(Paragraph paragraph) const {
    return llvm::any_of(paragraph,
                        [&](const CheckDirective &each) { return startsAnother(each); }) ||
           (function.next && touch(paragraph.back().comment, function.next->range()));
  }

  void addUntilAnother(ArrayRef<CheckDirective> directives) {
    llvm::append_range(own, directives.take_until(
                                [&](const CheckDirective &each) { return startsAnother(each); }));
  }

  /// Whether no blank line lies between two ranges.
  bool touch(Range upper, Range lower) const {
    for (uint32_t line = text.lineOf(upper.end) + 1; line < text.lineOf(lower.begin); ++line)
      if (text.view(text.lineRange(line)).trim().empty())
        return false;
    return true;
  }

  std::vector<Paragraph> paragraphsOf(ArrayRef<CheckDirective> directives) const {
    std::vector<Paragraph> paragraphs;
    for (const CheckDirective &each : directives) {
      if (paragraphs.empty() || !touch(paragraphs.back().back().comment, each.comment))
        paragraphs.emplace_back(each);
      else
        paragraphs.back() = {paragraphs.back().begin(), &each + 1};
    }
    return paragraphs;
  }

  const Text &text;
  const Item &function;
};

} // namespace

std::vector<CheckDirective> findOwnDirectives(const Text &text, const syntax::Checks &checks,
                                              const Item &function, StringRef prefix) {
  auto between = [&](Offset begin, Offset end) {
    std::vector<CheckDirective> found;
    for (const CheckDirective &each : checks.directives)
      if (each.prefix == prefix && Range{begin, end}.covers(each.comment))
        found.push_back(each);
    return found;
  };
  Range body = function.range(), around = function.region()->inside();
  Finder finder(text, function);
  finder.addAbove(
      between(function.previous ? function.previous->range().end : around.begin, body.begin));
  finder.addInside(between(body.begin, body.end));
  finder.addBelow(between(body.end, function.next ? function.next->begin() : around.end));
  return std::move(finder.own);
}

} // namespace mlird::features
