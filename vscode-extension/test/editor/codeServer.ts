import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";

/** No `editor.*` setting belongs here: users have the defaults, and changing one hides faults. */
const userSettings = {
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** A remote window takes this setting only from the machine. When unset, the extension has to find the server itself. */
const machineSettings = { "mlird.path": process.env.MLIRD_SERVER };

export interface Setup {
  /** The folder to open a copy of. */
  workspace: string;
  /** A .code-workspace file in it, to open in its place. */
  workspaceFile?: string;
  /** Whether to start in Restricted Mode. */
  restricted?: boolean;
  /** More .vsix files to install. */
  extensions?: string[];
}

/** The `code-server` on PATH, with a throw-away profile, our extension, and a copy of a workspace. */
export class CodeServer {
  private readonly scratch = fs.mkdtempSync(path.join(os.tmpdir(), "mlird-editor-"));
  private process: ChildProcess | undefined;
  private workspaceFile: string | undefined;

  readonly workspace = path.join(this.scratch, "workspace");

  /** A file of the workspace. */
  file(name: string): string {
    return path.join(this.workspace, name);
  }

  /** Of a folder of a multi-root workspace. */
  folderSettings(folder: string): Record<string, unknown> {
    return readJson(this.file(`${folder}/.vscode/settings.json`));
  }

  workspaceSettings(): Record<string, unknown> {
    return this.workspaceFile ? readJson(this.workspaceFile).settings : this.folderSettings(".");
  }

  writeWorkspaceSettings(values: object): void {
    const file = this.workspaceFile;
    if (file) replaceJson(file, { ...readJson(file), settings: values });
    else writeSettings(this.file(".vscode"), values);
  }

  /** Returns the address that opens the workspace. */
  async start({ workspace, workspaceFile, restricted, extensions = [] }: Setup): Promise<string> {
    fs.cpSync(workspace, this.workspace, { recursive: true });
    this.workspaceFile = workspaceFile && this.file(workspaceFile);
    // The watcher can miss a file in a folder that has only just been made.
    this.writeWorkspaceSettings({});
    writeSettings(path.join(this.scratch, "data/User"), userSettings);
    writeSettings(path.join(this.scratch, "data/Machine"), machineSettings);

    // Paths are relative, since code-server's wrapper splits arguments at spaces.
    const profile = ["--user-data-dir=data", "--extensions-dir=extensions"];
    const env = { PATH: process.env.PATH, HOME: this.scratch, EXTENSIONS_GALLERY: "{}" };
    const installs = [process.env.MLIRD_VSIX ?? "../build/mlird.vsix", ...extensions].map((vsix, index) => {
      fs.copyFileSync(vsix, path.join(this.scratch, `${index}.vsix`));
      return `--install-extension=${index}.vsix`;
    });
    execFileSync("code-server", [...profile, ...installs], { cwd: this.scratch, env });

    const disabled = ["telemetry", "update-check", "proxy"].map((feature) => `--disable-${feature}`);
    if (!restricted) disabled.push("--disable-workspace-trust");
    const server = spawn("code-server", [...profile, "--bind-addr=127.0.0.1:0", "--auth=none", ...disabled], {
      cwd: this.scratch,
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.process = server;
    // Being detached, the server would outlive an interrupted test.
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => this.stop().then(() => process.exit(1)));

    const log: string[] = [];
    for await (const line of createInterface(server.stdout)) {
      log.push(line);
      const origin = /listening on (http:\S+)/.exec(line)?.[1];
      if (!origin) continue;
      server.stdout.resume();
      if (this.workspaceFile) return `${origin}?workspace=${encodeURIComponent(this.workspaceFile)}`;
      return `${origin}?folder=${encodeURIComponent(this.workspace)}`;
    }
    throw new Error(`code-server exited:\n${log.join("\n")}`);
  }

  async stop(): Promise<void> {
    const server = this.process;
    this.process = undefined;
    if (server?.pid && server.exitCode === null) {
      process.kill(-server.pid, "SIGKILL");
      await once(server, "close");
    }
    fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

function readJson(file: string) {
  return JSON.parse(fs.readFileSync(file, "utf8"));
}

/** In one step: VS Code reads a half-written .code-workspace file as one with no folders, and restarts its extensions. */
function replaceJson(file: string, value: object): void {
  fs.writeFileSync(`${file}.new`, JSON.stringify(value));
  fs.renameSync(`${file}.new`, file);
}

function writeSettings(folder: string, values: object): void {
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "settings.json"), JSON.stringify(values));
}
