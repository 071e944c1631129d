#pragma once

#include "document/Document.h"

namespace mlird::features {

/// Whether the mistakes in a project's settings are shown in each of its files, or left to the
/// caller to show once.
enum class SettingsErrors : uint8_t { InEachFile, Apart };

/// What the user sees of a settled document, in the order of the text. Between the engine and the
/// user, no problem is added, dropped or reworded anywhere but in these steps.
std::vector<Problem> diagnostics(const Document &document,
                                 SettingsErrors settingsErrors = SettingsErrors::Apart);

} // namespace mlird::features
