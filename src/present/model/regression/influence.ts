import { listed, whole } from '../../../core/words';
import type { InfluencePictures, Scatter } from '../../../learners/regression/diagnostics/pictures';
import { columnHeading, orBecause } from '../../explore/wording';
import { figure, type Mark, type Panel } from '../../figure';
import type { Block } from '../../presentation';
import { TERM } from './coefficients';

export const ZERO: Mark = { type: 'rule', axis: 'y', at: 0 };

/** Rows as points that select them, under their trend where they have one. */
export function scatterPanel({ x, y, rows, trend }: Scatter, across: string, up: string, ...under: Mark[]): Panel {
  const line: Mark[] = trend?.x.length ? [{ type: 'line', colour: 'contrast', ...trend }] : [];
  const points: Mark = { type: 'points', colour: 'accent', x, y, rows };
  return { x: { title: across }, y: { title: up }, marks: [...under, points, ...line] };
}

export const thinnedCaption = ({ rows, total }: Scatter) =>
  rows.length < total ? ` ${whole(rows.length)} of ${whole(total)} rows are drawn, the outlying ones among them.` : '';

export function influenceBlocks({ leverage, cooks, pinned, influential }: InfluencePictures): Block[] {
  const unseen = pinned.length
    ? ` The fit must pass through ${pinned.length > 1 ? 'rows' : 'row'} ${listed(pinned.map(String))} (leverage 1), which cannot be drawn.`
    : '';
  const limit: Mark[] = cooks.y.some((distance) => distance > 0.5) ? [{ type: 'rule', axis: 'y', at: 0.5 }] : [];
  const figures = [
    figure('Leverage', scatterPanel(leverage, 'Leverage', 'Standardized residual', ZERO), {
      caption: `A row far to the right has unusual inputs. If it is also far from zero, it pulls the fit.${unseen}${thinnedCaption(leverage)}`,
    }),
    figure('Cook’s distance', scatterPanel(cooks, 'Row', 'Cook’s distance', ...limit), {
      caption: `How far the fit would move without each row. Look into any that stand apart, or pass 0.5.${thinnedCaption(cooks)}`,
    }),
  ];
  return [
    { type: 'row', blocks: figures },
    {
      type: 'table',
      title: 'Most influential rows',
      columns: [
        columnHeading('Row'),
        columnHeading('Cook’s distance', 'number', 'How far the fit would move without this row.'),
        columnHeading('Leverage', 'number', 'How unusual the row’s inputs are, from 0 to 1.'),
        columnHeading('Standardized residual', 'number', 'The residual in its own standard deviations.'),
      ],
      rows: influential.map(({ row, cooksDistance, leverage: hat, standardizedResidual }) => ({
        cells: [`Row ${row}`, cooksDistance, hat, standardizedResidual],
        selects: [[row]],
      })),
    },
  ];
}

export function inflationTable(vif: Record<string, number | null> = {}): Block[] {
  const rows = Object.entries(vif).sort(([, a], [, b]) => (b ?? 0) - (a ?? 0));
  if (rows.length < 2) return [];
  const high = rows.filter(([, value]) => (value ?? Infinity) > 10);
  const levels = high.some(([name]) => name.endsWith(']'))
    ? ' Levels also pass it when their reference level is rare: choose a commoner one.'
    : '';
  const caption = high.length
    ? `Bold rows pass 10: the other inputs almost repeat them, so their own effects are hard to tell apart.${levels}`
    : 'None passes 10, so no input is nearly a repeat of the others.';
  const explain =
    'How many times larger the coefficient’s variance is than if its column were unrelated to the others.';
  return [
    {
      type: 'table',
      title: 'Variance inflation',
      caption,
      columns: [TERM, columnHeading('VIF', 'number', explain)],
      rows: rows.map(([name, value]) => ({
        cells: [name, orBecause(value, 'It is too large to compute.')],
        tone: (value ?? Infinity) > 10 ? 'strong' : undefined,
      })),
    },
  ];
}
