#include "index/Answer.h"
#include "index/Questions.h"
#include "syntax/Alignment.h"
#include "syntax/PlainTree.h"
#include "syntax/lit/Expected.h"

namespace mlird::index {
namespace {

constexpr size_t maxFiles = 40, maxFileBytes = 200 << 10, maxExampleBytes = 1500, maxExamples = 5;

struct Example {
  std::string shape;
  bool isGeneric;
  Places place;

  auto rank() const { return std::pair(isGeneric, place.places.front().text.size()); }
};

/// With the later lines that the tree took for other ops, and without its indentation.
std::string textOf(const Text &text, const syntax::Item &op) {
  Range range = op.range();
  for (const syntax::Item *next = op.next; next && next->doubtful && next->indent > op.indent;
       next = next->next)
    range.end = next->range().end;
  std::string written = text.slice(range), out;
  for (StringRef line : llvm::split(written, '\n')) {
    line.consume_front(text.indentAt(op.begin()));
    if (!line.ltrim().starts_with("//"))
      out += (out.empty() ? "" : "\n") + line.rtrim().str();
  }
  return out;
}

void addExamples(const File &source, StringRef name, std::vector<Example> &examples) {
  FilePlaces file(source.path, readText(source.path));
  syntax::Tree tree = syntax::parsePlainly(file.text);
  tree.walk([&](const syntax::Item &op) {
    // The ops of a test of errors may be wrong.
    if (op.opName() != name || op.length > maxExampleBytes ||
        syntax::hasExpected(tree, tree.chunkAt(op.begin()).root.range()))
      return true;
    Example &example = examples.emplace_back(syntax::shapeOf(tree.text(), op), op.generic);
    file.add(StringRef(file.text).substr(op.nameRange().begin, op.nameLength), Role::Test,
             textOf(tree.text(), op));
    file.moveTo(example.place);
    file.places.clear();
    return true;
  });
}

} // namespace

Places findExamples(const Store &store, const FindExamples &question) {
  std::vector<const File *> files = store.with(question.op, Language::Mlir);
  std::ranges::stable_sort(files, {}, &File::size);
  std::vector<Example> examples;
  size_t fruitful = 0;
  for (const File *file : files) {
    if (fruitful >= maxFiles || (file->size > maxFileBytes && fruitful > 0))
      break;
    size_t before = examples.size();
    addExamples(*file, question.op, examples);
    fruitful += examples.size() > before;
  }
  std::ranges::stable_sort(examples, {}, &Example::rank);
  Places answer{.tests = static_cast<uint32_t>(files.size())};
  llvm::StringSet<> seen;
  for (Example &example : examples) {
    // Two that differ only in their numbers show the same.
    llvm::erase_if(example.shape, llvm::isDigit);
    if (answer.places.size() == maxExamples || !seen.insert(example.shape).second)
      continue;
    answer.places.emplace_back(example.place.places.front()).file = answer.files.size();
    answer.files.push_back(example.place.files.front());
  }
  return answer;
}

} // namespace mlird::index
