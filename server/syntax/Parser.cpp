#include "syntax/Parser.h"

#include "syntax/OpText.h"
#include "syntax/Roles.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::syntax {

using enum TokenKind;

/// Whether it is a project's op in custom form. A name without its dialect may be a mere keyword.
static bool isDefinedByRecord(const Item &op) {
  return op.traits().foreign && !op.generic && op.nameLength >= op.opName().size();
}

/// The state of reading one item's own tokens.
struct Parser::Header {
  Item &item;
  const Region &region;
  Offset end;
  llvm::SmallVector<Ref, 8> refs = {};
  llvm::SmallVector<TokenKind, 8> brackets = {};
  /// The last three tokens, the latest first.
  std::array<Token, 3> recent = {};
  /// The indices of the values that are followed by `=`, or by `:` in parentheses.
  llvm::SmallVector<uint32_t, 4> assigned = {}, typed = {};
  /// The end of the last region, or the start of the item.
  Offset sinceRegion = end;
};

bool Parser::hasRepair(Range range, Repair::Kind kind) const {
  auto first = llvm::lower_bound(repairs, Repair{range.begin, Repair::Unclosed});
  for (; first != repairs.end() && first->offset < range.end; ++first)
    if (first->kind == kind)
      return true;
  return false;
}

bool Parser::endsRegion(const Region &region) const {
  if (token.is(End))
    return true;
  if (region.depth == 0)
    return false;
  if (token.is(RBrace))
    return !isRepair(Repair::Stray);
  return !region.closed && token.startsLine() && !token.is(Block) && endsUnclosed(region);
}

bool Parser::endsUnclosed(const Region &region) const {
  const Item &owner = *region.owner;
  if (owner.traits().known && !owner.traits().symbolTable &&
      startsDefinition(token, names) != Definition::None)
    return true;
  if (hasRepair({region.begin(), region.begin() + 1}, Repair::Outdented))
    return true;
  if (token.indent > owner.indent)
    return false;
  // Indentation says nothing in a function whose first op is not indented.
  if (definitionKind(owner.name) != Definition::Function ||
      Lexer(text, {region.begin() + 1, limit}).next().indent > owner.indent)
    return true;
  return token.is(Word) ? startsDefinition(token, names) != Definition::None ||
                              names.op(token.text, region.dialect)->getValue()->definesSymbol
                        : !token.is(Value, String);
}

Start Parser::startsAfter(const Item &before, const Region &region) {
  if (token.is(End, RBrace) || endsRegion(region))
    return Start::Yes;
  if (!mayStartItem(before, token))
    return Start::No;
  Start guess = startsItem(before, lookahead(region.dialect));
  if (!token.is(Word) || !isDefinedByRecord(before) || before.boundary.complete ||
      (guess == Start::No && before.boundary.inBrackets))
    return guess;
  std::optional<bool> isTaken = names.vocabulary.takesWord(
      before.opName(), [&] { return tokensAfterName(before); }, token, guess == Start::No);
  return !isTaken ? guess : *isTaken ? Start::No : Start::Yes;
}

std::vector<Token> Parser::tokensAfterName(const Item &op) const {
  std::vector<Token> tokens = ownTokens(text, op);
  tokens.erase(tokens.begin(), tokens.begin() + tokensBefore(tokens, op.nameRange().end).size());
  return tokens;
}

std::optional<Offset> Parser::findSymbol(const Item &op) const {
  if (!isDefinedByRecord(op) || !op.traits().definesSymbol ||
      llvm::count_if(op.refs, std::mem_fn(&Ref::isSymbol)) < 2)
    return std::nullopt;
  return names.vocabulary.findSymbol(op.opName(), [&] { return tokensAfterName(op); });
}

std::vector<std::unique_ptr<Item>>
Parser::parseItems(const Region &region, bool doubtful,
                   llvm::function_ref<bool(const Token &, bool)> stop) {
  std::vector<std::unique_ptr<Item>> items;
  while (!endsRegion(region) && !(stop && stop(token, doubtful))) {
    Start next;
    items.push_back(parseItem(region, next));
    items.back()->doubtful = std::exchange(doubtful, next == Start::Doubtful);
  }
  return items;
}

void Parser::consume(Header &header) {
  header.recent = {token, header.recent[0], header.recent[1]};
  header.end = token.end();
  header.item.boundary.last = token.kind;
  header.item.boundary.inBrackets = !header.brackets.empty();
  token = lexer.next();
}

