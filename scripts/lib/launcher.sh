# shellcheck shell=bash
# Lets a package start where glibc or the C++ library is too old. packaging/launcher.c chooses which ones are used.

# Usage: link_needing_newest FOLDER GCC_ARGUMENT...
# Links a file that loads only with a glibc and a C++ library at least as new as those in FOLDER.
link_needing_newest() {
  local library symbol needs=()
  for library in "$1"/lib{c.so.6,stdc++.so.6,gcc_s.so.1}; do
    symbol=$(nm --dynamic --defined-only "$library" | grep -P ' [TW] \w+@@(GLIBC|GLIBCXX|GCC)_[0-9.]+$' |
      sort --field-separator=@ --key=3V | tail -n 1 | grep -oP '\w+(?=@@)')
    needs+=("-Wl,--require-defined=$symbol" "$library")
  done
  gcc -s -Wl,--no-as-needed "${needs[@]}" "${@:2}"
}

# Usage: add_runtime TREE
add_runtime() {
  local folder loader
  folder=$(dirname "$(realpath "$(gcc -print-file-name=libc.so.6)")")
  # The parts of glibc work only with their own version, so this includes those that only a plugin would load.
  install -D -m 644 -t "$1/glibc" "$folder"/lib{anl,c,dl,m,mvec,pthread,resolv,rt,util,nss_compat}.so.[0-9]
  install -D -m 644 -t "$1/libstdc++" "$folder"/lib{stdc++.so.6,gcc_s.so.1}
  mkdir -p "$1/libexec"
  link_needing_newest "$folder" -o "$1/libexec/probe" -x c - <<<'int main(void) { return 0; }'
  # A server that it loads takes it for its own file. So it must be as deep in the tree as bin/mlird, for share/ to
  # be found, and must have a new time in each package, for an older server's caches to be dropped.
  loader=$(patchelf --print-interpreter "$1/libexec/probe")
  install "$loader" "$1/glibc/mlird-ld.so"
}

# Usage: add_launcher TREE FILE
# Writes FILE, somewhere in TREE, as the launcher of the program of its name in TREE/libexec.
add_launcher() {
  gcc -std=c11 -Os -Wall -Wextra -Werror -static -s -Wl,--gc-sections -o "$2" packaging/launcher.c \
    -DPROGRAM="\"${2##*/}\"" -DROOT="\"$(realpath --relative-to="${2%/*}" "$1")\""
}
