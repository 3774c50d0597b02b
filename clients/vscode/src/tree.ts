/** Arranges a review as the rows of the Revisions view. Knows nothing of VS Code. */

import type { Review, ReviewedFile, Revision, SkippedFile } from "./protocol";

export type Grouping = "file" | "author";

export interface RevisionRow {
  kind: "revision";
  key: string;
  file: ReviewedFile;
  revision: Revision;
}

export interface GroupRow {
  kind: Grouping | "minor";
  key: string;
  name: string;
  /** All revisions below this row, most significant first. */
  rows: RevisionRow[];
  file?: ReviewedFile;
}

export interface SkippedRow {
  kind: "skipped";
  key: string;
  file: SkippedFile;
}

export type Row = RevisionRow | GroupRow | SkippedRow;

/** What was not judged might be anything, so it ranks above what is known to be small. */
const SIGNIFICANCE = ["macro", null, "micro", "meaning-preserving", "formal"];

export function topRows({ files, skipped }: Review, grouping: Grouping): Row[] {
  const groups = grouping === "file" ? byFile(files) : byAuthor(files);
  return [
    ...groups.sort((one, other) => bySignificance(one.rows[0], other.rows[0])),
    ...skipped.map((file): Row => ({ kind: "skipped", key: `skipped ${file.uri}`, file })),
  ];
}

/** The revisions that changed the meaning, then one folded row for all the rest. */
export function childRows(group: GroupRow): Row[] {
  if (group.kind === "minor") return group.rows;
  const minor = group.rows.filter(isMinor);
  const folded: Row = { kind: "minor", key: `minor ${group.key}`, name: "minor", rows: minor };
  return [...group.rows.filter((row) => !isMinor(row)), ...(minor.length ? [folded] : [])];
}

export function isMinor({ revision }: RevisionRow): boolean {
  return revision.type === "formal" || revision.type === "meaning-preserving";
}

function byFile(files: ReviewedFile[]): GroupRow[] {
  return files
    .toSorted((one, other) => one.path.localeCompare(other.path))
    .map((file) => ({ kind: "file", key: file.uri, name: file.path, rows: rowsOf([file]), file }));
}

function byAuthor(files: ReviewedFile[]): GroupRow[] {
  const authors = Map.groupBy(rowsOf(files), ({ revision }) => revision.author ?? "Unknown");
  return [...authors].map(([name, rows]) => ({ kind: "author", key: name, name, rows }));
}

function rowsOf(files: ReviewedFile[]): RevisionRow[] {
  return files
    .flatMap((file) =>
      file.revisions.map((revision): RevisionRow => {
        const key = `${file.uri} ${revision.view} ${revision.id}`;
        return { kind: "revision", key, file, revision };
      }),
    )
    .sort(bySignificance);
}

/** Among equals, what others wrote comes first. A file with only a notice has no row: it is last. */
function bySignificance(one?: RevisionRow, other?: RevisionRow): number {
  const rank = (row?: RevisionRow) =>
    row
      ? SIGNIFICANCE.indexOf(row.revision.type) + (row.revision.view === "incoming" ? 0 : 0.5)
      : SIGNIFICANCE.length;
  return rank(one) - rank(other);
}
