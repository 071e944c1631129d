#pragma once

#include <string>

namespace mlird::platform {

/// Allows as many descriptors as the hard limit does. Each open document takes one.
void raiseDescriptorLimit();

/// If standard input is a pipe, lets a large text through it in fewer turns.
void widenInput();

/// The limit that an `errno` of making a process or a socket stands for, in words for the user.
std::string describeShortage(int error);

} // namespace mlird::platform
