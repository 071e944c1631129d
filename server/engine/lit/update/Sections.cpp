#include "engine/lit/update/Sections.h"

#include "syntax/PlainTree.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::lit {
namespace {

StringRef symbolIn(StringRef pattern) {
  StringRef rest = pattern.substr(pattern.find('@'));
  return rest.take_front(
      1 + rest.substr(1)
              .take_while([](char c) { return llvm::isAlnum(c) || StringRef("_$.").contains(c); })
              .size());
}

bool isForAlias(const Directive &directive) {
  return directive.kind != CheckKind::Label && directive.kind != CheckKind::Not &&
         !directive.isChained() && directive.pattern.ltrim().find_first_of("#!") == 0;
}

/// Finds the headers' lines of the output, from the top down.
class Headers {
public:
  Headers(const CheckedOutput &output, const Lines &lines) : output(output), lines(lines) {
    syntax::Tree tree = syntax::parsePlainly(output.input);
    tree.walk([&](const syntax::Item &item) {
      for (const syntax::Ref &ref : item.refs)
        if (ref.isSymbol() && !item.regions.empty())
          definitions.emplace_back(ref.str(), tree.text().lineOf(item.begin()));
      return true;
    });
  }

  /// The line that a directive is the header for, if it is one and any line fits.
  std::optional<uint32_t> find(const Directive &directive) {
    std::optional<uint32_t> line = directive.kind == CheckKind::Label   ? findLabel(directive)
                                   : directive.kind == CheckKind::Plain ? findDefinition(directive)
                                                                        : std::nullopt;
    next = line ? *line + 1 : next;
    return line;
  }

private:
  StringRef lineAt(uint32_t line) const { return output.text.view(output.text.lineRange(line)); }

  std::optional<uint32_t> findLabel(const Directive &label) const {
    Matcher matcher(label, {}, output.options);
    for (uint32_t line = next; line < output.text.lineCount(); ++line)
      if (matcher.findIn(output, output.text.lineRange(line)))
        return line;
    if (std::optional<uint32_t> line = findDefinition(label))
      return line;
    return findRenamed(label);
  }

  /// `func @f(` is for the definition of `@f`, whatever follows; `call @f(` is not.
  std::optional<uint32_t> findDefinition(const Directive &directive) const {
    StringRef symbol = symbolIn(directive.pattern),
              lead = directive.pattern.split('@').first.trim();
    if (lead.empty() && directive.kind != CheckKind::Label)
      return std::nullopt;
    for (const auto &[name, line] : definitions)
      if (line >= next && name == symbol && lineAt(line).split('@').first.rtrim().ends_with(lead))
        return line;
    return std::nullopt;
  }

  /// The next function that no directive names, if the label's own is no longer in the test. If it
  /// is, the passes have removed it.
  std::optional<uint32_t> findRenamed(const Directive &label) const {
    auto isWritten = [&](StringRef symbol, bool inComment) {
      return llvm::any_of(lines, [&](StringRef line) {
        StringRef part = inComment ? line.split("//").second : line.split("//").first;
        return part.contains(symbol) && symbolIn(part.substr(part.find(symbol))) == symbol;
      });
    };
    StringRef symbol = symbolIn(label.pattern);
    const auto following =
        llvm::find_if(definitions, [&](const auto &each) { return each.second >= next; });
    if (symbol.empty() || isWritten(symbol, false) || following == definitions.end() ||
        isWritten(following->first, true))
      return std::nullopt;
    return following->second;
  }

  const CheckedOutput &output;
  const Lines &lines;
  /// Each symbol of an op with regions, and its line.
  std::vector<std::pair<std::string, uint32_t>> definitions;
  uint32_t next = 0;
};

} // namespace

StringRef Section::symbol() const {
  return header ? symbolIn(checks[*header].directive.pattern) : "";
}

std::vector<Section> findSections(const CheckedOutput &output, const Lines &lines) {
  std::vector<Section> sections(1);
  Headers headers(output, lines);
  for (auto [number, line] : llvm::enumerate(lines)) {
    std::optional<Directive> directive = output.directiveIn(line);
    if (!directive)
      continue;
    if (std::optional<uint32_t> found = headers.find(*directive);
        found || directive->kind == CheckKind::Label) {
      std::vector<Section::Check> &earlier = sections.back().checks;
      auto aliases = llvm::find_if_not(llvm::reverse(earlier), [](const Section::Check &check) {
                       return isForAlias(check.directive);
                     }).base();
      Section section{{aliases, earlier.end()}, earlier.end() - aliases, found};
      earlier.erase(aliases, earlier.end());
      sections.push_back(std::move(section));
    }
    sections.back().checks.push_back({static_cast<uint32_t>(number), *directive});
  }
  llvm::erase_if(sections, [](const Section &section) { return section.checks.empty(); });
  Offset end = output.text.size();
  for (Section &section : llvm::reverse(sections)) {
    section.end = end;
    if (section.headerLine)
      end = output.text.lineRange(*section.headerLine).begin;
  }
  return sections;
}

} // namespace mlird::engine::lit
