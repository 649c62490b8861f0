// The VS Code extension, which connects .puz files to the language server, `puz lsp`.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/**
 * Starts the language server, using the program that the setting `puz.path` names.
 * @returns {Promise<void>}
 */
exports.activate = () => {
  const command = workspace.getConfiguration("puz").get("path", "puz");
  client = new LanguageClient("puz", { command, args: ["lsp"] }, { documentSelector: [{ language: "puz" }] });
  return client.start();
};

/**
 * Stops the language server, if it was started.
 * @returns {Promise<void> | undefined}
 */
exports.deactivate = () => client?.stop();
