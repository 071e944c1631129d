const vscode = require("vscode");

const text = Buffer.from("func.func @f(%x: si32) -> si32 {\n  %y = arith.addi %x, %x : si32\n  return %y : si32\n}\n");
const types = { "/project": vscode.FileType.Directory, "/project/virtual.mlir": vscode.FileType.File };

function stat(uri) {
  if (!types[uri.path]) throw vscode.FileSystemError.FileNotFound(uri);
  return { type: types[uri.path], ctime: 0, mtime: 0, size: text.length };
}

function refuse(uri) {
  throw vscode.FileSystemError.NoPermissions(uri);
}

const files = {
  onDidChangeFile: new vscode.EventEmitter().event,
  watch: () => vscode.Disposable.from(),
  stat,
  readDirectory: () => [["virtual.mlir", vscode.FileType.File]],
  readFile: (uri) => stat(uri) && text,
  createDirectory: refuse,
  writeFile: refuse,
  delete: refuse,
  rename: refuse,
};

exports.activate = () => vscode.workspace.registerFileSystemProvider("acme-memory", files, { isReadonly: true });
