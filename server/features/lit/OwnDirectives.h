#pragma once

#include "syntax/lit/Checks.h"

namespace mlird::features {

/// The directives of one prefix that check a function. They stand inside it, or next to it after a
/// directive that names it. One that may as well be a neighbour's or the file's is left out.
std::vector<syntax::CheckDirective> findOwnDirectives(const Text &text,
                                                      const syntax::Checks &checks,
                                                      const syntax::Item &function,
                                                      StringRef prefix);

} // namespace mlird::features
