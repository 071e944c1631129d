#include "engine/lit/Counterpart.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::lit {
namespace {

using syntax::Item;
using syntax::Tree;

/// The symbols of the ops around an item, from the inside.
std::string pathOf(const Item &item) {
  std::string path;
  for (const Item *outer = item.parent(); outer; outer = outer->parent())
    path += outer->symbol() ? outer->symbol()->str() : "";
  return path;
}

std::vector<const Item *> namesakesIn(const Tree &tree, Range range, const Item &function) {
  std::vector<const Item *> found;
  tree.walk(range, [&](const Item &item) {
    if (item.symbol() && item.symbol()->str() == function.symbol()->str() &&
        !item.traits().symbolTable && range.covers(item.range()))
      found.push_back(&item);
    return true;
  });
  return found;
}

const Item *findCounterpart(const Tree &source, const Item &function, const Tree &output) {
  Range inSource{0, source.text().size()}, inOutput{0, output.text().size()};
  if (source.chunks().size() == output.chunks().size())
    for (auto [before, after] : llvm::zip(source.chunks(), output.chunks()))
      if (before->root.range().covers(function.range()))
        std::tie(inSource, inOutput) = std::pair(before->root.range(), after->root.range());
  std::vector<const Item *> ours = namesakesIn(source, inSource, function),
                            theirs = namesakesIn(output, inOutput, function);
  if (ours.size() != theirs.size())
    for (std::vector<const Item *> *some : {&ours, &theirs})
      llvm::erase_if(*some, [&](const Item *each) { return pathOf(*each) != pathOf(function); });
  return ours.size() == theirs.size() ? theirs[llvm::find(ours, &function) - ours.begin()]
                                      : nullptr;
}

/// `add` stands whole in `@add(`, and not in `@add_zero`.
bool hasWord(StringRef text, StringRef word) {
  auto inName = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$' || c == '.'; };
  for (size_t at = text.find(word); at != StringRef::npos; at = text.find(word, at + 1))
    if ((at == 0 || !inName(text[at - 1])) &&
        text.substr(at + word.size()).take_while(inName).empty())
      return true;
  return false;
}

/// Goes through the directives in order, and knows whether it is among the function's.
class Owner {
public:
  Owner(Counterpart &counterpart, const Tree &source, const Item &original, const Lines &lines)
      : counterpart(counterpart), lines(lines), name(original.symbol()->str().drop_front()),
        first(source.text().lineOf(original.begin())),
        last(source.text().lineOf(original.range().end)),
        isUnique(namesakesIn(source, {0, source.text().size()}, original).size() == 1) {}

  void findOwn() {
    for (auto at = counterpart.matches.begin(); at != counterpart.matches.end(); ++at) {
      bool isOwn =
          at->second.outcome == Match::Found ? counterpart.isInside(at->second) : guess(at);
      if (isOwn)
        counterpart.own.insert(at->first);
      Directive directive = *counterpart.output.directiveIn(lines[at->first]);
      if (at->second.outcome == Match::Found || directive.kind == CheckKind::Label || isOwn)
        state = isOwn ? Ours : Others;
      previous = at->first;
    }
  }

private:
  /// Whether only comments stand between two lines.
  bool touch(uint32_t upper, uint32_t lower) const {
    return upper < lower && std::all_of(
                                &lines[upper + 1], &lines[lower],
                                [](StringRef line) { return line.ltrim().starts_with("//"); });
  }

  /// For a directive that matches nothing.
  bool guess(Matches::const_iterator at) const {
    uint32_t line = at->first;
    Directive directive = *counterpart.output.directiveIn(lines[line]);
    auto next = std::find_if(at, counterpart.matches.cend(),
                             [](auto &each) { return each.second.outcome == Match::Found; });
    bool hasNext = next != counterpart.matches.end();
    bool leadsToOwn = hasNext && counterpart.isInside(next->second);
    bool isInBody = first <= line && line <= last;
    bool isRightAbove = touch(line, first) && (!hasNext || leadsToOwn || next->first >= first);
    if (directive.kind == CheckKind::Label)
      return hasWord(directive.pattern, name)
                 ? isUnique || isRightAbove || isInBody
                 : state == Ours && isInBody && !directive.pattern.contains('@');
    if (state == Ours)
      return leadsToOwn || isInBody || touch(previous, line) || (line < first && isRightAbove);
    if (directive.kind == CheckKind::Not || directive.kind == CheckKind::Dag)
      return isInBody && directive.kind == CheckKind::Dag;
    return isInBody || (isRightAbove && (state == Nobodys || !touch(previous, line) ||
                                         hasWord(directive.pattern, name)));
  }

  Counterpart &counterpart;
  const Lines &lines;
  StringRef name;
  /// The lines of the function in the test.
  uint32_t first, last;
  bool isUnique;
  enum : uint8_t { Nobodys, Ours, Others } state = Nobodys;
  uint32_t previous = 0;
};

bool hasOpsIn(const Tree &tree, uint32_t firstLine, uint32_t endLine) {
  Range range{tree.text().lineRange(firstLine).begin, tree.text().lineRange(endLine).begin};
  bool found = false;
  if (firstLine < endLine)
    tree.walk(range, [&](const Item &item) {
      found |= item.kind == syntax::ItemKind::Op && !item.traits().symbolTable &&
               range.contains(item.begin());
      return !found;
    });
  return found;
}

} // namespace

Counterpart::Counterpart(const CheckedOutput &output, const Tree &source, const Item &original,
                         const Lines &lines, syntax::Vocabulary vocabulary)
    : output(output), tree(output.use.input.value_or(""), std::move(vocabulary)),
      function(findCounterpart(source, original, tree)) {
  if (!function)
    return;
  firstLine = tree.text().lineOf(function->begin());
  lastLine = tree.text().lineOf(function->range().end);
  matches = output.matchAll(lines);
  Owner(*this, source, original, lines).findOwn();
}

bool Counterpart::reachesAbove(const Match &absence) const {
  return hasOpsIn(tree, output.lineOf(absence) + (absence.range.begin > 0), firstLine);
}

bool Counterpart::reachesBelow(const Match &absence) const {
  return hasOpsIn(tree, lastLine + 1, output.text.lineOf(absence.range.end));
}

} // namespace mlird::engine::lit
