#pragma once

#include "text/Text.h"

namespace mlird::features {

/// The name of a pass, that of an option, or an option's value. It is empty where one could start.
struct Mention {
  enum Kind : uint8_t { Pass, Option, Value } kind;
  Range range;
  /// As written, as far as they apply.
  std::string pass, option, value;
  /// The program whose flag it is in; empty for a bare pipeline or bare flags.
  std::string tool;
  /// The command is expected to fail.
  bool isNegated = false;
};

/// Those in a textual pipeline, or in the flags of the opt tools of a shell's command.
std::vector<Mention> findMentions(StringRef text, bool areFlags);

} // namespace mlird::features
