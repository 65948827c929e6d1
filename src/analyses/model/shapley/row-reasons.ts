import type { Contributions } from '../../../learners/shapley/additive';
import { cellAt, type Cell } from '../../../table/column';
import { columnNamed, type Table } from '../../../table/table';
import type { Explainer, ShapleyScale } from './explainer';

/** What a model's contributions are of, and how they were found. */
export interface Accounting extends Pick<Explainer, 'method'> {
  scale: ShapleyScale;
  /** The class that they speak for or against. */
  class?: string;
}

export interface Reason {
  column: string;
  cell: Cell;
  contribution: number;
}

/** Below this share of a row's largest contribution, another is only rounding. */
const ROUNDING = 1e-10;

/** The columns that move a row's prediction, the largest first. A row with no prediction has none. */
export function reasonsAt(columns: readonly string[], fresh: Table, { values }: Contributions, row: number): Reason[] {
  const sizeAt = (player: number) => Math.abs(values[player][row]);
  const order = [...columns.keys()].filter((player) => sizeAt(player) > 0).sort((a, b) => sizeAt(b) - sizeAt(a));
  return order
    .filter((player) => sizeAt(player) > ROUNDING * sizeAt(order[0]))
    .map((player) => ({
      column: columns[player],
      cell: cellAt(columnNamed(fresh, columns[player]), row),
      contribution: values[player][row],
    }));
}

/** All that a waterfall shows of one row. */
export interface RowReasons extends Accounting {
  base: number;
  /** The number, or the class's probability. */
  prediction: number;
  reasons: Reason[];
}
