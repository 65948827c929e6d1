import type { Explanation } from '../../analyses/model/explain';
import { counted, listed, named } from '../../core/words';
import { extent } from '../../numeric/summary';
import { figure, type Axis, type Figure, type Mark, type Panel } from '../figure';
import type { Block, Format, TableBlock } from '../presentation';
import { inputBars } from './importance';

function importanceFigure({ importance: { columns, rows } }: Explanation, hasClasses: boolean): Figure {
  const leading = columns.filter(({ rise, sd }) => (rise ?? 0) > (sd ?? 0)).slice(0, 3);
  const verdict = leading.length
    ? `Its held-out predictions depend most on ${listed(leading.map(({ column }) => named(column)))}.`
    : 'No input clearly helps its held-out predictions.';
  return inputBars(
    'Importance on held-out rows',
    { title: `Rise in ${hasClasses ? 'RMSE of the probabilities' : 'RMSE'}` },
    columns.flatMap(({ column, rise }) => (rise === null ? [] : [{ name: column, length: rise }])),
    `${verdict} A bar is how much worse ${counted(rows, 'held-out row')} are predicted when its column is shuffled. Columns that say the same thing cover for each other.`,
  );
}

type Dependence = Explanation['partialDependence'][number];

function levelsPanel({ at, mean, individual }: Dependence, typical: (number | null)[], scale: Axis): Panel {
  const points = (curves: (number | null)[][]) => {
    const dots = curves.flatMap((curve) => curve.flatMap((x, i) => (x === null ? [] : [{ x, y: at[i] }])));
    return { type: 'points' as const, x: dots.map(({ x }) => x), y: dots.map(({ y }) => y) };
  };
  const marks: Mark[] = [
    { ...points(individual), colour: 'faint' },
    { ...points([typical]), colour: 'contrast', symbol: 'ring' },
    { ...points([mean]), colour: 'accent', symbol: 'centre' },
  ];
  return { x: scale, y: { title: '', scale: 'category' }, marks };
}

function curvesPanel(
  { column, type, at, mean, individual }: Dependence,
  typical: (number | null)[],
  scale: Axis,
): Panel {
  const x = at as number[];
  const marks: Mark[] = [
    {
      type: 'line',
      colour: 'faint',
      x: individual.flatMap(() => [...x, x[0]]),
      y: individual.flatMap((curve) => [...curve, null]),
    },
    { type: 'line', colour: 'contrast', dashed: true, x, y: typical },
    { type: 'line', colour: 'accent', x, y: mean },
  ];
  return { x: { title: column, about: column, scale: type === 'date' ? 'date' : 'linear' }, y: scale, marks };
}

const HOW_TO_READ =
  'The prediction as this column changes and the rest of each row stays: grey for single rows, teal for their mean (partial dependence), orange for a row of means. It shows what the model does, which need not be cause and effect.';

/** One figure for each column, all on the same scale. */
function dependenceFigures({ partialDependence, sensitivity }: Explanation, outcome: Axis): Figure[] {
  const [least, greatest] = extent(
    partialDependence.flatMap(({ mean, individual }) => [...mean, ...individual.flat()]).map((value) => value ?? NaN),
  );
  const margin = (greatest - least) / 20;
  const scale: Axis = { ...outcome, range: margin > 0 ? [least - margin, greatest + margin] : undefined };
  return partialDependence.map((dependence, at) => {
    const typical = sensitivity.find(({ column }) => column === dependence.column)!.predicted;
    const panel = (dependence.type === 'category' ? levelsPanel : curvesPanel)(dependence, typical, scale);
    return figure(`Dependence on ${dependence.column}`, panel, {
      key: ['Dependence', dependence.column],
      height: 260,
      caption: at === 0 ? HOW_TO_READ : undefined,
    });
  });
}

const sensitivityTable = ({ sensitivity }: Explanation, format: Format): TableBlock => ({
  type: 'table',
  title: 'Sensitivity',
  caption: 'Each column runs over its usual values while the others stay at their mean or commonest level.',
  columns: [
    { title: 'Column', format: 'text' },
    { title: 'Lowest', format, explain: 'The lowest prediction along the way.' },
    { title: 'Highest', format, explain: 'The highest prediction along the way.' },
    { title: 'Range', format, explain: 'How far this column alone can move the prediction.' },
  ],
  rows: sensitivity.map(({ column, lowest, highest, range }) => ({
    cells: [
      column,
      ...[lowest, highest, range].map((value) => value ?? { reason: 'The model has no prediction for such a row.' }),
    ],
  })),
});

const OFFER: Block = {
  type: 'findings',
  title: 'What the predictions depend on',
  findings: [
    {
      tag: 'Explain',
      level: 'advice',
      text: 'Shuffle each input to see how much the model needs it, and vary it to see where the prediction goes. A tab of reasons for single rows comes with it.',
      actions: [{ label: 'Find which inputs matter, and how', options: { explain: {} } }],
    },
  ],
};

/** `positive` is the class whose probability the curves show, where the target has classes. */
export function explanationBlocks(explanation: Explanation | undefined, positive?: string): Block[] {
  if (!explanation) return [OFFER];
  const outcome: Axis =
    positive === undefined ? { title: 'Prediction' } : { title: `Probability of ${positive}`, format: 'percent' };
  return [
    importanceFigure(explanation, positive !== undefined),
    { type: 'row', blocks: dependenceFigures(explanation, outcome) },
    sensitivityTable(explanation, outcome.format === 'percent' ? 'percent' : 'number'),
  ];
}
