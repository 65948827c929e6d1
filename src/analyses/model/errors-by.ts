import { mapLimited, type Work } from '../../core/work';
import type { MetricName } from '../../metrics/catalog';
import type { Decision } from '../../metrics/classes';
import { partition } from '../../numeric/groups';
import { countBelow, takeCodes, takeNumbers } from '../../numeric/indices';
import { sortedPresent } from '../../numeric/sort';
import { binned, learnBins } from '../../steps/bin';
import { takeColumn, type Column } from '../../table/column';
import { distinctUpTo } from '../../table/distinct';
import { measure, scoresAt, type Measured } from '../../validation/measure';
import type { Scored } from '../../validation/score';
import { sideColumn } from '../../validation/side-column';
import { periodsBetween, periodsThatFit } from '../explore/periods';
import { groupByLevel, MOST_GROUPS, poolingNotes } from '../grouping';
import { rowsByGroup } from './outputs';
import type { OpenStudy } from './study';

const RANGES = 10;
const MOST_PERIODS = 36;

/** A column that groups can be made of: dates by period, and numbers of many values by tenths of the rows. */
function groupable(column: Column): Column {
  if (column.type === 'category') return column;
  const { name, values } = column;
  if (column.type === 'number')
    return distinctUpTo(column, MOST_GROUPS) > MOST_GROUPS
      ? binned(name, values, learnBins(values, RANGES, 'quantile'))
      : column;
  const sorted = sortedPresent(values);
  const [period = 'year'] = periodsThatFit(sorted, MOST_PERIODS);
  const periods = sorted.length ? periodsBetween(name, period, sorted[0], sorted.at(-1)!) : [];
  return binned(name, values, { edges: periods.map(({ end }) => end), levels: periods.map(({ label }) => label) });
}

const takeScored = ({ rows, actual, prediction, strays, folds }: Scored, entries: Int32Array): Scored => ({
  rows: takeCodes(rows, entries),
  actual: takeColumn(actual, entries),
  prediction: prediction.map((values) => takeNumbers(values, entries)),
  strays,
  folds: folds.map(({ start, end }) => ({
    start: countBelow(entries, start),
    end: countBelow(entries, end),
    priorMiss: 0,
  })),
});

/** Measures the scored rows within each value of a column, which need not be an input. No cut-off changes this. */
export async function measureBy(
  { question, earlier, positive }: OpenStudy,
  name: string,
  measured: Measured,
  work: Work,
) {
  const { scored, repeats } = measured;
  const column = groupable(sideColumn([question.unencoded.table, question.start.table, ...earlier], name));
  const { groups, members } = groupByLevel(column, scored.rows, MOST_GROUPS);
  return {
    groups: await mapLimited(partition(members, groups.length), 4, async (entries, at) => ({
      level: groups[at].name,
      measured: await measure(takeScored(scored, entries), { positive, inputCount: 0, repeats }, work),
    })),
    rows: rowsByGroup(question.table.rowNumbers, measured, groups.length, (entry) => members[entry]),
    notes: poolingNotes(name, groups, MOST_GROUPS),
  };
}

/** These need the whole model's inputs or its classes' shares, which a group does not have. */
const OF_THE_WHOLE: readonly string[] = ['adjustedR2', 'probabilityRae'] satisfies MetricName[];

/** Each group's scores under a decision. */
export const errorsBy = ({ groups }: Awaited<ReturnType<typeof measureBy>>, decision: Decision) =>
  groups.map(({ level, measured }) => {
    const { scores } = scoresAt(measured, decision);
    const own = Object.entries(scores).filter(([name]) => !OF_THE_WHOLE.includes(name));
    return { level, ...(Object.fromEntries(own) as typeof scores) };
  });
