# shellcheck shell=bash
# Makes an installed tree independent of the machine's shared libraries, except the runtime: glibc and the C++
# library, which launcher.sh sees to.

# Usage: ldd PROGRAM | without_runtime
# Prints "NAME PATH" for each library that is not the runtime's. PATH is "not found" for a missing one.
without_runtime() {
  sed -nE '/^\s*lib(c|m|dl|rt|pthread|resolv|util|stdc\+\+|gcc_s)\.so\./d
    s/ \(0x[0-9a-f]+\)$//; s/^\s*(lib\S+) => /\1 /p'
}

# Usage: ldd PROGRAM | expect_libraries_in FOLDER
expect_libraries_in() {
  local name path count=0
  while read -r name path; do
    [[ $path == "$1"/* ]] || die "$name does not come from the package: $path"
    count=$((count + 1))
  done < <(without_runtime)
  ((count)) || die "The server's libraries could not be listed."
}

# Usage: bundle_libraries TREE PROGRAM COPY
# Copies the libraries that PROGRAM loads into TREE/lib, for its copy TREE/COPY. Prints their original paths.
bundle_libraries() {
  local name path
  mkdir -p "$1/lib"
  [[ $(ldd "$2" | without_runtime) ]] || return 0
  ldd "$2" | without_runtime | while read -r name path; do
    [[ -f $path ]] || die "$2 needs $name, which was not found."
    # A plain file with the name that the loader asks for, since a .vsix cannot hold a link.
    install -m 644 "$path" "$1/lib/$name"
    echo "$path"
  done
  # Unlike RUNPATH, RPATH also serves the libraries' own dependencies, and outranks a user's LD_LIBRARY_PATH.
  # Unlike a wrapper that sets that variable, it does not reach the tools that mlird starts.
  patchelf --force-rpath --set-rpath "\$ORIGIN/$(realpath --relative-to="$(dirname "$1/$3")" "$1/lib")" "$1/$3"
  ldd "$1/$3" | expect_libraries_in "$1"
}

# Usage: prebind_libraries TREE
# Looking up MLIR's and LLVM's long names takes a third of the server's start.
prebind_libraries() {
  local library
  for library in "$1"/lib/lib{MLIR,LLVM}.so*; do
    python3 scripts/prebind.py "$library" "$1"/libexec/* "$1"/lib/*
  done
}
