#include "dialect/docs/SyntaxLine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::docs {

using namespace schema;

namespace {

using llvm::ArrayRef;
using llvm::StringRef;

/// More cases than this are left to completion.
constexpr size_t maxChoices = 24;

bool mentions(ArrayRef<Element> elements, const Field &field) {
  return llvm::any_of(elements, [&](const Element &each) {
    return each.field == &field || mentions(each.children, field) ||
           mentions(each.otherwise, field);
  });
}

/// MLIR's own directive for a bracketed list of values and numbers, such as a slice's offsets.
bool isIndexList(const Element &custom) {
  return custom.text == "DynamicIndexList" && !custom.children.empty();
}

/// Joins parts with the spaces that MLIR's printer would put.
class Writer {
public:
  size_t add(StringRef part, bool attaches = false) {
    bool closes = part.size() == 1 && StringRef(",)]>").contains(part.front());
    if (!text.empty() && !opened && !closes && !attaches)
      text += ' ';
    text += part;
    opened = part.size() == 1 && StringRef("([<").contains(part.front());
    afterName = !opened && (llvm::isAlnum(part.back()) || part.back() == '}');
    return text.size() - part.size();
  }
  void addLiteral(StringRef literal) {
    add(literal, afterName && literal.size() == 1 && StringRef("([<").contains(literal.front()));
  }

  std::string text;
  bool opened = false, afterName = false;
};

class LineWriter {
public:
  explicit LineWriter(const Definition &entry) : entry(entry), format(parseUsage(entry)) {}

  SyntaxLine write() {
    for (const Field &result : entry.results) {
      out.add("%" + (result.name.empty() ? "result" : result.name) +
              (result.variadic ? "..." : ""));
      out.add(&result == &entry.results.back() ? "=" : ",");
    }
    StringRef name = entry.name;
    out.add(name.substr(name.substr(1).starts_with("builtin.") ? strlen("!builtin.") : 0));
    writeAll(format);
    return {out.text, slots};
  }

private:
  void writeAll(ArrayRef<Element> elements) {
    for (const Element &element : elements)
      writeOne(element);
  }

  void writeSlot(const Element &element, const std::string &text) {
    size_t begin = out.add(text + (element.variadic ? "..." : ""));
    if (element.field)
      slots.push_back({element.field, begin, out.text.size()});
  }

  void writeOne(const Element &element) {
    switch (element.kind) {
    case Element::Literal:
      return out.addLiteral(element.text);
    case Element::Operand:
      return writeSlot(element, "%" + element.text);
    case Element::Successor:
      return writeSlot(element, "^" + element.text);
    case Element::Region:
      return writeSlot(element, "{" + element.text + "}");
    case Element::Attribute:
      return writeAttribute(element);
    case Element::Type:
      out.add("type(" + element.text + ")");
      return;
    case Element::FunctionType:
      if (element.children.size() == 2)
        out.add("(type(" + element.children[0].text + ")) -> type(" + element.children[1].text +
                ")");
      return;
    case Element::AttributeDictionary:
      if (llvm::any_of(entry.attributes,
                       [&](const Field &field) { return !mentions(format, field); }))
        out.add(element.text == "attr-dict"   ? "{attributes}"
                : element.text == "prop-dict" ? "<{properties}>"
                                              : "attributes {…}");
      return;
    case Element::Custom:
      if (isIndexList(element)) {
        out.addLiteral("[");
        writeSlot(element.children.front(), element.children.front().text);
        out.add("]");
        return;
      }
      if (element.text.empty())
        return writeSlot(element.children.front(), element.children.front().text);
      out.add("‹");
      out.opened = true;
      writeAll(element.children);
      out.add("›", /*attaches=*/true);
      return;
    case Element::Optional:
      return writeOptional(element);
    case Element::Clauses:
      return writeAll(element.children);
    case Element::Choice:
      return writeChoice(element);
    case Element::Repeat:
      writeAll(element.children);
      out.add(", ...", /*attaches=*/true);
      return;
    case Element::Struct:
      for (const Element &member : element.children) {
        if (&member != &element.children.front())
          out.add(",");
        out.add(member.text + " =");
        writeOne(member);
      }
    }
  }

  void writeAttribute(const Element &element) {
    Spelling spelling = element.spelling();
    if (spelling == Spelling::Bracketed) {
      out.addLiteral("<");
      writeSlot(element, element.text);
      out.add(">");
    } else if (spelling != Spelling::Unit) {
      writeSlot(element, (spelling == Spelling::Symbol && element.field ? "@" : "") + element.text);
    }
  }

  void writeBranches(const Element &choice) {
    for (const Element &branch : choice.children) {
      if (&branch != &choice.children.front())
        out.add("|");
      writeAll(branch.children);
    }
  }

  void writeChoice(const Element &choice) {
    out.add("(");
    writeBranches(choice);
    out.add(")");
  }

