import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { correspondence } from '../../analyses/map/correspondence';
import { percent, quoted } from '../../core/words';
import { indexOfMax } from '../../numeric/summary';
import { sumOf } from '../../numeric/vectors';
import { columnHeading, LEVEL, pText } from '../explore/wording';
import { figure, type PointsMark } from '../figure';
import type { Presenter, TableBlock } from '../presentation';
import { flipActions, MAP_HEIGHT } from './shared';

type Result = ResultOf<typeof correspondence>;
type Options = OptionsOf<typeof correspondence>;
type Levels = Result['view']['rowLevels'];

const nameOf = (axis: number) => `Dimension ${axis + 1}`;

const pointsOf = (name: string, levels: Levels): PointsMark => ({
  type: 'points',
  name,
  named: true,
  x: levels.map(({ place }) => place[0]),
  y: levels.map(({ place }) => place[1] ?? 0),
  labels: levels.map((level) => level.name),
});

function mapOf({ shares, view }: Result, { rows, columns }: Options) {
  const [x, y = { title: '' }] = shares.slice(0, 2).map((share, k) => ({ title: `${nameOf(k)} (${percent(share)})` }));
  return figure(
    'Map',
    {
      x,
      y,
      equalAxes: true,
      marks: [
        { type: 'rule', axis: 'x', at: 0 },
        { type: 'rule', axis: 'y', at: 0 },
        { ...pointsOf(rows, view.rowLevels), colour: 'accent' },
        { ...pointsOf(columns, view.columnLevels), colour: 'contrast', symbol: 'ring' },
      ],
    },
    {
      caption:
        'Levels of one colour that lie close divide alike. A level goes with those of the other colour that lie in ' +
        'the same direction from the centre, and the more so the further out both are.',
      height: shares.length > 1 ? MAP_HEIGHT : 240,
    },
  );
}

const levelTable = (title: string, levels: Levels): TableBlock => ({
  type: 'table',
  title: `Levels of ${title}`,
  columns: [
    columnHeading(title),
    ...levels[0].place.map((_, k) => columnHeading(nameOf(k), 'number', 'Its principal coordinate on this axis.')),
    columnHeading('Mass', 'percent', 'Its share of all the cases.'),
    columnHeading('Inertia', 'share', 'Its part in how far the table is from independence.'),
    columnHeading('Quality', 'percent', 'How much of its squared distance from the centre the map shows.'),
  ],
  rows: levels.map(({ name, condition, place, mass, inertiaShare, quality }) => ({
    cells: [name, ...place, mass, inertiaShare, quality],
    selects: [condition],
  })),
});

const dimensionTable = ({ inertia, shares }: Result): TableBlock => ({
  type: 'table',
  title: 'Dimensions',
  columns: [
    columnHeading('Dimension'),
    columnHeading('Inertia', 'number', 'The squared singular value. Together they are chi-square over the cases.'),
    columnHeading('Share', 'share', 'Its part of the total inertia.'),
  ],
  rows: inertia.map((part, k) => ({ cells: [String(k + 1), part, shares[k]] })),
});

/** The pair whose cell adds most to the inertia by an excess, as far as the map shows it. */
function closestPair({ inertia, view: { rowLevels, columnLevels } }: Result) {
  const pairs = rowLevels.flatMap((row) => columnLevels.map((column) => [row, column]));
  const residuals = pairs.map(
    ([row, column]) =>
      Math.sqrt(row.mass * column.mass) *
      sumOf(row.place.map((at, k) => (at * column.place[k]) / Math.sqrt(inertia[k]))),
  );
  return pairs[indexOfMax(residuals)].map(({ name }) => quoted(name));
}

function summaryOf(result: Result, { rows, columns }: Options): string[] {
  const { shares, test } = result;
  const both = `${quoted(rows)} and ${quoted(columns)}`;
  const shown = `The map shows ${percent(Math.min(1, sumOf(shares.slice(0, 2))))} of how ${both} go together.`;
  if (test && test.pValue >= LEVEL)
    return [
      `These rows do not show that ${both} are related (chi-square, ${pText(test.pValue)}), so the map may be chance.`,
    ];
  const [row, column] = closestPair(result);
  return [
    shown,
    `Its strongest tie is between ${row} and ${column}.`,
    test
      ? `The two are related by more than chance readily explains (chi-square, ${pText(test.pValue)}).`
      : 'That is not tested against chance, which needs whole counts and few nearly empty cells.',
  ];
}

export const presentCorrespondence: Presenter<Options, Result> = (result, options) => ({
  summary: summaryOf(result, options),
  blocks: [
    mapOf(result, options),
    { type: 'actions', actions: flipActions([...result.shares.keys()], options.flip) },
    levelTable(options.rows, result.view.rowLevels),
    levelTable(options.columns, result.view.columnLevels),
    dimensionTable(result),
  ],
});
