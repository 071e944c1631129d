#include "dialect/schema/Versions.h"

#include "dialect/schema/Format.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

namespace mlird::schema {
namespace {

using llvm::ArrayRef;

/// Whether `ours` reads all that `theirs` does. It may have further parts that can be left out.
bool covers(ArrayRef<Element> ours, ArrayRef<Element> theirs) {
  for (const Element &element : ours) {
    const Element *other = theirs.empty() ? nullptr : &theirs.front();
    // The name of a field is not written.
    bool isNamed = element.kind == Element::Literal || element.kind == Element::Custom;
    if (other && other->kind == element.kind && (!isNamed || other->text == element.text) &&
        element.variadic >= other->variadic && covers(element.children, other->children) &&
        covers(element.otherwise, other->otherwise))
      theirs = theirs.drop_front();
    else if (element.kind != Element::Clauses &&
             (element.kind != Element::Optional || !element.otherwise.empty()))
      return false;
  }
  return theirs.empty();
}

bool coversCases(const Field &ours, const Field &theirs) {
  return llvm::all_of(theirs.cases, [&](const EnumCase &each) { return ours.findCase(each.name); });
}

/// A constraint is compared by its summary, since its C++ is often written anew.
bool coversValues(ArrayRef<Field> ours, ArrayRef<Field> theirs) {
  auto isNeeded = [](const Field &field) { return !field.optional && !field.variadic; };
  return ours.size() >= theirs.size() && llvm::none_of(ours.drop_front(theirs.size()), isNeeded) &&
         llvm::all_of(llvm::zip(ours, theirs), [&](auto pair) {
           auto [own, other] = pair;
           return own.constraint == other.constraint && isNeeded(own) <= isNeeded(other);
         });
}

bool coversAttributes(const Definition &ours, const Definition &theirs) {
  return llvm::all_of(ours.attributes, [&](const Field &own) {
    const Field *other = theirs.findAttribute(own.name);
    return other ? own.optional >= other->optional && own.spelling == other->spelling &&
                       coversCases(own, *other)
                 : own.optional || own.condition.empty();
  });
}

} // namespace

bool wouldBeMisjudged(const Definition &theirs, const Definition &ours) {
  // If both are read by C++, a definition could check far less than the built-in parser does.
  if (theirs.format.empty() && ours.format.empty())
    return false;
  return !covers(parseFormat(ours), parseFormat(theirs)) || !coversAttributes(ours, theirs) ||
         !coversValues(ours.operands, theirs.operands) ||
         !coversValues(ours.results, theirs.results);
}

} // namespace mlird::schema
