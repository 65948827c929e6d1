import { indicesWhere, takeCodes } from '../numeric/indices';
import { basketsHolding, itemFinder, type Baskets } from './baskets';
import type { Layout } from './layout';

/** Stands for the rows of the baskets that hold all of some items, which no condition on one row can tell. */
export interface ItemPick {
  layout: Layout;
  items: readonly string[];
  /** A sentence on them, shown while they are selected. */
  says: string;
}

/** The numbers of the rows whose basket holds all the items of any of the sets. */
export function rowsHolding(baskets: Baskets, rowNumbers: Int32Array, itemsets: readonly (readonly string[])[]) {
  const numberOf = itemFinder(baskets);
  const marks = basketsHolding(
    baskets,
    itemsets.map((items) => items.map(numberOf)),
  );
  const { basketOf } = baskets;
  return takeCodes(
    rowNumbers,
    indicesWhere(basketOf.length, (row) => basketOf[row] >= 0 && marks[basketOf[row]]),
  );
}
