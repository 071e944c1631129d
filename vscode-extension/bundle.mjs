import { fileURLToPath } from "node:url";
import { build } from "esbuild";

// A window that is already open never sees the environment of scripts/run, so the bundle itself carries the path.
// A package has its own server, and must not show where it was built.
const buildTreeServer = process.env.MLIRD_PACKAGED
  ? "mlird"
  : fileURLToPath(new URL("../build/bin/mlird", import.meta.url));

await build({
  entryPoints: ["src/extension.ts"],
  outfile: "out/extension.js",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  define: { BUILD_TREE_SERVER: JSON.stringify(buildTreeServer) },
});

await build({
  entryPoints: ["src/lanes/webview/main.ts", "src/lanes/webview/style.css"],
  outdir: "out/lanes",
  bundle: true,
  target: "chrome122",
});
