import { counted, whole } from '../../../core/words';
import type { TermSelection } from '../../../learners/regression/selection';
import { columnHeading, orBecause, P_VALUE } from '../../explore/wording';
import { figure } from '../../figure';
import type { Block, TableBlock } from '../../presentation';
import { AIC, BIC, DF, NOTHING_ADDED } from './shared';

const METHODS = {
  both: 'Selection both ways',
  backward: 'Backward selection',
  forward: 'Forward selection',
  subsets: 'A search of all subsets',
};
const JUDGES = { aic: 'AIC', bic: 'BIC', pValue: 'p-value' };

export function selectionWords({ selection, terms }: { selection?: TermSelection; terms: string[] }): string[] {
  if (!selection) return [];
  const { method, by, offered } = selection;
  return [
    `${METHODS[method]} by ${JUDGES[by]} kept ${whole(terms.length)} of ${counted(offered, 'term')}. The same rows chose and tested them, so the p-values and intervals are optimistic.`,
  ];
}

function stepsTable({ start, steps = [] }: TermSelection): TableBlock {
  return {
    type: 'table',
    title: 'Steps',
    caption: steps.length
      ? 'AIC and BIC are those of the model after each step. The last row is the model that was kept.'
      : 'No step improved on the model that the search started with.',
    columns: [columnHeading('Step'), DF, P_VALUE, AIC, BIC],
    rows: [
      { cells: [`Start with ${start.from === 'full' ? 'all' : 'no'} terms`, null, null, start.aic, start.bic] },
      ...steps.map(({ action, term, df, pValue, aic, bic }, at) => ({
        cells: [
          `${at + 1}. ${action === 'add' ? 'Add' : 'Drop'} ${term}`,
          df,
          orBecause(pValue, NOTHING_ADDED),
          aic,
          bic,
        ],
      })),
    ],
  };
}

/** The path of a search, as a picture and a table. */
export function selectionBlocks({ selection, terms }: { selection?: TermSelection; terms: string[] }): Block[] {
  if (!selection) return [];
  const { by, start, steps = [], bestBySize } = selection;
  const sizes = Object.values(bestBySize ?? {});
  const stops = bestBySize ? sizes : [start, ...steps];
  const criterion = by === 'bic' ? 'bic' : 'aic';
  const x = bestBySize ? sizes.map((size) => size.terms.length) : [...stops.keys()];
  const path = figure(bestBySize ? 'The best of each size' : 'Path of the search', {
    x: { title: bestBySize ? 'Terms' : 'Step' },
    y: { title: JUDGES[criterion] },
    marks: [
      { type: 'line', colour: 'accent', dotted: true, x, y: stops.map((stop) => stop[criterion]) },
      { type: 'rule', axis: 'x', at: bestBySize ? terms.length : steps.length, label: 'Kept' },
    ],
  });
  if (!bestBySize) return steps.length ? [path, stepsTable(selection)] : [stepsTable(selection)];
  const table: TableBlock = {
    type: 'table',
    title: 'Best subsets',
    caption: 'The bold row is the model that was kept.',
    columns: [columnHeading('Size', 'count', 'How many terms the model has.'), AIC, BIC, columnHeading('Terms')],
    rows: sizes.map((size) => ({
      cells: [size.terms.length, size.aic, size.bic, size.terms.join(' + ') || 'None'],
      tone: size.terms.length === terms.length ? 'strong' : undefined,
    })),
  };
  return [path, table];
}
