// Tells VS Code how to start `vipmaster dap`, which does all the rest.
const { execFileSync } = require("child_process");
const vscode = require("vscode");

function createDebugAdapterDescriptor(session) {
  const command = vscode.workspace.getConfiguration("vipmaster").get("command");
  const cwd = session.workspaceFolder?.uri.fsPath;
  try {
    execFileSync(command, ["--version"], { cwd }); // VS Code itself would fail without a word.
  } catch {
    throw new Error(`Cannot run ${command}. Give its whole path in the setting vipmaster.command.`);
  }
  return new vscode.DebugAdapterExecutable(command, ["dap"], { cwd });
}

// With no launch.json, F5 debugs the file that is open.
function resolveDebugConfiguration(folder, configuration) {
  const thisFile = { type: "vipmaster", request: "launch", name: "This file", program: "${file}" };
  return configuration.request ? configuration : { ...configuration, ...thisFile };
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("vipmaster", { createDebugAdapterDescriptor }),
    vscode.debug.registerDebugConfigurationProvider("vipmaster", { resolveDebugConfiguration }),
  );
};
