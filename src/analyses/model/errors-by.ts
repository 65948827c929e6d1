import { defineTask, runOne, type Work } from '../../core/work';
import { scoreNumbers } from '../../metrics/numbers';
import { partition } from '../../numeric/groups';
import { takeNumbers } from '../../numeric/indices';
import type { NumberColumn } from '../../table/column';
import type { Measured } from '../../validation/measure';
import { sideColumn } from '../../validation/side-column';
import { groupByLevel, MOST_GROUPS, poolingNotes } from '../grouping';
import { rowsByGroup } from './outputs';
import type { OpenStudy } from './study';

interface Errors {
  members: Int32Array;
  groupCount: number;
  actual: Float64Array;
  predicted: Float64Array;
  repeats: number;
}

const scoreGroups = defineTask('model.errorsBy', ({ members, groupCount, actual, predicted, repeats }: Errors) =>
  partition(members, groupCount).map((entries) => {
    const { adjustedR2: _, ...scores } = scoreNumbers(
      takeNumbers(actual, entries),
      takeNumbers(predicted, entries),
      0,
      repeats,
    );
    return scores;
  }),
);

/** The scores of a predicted number within each value of a column, which need not be an input. */
export async function errorsBy({ question, earlier }: OpenStudy, name: string, measured: Measured, work: Work) {
  const { scored, repeats } = measured;
  const column = sideColumn([question.table, question.start.table, ...earlier], name, 'category', 'number');
  const { groups, members } = groupByLevel(column, scored.rows, MOST_GROUPS);
  const actual = (scored.actual as NumberColumn).values;
  const errors = { members, groupCount: groups.length, actual, predicted: scored.prediction[0], repeats };
  const scores = await runOne(work, scoreGroups, errors, 30 * members.length);
  return {
    groups: groups.map((group, i) => ({ level: group.name, ...scores[i] })),
    rows: rowsByGroup(question.table.rowNumbers, measured, groups.length, (entry) => members[entry]),
    notes: poolingNotes(name, groups, MOST_GROUPS),
  };
}