std::unique_ptr<Item> Parser::parseItem(const Region &region, Start &next) {
  auto item = std::make_unique<Item>();
  item->offset = token.begin;
  item->indent = token.indent;
  item->nameLength = token.text.size();
  Header header{*item, region, token.begin};

  parseHead(header);
  while (true) {
    item->length = header.end - item->offset;
    next = startsAfter(*item, region);
    if (next == Start::No)
      parseToken(header);
    else if (item->kind == ItemKind::Op && !token.is(End) && region.depth < maxNesting &&
             hasRepair({header.sinceRegion, header.end}, Repair::Unopened))
      parseRegion(header, /*opened=*/false);
    else
      break;
  }
  item->refs.assign(header.refs.begin(), header.refs.end());
  assignRoles(*item, header.assigned, header.typed, findSymbol(*item));
  return item;
}

void Parser::parseHead(Header &header) {
  Item &item = header.item;
  switch (token.kind) {
  case Block:
    item.kind = ItemKind::Label;
    noteRef(header, RefKind::BlockDefinition);
    return consume(header);
  case Hash:
  case Bang:
    item.kind = ItemKind::Alias;
    noteRef(header, RefKind::AliasDefinition);
    return consume(header);
  case RBrace:
    item.kind = ItemKind::StrayBrace;
    item.boundary.complete = true;
    return consume(header);
  case MetadataBegin:
    item.kind = ItemKind::Metadata;
    break;
  case BlockCommentBegin:
    item.kind = ItemKind::BlockComment;
    break;
  default:
    item.boundary.needsName = true;
  }
  parseToken(header);
}

void Parser::noteRef(Header &header, RefKind kind) {
  StringRef spelling = token.text;
  std::string unquoted;
  if (spelling.ends_with("\"")) {
    unquoted = "@" + unescape(spelling.drop_front(token.is(Symbol) ? 2 : 1).drop_back());
    spelling = unquoted;
  }
  header.refs.push_back({names.intern(spelling), token.begin - header.item.offset,
                         static_cast<Offset>(token.text.size()), kind == RefKind::Result, kind,
                         !header.brackets.empty()});
}

void Parser::noteName(Header &header) {
  Item &item = header.item;
  item.generic = token.is(String);
  item.name = names.op(item.generic ? token.text.drop_front().drop_back() : token.text,
                       header.region.dialect);
  item.nameOffset = token.begin - item.offset;
  item.nameLength = token.text.size();
}

void Parser::parseToken(Header &header) {
  Item &item = header.item;
  auto &[last, second, third] = header.recent;
  auto &brackets = header.brackets;

  bool inResults = item.boundary.needsName;
  if (inResults && token.is(Word, String))
    noteName(header);
  if (inResults && (last.is(Equal) || !token.is(Value, Colon, Number, Comma, Equal))) {
    inResults = item.boundary.needsName = false;
    // With neither `=` nor an op's name after them, they are operands that start a line.
    bool namesOp = !last.is(Colon) && (item.generic || item.opName().contains('.'));
    if (!last.is(Equal) && !namesOp)
      for (Ref &ref : header.refs) {
        ref.kind = RefKind::Value;
        ref.number = 0;
      }
  }

  switch (item.boundary.inComment && !token.is(LBrace, BlockCommentEnd) ? Other : token.kind) {
  case Value:
    noteRef(header, inResults ? RefKind::Result : RefKind::Value);
    break;
  case Number:
    if (inResults && last.is(Colon) && second.is(Value))
      token.text.getAsInteger(10, header.refs.back().number);
    break;
  case Block:
    noteRef(header, RefKind::Block);
    break;
  case Symbol:
    noteRef(header, last.is(Colon) && second.is(Colon) && third.is(Symbol) ? RefKind::NestedSymbol
                                                                           : RefKind::Symbol);
    break;
  case String:
    if (item.generic && last.is(Equal) && second.isWord("sym_name") && !item.boundary.inComment)
      noteRef(header, RefKind::SymbolDefinition);
    break;
  case Hash:
  case Bang:
    if (token.text.size() > 1 && llvm::isDigit(token.text[1]) && last.is(Value))
      token.text.drop_front().getAsInteger(10, header.refs.back().number);
    else if (token.text.contains('.') || text.pageFrom(token.end()).starts_with("<"))
      noteRef(header, RefKind::DialectName);
    else if (last.is(LParen) && second.isWord("loc") &&
             !third.is(Equal, Comma, LSquare, LParen, Less))
      noteRef(header, RefKind::LocationAlias);
    else
      noteRef(header, RefKind::Alias);
    break;
  case Equal:
    if (!inResults && last.is(Value) && !item.boundary.inComment)
      header.assigned.push_back(header.refs.size() - 1);
    break;
  case Colon:
    if (last.is(Value) && !brackets.empty())
      header.typed.push_back(header.refs.size() - 1);
    item.boundary.complete = item.kind == ItemKind::Label && brackets.empty();
    break;
  case LParen:
  case LSquare:
  case Less:
    brackets.push_back(token.kind);
    item.tooDeep |= brackets.size() > maxNesting;
    break;
  case Greater:
    if (!brackets.empty() && brackets.back() == Less)
      brackets.pop_back();
    break;
  case RParen:
  case RSquare:
    while (!brackets.empty() && brackets.back() == Less)
      brackets.pop_back();
    if (!brackets.empty() && brackets.back() != LBrace)
      brackets.pop_back();
    break;
  case LBrace:
    return parseBrace(header);
  case BlockCommentBegin:
    item.boundary.inComment = true;
    break;
  case BlockCommentEnd:
    item.boundary.inComment = false;
    item.boundary.complete = item.kind == ItemKind::BlockComment;
    break;
  case MetadataEnd:
    item.boundary.complete = item.kind == ItemKind::Metadata;
    break;
  default:
    break;
  }
  consume(header);
}

