// Tables of what the syntax layer makes of a text.

#include "engine/api/Vocabulary.h"
#include "syntax/Dumps.h"
#include "syntax/Scopes.h"
#include "test/unit/support/Fixture.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::test {
namespace {

using Table = std::initializer_list<std::pair<const char *, const char *>>;

void check(std::string (*describe)(const syntax::Tree &), Table table) {
  for (auto [text, expected] : table)
    EXPECT_EQ(describe(syntax::Tree(text, engine::vocabularyOf(schemaIndex()))), expected) << text;
}

std::string tokensOf(const syntax::Tree &tree) {
  std::vector<StringRef> texts;
  for (const Token &token : syntax::tokenize(tree.text(), {0, tree.text().size()}))
    texts.push_back(token.text);
  return llvm::join(texts, " ");
}

TEST(Syntax, Tokens) {
  check(tokensOf, {
                      {"%c-1_i32=%0#1", "%c-1_i32 = %0 #1"},
                      {"%0abc ^bb1 @a.b::@\"c d\"", "%0 abc ^bb1 @a.b : : @\"c d\""},
                      {"tensor<4x?xf32>", "tensor < 4 x ? xf32 >"},
                      {"0x1F 1.5e-3 1.e 0xg", "0x1F 1.5e-3 1. e 0 xg"},
                      {"(d0 >= 0, d0 <= 1) -> a<b>= c", "( d0 >= 0 , d0 <= 1 ) -> a < b > = c"},
                      {"\"a\\\"b\" // \"c\"", "\"a\\\"b\""},
                      {"\"open %a\n\"b\"", "\" open %a \"b\""},
                      {"{-# /* */ #-}", "{-# /* */ #-}"},
                      {"\xEF\xBB\xBF%a\r\n\t\xC3\xA9", "%a \xC3\xA9"},
                  });
}

/// Each item by its name or first token, with `?` if it is doubtful, and its regions in braces.
std::string describeRegion(const Text &text, const syntax::Region &region) {
  std::vector<std::string> items;
  for (const Item *item = region.first(); item; item = item->next) {
    items.push_back((item->name ? item->opName().str() : text.slice(item->nameRange())) +
                    (item->doubtful ? "?" : ""));
    for (const auto &inner : item->regions)
      items.back() += (inner->opened ? "{" : "<lost>") + describeRegion(text, *inner) +
                      (inner->closed ? "}" : "<lost>");
  }
  return llvm::join(items, " ");
}

std::string itemsOf(const syntax::Tree &tree) {
  std::vector<std::string> chunks;
  for (const auto &chunk : tree.chunks())
    chunks.push_back(describeRegion(tree.text(), chunk->region()));
  return llvm::join(chunks, " | ");
}

TEST(Syntax, WhereOpsStart) {
  check(itemsOf, {
                     {"%a = x.a %b = x.b", "x.a x.b"},
                     {"x.a %a,\n  %b\nx.b", "x.a x.b"},
                     {"x.a(\n%a\n)\n\"x.b\"() : () -> ()", "x.a x.b"},
                     {"%a, %b:2 = x.a\n%c =\nx.b", "x.a %c? x.b?"},
                     {"x.a %a\n  outs(%b)\n  step 2\nad", "x.a ad?"},
                     {"x.a\n%b : i32", "x.a i32?"},
                     {"func.func @f() { return }", "func.func{func.return}"},
                     {"#a = 1\n!b = i1\nx.a {\n  #c = 2\n}", "#a !b x.a{#c}"},
                     {"x.a {\n^a(%x: i1):\n  x.br ^b : i1\n^b:\n  x.c\n}", "x.a{^a x.br ^b x.c}"},
                     {"x.a\n{-# x.b: { } #-}\n/* x.c */\nx.d", "x.a {-# /* x.d"},
                 });
}

TEST(Syntax, RegionsAndDictionaries) {
  check(itemsOf, {
                     {"x.a {b = 1} {gpu.kernel} {}", "x.a"},
                     {"x.a attributes {\n  b\n}", "x.a"},
                     {"linalg.reduce { arith.addf }", "linalg.reduce"},
                     {"scf.if %c { scf.yield } else {\n}", "scf.if{scf.yield}{}"},
                     {"x.a { %b = x.b }", "x.a{x.b}"},
                     {"\"x.a\"() ({\n  x.b\n}, {\n  x.c\n}) {d} : () -> ()", "x.a{x.b}{x.c}"},
                     {"affine.for %i = max #m() to 4 {\n  x.b\n}", "affine.for{x.b}"},
                 });
}

TEST(Syntax, LostBraces) {
  check(itemsOf, {
                     {"x.a {\n  x.b {\n    x.c\n  x.d\n}", "x.a{x.b{x.c<lost> x.d}"},
                     {"x.a {\n  x.b\n    x.c\n  }\n}", "x.a{x.b<lost>x.c}}"},
                     {"x.a\n}\nx.b", "x.a } x.b"},
                     {"func.func @f() {\nx.a\nfunc.func @g() {\nx.b\n}",
                      "func.func{x.a<lost> func.func{x.b}"},
                     {"x.a {\n  x.b\n// -----\nx.c", "x.a{x.b<lost> | x.c"},
                 });
}

std::string passesOf(const syntax::Tree &tree) {
  std::string passes;
  for (const auto &chunk : tree.chunks())
    passes += "[" + syntax::dumpedPass(tree, *chunk) + "]";
  return passes;
}

TEST(Syntax, Chunks) {
  check(passesOf,
        {
            {"x.a\n// -----\nx.b", "[][]"},
            {"// ----------\nx.a \"// -----\"", "[]"},
            {"// -----// IR Dump After CSE (cse) //----- //\nx.a", "[][cse]"},
            {"// -----// IR Dump Before Foo Failed //----- //", "[][before Foo (failed)]"},
        });
}

/// Each use, with the line of its definition from 0, or `-` if it has none.
std::string usesOf(const syntax::Tree &tree) {
  std::vector<std::string> uses;
  tree.walk([&](Item &item) {
    for (const Ref &ref : item.refs)
      if (Occurrence use{&item, &ref}, definition = syntax::resolve(use); definition != use)
        uses.push_back(
            ref.str().str() + ">" +
            (definition ? std::to_string(tree.text().lineOf(definition.range().begin)) : "-"));
    return true;
  });
  return llvm::join(uses, " ");
}

TEST(Syntax, Scopes) {
  check(usesOf, {
                    {"%a = x.a\nx.b %a, %b, %c\n%b = x.c", "%a>0 %b>2 %c>-"},
                    {"x.a {\n  %a = x.b\n}\nx.c %a", "%a>-"},
                    {"%n = x.a\nscf.for %i = %n to %n {\n  x.b %i\n}", "%n>0 %n>0 %i>1"},
                    {"x.loop (%i) {\n  x.b %i\n}\nx.c %i", "%i>0 %i>-"},
                    {"x.a {\n^a(%v: i1):\n  x.br ^a, ^b, %v\n}", "^a>1 ^b>- %v>1"},
                    {"module @m {\n  func.func @f()\n}\nx.a @m::@f, @f", "@m>0 @f>1 @f>-"},
                    {"func.func @f()\nmodule {\n  x.a(@f)\n}", "@f>-"},
                    {"\"x.a\"() {sym_name = \"f\"} : () -> ()\n%a = x.b @\"f\"", "@f>0"},
                    {"#a = 1\nx.a #a, !b loc(#c)\n#c = loc(unknown)", "#a>0 !b>- #c>2"},
                    {"%a = x.a\n// -----\nx.b %a", "%a>-"},
                });
}

} // namespace
} // namespace mlird::test
