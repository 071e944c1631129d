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
  // Its default entry loads its parts in a way that a bundler cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  define: { BUILD_TREE_SERVER: JSON.stringify(buildTreeServer), BUILD_ARCH: JSON.stringify(process.arch) },
});

await build({
  entryPoints: ["src/lanes/webview/main.ts", "src/lanes/webview/style.css"],
  outdir: "out/lanes",
  bundle: true,
  target: "chrome122",
});