void Parser::parseBrace(Header &header) {
  Item &item = header.item;
  bool suggestsDictionary =
      header.recent[0].isWord("attributes") ||
      !llvm::all_of(header.brackets, [](TokenKind kind) { return kind == LParen; });
  if (item.kind != ItemKind::Op || item.boundary.inComment ||
      (isDefinedByRecord(item) && !item.traits().hasRegions) ||
      (suggestsDictionary && !startsBody(lexer)) ||
      !opensRegion(lookahead(innerDialect(item, header.region))))
    return parseDictionary(header);
  if (header.region.depth >= maxNesting) {
    item.tooDeep = true;
    return parseDictionary(header);
  }
  parseRegion(header, /*opened=*/true);
  item.regions.back()->needsBody = suggestsDictionary;
}

void Parser::parseDictionary(Header &header) {
  Item &item = header.item;
  if (isRepair(Repair::Unclosed)) {
    item.unclosedBrace = token.begin - item.offset;
    return consume(header);
  }
  // A loop, since the nesting can be deeper than the stack.
  size_t outside = header.brackets.size();
  do {
    if (token.is(LBrace) && !isRepair(Repair::Unclosed)) {
      header.brackets.push_back(LBrace);
      item.tooDeep |= header.brackets.size() > maxNesting;
      consume(header);
    } else if (token.is(RBrace) && !isRepair(Repair::Stray)) {
      while (header.brackets.pop_back_val() != LBrace) {
      }
      consume(header);
    } else if (token.is(LBrace)) {
      consume(header);
    } else {
      parseToken(header);
    }
  } while (header.brackets.size() > outside && !token.is(End));
}

void Parser::parseRegion(Header &header, bool opened) {
  Item &item = header.item;
  Region &region = *item.regions.emplace_back(std::make_unique<Region>());
  Offset begin = opened ? token.begin : header.end;
  region.owner = &item;
  region.dialect = innerDialect(item, header.region);
  region.offset = begin - item.offset;
  region.depth = header.region.depth + 1;
  region.opened = opened;
  region.closed = !opened || !isRepair(Repair::Unclosed);

  Region *old = opened && region.closed && findReusable ? findReusable(begin) : nullptr;
  if (old && old->dialect == region.dialect && old->depth == region.depth) {
    reused.push_back({&item, item.regions.size() - 1, old});
    lexer = Lexer(text, {begin + old->length - 1, limit});
    token = lexer.next();
  } else {
    if (opened)
      consume(header);
    std::vector<std::unique_ptr<Item>> items = parseItems(region);
    if (!items.empty())
      header.end = items.back()->offset + items.back()->length;
    region.fill(std::move(items), begin);
  }

  // Only a generic op's regions stand in brackets. Others were left open by mistake.
  if (!item.generic)
    header.brackets.clear();
  region.closed &= token.is(RBrace);
  // The `}` may be where the next region's `{` was lost.
  header.sinceRegion = region.closed ? token.begin : header.end;
  if (region.closed)
    consume(header);
  else
    item.boundary.complete = true;
  region.length = header.end - begin;
}

} // namespace mlird::syntax
