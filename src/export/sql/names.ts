import { Problem } from '../../core/problem';
import { freeName } from '../../core/words';
import type { SqlDialect } from './dialects';

/** Room for " (2)" and its like. */
const SUFFIX_BYTES = 6;

function cutTo(bytes: number, name: string): string {
  if (bytes === Infinity) return name;
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(bytes)).read);
}

/** What is left of a name once the database has read it. Names that it leaves alike are one to it. */
export const foldedName = ({ ignoresCase, longestName }: SqlDialect, name: string) =>
  cutTo(longestName, ignoresCase ? name.toLowerCase() : name);

/** Names for new columns that the database can tell from each other and from the table's own. */
export function distinctNames(dialect: SqlDialect, own: readonly string[], wanted: readonly string[]): string[] {
  const taken = new Set(own.map((name) => foldedName(dialect, name)));
  const isTaken = (name: string) => taken.has(foldedName(dialect, name));
  return wanted.map((name) => {
    const stem = cutTo(dialect.longestName - SUFFIX_BYTES, name);
    const free = isTaken(name) ? freeName(stem, (tried) => tried === stem || isTaken(tried)) : name;
    taken.add(foldedName(dialect, free));
    return free;
  });
}

/** The catalog, schema and table in a name. Dots separate them, except inside a part that is in double quotes. */
export function tableParts(name: string): string[] {
  const parts = Array.from(
    `${name}.`.matchAll(/(?:"((?:[^"]|"")*)"|([^.]*))\./g),
    ([, inQuotes, plain]) => plain ?? inQuotes.replaceAll('""', '"'),
  );
  if (parts.some((part) => !part.trim()))
    throw new Problem('The table needs a name, such as customers or sales.customers.');
  if (parts.length > 3)
    throw new Problem('Dots separate catalog, schema and table. Put a name that has dots of its own in double quotes.');
  return parts;
}

/** A name as `tableParts` takes it for one table. */
export const asOneTable = (name: string) => (/\.|^"/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);
