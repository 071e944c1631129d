// Where a diff goes. Beside its source, each of its sides would get a quarter of the window.

interface Group {
  groups?: Group[];
  size?: number;
}

/** As the commands `vscode.getEditorLayout` and `vscode.setEditorLayout` have it. Each level turns the orientation. */
export interface Layout {
  orientation: number;
  groups: Group[];
}

const inRows = 1;
const diffShare = 0.62;

/** Finds an editor group of the whole width that is not the source's, or else gives a layout that adds one below. */
export function rowForDiffs(layout: Layout, sourceColumn: number | undefined): { column: number; layout?: Layout } {
  const isRows = layout.orientation === inRows || layout.groups.length === 1;
  const rows = isRows ? layout.groups : [{ groups: layout.groups }];
  let columns = 0;
  let free: number | undefined;
  for (const row of rows) {
    columns += countOf(row);
    if (!row.groups && rows.length > 1 && columns !== sourceColumn) free = columns;
  }
  if (free !== undefined) return { column: free };
  const groups = [...rows.map((row) => ({ ...row, size: (1 - diffShare) / rows.length })), { size: diffShare }];
  return { column: columns + 1, layout: { orientation: inRows, groups } };
}

function countOf({ groups }: Group): number {
  return groups ? groups.reduce((sum, group) => sum + countOf(group), 0) : 1;
}
