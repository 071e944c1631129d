#include "features/steps/UnitReader.h"

#include "syntax/Dumps.h"
#include "syntax/Roles.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlird::features {
namespace {

constexpr auto continuesName = [](char c) {
  return llvm::isAlnum(c) || c == '.' || c == '_' || c == '$';
};

/// With the values numbered in order. In generic form, MLIR numbers them across a whole module.
std::string renumbered(StringRef rest) {
  llvm::StringMap<size_t> numbers;
  std::string out;
  for (size_t at; (at = rest.find('%')) != StringRef::npos;) {
    StringRef name =
        rest.drop_front(at + 1).take_while([](char c) { return continuesName(c) || c == '-'; });
    out += rest.take_front(at + 1);
    out += std::to_string(numbers.try_emplace(name, numbers.size()).first->second);
    rest = rest.drop_front(at + 1 + name.size());
  }
  return out + rest.str();
}

class Reader {
public:
  Reader(const Text &text, Range ir, syntax::Names &names)
      : text(text), aliases(text, ir), names(names) {
    // Parentheses are rare enough to be found faster than the word.
    for (StringRef page; !hasLocations && ir.begin < ir.end; ir.begin += page.size()) {
      page = text.view(ir);
      for (size_t at = 0; !hasLocations && (at = page.find('(', at + 1)) != StringRef::npos;)
        hasLocations = page.take_front(at).ends_with("loc");
    }
  }

  void readLine(Offset begin, StringRef line) {
    StringRef content = line.substr(
        std::ranges::find_if(line, [](char c) { return c != ' ' && c != '\t'; }) - line.begin());
    // Aliases, and the section of resources.
    isInMetadata |= depth == 0 && content.starts_with("{-#");
    if (content.empty() || isInMetadata || content.starts_with("//") ||
        (depth == 0 && StringRef("#!").contains(content.front())))
      return;
    Range range{static_cast<Offset>(begin + line.size() - content.size()),
                static_cast<Offset>(begin + line.size())};
    int depthAfter = std::max(0, depth + bracesOpenedIn(content, range));
    std::optional<Start> start = readStart(content);
    // The line that closes a region belongs to the op that has the region.
    closeFrom(start ? depth : std::min(depth - content.starts_with("}"), depthAfter) + 1);
    if (start)
      openOp(*start, content, range);
    if (!units.empty())
      addText(content, range);
    depth = depthAfter;
  }

  std::vector<Unit::Ptr> finish() {
    closeFrom(0);
    return std::move(top);
  }

private:
  struct Start {
    syntax::Name name;
    bool isGeneric, hasResults;
  };
  struct OpenOp {
    int depth;
    StringRef dialect;
    bool isUnit;
  };
  struct OpenUnit {
    Unit::Ptr unit;
    int depth;
    bool isGeneric;
    std::string own;
    llvm::SmallMapVector<syntax::Name, int, 8> counts;
  };

  int bracesOpenedIn(StringRef content, Range range) const {
    if (!content.contains('{') && !content.contains('}'))
      return 0;
    if (!content.contains('"') && !content.contains("//"))
      return static_cast<int>(content.count('{') - content.count('}'));
    int opened = 0;
    syntax::Lexer lexer(text, range);
    for (Token token; !(token = lexer.next()).is(TokenKind::End);)
      opened += token.is(TokenKind::LBrace) - token.is(TokenKind::RBrace);
    return opened;
  }

  /// Nothing for a line that goes on with an op, or starts a block.
  std::optional<Start> readStart(StringRef content) {
    bool hasResults = content.starts_with("%");
    if (hasResults) {
      size_t equals = content.find('=');
      if (equals == StringRef::npos)
        return std::nullopt;
      content = content.substr(equals + 2);
    }
    bool isGeneric = content.consume_front("\"");
    StringRef word = content.take_front(std::ranges::find_if_not(content, continuesName) -
                                        content.begin()),
              rest = content.drop_front(word.size());
    if (word.empty() || !llvm::isAlpha(word.front()) ||
        (isGeneric ? !rest.starts_with("\"(") : rest.starts_with(" = ")))
      return std::nullopt;
    auto outer =
        llvm::find_if(llvm::reverse(ops), [&](const OpenOp &op) { return op.depth < depth; });
    syntax::Name name = names.op(word, outer == ops.rend() ? "builtin" : outer->dialect);
    if (!name->getValue()->known && !word.contains('.') && !hasResults)
      return std::nullopt;
    return Start{name, isGeneric, hasResults};
  }

