// An origin is a column of a file. One that was reached through another table is marked with its file, so that no
// earlier step of this table takes it for a column of its own. The mark is empty where the file is this table's too.

const MARK = '\0';

/** Stands among columns for the order that the rows are listed in, which a sort makes from its keys. */
export const ROW_ORDER = '\u0001row order';

export const isFromOtherTable = (origin: string) => origin.startsWith(MARK);

function parts(origin: string): { file: string; name: string } {
  if (!isFromOtherTable(origin)) return { file: '', name: origin };
  const end = origin.indexOf(MARK, 1);
  return { file: origin.slice(1, end), name: origin.slice(end + 1) };
}

/** An origin in a table that starts from the file `from`, as it is known in one that starts from `to`. */
export function rebased(origin: string, from: string, to: string): string {
  const { file, name } = parts(origin);
  return MARK + ((file || from) === to ? '' : file || from) + MARK + name;
}

/** The plain name of an origin in this table's own file. Any other stays marked. */
export const ownName = (origin: string) => (parts(origin).file ? origin : parts(origin).name);

/** The name of an origin in its file. */
export const columnOf = (origin: string) => parts(origin).name;
