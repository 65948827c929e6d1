import type { Explanation } from '../../analyses/model/explain';
import { counted, listed } from '../../core/words';
import { extent } from '../../numeric/summary';
import { figure, type Axis, type Figure, type Mark, type Panel } from '../figure';
import { heightFor } from '../figures/boxes';
import type { Block, TableBlock } from '../presentation';

const MOST_BARS = 20;

function importanceFigure({ importance }: Explanation, hasClasses: boolean): Figure {
  const shown = importance.columns.filter(({ rise }) => rise !== null).slice(0, MOST_BARS);
  const error = hasClasses ? 'RMSE of the probabilities' : 'RMSE';
  const more =
    importance.columns.length > shown.length
      ? ` The first ${shown.length} of ${importance.columns.length} are drawn.`
      : '';
  return figure(
    'Importance on held-out rows',
    {
      x: { title: `Rise in ${error}` },
      y: { title: '', scale: 'category' },
      marks: [
        {
          type: 'bars',
          horizontal: true,
          at: shown.map(({ column }) => column),
          lengths: shown.map(({ rise }) => rise!),
          colour: 'accent',
        },
      ],
    },
    {
      height: heightFor(shown.length),
      caption: `How much worse ${counted(importance.rows, 'held-out row')} are predicted when a column is shuffled. Columns that say the same thing cover for each other.${more}`,
    },
  );
}

function dependenceFigure({ partialDependence, sensitivity }: Explanation, outcome: string): Figure {
  const all = partialDependence
    .flatMap(({ mean, individual }) => [...mean, ...individual.flat()])
    .map((value) => value ?? NaN);
  const [least, greatest] = extent(all);
  const margin = (greatest - least) / 20;
  const scale: Axis = { title: outcome, range: margin > 0 ? [least - margin, greatest + margin] : undefined };
  const panels = partialDependence.map(({ column, type, at, mean, individual }): Panel => {
    const typical = sensitivity.find((each) => each.column === column)!.predicted;
    if (type === 'category') {
      const dots = (values: (number | null)[][]) =>
        values.flatMap((row) => row.flatMap((value, i) => (value === null ? [] : [{ value, level: at[i] }])));
      const points = (values: (number | null)[][]) => ({
        type: 'points' as const,
        x: dots(values).map(({ value }) => value),
        y: dots(values).map(({ level }) => level),
      });
      const marks: Mark[] = [
        { ...points(individual), colour: 'faint' },
        { ...points([typical]), colour: 'contrast', symbol: 'ring' },
        { ...points([mean]), colour: 'accent' },
      ];
      return { title: column, x: scale, y: { title: '', scale: 'category' }, marks };
    }
    const x = at as number[];
    const marks: Mark[] = [
      {
        type: 'line',
        name: 'Single rows',
        colour: 'faint',
        x: individual.flatMap(() => [...x, x[0]]),
        y: individual.flatMap((row) => [...row, null]),
      },
      { type: 'line', name: 'Others at their means', colour: 'contrast', dashed: true, x, y: typical },
      { type: 'line', name: 'Mean of the rows', colour: 'accent', x, y: mean },
    ];
    return { title: column, x: { title: column, scale: type === 'date' ? 'date' : 'linear' }, y: scale, marks };
  });
  return {
    type: 'figure',
    title: 'Partial dependence',
    caption:
      'The prediction as one column changes and the rest of each row stays. It shows what the model does, which need not be cause and effect.',
    panels,
    across: Math.min(2, panels.length),
    ownAxes: true,
  };
}

const sensitivityTable = ({ sensitivity }: Explanation): TableBlock => ({
  type: 'table',
  title: 'Sensitivity',
  caption: 'Each column runs over its usual values while the others stay at their mean or commonest level.',
  columns: [
    { title: 'Column', format: 'text' },
    { title: 'Lowest', format: 'number', explain: 'The lowest prediction along the way.' },
    { title: 'Highest', format: 'number', explain: 'The highest prediction along the way.' },
    { title: 'Range', format: 'number', explain: 'How far this column alone can move the prediction.' },
  ],
  rows: sensitivity.map(({ column, lowest, highest, range }) => ({
    cells: [
      column,
      ...[lowest, highest, range].map((value) => value ?? { reason: 'The model has no prediction for such a row.' }),
    ],
  })),
});

/** `positive` is the class whose probability the curves show, where the target has classes. */
export function explanationBlocks(explanation: Explanation | undefined, target: string, positive?: string): Block[] {
  if (!explanation)
    return [{ type: 'actions', actions: [{ label: 'Find which inputs matter, and how', options: { explain: {} } }] }];
  const outcome = positive === undefined ? `Predicted ${target}` : `Probability of ${positive}`;
  return [
    importanceFigure(explanation, positive !== undefined),
    dependenceFigure(explanation, outcome),
    sensitivityTable(explanation),
  ];
}

export function explanationWords({ importance }: Explanation): string {
  const leading = importance.columns.filter(({ rise, sd }) => (rise ?? 0) > (sd ?? 0)).slice(0, 3);
  return leading.length
    ? `Its held-out predictions depend most on ${listed(leading.map(({ column }) => column))}.`
    : 'No input clearly helps its held-out predictions.';
}
