#include "engine/lit/update/Matcher.h"

#include "llvm/ADT/StringExtras.h"

namespace mlird::engine::lit {
namespace {

using syntax::PatternPart;

/// FileCheck reads each stretch of white space as one space.
std::string withSingleSpaces(StringRef text) {
  std::string single;
  for (char c : text)
    if (!llvm::isSpace(c) || !single.ends_with(' '))
      single += llvm::isSpace(c) ? ' ' : c;
  return single;
}

} // namespace

void Variables::define(StringRef name, StringRef value) {
  llvm::erase_if(all, [&](const auto &variable) { return variable.first == name; });
  all.emplace_back(name, value);
}

const std::string *Variables::valueOf(StringRef name) const {
  auto found = llvm::find_if(all, [&](const auto &variable) { return variable.first == name; });
  return found == all.end() ? nullptr : &found->second;
}

StringRef Variables::holderOf(StringRef value) const {
  for (const auto &[name, held] : llvm::reverse(all))
    if (held == value)
      return name;
  return "";
}

Matcher::Matcher(const Directive &directive, const Variables &variables,
                 const llvm::FileCheckRequest &options) {
  std::string expression;
  llvm::StringMap<unsigned> defined;
  unsigned nextGroup = 1;
  for (const PatternPart &part : syntax::splitPattern(directive)) {
    groups.emplace_back(0, "");
    if (part.kind == PatternPart::Use && defined.contains(part.name)) {
      expression += "\\" + std::to_string(defined[part.name]);
    } else if (part.kind == PatternPart::Use) {
      const std::string *value = variables.valueOf(part.name);
      isValid &= value != nullptr;
      expression += llvm::Regex::escape(value ? *value : "");
    } else if (part.kind == PatternPart::Plain) {
      std::string text =
          options.NoCanonicalizeWhiteSpace ? part.written.str() : withSingleSpaces(part.written);
      expression += llvm::Regex::escape(text);
      if (text.size() > required.size() && !options.IgnoreCase)
        required = text;
    } else {
      // Which number an expression stands for is left to FileCheck.
      std::string inner =
          part.kind == PatternPart::Numeric ? "-?[0-9a-fA-Fx]+" : withSingleSpaces(part.regex);
      groups.back() = {nextGroup, part.name.str()};
      if (part.kind == PatternPart::Definition)
        defined[part.name] = nextGroup;
      nextGroup += 1 + llvm::Regex(inner).getNumMatches();
      expression += "(" + inner + ")";
      spansLines |= part.regex.contains("[[:space:]]");
    }
  }
  if (options.MatchFullLines)
    expression = "^ *" + expression + " *$";
  regex = llvm::Regex(expression,
                      llvm::Regex::Newline | (options.IgnoreCase ? llvm::Regex::IgnoreCase : 0));
  isValid &= regex.isValid();
}

std::optional<PatternMatch> Matcher::findIn(const CheckedOutput &output, Range range) const {
  constexpr Offset longestSpan = 2000;
  StringRef all = output.input,
            searched = all.slice(range.begin, range.end + spansLines * longestSpan);
  llvm::SmallVector<StringRef> found;
  if (!isValid || !searched.contains(required) || !regex.match(searched, &found))
    return std::nullopt;
  auto rangeOf = [&](StringRef part) {
    auto begin = static_cast<Offset>(part.data() ? part.data() - all.data() : 0);
    return Range{begin, static_cast<Offset>(begin + part.size())};
  };
  PatternMatch match{rangeOf(found.front())};
  if (match.range.begin > range.end)
    return std::nullopt;
  for (const auto &[group, variable] : groups) {
    match.parts.push_back(group > 0 ? rangeOf(found[group]) : Range());
    if (!variable.empty())
      match.captures.emplace_back(variable, found[group]);
  }
  return match;
}

} // namespace mlird::engine::lit
