#include "engine/analysis/defined/Expression.h"

#include "engine/analysis/defined/Builtins.h"
#include "llvm/ADT/StringExtras.h"

namespace mlird::engine {
namespace {

using llvm::StringRef;

constexpr unsigned maxDepth = 200;

/// Computes as it parses. Where the syntax is not understood, it skips to the end of the operand.
class ExpressionReader {
public:
  ExpressionReader(StringRef code, Bindings &bindings, unsigned depth)
      : rest(code), bindings(bindings), depth(depth) {}

  /// All of the code, which must be one expression.
  Term whole() {
    Term term = depth > maxDepth ? Term() : disjunction();
    return rest.trim().empty() && !isGarbled ? term : Term();
  }

private:
  bool take(StringRef token) { return skipSpace().consume_front(token); }
  bool at(StringRef token) { return skipSpace().starts_with(token); }
  StringRef &skipSpace() { return rest = rest.drop_while(llvm::isSpace); }

  /// The text up to the bracket that closes the one just taken.
  StringRef takeInside(char opener, char closer) {
    size_t end = 0;
    for (int open = 1;
         end < rest.size() && (open += (rest[end] == opener) - (rest[end] == closer));)
      ++end;
    isGarbled |= end == rest.size();
    StringRef inside = rest.take_front(end);
    rest = rest.substr(end + 1);
    return inside;
  }

  StringRef takeName() {
    StringRef name = skipSpace().take_while(
        [](char c) { return llvm::isAlnum(c) || StringRef("_$:").contains(c); });
    rest = rest.drop_front(name.size());
    return name;
  }

  /// `<...>` directly after a name, unless it is a comparison.
  StringRef takeTemplateArguments() {
    return rest.starts_with("<") && !rest.starts_with("<=") && take("<") ? takeInside('<', '>')
                                                                         : "";
  }

  Term evaluate(StringRef code) { return ExpressionReader(code, bindings, depth + 1).whole(); }

  static llvm::SmallVector<StringRef> splitAtCommas(StringRef code) {
    llvm::SmallVector<StringRef> parts;
    int open = 0;
    size_t start = 0;
    for (auto [index, c] : llvm::enumerate(code)) {
      open += StringRef("([{").contains(c) - StringRef(")]}").contains(c);
      if (c == ',' && open == 0)
        parts.push_back(code.slice(std::exchange(start, index + 1), index).trim());
    }
    if (!code.trim().empty())
      parts.push_back(code.substr(start).trim());
    return parts;
  }

  Term::List evaluateEach(StringRef code) {
    Term::List terms;
    for (StringRef part : splitAtCommas(code))
      terms.push_back(evaluate(part));
    return terms;
  }

  Term disjunction() {
    Term::List terms{conjunction()};
    while (take("||"))
      terms.push_back(conjunction());
    return terms.size() == 1 ? terms[0] : anyOf(terms);
  }

  Term conjunction() {
    Term::List terms{comparison()};
    while (take("&&"))
      terms.push_back(comparison());
    return terms.size() == 1 ? terms[0] : allOf(terms);
  }

  Term comparison() {
    Term left = unary();
    for (StringRef sign : {"==", "!=", "<=", ">=", "<", ">"}) {
      if (!take(sign))
        continue;
      Term right = unary();
      if (sign == "==" || sign == "!=") {
        std::optional<bool> equal = areEqual(left, right);
        return equal ? termOf(*equal == (sign == "==")) : Term();
      }
      const auto *a = left.get<int64_t>(), *b = right.get<int64_t>();
      return a && b ? termOf(*a == *b ? sign.size() == 2 : (*a < *b) == (sign[0] == '<')) : Term();
    }
    return left;
  }

  Term unary() {
    if (take("!")) {
      std::optional<bool> truth = unary().truth();
      return truth ? termOf(!*truth) : Term();
    }
    Term term = primary();
    while (take(".")) {
      StringRef name = takeName(), classes = takeTemplateArguments();
      isGarbled |= !take("(");
      Term::List arguments = evaluateEach(takeInside('(', ')'));
      term = callMethod(
          bindings, term,
          classes.empty() ? name.str() : (name + "<" + classes.ltrim(':') + ">").str(), arguments);
    }
    return term;
  }

