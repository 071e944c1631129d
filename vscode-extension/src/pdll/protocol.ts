import { RequestType } from "vscode-languageclient/node";
import type { DocumentParams } from "../preview/protocol";
import type { Launch } from "./launch";

export const pdllServerRequest = new RequestType<DocumentParams, Launch, void>("mlird/pdllServer");
