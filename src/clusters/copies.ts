import type { Work } from '../core/work';
import { indicesWhere, sequence } from '../numeric/indices';
import { allTied } from '../steps/groups';
import { tiesAfter } from '../steps/ties';
import { numberColumn } from '../table/column';
import { takeItems, type Points } from './distances';

/** The different points in order of first appearance, and for each given point its place among them. */
export async function withoutCopies(points: Points, work: Work) {
  const columns = points.coordinates.map((values) => numberColumn('', values));
  const { rows, leaders } = await tiesAfter(allTied(points.count), columns, work);
  const leaderOf = sequence(points.count);
  rows.forEach((row, i) => (leaderOf[row] = leaders[i]));
  const firsts = indicesWhere(points.count, (point) => leaderOf[point] === point);
  const placeOf = new Int32Array(points.count);
  firsts.forEach((first, place) => (placeOf[first] = place));
  return {
    distinct: firsts.length < points.count ? takeItems(points, firsts) : points,
    firsts,
    placeOf: leaderOf.map((leader) => placeOf[leader]),
  };
}