  void writeOptional(const Element &element) {
    out.add("(");
    if (element.children.size() == 1 && element.children.front().kind == Element::Choice)
      writeBranches(element.children.front());
    else
      writeAll(element.children);
    if (!element.otherwise.empty()) {
      out.add("|");
      writeAll(element.otherwise);
    }
    out.add(element.otherwise.empty() ? ")?" : ")", /*attaches=*/true);
  }

  const Definition &entry;
  std::vector<Element> format;
  Writer out;
  std::vector<SyntaxLine::Slot> slots;
};

/// A project's `.td` file could put a snippet's own syntax in a literal.
std::string escaped(StringRef literal) {
  std::string out;
  for (char c : literal)
    out += c == '$' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return out;
}

class SnippetWriter {
public:
  std::string write(const Definition &op) {
    out.add(op.name);
    std::vector<Element> format = parseFormat(op);
    for (const Field &field : op.attributes)
      if (!field.optional && field.spelling != Spelling::Unit && !mentions(format, field))
        required.push_back(&field);
    writeAll(format);
    return out.text;
  }

private:
  std::string stop(const llvm::Twine &text) {
    return ("${" + llvm::Twine(++stops) + ":" + text + "}").str();
  }

  std::string choice(const Field &field) {
    if (field.cases.empty() || field.cases.size() > maxChoices)
      return stop(field.name);
    return "${" + std::to_string(++stops) + "|" +
           llvm::join(llvm::map_range(field.cases, [](const EnumCase &each) { return each.name; }),
                      ",") +
           "|}";
  }

  void writeAll(ArrayRef<Element> elements) {
    for (const Element &element : elements)
      writeOne(element);
  }

  void writeOne(const Element &element) {
    switch (element.kind) {
    case Element::Literal:
      return out.addLiteral(escaped(element.text));
    case Element::Operand:
      out.add(stop("%" + element.text));
      return;
    case Element::Successor:
      out.add(stop("^" + element.text));
      return;
    case Element::Region:
      out.add("{\n\t$" + std::to_string(++stops) + "\n}");
      return;
    case Element::Attribute:
      return writeAttribute(element);
    case Element::Type:
      out.add(stop("type"));
      return;
    case Element::FunctionType: {
      std::string inputs = stop("types");
      out.add("(" + inputs + ") -> " + stop("type"));
      return;
    }
    case Element::Custom:
      if (isIndexList(element)) {
        out.add("[" + stop(element.children.front().text) + "]");
        return;
      }
      out.add(stop(llvm::join(llvm::map_range(element.children,
                                              [](const Element &each) {
                                                return (each.kind == Element::Operand ? "%" : "") +
                                                       each.text;
                                              }),
                              " ")));
      return;
    case Element::Optional:
      return writeAll(element.otherwise);
    case Element::AttributeDictionary:
      return writeDictionary(element.text);
    case Element::Clauses:
    case Element::Struct:
    case Element::Choice:
    case Element::Repeat:
      return;
    }
  }

  void writeDictionary(StringRef directive) {
    std::vector<std::string> entries;
    for (const Field *field : std::exchange(required, {}))
      entries.push_back(escaped(field->name) + " = " + stop("value"));
    if (entries.empty())
      return;
    std::string braces = "{" + llvm::join(entries, ", ") + "}";
    out.add(directive == "prop-dict"   ? "<" + braces + ">"
            : directive == "attr-dict" ? braces
                                       : "attributes " + braces);
  }

  void writeAttribute(const Element &element) {
    if (!element.field) {
      out.add(stop(element.text));
      return;
    }
    switch (element.field->spelling) {
    case Spelling::Unit:
      return;
    case Spelling::Symbol:
      out.add(stop("@" + element.text));
      return;
    case Spelling::String:
      out.add("\"" + stop(element.text) + "\"");
      return;
    case Spelling::List:
      out.add("[" + stop(element.text) + "]");
      return;
    case Spelling::Bracketed:
      out.add("<" + choice(*element.field) + ">");
      return;
    default:
      out.add(choice(*element.field));
    }
  }

  Writer out;
  unsigned stops = 0;
  /// The attributes that must be written, and have no place but the dictionary.
  std::vector<const Field *> required;
};

} // namespace

SyntaxLine syntaxLineOf(const Definition &entry) {
  return entry.usage().empty() ? SyntaxLine() : LineWriter(entry).write();
}

std::string snippetOf(const Definition &op) {
  auto canBeLeftOut = [](const Element &each) {
    return each.variadic || each.kind == Element::AttributeDictionary ||
           each.kind == Element::Clauses ||
           (each.kind == Element::Optional && each.otherwise.empty());
  };
  if (llvm::all_of(parseUsage(op), canBeLeftOut))
    return op.name;
  return op.documentation.snippet.empty() ? SnippetWriter().write(op) : op.documentation.snippet;
}

} // namespace mlird::docs
