import fc from 'fast-check';
import { makeColumn } from '../support/tables';

export const AWKWARD = ['a', 'b', '__proto__', 'constructor', '<b>', 'two words', '1', '10', 'é`"\\', '.', '(other)'];

/** A plain name, which can be found again in any text. */
const nameAt = (index) => `col${index}_`;

const between = (min, max) => fc.integer({ min, max });
const exactly = (length, item) => fc.array(item, { minLength: length, maxLength: length });

// Each kind of column makes a cell from a draw between 0 and 1.
const among =
  (...cells) =>
  (draw) =>
    cells[Math.floor(draw * cells.length)];
const MEASURES = [(draw) => 1 + 99 * draw, (draw) => 1 + 900 * draw * draw * draw, (draw) => (draw - 0.5) / 7];
const CLASSES = [among('no', 'yes'), among('a', 'b', 'c')];
const ORDINARY = [
  ...MEASURES,
  among(-2, -1, 0, 1, 2),
  among(0, 1),
  ...CLASSES,
  among(...AWKWARD),
  among(0.1),
  (draw) => new Date(Math.round(800 * draw - 400) * 86_400_000),
];
const EXTREME = [
  (draw) => 1e9 + Math.floor(10 * draw) * 1e-7,
  ...[1e-300, 1e-160, 1e-30, 1e30, 1e100, 1e153, 1e300].map((size) => (draw) => size * (draw - 0.2)),
  among(0, 1e-30, 0.1, -5, 1e21),
  among(-Number.MAX_VALUE, Number.MIN_VALUE, 1, Number.MAX_VALUE),
  among(0, 0, 0, 0, 0, 0, 0, 0, 0, 1),
  among(null),
  among('a'),
  (draw) => new Date(1.7e12 + Math.round(1e7 * draw)),
];

/** Half of each draw is the row's own, so that columns are related and models have something to find. */
function column(shared, kinds) {
  const draws = exactly(shared.length, between(0, 9999));
  return fc
    .tuple(fc.constantFrom(...kinds), fc.constantFrom(0, 0, 0, 4, 15, 15), draws)
    .map(([cellOf, every, own]) =>
      own.map((draw, row) => (draw % every === 0 ? null : cellOf((draw + shared[row]) / 20_000))),
    );
}

/** Each entry of `layout` lists the kinds that its column may be of. */
const columnsOf = (rows, layout) =>
  exactly(rows, between(0, 9999)).chain((shared) => fc.tuple(...layout.map((kinds) => column(shared, kinds))));

/** Most have classes and two measures, without which many analyses would only refuse. */
const measurements = (sizes, kinds) =>
  fc.tuple(fc.constantFrom(...sizes), between(1, 8)).chain(([rows, width]) => {
    const layout = [kinds, [...CLASSES, ...kinds.slice(-2)], MEASURES, MEASURES, kinds, kinds, kinds, kinds];
    return columnsOf(rows, width < 3 ? layout.slice(-width) : layout.slice(0, width));
  });

/** The distances between points on a line, some of which coincide. */
const matrices = fc
  .array(between(0, 12), { minLength: 1, maxLength: 7 })
  .map((points) => points.map((from) => points.map((to) => Math.abs(from - to))));

const rankings = fc
  .array(fc.shuffledSubarray([1, 2, 3, 4], { minLength: 4 }), { minLength: 1, maxLength: 9 })
  .map((rows) => rows[0].map((_, item) => rows.map((ranks) => ranks[item])));

/** Row numbers have holes, as after a filter, so that they cannot pass for places. */
const tableOf = (columns) => ({
  columns: columns.map((cells, index) => makeColumn(nameAt(index), cells)),
  rowNumbers: Int32Array.from(columns[0], (_, row) => 2 * row + 3),
});

/** Gaps, ties and constants, but values of everyday size. */
export const ordinaryTables = measurements([7, 20, 45], ORDINARY).map(tableOf);

export const anyTables = fc.oneof(
  { weight: 4, arbitrary: ordinaryTables },
  { weight: 4, arbitrary: measurements([12, 40], [...ORDINARY, ...EXTREME]).map(tableOf) },
  { weight: 2, arbitrary: measurements([0, 1, 2, 3, 5], [...ORDINARY, ...EXTREME]).map(tableOf) },
  { weight: 1, arbitrary: fc.oneof(matrices, rankings).map(tableOf) },
);

/** One column of each ordinary kind. */
export const fullTables = columnsOf(
  120,
  ORDINARY.map((kind) => [kind]),
).map(tableOf);
