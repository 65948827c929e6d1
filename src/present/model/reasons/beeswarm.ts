import type { ReasonsView } from '../../../analyses/model/explain';
import { cellText, isShare, quantityWords } from '../../../analyses/model/shapley/words';
import { abridged, counted, listed, named, whole } from '../../../core/words';
import { ranksOf, tiesOf } from '../../../numeric/ranks';
import { extent, mean } from '../../../numeric/summary';
import { figure, ONLY_DRAWN, type Axis, type Figure, type Mark, type PointsMark } from '../../figure';

type Swarmed = ReasonsView['columns'][number];

const MOST_LEVELS = 12;
const SWARM_BINS = 80;
/** Of the distance between two swarms. */
const SWARM_REACH = 0.38;

/** Sideways offsets that pile points of like value out from the middle, to alternate sides. */
function swarmOffsets(values: readonly number[], [least, greatest]: readonly number[]): number[] {
  const heights = new Map<number, number>();
  const layers = values.map((value) => {
    const bin = Math.round((SWARM_BINS * (value - least)) / (greatest - least || 1));
    const height = heights.get(bin) ?? 0;
    heights.set(bin, height + 1);
    return Math.ceil(height / 2) * (height % 2 ? 1 : -1);
  });
  const pitch = SWARM_REACH / Math.max(6, ...layers);
  return layers.map((layer) => layer * pitch);
}

const contributionAxis = ({ accounting }: ReasonsView, title: string): Axis => ({
  title,
  format: isShare(accounting) ? 'percent' : undefined,
});

const labelOf = ({ column, cells }: Swarmed, rowNumbers: readonly number[], at: number) =>
  `Row ${whole(rowNumbers[at])}: ${abridged(column, 40)} is ${abridged(cellText(cells[at]), 40)}`;

/** Each number's place among its column's, from 0 to 100. Gaps and levels have none. */
function percentilesOf({ places, type }: Swarmed): Float64Array {
  const ranks = ranksOf(tiesOf(Float64Array.from(places, (place) => (type === 'category' ? NaN : (place ?? NaN)))));
  const [lowest, highest] = extent(ranks);
  return ranks.map((rank) => Math.round((100 * (rank - lowest)) / (highest - lowest || 1)));
}

/** Every sampled row's contribution from each of the weightiest columns. */
export function beeswarm(view: ReasonsView): Figure {
  const { rowNumbers, accounting, columnCount, swarmCount } = view;
  const columns = view.columns.slice(0, swarmCount);
  const span = extent(columns.flatMap(({ values }) => values));
  const dots = columns.flatMap((column, place) => {
    const [offsets, shades] = [swarmOffsets(column.values, span), percentilesOf(column)];
    return column.values.map((x, at) => ({
      x,
      y: place + offsets[at],
      row: rowNumbers[at],
      shade: shades[at],
      label: labelOf(column, rowNumbers, at),
    }));
  });
  const markOf = (own: typeof dots): PointsMark => ({
    type: 'points',
    x: own.map(({ x }) => x),
    y: own.map(({ y }) => y),
    rows: own.map(({ row }) => row),
    labels: own.map(({ label }) => label),
  });
  const shaded = dots.filter(({ shade }) => !Number.isNaN(shade));
  const points: PointsMark[] = [
    { ...markOf(dots.filter(({ shade }) => Number.isNaN(shade))), colour: 'muted' },
    { ...markOf(shaded), name: 'Percentile', shade: shaded.map(({ shade }) => shade) },
  ];
  const leading = columns.filter(({ meanSize }) => meanSize > 0).slice(0, 3);
  const caption = [
    leading.length > 0 && `Predictions move most with ${listed(leading.map(({ column }) => named(column)))}.`,
    `Each of ${counted(rowNumbers.length, 'training row')} has a dot for each column. Its shade is how high the row’s value is, and grey marks a level or a gap.`,
    columnCount > columns.length && `The first ${swarmCount} of ${counted(columnCount, 'column')} are drawn.`,
    'Click a dot for its row’s reasons.',
    ONLY_DRAWN,
  ];
  return figure(
    'Contributions to many rows',
    {
      x: contributionAxis(view, `Contribution to the ${quantityWords(accounting)}`),
      y: { title: '', names: columns.map(({ column }) => column) },
      marks: [{ type: 'rule', axis: 'x', at: 0 }, ...points.filter(({ x }) => x.length > 0)],
    },
    { caption: caption.filter(Boolean).join(' '), height: Math.max(220, 90 + 34 * columns.length) },
  );
}

