#include "dialect/schema/Format.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::schema {
namespace {

using llvm::StringRef;
using Elements = std::vector<Element>;

class FormatParser {
public:
  FormatParser(const Definition &entry, StringRef format) : entry(entry), rest(format) {}

  /// Reads up to the end, a `)` or a `|`.
  Elements parseList() {
    Elements elements;
    while (!(rest = rest.ltrim()).empty() && !StringRef(")|").contains(rest.front())) {
      if (take("`"))
        parseLiteral(elements);
      else if (take("$"))
        elements.push_back(variable(takeWord()));
      else if (take("%"))
        elements.push_back({.kind = Element::Operand, .text = takeWord().str(), .defines = true});
      else if (take("@"))
        elements.push_back({Element::Attribute, "@" + takeWord().str()});
      else if (take("("))
        elements.push_back(parseOptional());
      else if (StringRef word = takeWord(); !word.empty())
        parseDirective(word, elements);
      else
        rest = rest.drop_front(); // An anchor, or a comma between arguments.
    }
    return elements;
  }

private:
  bool take(StringRef text) { return (rest = rest.ltrim()).consume_front(text); }

  StringRef takeWord() {
    StringRef word =
        rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; });
    rest = rest.drop_front(word.size());
    return word;
  }

  Elements parseArguments() {
    Elements arguments = take("(") ? parseList() : Elements();
    take(")");
    return arguments;
  }

  void parseLiteral(Elements &elements) {
    StringRef text;
    std::tie(text, rest) = rest.split('`');
    if (!text.trim().empty() && text != "\\n")
      elements.push_back({Element::Literal, text.str()});
  }

  Element parseOptional() {
    Element group{Element::Optional};
    group.children = parseList();
    take(")");
    if (take(":"))
      group.otherwise = parseArguments();
    take("?");
    return group;
  }

  Element variable(StringRef name) const {
    std::array<std::pair<const std::vector<Field> *, Element::Kind>, 5> lists{
        {{&entry.operands, Element::Operand},
         {&entry.results, Element::Operand},
         {&entry.attributes, Element::Attribute},
         {&entry.regions, Element::Region},
         {&entry.successors, Element::Successor}}};
    for (auto [fields, kind] : lists)
      for (const Field &field : *fields)
        if (field.name == name)
          return {kind, field.name, &field, field.variadic};
    return {Element::Attribute, name.str()};
  }

  static Element all(Element::Kind kind, StringRef name, const std::vector<Field> &fields) {
    if (fields.size() == 1)
      return {kind, fields.front().name.empty() ? name.drop_back().str() : fields.front().name,
              &fields.front(), fields.front().variadic};
    return {kind, name.str(), nullptr, true};
  }

  void parseDirective(StringRef name, Elements &elements) {
    if (name == "operands" || name == "results") {
      elements.push_back(
          all(Element::Operand, name, name == "operands" ? entry.operands : entry.results));
    } else if (name == "regions") {
      elements.push_back(all(Element::Region, name, entry.regions));
    } else if (name == "successors") {
      elements.push_back(all(Element::Successor, name, entry.successors));
    } else if (name.starts_with("attr-dict") || name == "prop-dict") {
      elements.push_back({Element::AttributeDictionary, name.str()});
    } else if (name == "type") {
      for (Element &subject : parseArguments())
        elements.push_back({Element::Type, subject.text, subject.field, subject.variadic});
    } else if (name == "functional-type") {
      elements.push_back({Element::FunctionType, "", nullptr, false, parseArguments()});
    } else if (name == "qualified") {
      for (Element &subject : parseArguments())
        elements.emplace_back(std::move(subject)).isQualified = true;
    } else if (name == "custom") {
      take("<");
      std::string printer = takeWord().str();
      take(">");
      elements.push_back({Element::Custom, printer, nullptr, false, parseArguments()});
    } else if (name == "text") {
      elements.push_back({Element::Custom, "", nullptr, false, parseArguments()});
    } else if (name == "list") {
      makeSingle(elements.emplace_back(Element::Repeat).children = parseArguments());
    } else if (name == "oilist" || name == "either") {
      Element &clauses =
          elements.emplace_back(name == "oilist" ? Element::Clauses : Element::Choice);
      take("(");
      do
        clauses.children.push_back({Element::Optional, "", nullptr, false, parseList()});
      while (take("|"));
      take(")");
    } else if (name == "params") {
      llvm::append_range(elements, parameterList());
    } else if (name == "struct") {
      addMembers(elements.emplace_back(Element::Struct).children, parseArguments());
    } else {
      parseArguments(); // `ref` is written nowhere.
    }
  }

  /// In a list, a variadic operand stands for one of its values.
  static void makeSingle(Elements &elements) {
    for (Element &element : elements) {
      element.variadic = false;
      makeSingle(element.children);
    }
  }

  static void addMembers(Elements &members, const Elements &arguments) {
    for (const Element &each : arguments) {
      if (each.kind == Element::Optional)
        addMembers(members, each.children);
      else if (each.kind != Element::Literal)
        members.push_back(each);
    }
  }

  /// `$a, $b`. The list may end once no required parameter is left, and an optional parameter that
  /// has its default has no comma after it.
  Elements parameterList() const {
    Elements list;
    bool hasRequired = false;
    for (const Field &field : llvm::reverse(entry.attributes)) {
      if (field.isOwnType)
        continue;
      Element comma{Element::Literal, ","};
      if (!list.empty() && !hasRequired) {
        list.insert(list.begin(), comma);
        list = {{.kind = Element::Optional, .children = list, .isImplied = true}};
      } else if (!list.empty()) {
        list.insert(list.begin(),
                    field.optional
                        ? Element{.kind = Element::Optional, .children = {comma}, .isImplied = true}
                        : comma);
      }
      list.insert(list.begin(), variable(field.name));
      hasRequired |= !field.optional;
    }
    return list;
  }

  const Definition &entry;
  StringRef rest;
};

} // namespace

Elements parseFormat(const Definition &entry) {
  return FormatParser(entry, entry.format).parseList();
}

Elements parseUsage(const Definition &entry) {
  return FormatParser(entry, entry.usage()).parseList();
}

} // namespace mlird::schema
