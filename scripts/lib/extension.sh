# shellcheck shell=bash
# The extension's tool chain. Debian 12's Node.js 18 is enough for everything but the browser test.

extension_npm() { (cd vscode-extension && npm "$@"); }

install_extension_dependencies() {
  have npm || install_packages nodejs npm ca-certificates
  # npm writes this file last, on every install.
  [[ vscode-extension/node_modules/.package-lock.json -nt vscode-extension/package-lock.json ]] ||
    extension_npm ci --loglevel=error
}

package_extension() {
  install_extension_dependencies
  say "Packaging build/mlird.vsix"
  extension_npm run --silent package
}
