# shellcheck shell=bash
# Tests the recipe for Neovim in conda-forge's nvim, which is kept beside code-server.

source scripts/lib/code-server.sh

neovim_version=0.12.2
neovim_prefix=$cache_folder/nvim-$neovim_version

# Usage: test_in_neovim SERVER
test_in_neovim() {
  if [[ ! -x $neovim_prefix/bin/nvim ]]; then
    conda_client >/dev/null ||
      die "The test in Neovim needs nvim, and there is no micromamba, mamba or conda to install that with."
    say "Installing Neovim into $neovim_prefix"
    "$(conda_client)" create --yes --quiet --prefix "$neovim_prefix" \
      --override-channels --channel conda-forge "nvim=$neovim_version"
  fi

  say "Testing in Neovim"
  # The recipe starts `mlird` from PATH. Neovim's logs go into its state folder.
  PATH=$(realpath "$(dirname "$1")"):$PATH XDG_STATE_HOME=$PWD/build/neovim \
    "$neovim_prefix/bin/nvim" --clean --headless -n -l test/editors/neovim.lua
}
