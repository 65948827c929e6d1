import { existsSync } from 'node:fs';
import { Problem } from '../core/problem';
import { quoted, quotedList } from '../core/words';
import type { Recipe } from '../recipe/recipe';
import { dataOf, tablesOf } from '../recipe/tables';

/** The table and the path in `NAME=FILE`. Nothing where it is a plain path, which may have `=` in it too. */
function namedIn(flag: string, recipe: Recipe): { table: string; path: string } | undefined {
  const tables = tablesOf(recipe);
  if (!flag.includes('=') || existsSync(flag)) return undefined;
  const names = [...tables.keys()].filter((name) => flag.startsWith(`${name}=`));
  const table = names.toSorted((a, b) => a.length - b.length).at(-1);
  if (table === undefined && tables.size === 1) return undefined;
  if (table !== undefined && tables.get(table)!.data) return { table, path: flag.slice(table.length + 1) };
  const cause =
    table === undefined
      ? `There is no file ${flag}, and no table ${quoted(flag.split('=')[0])}`
      : `The table ${quoted(table)} comes from ${quoted(tables.get(table)!.from!)}, and has no file to replace`;
  throw new Problem(`${cause}. --data NAME=FILE takes one of ${quotedList([...dataOf(recipe).keys()], 20)}.`);
}

/**
 * The path that the `--data` flags give each table. A plain path replaces the main table's file in every table that
 * reads it, so that the sheets of a workbook stay together.
 */
export function otherData(flags: readonly string[], recipe: Recipe): Map<string, string> {
  const named = flags.map((flag) => namedIn(flag, recipe));
  const plain = flags.findLast((_, at) => !named[at]);
  const paths = new Map<string, string>();
  for (const [table, { file }] of dataOf(recipe)) {
    const path =
      named.findLast((each) => each?.table === table)?.path ?? (file === recipe.data.file ? plain : undefined);
    if (path !== undefined) paths.set(table, path);
  }
  return paths;
}
