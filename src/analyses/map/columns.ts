import { takeItems, type Points } from '../../clusters/distances';
import { placeRows, type Space } from '../../clusters/space';
import { defineTask, runAll, type Work } from '../../core/work';
import { flipped } from '../../maps/axes';
import { placeOnMap, type Placement } from '../../maps/place';
import { blocksOf, sequence } from '../../numeric/indices';
import { numberColumn } from '../../table/column';
import { rowCountOf, type Table } from '../../table/table';

const BLOCK = 8192;

const placeTask = defineTask('map/place', (points: Points, placement: Placement) => placeOnMap(placement, points));

/** The coordinates of any table's rows on a finished map: one array an axis. */
export async function coordinatesOf(space: Space, placement: Placement, table: Table, work: Work) {
  const { rows, points } = placeRows(space, table);
  const blocks = blocksOf(rows.length, BLOCK);
  const items = sequence(rows.length);
  function* units() {
    for (const [start, end] of blocks) yield takeItems(points, items.subarray(start, end));
  }
  const isProjected = placement.by === 'projection';
  const cost = rows.length * (isProjected ? 5 * space.axes.length : 5e4);
  const parts = await runAll(work, placeTask, { units: units(), count: blocks.length, shared: placement, cost });
  return Array.from({ length: isProjected ? placement.dimensions : placement.axes.length }, (_, k) => {
    const values = new Float64Array(rowCountOf(table)).fill(NaN);
    parts.forEach((axes, block) => axes[k].forEach((value, at) => (values[rows[block * BLOCK + at]] = value)));
    return values;
  });
}

/** A map's axes as columns `into`1, `into`2 and so on. */
export const axisColumns = (axes: Float64Array[], into: string, flip?: readonly number[]) =>
  flipped(axes, flip).map((values, k) => numberColumn(`${into}${k + 1}`, values));
