#include "features/docs/WithoutCpp.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

namespace mlird::features {
namespace {

/// `affine map attribute` for `AffineMapAttr`.
std::string wordsOf(StringRef className) {
  static const llvm::Regex integer("^(u?int[0-9]*(_t)?|unsigned|size_t|APInt)$");
  if (integer.match(className))
    return "integer";
  if (StringRef plain = llvm::StringSwitch<StringRef>(className)
                            .Cases({"StringRef", "string"}, "string")
                            .Cases({"APFloat", "double"}, "float")
                            .Default("");
      !plain.empty())
    return plain.str();
  bool isAttribute = className.consume_back("Attr");
  std::string words = llvm::convertToSnakeFromCamelCase(className);
  std::ranges::replace(words, '_', ' ');
  return isAttribute ? words + " attribute" : words;
}

std::string describeType(StringRef type) {
  auto [name, argument] = type.trim(" *&").split('<');
  name.consume_front("const ");
  if (argument.empty())
    return wordsOf(name);
  std::string inner = describeType(argument.rsplit('>').first.split(',').first);
  return name == "optional" ? inner : "list of " + inner;
}

} // namespace

std::string withoutNamespaces(StringRef cpp) {
  static const llvm::Regex qualifier("[[:alnum:]_]*::");
  std::string text = cpp.str();
  while (qualifier.match(text))
    text = qualifier.sub("", text);
  return text;
}

std::string withoutCpp(StringRef constraint) {
  static const llvm::Regex type("^(const )?[[:alnum:]_]+(<.*>)?[ *&]*$"),
      className("^(.*[^[:alnum:]])?([A-Z][[:alnum:]]*(Attr|Type)|ArrayRef<[^ ]*>|u?int[0-9]+_t)"
                "([^[:alnum:]].*)?$");
  std::string text = withoutNamespaces(constraint);
  if (type.match(text) && (text.size() < constraint.size() || className.match(text) ||
                           text == "unsigned" || text == "StringRef"))
    return describeType(text);
  for (llvm::SmallVector<StringRef> parts; className.match(text, &parts);)
    text = (parts[1] + describeType(parts[2]) + parts[4]).str();
  return text;
}

std::string readableDefault(StringRef code) {
  static const llvm::Regex literal("^(-?[0-9][0-9a-fx.]*|\"[^\"]*\"|[[:alpha:]_][[:alnum:]_]*)$");
  std::string value = withoutNamespaces(code);
  return literal.match(value) && value != "nullptr" && value != "nullopt" ? value : "";
}

} // namespace mlird::features
