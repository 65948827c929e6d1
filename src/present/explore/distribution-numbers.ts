import type { ResultOf } from '../../analyses/analysis';
import type { distribution } from '../../analyses/explore/distribution';
import type { DistributionShape } from '../../analyses/explore/distribution/shape';
import { counted, quoted, rounded } from '../../core/words';
import { rangeCondition } from '../../table/expression/conditions';
import { figure } from '../figure';
import { boxFigure } from '../figures/boxes';
import { histogramPanel } from '../figures/histogram';
import { qqCaption, qqFigure, qqPanel } from '../figures/qq';
import type { Action, Block, Presentation, TableBlock } from '../presentation';
import {
  columnHeading,
  digitsFor,
  KURTOSIS,
  LEVEL,
  MAX,
  MEAN,
  MEDIAN,
  MIN,
  NO_SPREAD,
  orBecause,
  pText,
  Q1,
  Q3,
  ROWS,
  SD,
  SKEWNESS,
  stat,
  symbolHeading,
} from './wording';

type Result = Extract<ResultOf<typeof distribution>, { type: 'number' }>;
type Statistics = DistributionShape['statistics'];

const TRANSFORM_WORDS = { log: 'the logarithm', log1p: 'the logarithm of 1 + x', sqrt: 'the square root' };
const NO_TEST = 'It needs at least three values, not all the same.';

export const shapeTable = (shapes: [string, Statistics][]): TableBlock => ({
  type: 'table',
  title: 'Shape and normality',
  columns: [
    columnHeading('Values'),
    SKEWNESS,
    KURTOSIS,
    columnHeading('Outliers', 'count', 'Values more than 1.5 interquartile ranges outside the quartiles.'),
    columnHeading('QQ correlation', 'correlation', 'How straight the QQ plot is. Normal values give nearly 1.'),
    symbolHeading('Shapiro-Wilk W', 'correlation', 'Near 1 for normal values, and lower for any other shape.'),
    symbolHeading(
      'p',
      'pValue',
      'How often normal values give a W this low. With many rows, even a harmless departure gives a small p.',
    ),
  ],
  rows: shapes.map(([name, { skewness, excessKurtosis, outliers, qqCorrelation, shapiroWilk }]) => ({
    cells: [
      name,
      orBecause(skewness, NO_SPREAD),
      orBecause(excessKurtosis, NO_SPREAD),
      outliers,
      orBecause(qqCorrelation, NO_SPREAD),
      orBecause(shapiroWilk?.statistic, NO_TEST),
      orBecause(shapiroWilk?.pValue, NO_TEST),
    ],
  })),
});

function summaryOf({ rows, min, q1, median, q3, max, skewness, shapiroWilk }: Statistics, column: string): string[] {
  const show = (value: number) => rounded(value, digitsFor(value, q3 - q1 || max - min));
  if (min === max) return [`${quoted(column)} is always ${show(min)}, in ${counted(rows, 'row')}.`];
  const place = `${quoted(column)} runs from ${show(min)} to ${show(max)} with a median of ${show(median)}; the middle half lies from ${show(q1)} to ${show(q3)}.`;
  if (skewness === null || !shapiroWilk) return [place];
  const size = Math.abs(skewness);
  const lean =
    size < 0.5
      ? 'shows little skew'
      : `is ${size < 1 ? 'somewhat ' : ''}skewed to the ${skewness > 0 ? 'right' : 'left'}`;
  const verdict =
    shapiroWilk.pValue < LEVEL ? 'departs from a normal shape' : 'shows no clear departure from a normal shape';
  return [place, `It ${lean}, and it ${verdict} (Shapiro-Wilk ${pText(shapiroWilk.pValue)}).`];
}

function transformBlocks(result: Result, column: string): Block[] {
  const { transformed, skewness, view } = result;
  const previews = view.transforms
    .filter((name) => name !== transformed?.with)
    .map((name): Action => ({ label: `Try ${TRANSFORM_WORDS[name]}`, options: { transform: name } }));
  const advice = (text: string, actions: Action[]): Block => ({
    type: 'findings',
    title: 'Transform',
    findings: [{ tag: 'Skew', level: 'advice', text, actions }],
  });
  if (!transformed || !view.transformed) {
    const mayHelp = previews.length > 0 && (skewness ?? 0) >= 0.5;
    return mayHelp ? [advice('A transform can pull in a long tail on the right.', previews)] : [];
  }
  const [words, title] = [TRANSFORM_WORDS[transformed.with], `${transformed.with}(${column})`];
  const change =
    skewness === null || transformed.skewness === null
      ? 'leaves no shape to compare'
      : `changes the skewness from ${rounded(skewness, 3, 2)} to ${rounded(transformed.skewness, 3, 2)}`;
  const apply: Action = {
    label: `Take ${words}`,
    steps: [{ kind: 'transform', columns: [column], with: transformed.with }],
    options: { transform: 'none' },
  };
  return [
    advice(`Taking ${words} of ${quoted(column)} ${change}.`, [apply, ...previews]),
    {
      type: 'figure',
      title: `Before and after ${words}`,
      key: ['Before and after'],
      caption: qqCaption(view.qq),
      across: 2,
      ownAxes: true,
      height: 520,
      panels: [
        { title: 'Before', ...histogramPanel(result.histogram, { title: column, column, curves: view.curves }) },
        { title: 'After', ...histogramPanel(transformed.histogram, { title, curves: view.transformed.curves }) },
        qqPanel(view.qq, column, column),
        qqPanel(view.transformed.qq, title),
      ],
    },
  ];
}

export function presentNumbers(result: Result, column: string): Presentation {
  const { view, transformed } = result;
  const condition = rangeCondition({ name: column, type: 'number' }, result.min, result.max);
  const shapes: [string, Statistics][] = [[column, result]];
  if (transformed) shapes.push([`${transformed.with}(${column})`, transformed]);
  return {
    summary: summaryOf(result, column),
    blocks: [
      {
        type: 'row',
        blocks: [
          figure(
            `Histogram of ${column}`,
            histogramPanel(result.histogram, { title: column, column, curves: view.curves }),
            {
              key: ['Histogram'],
              caption: view.curves
                ? 'The solid curve smooths the values. The dashed one is normal, with the same mean and SD.'
                : undefined,
            },
          ),
          qqFigure(view.qq, column, column),
        ],
      },
      {
        type: 'stats',
        stats: [
          stat(ROWS, result.rows),
          stat(MEAN, orBecause(result.mean, 'The values are too large to add up.')),
          stat(SD, orBecause(result.sd, NO_SPREAD)),
          stat(MIN, result.min),
          stat(Q1, result.q1),
          stat(MEDIAN, result.median),
          stat(Q3, result.q3),
          stat(MAX, result.max),
        ],
      },
      {
        ...boxFigure([{ ...view.plot, name: 'All rows', colour: 'accent', condition }], { title: column, column }),
        height: 130,
      },
      ...transformBlocks(result, column),
      shapeTable(shapes),
    ],
  };
}
