import * as path from "node:path";
import which from "which";

export interface SearchContext {
  /** The value of `mlird.path`. */
  configured: string;
  extensionFolder: string;
  /** The server of the build tree that this extension was packaged in. */
  buildTreeServer: string;
  workspaceFolders: string[];
  trusted: boolean;
  /** Says why the packaged server cannot run on this system, if it cannot. */
  whyUnsupported(): string | undefined;
  home: string;
  /** The value of `PATH`. */
  searchPath: string;
}

export class UntrustedServerError extends Error {
  constructor(readonly program: string) {
    super(`mlird.path (${program}) points into the workspace. Trust the workspace to run it.`);
  }
}

const workspaceVariable = "${workspaceFolder}";

/** Returns the absolute path of the server, or throws an error whose message is for the user. */
export async function locateServer(context: SearchContext): Promise<string> {
  const unsupported = context.configured ? undefined : context.whyUnsupported();
  const candidates = context.configured ? configuredCandidates(context) : defaultCandidates(context, !unsupported);
  for (const candidate of candidates) {
    const found = await which(candidate, { path: context.searchPath, nothrow: true });
    if (found) return path.resolve(found);
  }
  if (unsupported) throw new Error(unsupported);
  const places = candidates.map((candidate) => (path.isAbsolute(candidate) ? candidate : `${candidate} on PATH`));
  const advice = context.configured
    ? "Correct or clear mlird.path."
    : "Build it with scripts/build, or set mlird.path.";
  throw new Error(`The mlird server was not found. ${advice} Looked for: ${places.join(", ")}.`);
}

function defaultCandidates(context: SearchContext, withPackaged: boolean): string[] {
  const trustedFolders = context.trusted ? context.workspaceFolders : [];
  return [
    ...(withPackaged ? [path.join(context.extensionFolder, "server", "bin", "mlird")] : []),
    context.buildTreeServer,
    ...trustedFolders.map((folder) => path.join(folder, "build", "bin", "mlird")),
    "mlird",
  ];
}

function configuredCandidates({ configured, home, trusted, workspaceFolders }: SearchContext): string[] {
  const expanded = configured.replace(/^~(?=[/\\])/, () => home);
  const isName = path.basename(expanded) === expanded;
  if (!expanded.includes(workspaceVariable) && (isName || path.isAbsolute(expanded))) return [expanded];

  // Even when the setting is the user's own, the program that it names is the workspace's.
  if (!trusted) throw new UntrustedServerError(configured);
  if (workspaceFolders.length === 0) {
    throw new Error(`mlird.path (${configured}) is relative to the workspace. Open a folder, or use an absolute path.`);
  }
  return workspaceFolders.map((folder) => path.resolve(folder, expanded.split(workspaceVariable).join(folder)));
}
