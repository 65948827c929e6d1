import * as z from 'zod';
import { LIMITS } from '../../../core/limits';
import { choiceOption, columnsOption } from '../../../core/options';
import { Problem } from '../../../core/problem';
import { whole } from '../../../core/words';
import { countGaps, type NumberColumn } from '../../../table/column';
import { columnsNamed, numberColumns, rowCountOf, skippedNumberNotes, type Table } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { candidates, nothingSuitable } from '../../choose';
import { correlate } from './pairs';
import { pearsonCost } from './pearson';
import { spearmanCost } from './spearman';

function chosenColumns(table: Table, names?: string[]): NumberColumn[] {
  const columns = names ? columnsNamed(table, names, 'number') : numberColumns(table);
  if (columns.length < 2) throw new Problem('Correlation needs at least two columns of numbers. Choose more columns.');
  if (columns.length > LIMITS.correlatedColumns) {
    throw new Problem(
      `Correlation takes up to ${LIMITS.correlatedColumns} columns, not ${whole(columns.length)}. Choose fewer.`,
    );
  }
  return columns;
}

export const correlation = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('correlation'),
      columns: columnsOption('Columns', ['number'], {
        description: 'Every pair of these is measured.',
        placeholder: 'All numbers',
      }).optional(),
      method: choiceOption(
        'Method',
        { pearson: 'Pearson', spearman: 'Spearman' },
        { description: 'Pearson measures straight lines. Spearman uses ranks, so outliers and curves matter less.' },
      ).default('pearson'),
    })
    .meta({ title: 'Correlation', description: 'Which numbers move together?' }),
  group: 'Test',
  keywords: 'Pearson Spearman heat map heatmap',
  describe: ({ method }) => (method === 'spearman' ? 'Rank correlation' : 'Correlation'),
  suggest(table, focus) {
    const chosen = new Set(candidates(table, focus).numbers.slice(0, LIMITS.correlatedColumns));
    if (chosen.size < 2) throw nothingSuitable('Correlation', 'two columns of numbers');
    return {
      kind: 'correlation' as const,
      columns: table.columns.map(({ name }) => name).filter((name) => chosen.has(name)),
    };
  },
  async cost({ columns: names, method }, { prepared }, shared) {
    const table = await prepared();
    const columns = chosenColumns(table, names);
    if (method === 'pearson') return shared(pearsonCost(rowCountOf(table), columns.length));
    return shared(spearmanCost(rowCountOf(table), columns.length, columns.filter(countGaps).length));
  },
  async run({ columns, method }, { prepared, work }) {
    const table = await prepared();
    const result = await correlate(chosenColumns(table, columns), method, work);
    return columns ? result : { ...result, notes: [...skippedNumberNotes(table), ...result.notes] };
  },
});