/** A swarm for each of the commonest levels, and one for all others. */
function levelsPanel(column: Swarmed, rowNumbers: number[], scale: Axis) {
  const { cells, places, values } = column;
  const rowsOf = new Map<number | null, number[]>();
  for (const [at, place] of places.entries()) rowsOf.set(place, [...(rowsOf.get(place) ?? []), at]);
  const commonest = [...rowsOf.values()].sort((a, b) => b.length - a.length);
  const others = commonest.length > MOST_LEVELS ? commonest.splice(MOST_LEVELS - 1).flat() : [];
  const placeOf = ([first]: number[]) => places[first] ?? Number.MAX_VALUE;
  const groups = commonest
    .sort((a, b) => placeOf(a) - placeOf(b))
    .map((rows) => ({ name: String(cells[rows[0]] ?? '(missing)'), rows }))
    .concat(others.length ? [{ name: '(others)', rows: others }] : []);
  const order = groups.flatMap(({ rows }) => rows);
  const heightsIn = (rows: number[]) => rows.map((at) => values[at]);
  const points: Mark = {
    type: 'points',
    colour: 'accent',
    x: heightsIn(order),
    y: groups.flatMap(({ rows }, place) => swarmOffsets(heightsIn(rows), scale.range!).map((offset) => place + offset)),
    rows: order.map((at) => rowNumbers[at]),
    labels: order.map((at) => labelOf(column, rowNumbers, at)),
  };
  const zero: Mark = { type: 'rule', axis: 'x', at: 0 };
  return { x: scale, y: { title: '', names: groups.map(({ name }) => name) }, marks: [zero, points] };
}

/** Gaps have no place along the axis, so a line gives their mean. */
function numbersPanel({ column, type, places, values }: Swarmed, rowNumbers: number[], scale: Axis) {
  const present = [...places.keys()].filter((at) => places[at] !== null);
  const ofGaps = Float64Array.from(values.filter((_, at) => places[at] === null));
  const marks: Mark[] = [
    {
      type: 'points',
      colour: 'accent',
      x: present.map((at) => places[at]!),
      y: present.map((at) => values[at]),
      rows: present.map((at) => rowNumbers[at]),
    },
  ];
  if (ofGaps.length) marks.push({ type: 'rule', axis: 'y', at: mean(ofGaps), label: 'Mean where missing' });
  const x: Axis = { title: column, about: column, scale: type === 'date' ? 'date' : 'linear' };
  return { x, y: scale, marks };
}

const HOW_TO_READ =
  'Each dot is a row. Where rows with the same value differ in contribution, the column interacts with others.';

/** Dependence plots: a column's contribution against its value, all on the same scale. */
export function contributionFigures(view: ReasonsView): Figure[] {
  const columns = view.columns.filter(({ column }) => view.curved.includes(column));
  const [least, greatest] = extent([0, ...columns.flatMap(({ values }) => values)]);
  const margin = (greatest - least) / 20 || 1;
  const scale: Axis = { ...contributionAxis(view, 'Contribution'), range: [least - margin, greatest + margin] };
  return columns.map((column, at) =>
    figure(
      `Contribution of ${column.column}`,
      (column.type === 'category' ? levelsPanel : numbersPanel)(column, view.rowNumbers, scale),
      { key: ['Contribution', column.column], height: 260, caption: at === 0 ? HOW_TO_READ : undefined },
    ),
  );
}
