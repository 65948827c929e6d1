import { byLevels } from '../builder';
import type { LevelTable } from '../level-table';
import { routeOf } from '../tree';

/** The split that parts some of the table's levels from the rest. The first level present goes left. */
export function subsetSplit(input: number, { present }: LevelTable, isIn: (code: number) => boolean, score: number) {
  const first = isIn(present[0]);
  const routes = present.map((code) => routeOf(code, Number(isIn(code) !== first)));
  return byLevels(input, routes, score);
}
