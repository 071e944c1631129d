const fs = require("node:fs");
const os = require("node:os");
const vscode = require("vscode");

exports.activate = () => {
  vscode.debug.registerDebugConfigurationProvider("lldb-dap", {
    // Returning nothing ends the launch.
    resolveDebugConfigurationWithSubstitutedVariables(_folder, configuration) {
      fs.writeFileSync(`${os.homedir()}/launch.json`, JSON.stringify(configuration));
      void vscode.window.showInformationMessage(`The stand-in debugs ${configuration.name}.`);
    },
  });
};
