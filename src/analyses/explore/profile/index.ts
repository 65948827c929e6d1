import * as z from 'zod';
import { keyed } from '../../../core/records';
import { runAll, type Work } from '../../../core/work';
import { allTied } from '../../../steps/groups';
import { countRepeats, tiesAfter } from '../../../steps/ties';
import { appearanceOf } from '../../../table/appearance';
import { isEncoded, wholeOf, type Column } from '../../../table/column';
import { missingCodesIn } from '../../../table/missing-codes';
import { isProse } from '../../../table/prose';
import { roleOf } from '../../../table/role';
import { indexOfRow, rowCountOf, type Table } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { profileColumn, summariseTask, withQuality } from './column';
import { findingsIn } from './findings';
import { MOST_LEVELS_SPELL_CHECKED } from './misspellings';

const NANOSECONDS_A_CELL = 100;

/** The cells that were infinite in the file, and that no step has since removed or filled. */
function countInfinite(column: Column, table: Table): number {
  if (column.type !== 'number' || !column.infiniteRows) return 0;
  return column.infiniteRows.filter((row) => {
    const index = indexOfRow(table, row);
    return index !== undefined && Number.isNaN(column.values[index]);
  }).length;
}

/** Counting so many levels takes less time than posting their text to a worker. */
const isQuickerHere = (column: Column) =>
  column.type === 'category' && column.levels.length > MOST_LEVELS_SPELL_CHECKED;

async function profileColumns(table: Table, work: Work) {
  const rows = rowCountOf(table);
  const units = table.columns.filter((column) => !isQuickerHere(column));
  const cost = NANOSECONDS_A_CELL * rows * units.length;
  const summaries = await runAll(work, summariseTask, { units, count: units.length, shared: undefined, cost });
  const summaryOf = new Map(units.map((column, i) => [column, summaries[i]]));
  const profiles = [];
  for (const column of table.columns) {
    await work.pause();
    profiles.push(withQuality(summaryOf.get(column) ?? profileColumn(column), countInfinite(column, table), rows));
  }
  return profiles;
}

export const profile = defineAnalysis({
  options: z
    .strictObject({ kind: z.literal('profile') })
    .meta({ title: 'Data quality', description: 'See what is wrong with the data' }),
  group: 'Explore',
  keywords: 'summary descriptive statistics missing outliers duplicates',
  describe: () => 'Data quality',
  suggest: () => ({ kind: 'profile' as const }),
  async run(_options, { prepared, readNotes, work }) {
    const table = await prepared();
    const rows = rowCountOf(table);
    const [columnWork, rowWork] = work.split([9, 1]);
    const profiles = await profileColumns(table, columnWork);
    const columnNames = table.columns.map(({ name }) => name);
    const data = table.columns
      .map((column, i) => ({
        ...profiles[i],
        name: column.name,
        role: roleOf(column),
        bounds: column.type === 'number' ? column.bounds : undefined,
        missingCodes: missingCodesIn(column),
        isProse: isProse(column),
        isEncoded: isEncoded(column),
        column,
      }))
      .filter(({ name }) => name !== table.label);
    const mostVariedFirst = data.toSorted((a, b) => b.distinct - a.distinct).map(({ column }) => column);
    const duplicateRows = data.length && countRepeats(await tiesAfter(allTied(rows), mostVariedFirst, rowWork));
    return {
      rows,
      duplicateRows,
      columnNames,
      columns: keyed(columnNames, (_, i) => ({ ...profiles[i], ...appearanceOf(table.columns[i]) })),
      findings: findingsIn(
        data.filter(({ column }) => wholeOf(column) === undefined),
        rows,
        duplicateRows,
      ),
      notes: [...readNotes],
    };
  },
});
