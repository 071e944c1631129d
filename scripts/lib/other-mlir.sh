# shellcheck shell=bash
# MLIR 19, for the tests of a project that pins another version.

install_other_mlir() {
  install_packages mlir-19-tools
  [[ ! -d build/.mlir-19 ]] || return 0
  # Installing this package would remove MLIR 22's, so its .td files are only unpacked. The folder
  # is hidden, so that mlird does not take them for those of this project.
  say "Unpacking MLIR 19's .td files"
  local folder
  folder=$(mktemp -d build/download.XXXXXX)
  as_root apt-get update -qq
  (cd "$folder" && apt-get download -qq libmlir-19-dev &&
    dpkg-deb --fsys-tarfile ./*.deb | tar --extract --wildcards '*.td')
  mv "$folder/usr/lib/llvm-19" build/.mlir-19
  rm -r "$folder"
}
