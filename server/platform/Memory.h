#pragma once

namespace mlird::platform {

/// Fills memory with junk when it is allocated or freed. On some inputs MLIR reads memory that it
/// never set; this makes that a crash, which can be reported, and not a made-up constant.
void poisonUnusedMemory();

} // namespace mlird::platform
