#include "engine/api/Vocabulary.h"
#include "features/Formatting.h"
#include "syntax/Scopes.h"
#include "syntax/lit/Checks.h"
#include "syntax/lit/Expected.h"
#include "test/fuzz/Properties.h"
#include "text/Diff.h"
#include "llvm/Support/raw_ostream.h"

namespace mlird::test {
namespace {

constexpr size_t maxEdits = 3;

std::string dump(const syntax::Tree &tree) {
  std::string text;
  llvm::raw_string_ostream out(text);
  for (Range directive : tree.directives())
    out << tree.text().view(directive) << "\n";
  for (const auto &chunk : tree.chunks()) {
    chunk->root.walk([&](syntax::Item &item) {
      out << int(item.kind) << " " << item.opName() << " " << item.begin() << "+" << item.length
          << " name " << item.nameOffset << " doubtful " << bool(item.doubtful) << " indent "
          << item.indent << " brace " << item.unclosedBrace;
      for (const syntax::Ref &ref : item.refs)
        out << " " << ref.str() << "/" << int(ref.kind) << "/" << ref.offset;
      for (const auto &region : item.regions)
        out << " [" << region->offset << "+" << region->length << " " << region->opened
            << region->closed << "]";
      out << "\n";
      return true;
    });
  }
  return text;
}

/// With comments, each after its line. Nothing if anything but white space lies between them.
std::optional<std::vector<std::string>> tokensOf(const Text &text) {
  std::vector<std::string> tokens;
  syntax::Lexer lexer(text, {0, text.size()});
  Offset covered = text.pageFrom(0).starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
  for (syntax::Token token; !(token = lexer.nextOrComment()).is(syntax::TokenKind::End);
       covered = token.end()) {
    if (token.text.empty() || token.begin < covered ||
        !StringRef(text.slice({covered, token.begin})).trim(" \t\r\n").empty())
      return std::nullopt;
    tokens.push_back(std::to_string(text.lineOf(token.begin)) + " " + token.text.rtrim().str());
  }
  return tokens;
}

std::vector<std::tuple<syntax::ItemKind, size_t, size_t>> outlineOf(const syntax::Tree &tree) {
  std::vector<std::tuple<syntax::ItemKind, size_t, size_t>> items;
  tree.walk([&](const syntax::Item &item) {
    items.emplace_back(item.kind, item.regions.size(),
                       syntax::tokenize(tree.text(), item.range()).size());
    return true;
  });
  return items;
}

std::string checkFormatting(const syntax::Tree &tree, const syntax::Vocabulary &vocabulary) {
  auto format = [](const syntax::Tree &each) {
    return applyEdits(each.text().str(), features::format(each, {0, each.text().size()}));
  };
  syntax::Tree formatted(format(tree), vocabulary);
  auto tokens = tokensOf(tree.text());
  if (!tokens)
    return "the tokens do not cover the text";
  // A byte order mark after an indent loses that, and is no token any more.
  if (tokens != tokensOf(formatted.text()) &&
      !(!tokens->empty() && StringRef(tokens->front()).contains(byteOrderMark)))
    return "formatting changes more than white space:\n" + formatted.text().str();
  // In a text that is not MLIR, indentation decides where an item ends.
  return outlineOf(tree) != outlineOf(formatted)
             ? ""
             : unifiedDiff(formatted.text().str(), format(formatted), "formatted once", "twice");
}

std::string checkNames(const syntax::Tree &tree) {
  std::string complaint;
  tree.walk([&](syntax::Item &item) {
    for (const syntax::Ref &ref : item.refs) {
      syntax::Occurrence definition = syntax::resolve({&item, &ref});
      if (!item.range().covers(item.rangeOf(ref)) ||
          (definition && definition.ref->name != ref.name))
        complaint = "a name is misplaced: " + ref.str().str();
    }
    return true;
  });
  Range all{0, tree.text().size()};
  for (const syntax::Expected &expected : syntax::findExpected(tree, all))
    if (!all.covers(expected.range))
      complaint = "an expectation is misplaced";
  for (const syntax::CheckVariable &variable : syntax::Checks(tree).variables)
    if (tree.text().slice(variable.range) != variable.name)
      complaint = "a FileCheck variable is misplaced";
  return complaint;
}

} // namespace

std::pair<std::string, std::vector<Edit>> readScript(StringRef script) {
  std::string text;
  std::vector<Edit> edits, undoing;
  Offset shift = 0;
  while (script.contains('`') && edits.size() < maxEdits) {
    auto [before, rest] = script.split('`');
    auto [old, now] = rest.split('`').first.split('~');
    script = rest.split('`').second;
    Offset begin = (text += before).size();
    text += old;
    edits.push_back({{begin + shift, static_cast<Offset>(begin + shift + old.size())}, now.str()});
    undoing.push_back({{begin, static_cast<Offset>(begin + now.size())}, old.str()});
    shift += edits.back().shift();
  }
  llvm::append_range(edits, undoing);
  return {text + script.str(), edits};
}

std::string compare(const syntax::Tree &edited, const syntax::Tree &fresh) {
  return unifiedDiff(dump(edited), dump(fresh), "edited", "fresh");
}

std::string checkSyntax(StringRef script, const schema::Index &schema) {
  syntax::Vocabulary vocabulary = engine::vocabularyOf(schema);
  auto [text, edits] = readScript(script);
  syntax::Tree tree(text, vocabulary);
  std::string complaint = checkFormatting(tree, vocabulary) + checkNames(tree);
  for (const Edit &edit : edits) {
    if (!complaint.empty())
      break;
    tree.apply(edit);
    text = applyEdits(text, {edit});
    complaint = tree.text().str() == text ? compare(tree, syntax::Tree(text, vocabulary))
                                          : "an edit damages the text";
  }
  return complaint.empty() ? "" : complaint + "\nat this text:\n" + text;
}

} // namespace mlird::test
