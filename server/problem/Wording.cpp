#include "problem/Wording.h"

#include "llvm/Support/Regex.h"

#include <array>

namespace mlird {
namespace {

const char *patternOf(Phrase phrase) {
  switch (phrase) {
  case Phrase::TypeConstraint:
    return "' op (operand|result) #([0-9]+) must be ";
  case Phrase::OwnConstraint:
    return "' op ((operand|result) #[0-9]+ must be |attribute '[^']*' failed to satisfy|"
           "requires attribute|requires the same (element )?type)";
  case Phrase::BreaksIsolation:
    return "' op using value defined outside the region";
  case Phrase::BreaksDominance:
    return "^operand #[0-9]+ does not dominate this use";
  case Phrase::DuplicateSymbol:
    return "^redefinition of symbol named";
  case Phrase::NoTerminator:
    return "^block with no terminator";
  case Phrase::ResultConflictsWithUse:
    return "^definition of SSA value";
  case Phrase::UseConflictsWithType:
    return "expects different type than prior uses: '(.*)' vs '";
  case Phrase::ValueRedefined:
    return "^redefinition of SSA value";
  case Phrase::AboutOtherOps:
    return "(^|[ n])(use|consum|follow|preced|next |previous |before |after |last |first "
           "op|yielded)";
  case Phrase::EarlierUseHasType:
    return "^previously used here with type '(.*)'";
  case Phrase::TriesPattern:
    return "(Action `apply-pattern pattern: )";
  case Phrase::UnknownOp:
    return "^custom op '[^']*' is unknown";
  case Phrase::ExpectedType:
    return "^expected non-function type";
  case Phrase::LacksPlugin:
    return "not found for custom op|unregistered dialect|refer to a registered pass|"
           "Unknown command line argument";
  case Phrase::UnknownResourceDialect:
    return "^dialect '[^']*' is unknown";
  case Phrase::NumberedResourceKey:
    return "key '([^']*(_[0-9]+))'";
  case Phrase::SecondStructBody:
    return "identified type already used|identifier already used|redeclaring defined struct";
  case Phrase::CurrentOperation:
    return "^see current operation";
  case Phrase::UndefinedRecord:
    return "^(Variable not defined:|Couldn't find class|Couldn't find multiclass) '([^']*)'";
  case Phrase::UnknownField:
    return "^Value '([^']*)' unknown";
  case Phrase::UnknownFormatVariable:
    return "^expected variable to refer to|has no parameter named";
  case Phrase::LacksAttributeDictionary:
    return "^'attr-dict' directive not found";
  case Phrase::LacksTypeDirective:
    return "adding a '(type\\([^']*)' directive";
  case Phrase::PermissionDenied:
    return "Permission denied";
  case Phrase::CrashBanner:
    return "(PLEASE submit a bug report)";
  }
  return "";
}

} // namespace

std::optional<llvm::SmallVector<llvm::StringRef, 2>> findPhrase(llvm::StringRef message,
                                                                Phrase phrase) {
  static std::array<std::optional<llvm::Regex>, phraseCount> compiled;
  std::optional<llvm::Regex> &pattern = compiled[static_cast<size_t>(phrase)];
  if (!pattern)
    pattern.emplace(patternOf(phrase));
  llvm::SmallVector<llvm::StringRef, 2> parts;
  if (!pattern->match(message, &parts))
    return std::nullopt;
  parts.erase(parts.begin());
  return parts;
}

llvm::StringRef partSharedWithMlir(llvm::StringRef message) {
  return message.split(", with type ").first.split(", has '").first;
}

} // namespace mlird
