# shellcheck shell=bash
# Two real downstream compilers, for the tests of a project's own. It needs code-server.sh for conda.

jaxlib_version=0.10.2

install_compilers() {
  install_packages flang-22
  local prefix=${cache_folder:?}/jax-$jaxlib_version
  if [[ ! -x $prefix/bin/python ]]; then
    conda_client >/dev/null || die "The tests need jaxlib. Put micromamba, mamba or conda on PATH, and this script installs it."
    say "Installing jaxlib into $prefix"
    "$(conda_client)" create --yes --quiet --prefix "$prefix" \
      --override-channels --channel conda-forge jax "jaxlib=$jaxlib_version=cpu*" python=3.12
  fi
  ln -sfn "$prefix" build/.jax
}
