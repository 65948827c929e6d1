import { numbered, short, times } from '../tables.js';

/** Numbers about five centres, a category, a date, and two targets: `y`, and `class`, which cuts a noisy `y`. */
const tableOf = ({ rows, width = 10, levels = 5, classes = 2, isSorted = false, isTied = false }) => ({
  rows,
  names: [...numbered(width), 'group', 'day', 'class', 'y'],
  key: [levels, classes, isSorted, isTied],
  rowsFrom:
    ({ normal, below }) =>
    (row) => {
      const share = (row + 0.5) / rows;
      const group = isSorted ? Math.floor(share * levels) : below(levels);
      const drawn = times(width, (j) => (isSorted && j % 2 === 0 ? 6 * share ** (1 + j / 8) : 10 + normal()));
      const x = drawn.map((value, j) => value + (!isSorted && j % 5 === group % 5 ? 3 : 0));
      const signal = (isSorted ? 2 * share - 1 : (x[0] - x[2]) / 3) + 0.3 * (x[1] - 10) * Math.sign(x[3] - 10);
      const rank = Math.floor(classes / (1 + Math.exp(-2 * signal - normal())));
      const day = new Date(Date.UTC(2022, 0, 1 + (isSorted ? 1000 * share : below(isTied ? 3 : 1000))));
      const spell = isTied ? (value) => 2 * Math.round(value / 2) : short;
      // Of every ten numbers, the last two have gaps.
      const cells = x.map((value, j) => (j % 10 > 7 && below(10 * width) === 0 ? '' : spell(value)));
      return [...cells, `g${group}`, day.toISOString().slice(0, 10), `c${rank}`, spell(3 * signal + normal())];
    },
});

/**
 * Each gives the table for a subject's usual number of rows. It should take no more than `growth` times as long as the
 * shape that it is `like`.
 */
export const SHAPES = {
  tiny: { table: () => tableOf({ rows: 150 }) },
  small: { table: () => tableOf({ rows: 1000 }) },
  usual: { table: (rows) => tableOf({ rows }) },
  tenfold: { table: (rows) => tableOf({ rows: 10 * rows }), like: 'usual', growth: 15 },
  wide: { table: () => tableOf({ rows: 1000, width: 2000 }), like: 'small', growth: 200 },
  levels: { table: (rows) => tableOf({ rows, levels: 5000 }), like: 'usual', growth: 4 },
  sorted: { table: (rows) => tableOf({ rows, isSorted: true }), like: 'usual', growth: 3 },
  tied: { table: (rows) => tableOf({ rows, isTied: true }), like: 'usual', growth: 3 },
  classes: { table: (rows) => tableOf({ rows, classes: 10 }), like: 'usual', growth: 10 },
};
