import { quoted } from '../../core/words';
import { isGap, isoDate, numberColumn, takeColumn } from '../../table/column';
import { startOfLateRows } from '../../validation/late-rows';
import type { ValidationOptions } from '../../validation/options';
import { sideColumn } from '../../validation/side-column';
import type { Question } from '../../validation/question';
import type { Table } from '../../table/table';
import { associationWith, sampledRows } from './association';

const SAMPLE = 5000;
const PERIODS = 10;
const SIGNIFICANT = 0.001;
/** The share of the target's variance that the periods must explain. */
const LEAST_SHARE = 0.01;

export type DateSplit = Extract<ValidationOptions, { kind: 'date' }>;

/**
 * A temporal split by the date that the target drifts with most, if it drifts with any. `earlier` still have what a
 * step dropped.
 */
export function splitForDrift({ table, start, actual }: Question, earlier: readonly Table[]): DateSplit | undefined {
  const tables = [table, start.table, ...earlier];
  const names = tables.flatMap(({ columns }) => columns.filter(({ type }) => type === 'date').map(({ name }) => name));
  const sample = names.length ? sampledRows(actual, SAMPLE) : new Int32Array();
  const drifts = [...new Set(names)].flatMap((name) => {
    const dates = sideColumn(tables, name);
    if (dates.type !== 'date') return [];
    const rows = sample.filter((row) => !isGap(dates, row));
    const times = numberColumn(name, takeColumn(dates, rows).values);
    const { share, pValue } = associationWith(takeColumn(actual, rows), PERIODS)(times);
    const from = pValue < SIGNIFICANT && share > LEAST_SHARE ? startOfLateRows(dates.values) : undefined;
    return from === undefined ? [] : [{ share, column: name, from: isoDate(from) }];
  });
  const most = drifts.sort((a, b) => b.share - a.share).at(0);
  return most && { kind: 'date', column: most.column, from: most.from };
}

export const driftNote = (target: string, { column }: DateSplit) =>
  `${quoted(target)} drifts with ${quoted(column)}, so a random split flatters the model’s score on future rows. To judge that, test on the latest rows.`;
