/** How to start upstream's PDLL server. */
export interface Launch {
  program: string;
  includeFolders: string[];
}

/** The launch that serves one more document. It is `running` itself if that will do. */
export function widened(running: Launch | undefined, needed: Launch): Launch {
  if (running?.program !== needed.program) return needed;
  const missing = needed.includeFolders.filter((folder) => !running.includeFolders.includes(folder));
  return missing.length === 0 ? running : { ...running, includeFolders: [...running.includeFolders, ...missing] };
}

export function argumentsOf({ includeFolders }: Launch): string[] {
  return includeFolders.map((folder) => `--pdll-extra-dir=${folder}`);
}
