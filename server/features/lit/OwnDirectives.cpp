#include "features/lit/OwnDirectives.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::features {
namespace {

using syntax::CheckDirective;
using syntax::Item;

/// Directives with no blank line between them.
using Paragraph = ArrayRef<CheckDirective>;

/// Whether `word` stands whole in `text`: `add` does in `@add(`, and not in `@add_zero`.
bool hasWord(StringRef text, StringRef word) {
  auto inName = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$' || c == '.'; };
  for (size_t at = text.find(word); at != StringRef::npos; at = text.find(word, at + 1))
    if ((at == 0 || !inName(text[at - 1])) &&
        text.substr(at + word.size()).take_while(inName).empty())
      return true;
  return false;
}

class Finder {
public:
  Finder(const Text &text, const Item &function) : text(text), function(function) {}

  void addAbove(ArrayRef<CheckDirective> above) {
    // The label may be missing, as in `// CHECK: func @add(`.
    const auto *start = llvm::find_if(
        above, [&](const CheckDirective &each) { return isLabel(each) && names(each, function); });
    if (start == above.end() && !above.empty() && touch(above.back().comment, function.range()))
      start = llvm::find_if(paragraphsOf(above).back(),
                            [&](const CheckDirective &each) { return names(each, function); });
    addUntilAnother({start, above.end()});
  }

  void addInside(ArrayRef<CheckDirective> inside) { llvm::append_range(own, inside); }

  void addBelow(ArrayRef<CheckDirective> below) {
    // Some tests put all of a function's checks after it.
    const auto *label = llvm::find_if(
        below, [&](const CheckDirective &each) { return isLabel(each) && names(each, function); });
    if (label == below.end()) {
      if (!own.empty() && !below.empty() && touch(function.range(), below.front().comment))
        if (Paragraph first = paragraphsOf(below).front(); !leadsToAnother(first))
          addUntilAnother(first);
      return;
    }
    for (Paragraph paragraph : paragraphsOf({label, below.end()})) {
      if (paragraph.begin() == label || !leadsToAnother(paragraph))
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

  /// A label may leave out the `@`.
  bool names(const CheckDirective &directive, const Item &op) const {
    return op.symbol() && hasWord(text.view({directive.name.end, directive.comment.end}),
                                  op.symbol()->str().drop_front(isLabel(directive)));
  }

  bool startsAnother(const CheckDirective &directive) const {
    return isLabel(directive) && !names(directive, function);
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
