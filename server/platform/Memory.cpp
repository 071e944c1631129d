#include "platform/Memory.h"

#include <malloc.h>

namespace mlird::platform {

void poisonUnusedMemory() { mallopt(M_PERTURB, 0xA5); }

} // namespace mlird::platform
