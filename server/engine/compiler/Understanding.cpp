#include "engine/compiler/Understanding.h"

#include "engine/compiler/Aliases.h"
#include "engine/compiler/Locations.h"
#include "syntax/PlainTree.h"

namespace mlird::engine::compiler {
namespace {

using enum syntax::TokenKind;
using syntax::Item, syntax::Token;

constexpr size_t maxValueBytes = 1000;

/// Takes a group in brackets from the start of `tokens`, and gives what its commas separate.
std::vector<Range> takeList(ArrayRef<Token> &tokens) {
  std::vector<Range> elements;
  bool isOpen = false;
  int depth = 0;
  do {
    const Token &token = tokens.consume_front();
    // `>=` in an integer set closes nothing.
    bool closes = token.closes() && !(token.is(Greater) && !tokens.empty() && tokens[0].is(Equal));
    depth -= closes;
    if (depth == 0 || (depth == 1 && token.is(Comma)))
      isOpen = false;
    else if (std::exchange(isOpen, true))
      elements.back().end = token.end();
    else
      elements.push_back(token.range());
    depth += token.opens();
  } while (depth > 0 && !tokens.empty());
  return elements;
}

class Reader {
public:
  Reader(StringRef printed, const Text &input)
      : tree(syntax::parsePlainly(printed)), locations(tree, {input}),
        aliases(tree, maxValueBytes) {}

  std::vector<Understood> read() {
    tree.walk([&](const Item &item) {
      if (item.kind == syntax::ItemKind::Label)
        readArguments(item);
      else if (item.kind == syntax::ItemKind::Op && item.generic)
        readOp(item);
      return true;
    });
    std::ranges::stable_sort(found, {}, &Understood::offset);
    return std::move(found);
  }

private:
  /// `^bb0(%a: i32 loc(...), %b: f32 loc(...)):`
  void readArguments(const Item &label) {
    std::vector<Locations::Mark> marks = locations.marksOf(label);
    auto arguments = llvm::make_filter_range(label.refs, std::mem_fn(&syntax::Ref::isValue));
    for (auto [argument, mark] : llvm::zip(arguments, marks))
      if (Offset type = label.rangeOf(argument).end + 2; mark.origin && type < mark.range.begin)
        found.push_back({*mark.origin, {aliases.spellOut(label, {type, mark.range.begin})}});
  }

  /// `"name"(operands) [successors] <{properties}> (regions) {attributes} : (types) -> types
  /// loc(...)`
  void readOp(const Item &op) {
    std::vector<Locations::Mark> marks = locations.marksOf(op);
    if (marks.empty() || !marks.back().origin)
      return;
    std::vector<Token> own;
    for (Range range : op.ownRanges())
      llvm::append_range(
          own, syntax::tokenize(tree.text(), {std::max(range.begin, op.nameRange().end),
                                              std::min(range.end, marks.back().range.begin)}));
    Understood out{.offset = *marks.back().origin, .op = op.opName().str()};
    ArrayRef<Token> rest = own;
    while (!rest.empty() && !rest.front().is(Arrow)) {
      if (rest.front().is(LBrace))
        for (Range attribute : takeList(rest))
          out.attributes.push_back(shortened(op, attribute));
      else if (rest.front().is(LParen, LSquare))
        takeList(rest);
      else
        rest.consume_front();
    }
    if (rest.size() < 2)
      return;
    rest.consume_front();
    for (Range type : rest.front().is(LParen)
                          ? takeList(rest)
                          : std::vector<Range>{{rest.front().begin, rest.back().end()}})
      out.types.push_back(aliases.spellOut(op, type));
    found.push_back(std::move(out));
  }

  std::string shortened(const Item &op, Range range) {
    return range.size() <= maxValueBytes
               ? aliases.spellOut(op, range)
               : tree.text().slice({range.begin, Offset(range.begin + maxValueBytes / 8)}) + "...";
  }

  syntax::Tree tree;
  Locations locations;
  Aliases aliases;
  std::vector<Understood> found;
};

} // namespace

std::vector<Understood> understand(StringRef printed, const Text &input) {
  return Reader(printed, input).read();
}

} // namespace mlird::engine::compiler
