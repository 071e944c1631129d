import { useWindow } from "./window";

export const { codeServer, vscode } = useWindow({ workspace: "test/editor/workspace" }, "assembly.mlir");
