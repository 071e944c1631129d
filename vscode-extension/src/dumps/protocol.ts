import { RequestType } from "vscode-languageclient/node";

/** Writes a folder's dumps into one temporary log. */
export const joinDumpsRequest = new RequestType<{ uri: string }, { uri: string }, void>("mlird/joinDumps");

/** The command of the code lens on a dump. */
export const showDumpCommand = "mlird.showDump";
