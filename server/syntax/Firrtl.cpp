#include "syntax/Firrtl.h"

namespace mlird::syntax {

bool startsLikeFirrtl(StringRef text) {
  text.consume_front(byteOrderMark);
  text = text.ltrim();
  return text.starts_with(";") || text.starts_with("FIRRTL version") ||
         text.starts_with("circuit ");
}

} // namespace mlird::syntax
