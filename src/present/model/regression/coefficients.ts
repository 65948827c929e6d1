import { listed, toDigits, whole } from '../../../core/words';
import type { Coefficient } from '../../../learners/regression/coefficients';
import type { LayoutSummary } from '../../../learners/regression/layout';
import { columnHeading, LEVEL, P_VALUE, symbolHeading } from '../../explore/wording';
import { figure } from '../../figure';
import { heightFor } from '../../figures/boxes';
import type { Block, CodeBlock, Datum, TableBlock, TableColumn } from '../../presentation';
import { detail } from '../detail';
import type { CoefficientParts } from './readings';
import { equationsOf } from './shared';

const MOST_PLOTTED = 40;
const ALIASED = { reason: 'This input is constant, or follows exactly from the inputs before it.' };

export const TERM = columnHeading('Term');
export const notStandardized = (parts: CoefficientParts) =>
  parts.length ? { reason: 'Only the slopes of a model with an intercept are standardized.' } : '';
export const READING = columnHeading(
  'Reads as',
  'text',
  'An elasticity is the percentage change in the target for 1% more of the input. A percentage is the change in the target for a level, or for one more unit.',
);
export const STANDARD_ERROR = detail(
  columnHeading('Std. error', 'number', 'How much the estimate would vary from sample to sample.'),
);

export const standardizedColumn = (explain: string) =>
  detail({ ...columnHeading('Standardized', 'number', explain), decimals: 3 });
export const statisticColumn = (title: string) =>
  detail({ ...symbolHeading(title, 'number', 'The estimate in standard errors.'), decimals: 2 });

/** Each column with the way to its cell. */
export type Columns<Row> = [TableColumn, (row: Row, parts: CoefficientParts) => Datum][];

/** Which level each category is compared with. */
export function referenceWords({ references, coefficientParts }: LayoutSummary): string {
  const parts = coefficientParts.flat();
  const dropped = Object.entries(references).filter(([input, level]) => {
    const own = parts.filter((part) => part.input === input);
    return own.length > 0 && own.every((part) => part.level !== level);
  });
  const names = dropped.map(([input, level]) => `${input}[${level}]`);
  return names.length ? `Levels are compared with ${listed(names, 8)}. ` : '';
}

/** `why` explains a missing value beside an estimate. */
export function coefficientTable<Row extends Coefficient>(
  fit: LayoutSummary,
  coefficients: Record<string, Row>,
  table: { title: string; why: string; columns: Columns<Row>; note?: string },
): TableBlock {
  const columns: Columns<Row> = [...table.columns, [P_VALUE, ({ pValue }) => pValue]];
  return {
    type: 'table',
    title: table.title,
    caption: `${referenceWords(fit)}Bold terms have p below ${LEVEL}.${table.note ? ` ${table.note}` : ''}`,
    columns: [TERM, ...columns.map(([column]) => column)],
    rows: fit.coefficientNames.map((name, j) => {
      const row = coefficients[name];
      const why = { reason: table.why };
      return {
        cells: [
          name,
          ...columns.map(([, cell]) => (row.estimate === null ? ALIASED : (cell(row, fit.coefficientParts[j]) ?? why))),
        ],
        tone: row.estimate === null ? 'faint' : (row.pValue ?? 1) < LEVEL ? 'marked' : undefined,
      };
    }),
  };
}

/** Standardized coefficients with their intervals, so that inputs in different units can share an axis. */
export function coefficientFigure(
  fit: LayoutSummary,
  coefficients: Record<string, Coefficient>,
  axis: string,
): Block[] {
  const rows = fit.coefficientNames
    .map((name, j) => ({ name, isSlope: fit.coefficientParts[j].length > 0, ...coefficients[name] }))
    .filter(({ isSlope, estimate, lower }) => isSlope && estimate && lower !== null);
  if (rows.length === 0) return [];
  const isStandardized = rows.every(({ standardized }) => standardized !== null);
  const shown = rows
    .map(({ name, estimate, lower, upper, standardized }) => {
      const scale = isStandardized ? standardized! / estimate! : 1;
      return { name, estimate: estimate! * scale, low: lower! * scale, high: upper! * scale };
    })
    .sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate))
    .slice(0, MOST_PLOTTED);
  const intervals = {
    names: shown.map(({ name }) => name),
    estimates: shown.map(({ estimate }) => estimate),
    low: shown.map(({ low }) => low),
    high: shown.map(({ high }) => high),
  };
  const caption =
    `${isStandardized ? 'Standardized coefficients' : 'Coefficients'} with 95% intervals. One that crosses zero may be chance.` +
    (shown.length < rows.length ? ` These are the ${shown.length} largest of ${whole(rows.length)}.` : '');
  return [
    figure(
      'Effects',
      {
        x: { title: isStandardized ? axis : 'Coefficient' },
        y: { title: '', scale: 'category' },
        marks: [
          { type: 'rule', axis: 'x', at: 0 },
          { type: 'intervals', colour: 'accent', ...intervals },
        ],
      },
      { caption, height: heightFor(shown.length) },
    ),
  ];
}

type Estimates = Record<string, { estimate: number | null }>;

/** The summary of any regression. */
export type EquationFit = LayoutSummary & Parameters<typeof equationsOf<Estimates>>[0];

/** Each left side with its terms, one to a line, in digits enough to compute with. */
export function equationBlock(fit: EquationFit, target: string): CodeBlock {
  const texts = equationsOf(fit, target).map(({ left, coefficients }) => {
    const terms = fit.coefficientNames.flatMap((name, j) => {
      const { estimate } = coefficients[name];
      if (!estimate) return [];
      const factors = fit.coefficientParts[j].map(({ input, level }) =>
        level === undefined ? input : `${input}[${level}]`,
      );
      return `${estimate < 0 ? '-' : '+'} ${[toDigits(Math.abs(estimate), 10), ...factors].join(' * ')}`;
    });
    return `${left} = ${terms.join('\n  ').replace(/^\+ /, '').replace(/^- /, '-') || 0}`;
  });
  return { type: 'code', title: 'Fitted equation', text: texts.join('\n\n') };
}
