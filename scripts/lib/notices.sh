# shellcheck shell=bash
# Copies the licence notices of what a package holds, from the installed Debian and npm packages.

# Usage: debian_package_of FILE
debian_package_of() {
  local file owner
  file=$(realpath "$1")
  # dpkg knows some files only by their old path, from before /lib became a link to /usr/lib.
  owner=$(dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}" 2>/dev/null) ||
    die "$1 is in no Debian package, so its licence is unknown."
  echo "${owner%%:*}"
}

# Usage: add_debian_notice FOLDER PACKAGE WHAT
add_debian_notice() {
  local notice=/usr/share/doc/$2/copyright licence source
  [[ -f $notice ]] || die "$notice is missing. Reinstall $2 with its documentation."
  install -D -m 644 "$notice" "$1/debian/$2.txt"
  # Debian's notices give the widespread licences only by reference.
  for licence in /usr/share/common-licenses/*; do
    if grep -qF "$licence" "$notice"; then install -D -m 644 "$licence" "$1/common-licenses/${licence##*/}"; fi
  done
  source=$(dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "$2" | sort -u)
  echo "$3: debian/$2.txt (Debian's source package $source)" >>"$1/README.txt"
}

# Usage: add_server_notices FOLDER LIBRARY...
add_server_notices() {
  local library package
  mkdir -p "$1"
  cat >"$1/README.txt" <<'EOT'
The notices of the third-party software in this package. The libraries are Debian's. In libMLIR and libLLVM,
references to their own symbols are resolved in advance; the others are unchanged.
Where a notice refers to /usr/share/common-licenses, see common-licenses here.

EOT
  add_debian_notice "$1" llvm-22-dev "LLVM's headers and static libraries, in libexec/mlird"
  add_debian_notice "$1" libmlir-22-dev "MLIR's headers and static libraries, in libexec/mlird; its .td files and docs.idx"
  add_debian_notice "$1" libmlir-22 "MLIR's runner utilities, in share/mlird/run"
  add_debian_notice "$1" mlir-22-tools "mlir-tblgen and mlir-pdll-lsp-server, in libexec"
  add_debian_notice "$1" nlohmann-json3-dev "nlohmann_json, in libexec/mlird"
  add_debian_notice "$1" rapidjson-dev "RapidJSON, in libexec/mlird"
  add_debian_notice "$1" llvm-22-tools "LLVM's lit, in share/mlird/lit; FileCheck, count, not and split-file, in libexec"
  add_debian_notice "$1" "$(debian_package_of /usr/bin/python3)" "Python, in libexec and share/mlird/python"
  add_debian_notice "$1" libc6 "The GNU C Library, in glibc, and linked into the launchers in each bin folder"
  add_debian_notice "$1" libstdc++6 "libstdc++/libstdc++.so.6"
  add_debian_notice "$1" libgcc-s1 "libstdc++/libgcc_s.so.1"
  for library in "${@:2}"; do
    package=$(debian_package_of "$library")
    add_debian_notice "$1" "$package" "lib/${library##*/}"
  done
}

# Usage: add_extension_notices FOLDER
add_extension_notices() {
  local folder name notices
  extension_npm ls --omit=dev --all --parseable | tail -n +2 | sort | while read -r folder; do
    name=$(node --print 'const p = require(process.argv[1]); p.name + "@" + p.version' "$folder/package.json")
    mapfile -t notices < <(find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname '*notice*' \))
    ((${#notices[@]})) || die "The npm package $name has no licence file."
    install -D -m 644 -t "$1/npm/$name" "${notices[@]}"
    echo "$name, a dependency of the extension: npm/$name" >>"$1/README.txt"
  done
}
