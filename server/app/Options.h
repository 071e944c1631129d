#pragma once

#include "cli/Commands.h"
#include "lsp/Server.h"

namespace mlird {

using Command =
    std::variant<lsp::ServerOptions, cli::CheckOptions, cli::PreviewOptions, cli::RunOptions,
                 cli::CompareOptions, cli::TestOptions, cli::FindOptions, cli::FormatOptions>;

/// Nothing, after a message, if the command line is wrong.
std::optional<Command> parseCommandLine(int argc, char **argv, project::UserSettings &user);

} // namespace mlird