  Term primary() {
    if (take("("))
      return evaluate(takeInside('(', ')'));
    if (take("{"))
      return {evaluateEach(takeInside('{', '}'))};
    if (at("[")) {
      Lambda lambda = takeLambda();
      return take("(") ? call(lambda, evaluate(takeInside('(', ')'))) : Term();
    }
    if (int64_t number = 0; !rest.consumeInteger(10, number)) {
      rest = rest.ltrim("uUlL");
      return {number};
    }
    StringRef name = takeName(), classes = takeTemplateArguments();
    isGarbled |= name.empty();
    // `std::equal_to<>()` makes the function that the next brackets call.
    if (name == "std::equal_to")
      take("()");
    if (name.ends_with("ArrayRef") && take("{"))
      return {evaluateEach(takeInside('{', '}'))};
    if (take("("))
      return callNamed(name, classes, takeInside('(', ')'));
    if (name == "true" || name == "false")
      return termOf(name == "true");
    for (const auto &[known, term] : llvm::reverse(bindings.names))
      if (known == name)
        return term;
    return name == "$_builder" ? Term{Term::Builder()} : Term();
  }

  struct Lambda {
    StringRef parameter, result;
  };

  /// `[&](::mlir::Type element) { return ...; }`.
  Lambda takeLambda() {
    StringRef parameters =
        take("[") && (takeInside('[', ']'), take("(")) ? takeInside('(', ')') : "";
    StringRef body = take("{") ? takeInside('{', '}').trim() : "";
    return body.consume_front("return") && body.consume_back(";")
               ? Lambda{parameters.trim().rsplit(' ').second, body}
               : Lambda();
  }

  Term call(const Lambda &lambda, Term argument) {
    bindings.names.emplace_back(lambda.parameter, std::move(argument));
    Term result = evaluate(lambda.result);
    bindings.names.pop_back();
    return result;
  }

  Term callNamed(StringRef qualified, StringRef classes, StringRef arguments) {
    // A project's own `isa` or `cast` may mean something else.
    StringRef name = qualified.ltrim(':');
    for (StringRef space : {"llvm::", "mlir::", "std::"})
      name.consume_front(space);
    if (name == "cast" || name == "ArrayRef")
      return evaluate(arguments);
    if (name == "isa") {
      Term subject = evaluate(arguments);
      Term::List answers;
      for (StringRef className : splitAtCommas(classes))
        answers.push_back(termOf(isInstance(bindings, subject, className)));
      return anyOf(answers);
    }
    if (llvm::SmallVector<StringRef> parts = splitAtCommas(arguments);
        name == "all_of" && parts.size() == 2)
      return holdsForAll(evaluate(parts[0]),
                         ExpressionReader(parts[1], bindings, depth).takeLambda());
    return callFunction(bindings, name, evaluateEach(arguments));
  }

  Term holdsForAll(const Term &range, const Lambda &lambda) {
    std::optional<Term::List> elements = elementsOf(range);
    if (!elements)
      return {};
    Term::List answers;
    for (const Term &element : *elements)
      answers.push_back(call(lambda, element));
    return allOf(answers);
  }

  StringRef rest;
  Bindings &bindings;
  unsigned depth;
  bool isGarbled = false;
};

} // namespace

std::optional<bool> Term::truth() const {
  if (const int64_t *number = get<int64_t>())
    return *number != 0;
  return get<mlir::Attribute>() || get<mlir::Type>() ? std::optional(true) : std::nullopt;
}

Term evaluate(StringRef code, Bindings bindings) {
  return ExpressionReader(code, bindings, 0).whole();
}

bool violates(mlir::Type type, StringRef condition, Workbench &context) {
  llvm::DenseMap<mlir::Type, bool> &known = context.violations[condition];
  if (!known.contains(type)) {
    bool isViolated = evaluate(condition, {context, {{"$_self", {type}}}}).truth() == false;
    known[type] = isViolated;
  }
  return known[type];
}

} // namespace mlird::engine
