export interface System {
  /** These two are as Node.js names them. */
  platform: string;
  arch: string;
  /** Null with another C library, and absent if that is not known. */
  glibc?: string | null;
}

const oldestGlibc = "2.28";
const names: Record<string, string> = { darwin: "macOS", win32: "Windows", x64: "x86-64" };

export function thisSystem(): System {
  const { platform, arch } = process;
  const report = platform === "linux" ? process.report?.getReport() : undefined;
  const { header } = (report ?? {}) as { header?: { glibcVersionRuntime?: string } };
  return { platform, arch, glibc: header && (header.glibcVersionRuntime ?? null) };
}

/** Why a server that was packaged for `packagedArch` cannot run on a system, and what to do. */
export function whyUnsupported(system: System, packagedArch: string): string | undefined {
  const misfit = misfitOf(system, packagedArch);
  return (
    misfit &&
    `mlird's server does not run on ${misfit}. It needs Linux on ${nameOf(packagedArch)} with glibc ${oldestGlibc} ` +
      "or later. Open the folder on such a system with Remote-SSH, WSL or a dev container, " +
      "or build the server and set mlird.path."
  );
}

function misfitOf({ platform, arch, glibc }: System, packagedArch: string): string | undefined {
  if (platform !== "linux") return nameOf(platform);
  if (arch !== packagedArch) return nameOf(arch);
  if (glibc === null) return "a Linux without glibc, such as Alpine";
  return glibc && glibc.localeCompare(oldestGlibc, "en", { numeric: true }) < 0 ? `glibc ${glibc}` : undefined;
}

function nameOf(id: string): string {
  return names[id] ?? id;
}
