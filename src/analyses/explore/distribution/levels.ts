import { keyed } from '../../../core/records';
import { counted, whole } from '../../../core/words';
import { defineTask } from '../../../core/work';
import type { CategoryColumn } from '../../../table/column';
import { levelCounts } from '../../../table/levels';
import { commonestFirst } from '../../grouping';

const MOST_LISTED = 200;

export const levelDistribution = defineTask('distribution/levels', (column: CategoryColumn) => {
  const counts = levelCounts(column);
  const ranked = commonestFirst(counts);
  const listed = ranked.slice(0, MOST_LISTED);
  const levels = listed.map((code) => ({ name: column.levels[code], code, rows: counts[code] }));
  return {
    type: 'category' as const,
    rows: counts.reduce((sum, count) => sum + count, 0),
    distinct: ranked.length,
    mode: levels[0].name,
    counts: keyed(
      levels.map(({ name }) => name),
      (_, i) => levels[i].rows,
    ),
    notes:
      ranked.length > MOST_LISTED
        ? [`Of ${counted(ranked.length, 'level')}, the ${whole(MOST_LISTED)} commonest are listed.`]
        : [],
    view: { levels },
  };
});
