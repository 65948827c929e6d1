import { spaceColumnsOf } from '../../clusters/space';
import { pairCount, type CondensedDistances } from '../../clusters/distances';
import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { counted, quotedList, whole } from '../../core/words';
import type { Work } from '../../core/work';
import type { NumberColumn } from '../../table/column';
import { distinctUpTo } from '../../table/distinct';
import type { Table } from '../../table/table';
import { pearsonMatrix } from '../explore/correlation/pearson';
import type { GivenDistances } from '../matrix';

/** The columns as items, 1 - r or 1 - |r| apart, with r from the rows complete in each pair. */
export async function correlationDistances(
  table: Table,
  { columns, ignoreSign }: { columns?: readonly string[]; ignoreSign?: boolean },
  work: Work,
): Promise<GivenDistances> {
  const chosen = spaceColumnsOf(table, { columns }) as NumberColumn[];
  if (chosen.length > LIMITS.clusteredColumns)
    throw new Problem(
      `Up to ${LIMITS.clusteredColumns} columns can be clustered, not ${whole(chosen.length)}. Choose fewer.`,
    );
  const varying = chosen.filter((column) => distinctUpTo(column, 1) > 1);
  const count = varying.length;
  if (count < 2) throw new Problem('Clustering columns needs two columns of numbers that vary. Choose more.');
  const constants = chosen.filter((column) => !varying.includes(column)).map(({ name }) => name);
  const notes = constants.length ? [`Left out for being constant: ${quotedList(constants)}.`] : [];

  const { r } = await pearsonMatrix(
    varying.map(({ values }) => values),
    work,
  );
  const pairs: CondensedDistances = { count, between: new Float64Array(pairCount(count)) };
  const unknown: string[] = [];
  for (let i = 0, pair = 0; i < count; i++) {
    for (let j = i + 1; j < count; j++) {
      const value = r[j * count + i];
      if (Number.isNaN(value)) unknown.push(`${varying[i].name} with ${varying[j].name}`);
      pairs.between[pair++] = 1 - ((ignoreSign ? Math.abs(value) : value) || 0);
    }
  }
  if (unknown.length)
    notes.push(
      `Taken as uncorrelated, for want of rows that vary in both: ${counted(unknown.length, 'pair')}, ${quotedList(unknown, 3)}.`,
    );
  return { names: varying.map(({ name }) => name), rows: new Int32Array(count).fill(-1), pairs, notes };
}
