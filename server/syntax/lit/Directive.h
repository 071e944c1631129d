#pragma once

#include "text/Text.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>

// One line for FileCheck, as FileCheck reads it. All strings point into that line.

namespace mlird::syntax {

/// In the order of `checkSuffixes`, and then `-COUNT-n`.
enum class CheckKind : uint8_t { Plain, Next, Same, Not, Dag, Label, Empty, Count };

inline constexpr std::array<StringRef, 7> checkSuffixes{"",     "-NEXT",  "-SAME", "-NOT",
                                                        "-DAG", "-LABEL", "-EMPTY"};

struct Directive {
  /// The prefix with any suffix, such as `CHECK-NEXT`.
  StringRef name, prefix;
  /// All that follows the colon, without the line break.
  StringRef pattern;
  CheckKind kind = CheckKind::Plain;
  bool isLiteral = false;

  /// Whether it matches only right after the directive before it.
  bool isChained() const {
    return kind == CheckKind::Next || kind == CheckKind::Same || kind == CheckKind::Empty;
  }
};

/// The first directive anywhere in a line, unless one of FileCheck's comment prefixes comes before
/// it.
std::optional<Directive> readDirective(StringRef line, ArrayRef<std::string> prefixes,
                                       ArrayRef<std::string> commentPrefixes);

struct PatternPart {
  enum Kind : uint8_t { Plain, Regex, Definition, Use, Numeric, Unclosed } kind;
  /// With its braces or brackets.
  StringRef written;
  StringRef name, regex;
};

std::vector<PatternPart> splitPattern(const Directive &directive);

/// Visits each `[[NAME]]` and `[[NAME:regex]]`, and each name in a `[[#expression]]`.
void forEachVariable(const Directive &directive,
                     llvm::function_ref<void(StringRef name, bool defines)> visit);

/// The name of the variable that starts `text`; or empty.
StringRef variableAtStart(StringRef text);

/// A pattern that matches just this text.
std::string escapePattern(StringRef text);

} // namespace mlird::syntax