  /// With its `@`; or empty.
  std::string findSymbol(bool isGeneric, Range line) const {
    syntax::Lexer lexer(text, line);
    std::array<Token, 2> last;
    int parentheses = 0;
    for (Token token; !(token = lexer.next()).is(TokenKind::End); last = {last[1], token}) {
      parentheses += token.is(TokenKind::LParen) - token.is(TokenKind::RParen);
      if (isGeneric ? !token.is(TokenKind::String) || !last[0].isWord("sym_name")
                    : !token.is(TokenKind::Symbol) || parentheses > 0)
        continue;
      StringRef name = token.text.ltrim('@');
      return "@" + (name.size() > 1 && name.starts_with("\"")
                        ? syntax::unescape(name.drop_front().drop_back())
                        : name.str());
    }
    return "";
  }

  void openOp(const Start &start, StringRef content, Range line) {
    StringRef name = start.name->getKey();
    syntax::OpTraits traits = *start.name->getValue();
    bool mayBeUnit = ops.empty() || (ops.back().isUnit && units.size() < syntax::maxNesting);
    std::string symbol;
    if (mayBeUnit &&
        (start.isGeneric
             ? content.contains("sym_name")
             : syntax::definesSymbol(
                   name, traits, start.hasResults,
                   (llvm::isSpace(content.back()) ? content.rtrim() : content).ends_with("{"))))
      symbol = findSymbol(start.isGeneric, line);
    bool isUnit = ops.empty() || (mayBeUnit && (!symbol.empty() || name == "builtin.module" ||
                                                (start.isGeneric && traits.definesSymbol)));
    auto [dialect, rest] = name.split('.');
    ops.push_back({depth, rest.empty() && !ops.empty() ? ops.back().dialect : dialect, isUnit});
    if (isUnit)
      units.push_back({std::make_shared<Unit>(symbol.empty() ? name.str() : symbol, line), depth,
                       start.isGeneric});
    ++units.back().counts[start.name];
  }

  void addText(StringRef content, Range line) {
    OpenUnit &open = units.back();
    open.unit->range.end = line.end;
    // Without properties, a generic op has its symbol among the attributes after its regions.
    if (open.isGeneric && depth == open.depth + 1 && content.starts_with("}") &&
        content.contains("sym_name"))
      if (std::string symbol = findSymbol(/*isGeneric=*/true, line); !symbol.empty())
        open.unit->name = symbol;
    if ((!aliases.all.empty() && (content.contains('#') || content.contains('!'))) ||
        (hasLocations && content.contains("loc(")))
      open.own += aliases.expand(line);
    else
      open.own += content;
  }

  /// Ends the ops at a depth, and deeper.
  void closeFrom(int least) {
    for (; !ops.empty() && ops.back().depth >= least; ops.pop_back())
      if (ops.back().isUnit)
        closeUnit();
  }

  void closeUnit() {
    OpenUnit open = std::move(units.back());
    units.pop_back();
    // The comments of `--mlir-print-value-users` number the ops across a module too.
    if (open.isGeneric ||
        (open.own.find('/') != std::string::npos && StringRef(open.own).contains("//")))
      open.own = renumbered(open.own);
    // A module has its prefix only inside other ops.
    open.unit->ownHash =
        llvm::xxh3_64bits(StringRef(open.own).substr(open.own.starts_with("builtin.") ? 8 : 0));
    for (auto [name, count] : open.counts)
      open.unit->opCounts.emplace_back(name->getKey(), count);
    if (units.empty())
      return top.push_back(open.unit);
    Unit &outer = *units.back().unit;
    outer.slots.push_back(open.unit->range);
    outer.children.push_back(open.unit);
    outer.range.end = open.unit->range.end;
  }

  const Text &text;
  Aliases aliases;
  syntax::Names &names;
  /// How many braces are open before the current line.
  int depth = 0;
  bool hasLocations = false, isInMetadata = false;
  std::vector<OpenOp> ops;
  std::vector<OpenUnit> units;
  std::vector<Unit::Ptr> top;
};

} // namespace

std::vector<Unit::Ptr> readUnits(const Text &text, Range ir, syntax::Names &names) {
  Reader reader(text, ir, names);
  syntax::forEachLine(text, ir, [&](Offset begin, StringRef line) {
    reader.readLine(begin, line);
    return true;
  });
  return reader.finish();
}

Unit::Ptr unitOfAll(StringRef printed, syntax::Names &names) {
  auto all = std::make_shared<Unit>();
  Text text(printed);
  std::vector<syntax::Marker> markers = syntax::findMarkers(text, {0, text.size()}, {});
  markers.push_back({{text.size(), text.size()}});
  Offset begin = 0;
  for (const syntax::Marker &marker : markers)
    llvm::append_range(
        all->children,
        readUnits(text, {std::exchange(begin, marker.range.end), marker.range.begin}, names));
  return all;
}

} // namespace mlird::features
