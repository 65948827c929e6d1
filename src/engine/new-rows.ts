import type { Predictor } from '../analyses/predictor';
import { Problem } from '../core/problem';
import { quoted, quotedList } from '../core/words';
import type { Work } from '../core/work';
import type { Column } from '../table/column';
import { readTable, type DataFile } from '../table/read';
import type { Precedent, ReadOptions } from '../table/read/options';
import { truthRespellings } from '../table/read/truths';
import { columnNamed, findColumn, type Table } from '../table/table';
import { labelledLike } from '../table/value-labels';
import { requirementsOf } from './requirements';

const loosely = (name: string) => name.trim().toLowerCase();

/** Finds the column of a name, or the only one that differs from it just in letter case. */
function counterpartsIn(table: Table) {
  const alike = new Map<string, Column | undefined>();
  for (const column of table.columns) {
    const key = loosely(column.name);
    alike.set(key, alike.has(key) ? undefined : column);
  }
  return (name: string) => findColumn(table, name) ?? alike.get(loosely(name));
}

/** Reads a file of new rows, with the columns that the predictor uses typed and named as they were in training. */
export async function readNewRows(
  file: DataFile,
  predictor: Predictor,
  data: ReadOptions,
  precedent: Precedent,
  work: Work,
) {
  const { base, needed, helpful } = predictor;
  const conventions = {
    dateOrder: data.dateOrder,
    missing: data.missing,
    evidence: data.evidence,
    precedent,
    keepsText: true,
    keepsEveryRow: true,
  };
  const guessed = await readTable(file, conventions, work);
  const counterpart = counterpartsIn(guessed.table);
  const missing = needed.filter((name) => !counterpart(name));
  if (missing.length) {
    const them = missing.length > 1 ? 'them' : 'it';
    const fault = `${quoted(file.name)} has no ${quotedList(missing)}, which the model needs. Add ${them} to the file, or leave ${them} out of the model.`;
    throw new Problem([fault, ...requirementsOf(predictor)].join(' '));
  }
  const pairs = [...new Set([...needed, ...helpful])].flatMap((name) => {
    const found = counterpart(name);
    return found ? [{ found, like: columnNamed(base, name) }] : [];
  });
  const types = pairs
    .filter(({ found, like }) => found.type !== like.type)
    .map(({ found, like }) => [found.name, like.type] as const);
  const levels = new Map(
    pairs.flatMap(({ found, like }) => (like.type === 'category' ? [[found.name, like.levels]] : [])),
  );
  // A few rows cannot show whether NA is a gap or a code, nor how the model spells true and false.
  const needsLevels = pairs.some(
    ({ found, like }) =>
      like.type === 'category' &&
      found.type === 'category' &&
      (like.levels.includes('NA') !== found.levels.includes('NA') ||
        truthRespellings(found.levels, like.levels).length > 0),
  );
  const { table, notes, asWritten } =
    types.length || needsLevels
      ? await readTable(
          file,
          { ...conventions, types: Object.fromEntries(types), precedent: { ...precedent, levels } },
          work,
        )
      : guessed;
  /** Reads the file once more, for what stands in the cells that are no number or date. */
  async function textsOf(names: readonly string[], part: Work) {
    const wanted = pairs.filter(({ like }) => like.type !== 'category' && names.includes(like.name));
    if (wanted.length === 0) return [];
    const asText = Object.fromEntries(wanted.map(({ found }) => [found.name, 'category' as const]));
    const again = await readTable(file, { ...conventions, types: asText }, part);
    return wanted.map(({ found, like }) => ({ ...columnNamed(again.table, found.name, 'category'), name: like.name }));
  }
  return {
    table,
    textsOf,
    /** To be handed back, so `12%` and `1.50` stay as they are. */
    asWritten: asWritten!,
    notes,
    inputs: pairs.map(({ found, like }) => ({
      ...labelledLike(columnNamed(table, found.name), like),
      name: like.name,
    })),
  };
}
