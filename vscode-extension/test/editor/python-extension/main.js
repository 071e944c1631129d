const os = require("node:os");
const vscode = require("vscode");

const changed = new vscode.EventEmitter();
let active = { id: "none", path: "python" };

const environments = {
  getActiveEnvironmentPath: () => active,
  resolveEnvironment: async ({ id, path }) =>
    id === "none" ? undefined : { executable: { uri: vscode.Uri.file(`${path}/bin/python`) } },
  onDidChangeActiveEnvironmentPath: changed.event,
};

exports.activate = () => {
  vscode.commands.registerCommand("python.setInterpreter", () => {
    active = { id: "chosen", path: `${os.homedir()}/chosen` };
    changed.fire(active);
  });
  return { environments };
};
