#pragma once

#include "engine/api/Compiler.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace mlird::engine {

/// The path of a program on PATH, by its exact name or else by Debian's numbered one; or empty.
std::string findOnPath(llvm::StringRef name);

/// The program that makes an opt tool of Python bindings.
std::string pythonOptScript();
/// The words that start a compiler, before its flags.
std::vector<std::string> commandOf(const Compiler &compiler);

} // namespace mlird::engine
