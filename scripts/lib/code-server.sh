# shellcheck shell=bash
# VS Code in a browser, from conda-forge. It is kept outside the checkout, so that every clone shares it.

code_server_version=4.114.0
cache_folder=${XDG_CACHE_HOME:-$HOME/.cache}/mlird
code_server_prefix=$cache_folder/code-server-$code_server_version

conda_client() { type -P micromamba || type -P mamba || type -P conda; }

code_server_is_installed() { [[ -x $code_server_prefix/bin/code-server ]]; }

code_server_is_available() { code_server_is_installed || conda_client >/dev/null; }

install_code_server() {
  code_server_is_installed && return
  say "Installing code-server into $code_server_prefix"
  "$(conda_client)" create --yes --quiet --prefix "$code_server_prefix" \
    --override-channels --channel conda-forge "code-server=$code_server_version"
}

# Runs a command with code-server and its own Node.js first on PATH. On an older Node.js no extension activates.
with_code_server() { PATH=$code_server_prefix/bin:$PATH "$@"; }
