import { defineTask } from '../../../core/work';
import { ranksOf, tiesOf } from '../../../numeric/ranks';
import { indexOfMax } from '../../../numeric/summary';
import { addMultiple, sumOf } from '../../../numeric/vectors';
import { lengthOf, type Column } from '../../../table/column';

/** Adds how like each row is to one: by the nearness of their ranks, or by having the same level, or both a gap. */
function likenessIn(column: Column) {
  if (column.type === 'category') {
    const { codes } = column;
    return (row: number, sums: Float64Array) => {
      for (let other = 0; other < sums.length; other++) sums[other] += Number(codes[other] === codes[row]);
    };
  }
  // A gap lies farther from every rank than any two ranks do.
  const places = ranksOf(tiesOf(column.values)).map((rank) => (Number.isNaN(rank) ? -1 : rank / lengthOf(column)));
  return (row: number, sums: Float64Array) => {
    for (let other = 0; other < sums.length; other++)
      sums[other] += Math.max(0, 1 - Math.abs(places[other] - places[row]));
  };
}

/**
 * Kernel herding (Chen, Welling and Smola 2010): the places of `count` rows whose spread in each column is like that of
 * all. Each is the row that is most like the whole, and least like those chosen before.
 */
export const herdRows = defineTask(
  'shapley/background',
  function* ({ columns, count }: { columns: readonly Column[]; count: number }) {
    const rowCount = lengthOf(columns[0]);
    const adders = columns.map(likenessIn);
    function likenessTo(row: number) {
      const sums = new Float64Array(rowCount);
      for (const add of adders) add(row, sums);
      return sums;
    }
    const toAll = new Float64Array(rowCount);
    for (let row = 0; row < rowCount; row++) {
      toAll[row] = sumOf(likenessTo(row)) / rowCount;
      yield row / rowCount;
    }
    const toChosen = new Float64Array(rowCount);
    const chosen = new Int32Array(Math.min(count, rowCount));
    for (let at = 0; at < chosen.length; at++) {
      chosen[at] = indexOfMax(toAll.map((likeness, row) => likeness - toChosen[row] / (at + 1)));
      addMultiple(toChosen, 1, likenessTo(chosen[at]));
      toAll[chosen[at]] = -Infinity;
    }
    return chosen;
  },
);
