#pragma once

#include "features/fixes/Fix.h"

// The fixes that apply to every dialect. QuickFixes.cpp says which codes each is for.

namespace mlird::features {

Task<Fixes> fixDialectName(const Flaw &flaw);
Task<Fixes> fixChangedSyntax(const Flaw &flaw);
Task<Fixes> fixOpName(const Flaw &flaw);
Task<Fixes> fixTypeName(const Flaw &flaw);
Task<Fixes> fixIntegerForFloat(const Flaw &flaw);
Task<Fixes> fixOtherNames(const Flaw &flaw);
Task<Fixes> fixSignedInteger(const Flaw &flaw);
Task<Fixes> fixWrittenType(const Flaw &flaw);
Task<Fixes> fixArgumentType(const Flaw &flaw);
Task<Fixes> fixBlockComment(const Flaw &flaw);
Task<Fixes> fixMissingTerminator(const Flaw &flaw);

Task<Fixes> fixByReplacing(const Flaw &flaw);
Task<Fixes> fixByRemedy(const Flaw &flaw);
Task<Fixes> fixCheckVariable(const Flaw &flaw);
Task<Fixes> fixUnmetExpectation(const Flaw &flaw);
Task<Fixes> fixByExpecting(const Flaw &flaw);
Task<Fixes> fixBySilencing(const Flaw &flaw);

} // namespace mlird::features
