import type { Hierarchy } from '../../clusters/tree/tree';
import { takeCodes, takeNumbers } from '../../numeric/indices';
import { moments } from '../../numeric/summary';
import { pick } from '../../numeric/thin';
import { itemLabels, itemRowNumbers, type ClusterItems } from './items';

const MOST_HEAT_CELLS = 600_000;
const MOST_HEAT_COLUMNS = 24;

/** Each leaf's value in standard deviations from the column's mean. */
function heatOf({ columns, rows }: ClusterItems, leaves: Int32Array) {
  const most = Math.min(MOST_HEAT_COLUMNS, Math.floor(MOST_HEAT_CELLS / leaves.length));
  const leafRows = takeCodes(rows, leaves);
  return columns
    .filter((column) => column.type !== 'category')
    .slice(0, most)
    .map(({ name, values }) => {
      const own = takeNumbers(values, leafRows);
      const { mean, sd } = moments(own);
      return { name, values: Array.from(own, (value) => (Number.isNaN(value) ? null : (value - mean) / sd || 0)) };
    });
}

/** A tree of some of the items, as a picture needs it. Leaves are in drawing order. */
export function dendrogramOf(
  subject: ClusterItems,
  tree: Hierarchy,
  items: Int32Array,
  labels: Int32Array,
  hasHeat: boolean,
) {
  const leaves = takeCodes(items, tree.order);
  return {
    starts: [...tree.starts],
    middles: [...tree.middles],
    ends: [...tree.ends],
    labels: itemLabels(subject, leaves),
    rowNumbers: itemRowNumbers(subject, leaves),
    clusters: pick(labels, leaves),
    heat: hasHeat ? heatOf(subject, leaves) : [],
  };
}
