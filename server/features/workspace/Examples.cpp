#include "features/workspace/Examples.h"

#include "features/docs/Markdown.h"
#include "syntax/OpText.h"
#include "syntax/PlainTree.h"

namespace mlird::features {
namespace {

constexpr worker::milliseconds patience(500);

std::string escaped(StringRef text) {
  std::string out;
  for (char c : text)
    out += std::string(StringRef("$}\\").contains(c) ? "\\" : "") + c;
  return out;
}

/// Each value is a placeholder, with one number for each name.
std::string snippetOf(const Text &example, Range rest) {
  llvm::StringMap<size_t> numbers;
  std::string snippet;
  for (const Token &token : syntax::tokenize(example, rest))
    if (token.is(TokenKind::Value, TokenKind::Symbol)) {
      snippet += escaped(example.slice({std::exchange(rest.begin, token.end()), token.begin})) +
                 "${" +
                 std::to_string(numbers.try_emplace(token.text, numbers.size() + 1).first->second) +
                 ":" + escaped(token.text) + "}";
    }
  return snippet + escaped(example.slice(rest));
}

} // namespace

Task<std::vector<Completion>> completeFromExamples(const Snapshot &snapshot, Range word) {
  std::vector<Completion> items;
  const Item *op = word.empty() ? syntax::opBeingTyped(snapshot.tree(), word.begin) : nullptr;
  const schema::Definition *record =
      op && op->traits().foreign ? snapshot.definitionOf(*op) : nullptr;
  std::shared_ptr<project::IndexLink> index = snapshot.project()->index;
  if (!record || !index || op->generic || op->range().end != op->nameRange().end ||
      word.begin == op->range().end ||
      !(record->format.empty() || StringRef(record->format).contains("custom<")))
    co_return items;
  index::FindExamples question{record->name};
  worker::Result<index::Places> found = co_await index->ask(question, patience);
  for (const index::Place &place : found ? ArrayRef(found->places) : ArrayRef<index::Place>()) {
    syntax::Tree example = syntax::parsePlainly(place.text);
    const Item &use = *example.chunks().front()->region().first();
    Range rest{std::min(use.nameRange().end + 1, example.text().size()), example.text().size()};
    if (!use.generic && !rest.empty() && place.text[rest.begin - 1] == ' ')
      items.push_back({StringRef(place.text).substr(rest.begin).split('\n').first.str(),
                       Completion::Keyword, "as in a test", codeBlock(place.text),
                       snippetOf(example.text(), rest)});
  }
  co_return items;
}

} // namespace mlird::features
