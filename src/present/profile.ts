import type { OptionsOf, ResultOf } from '../analyses/analysis';
import type { profile } from '../analyses/explore/profile';
import { counted, listed, percent } from '../core/words';
import { TYPE_TITLES } from '../table/column';
import { nameCode } from '../table/expression/syntax';
import { KURTOSIS, MAX, MEAN, MEDIAN, MIN, Q1, Q3, SD, SKEWNESS } from './explore/wording';
import type { Block, Presenter, TableBlock, TableColumn, TableRow } from './presentation';

type Profile = ResultOf<typeof profile>;

const share = (title: string, explain: string): TableColumn => ({ title, format: 'share', explain });

const QUALITY_HEADS: TableColumn[] = [
  { title: 'Column', format: 'text' },
  { title: 'Type', format: 'text' },
  share('Missing', 'The share of rows with no value.'),
  { ...share('Infinite', 'The share of rows that were infinite in the file. They act as gaps.'), format: 'percent' },
  { title: 'Distinct', format: 'count', explain: 'How many different values occur.' },
  share('ID-ness', 'A category’s levels as a share of its rows. Near 100% it names rows instead of grouping them.'),
  share('Stability', 'The share of rows with the commonest value. Near 100% the column hardly varies.'),
  share('Valid', 'What is left of 100% after missing, infinite, ID-ness and stability. Higher is more informative.'),
];

const NUMBER_HEADS = [
  ['mean', MEAN],
  ['sd', SD],
  ['min', MIN],
  ['q1', Q1],
  ['median', MEDIAN],
  ['q3', Q3],
  ['max', MAX],
  ['skewness', SKEWNESS],
  ['excessKurtosis', KURTOSIS],
] as const;

function qualityTable({ columnNames, columns }: Profile): TableBlock {
  const rows = columnNames.map((name): TableRow => {
    const { type, distinct, quality } = columns[name];
    const { missing, infinite, idness, stability, valid } = quality;
    return {
      cells: [name, TYPE_TITLES[type], missing, infinite, distinct, idness, stability, valid],
      selects: [undefined, undefined, missing && !infinite ? `isMissing(${nameCode(name)})` : undefined],
    };
  });
  return { type: 'table', title: 'Quality by column', columns: QUALITY_HEADS, rows };
}

function numberTable({ columnNames, columns }: Profile): TableBlock {
  const rows = columnNames.flatMap((name): TableRow[] => {
    const column = columns[name];
    if (column.type !== 'number' || column.present === 0) return [];
    const reason = column.distinct === 1 ? 'The column has only one value.' : 'The values are too large or too small.';
    return [{ cells: [name, ...NUMBER_HEADS.map(([key]) => column[key] ?? { reason })] }];
  });
  const heads = NUMBER_HEADS.map(([, head]) => head);
  return { type: 'table', title: 'Numbers', columns: [{ title: 'Column', format: 'text' }, ...heads], rows };
}

function descriptionTable({ columnNames, columns }: Profile): TableBlock {
  const rows = columnNames.flatMap((name): TableRow[] => {
    const { description } = columns[name];
    return description ? [{ cells: [name, description] }] : [];
  });
  const heads = ['Column', 'Description'].map((title): TableColumn => ({ title, format: 'text' }));
  return { type: 'table', title: 'Descriptions', columns: heads, rows };
}

function summaryOf({ rows, columnNames, columns, findings }: Profile): string[] {
  const size = `${counted(rows, 'row')} and ${counted(columnNames.length, 'column')}`;
  if (rows === 0 || columnNames.length === 0) return [`The steps leave ${size}.`];
  const cells = rows * columnNames.length;
  const gaps = cells - columnNames.reduce((sum, name) => sum + columns[name].present, 0);
  const topics = listed([...new Set(findings.map(({ tag }) => tag.toLowerCase()))], 5);
  return [
    `${size}, with ${gaps ? `${percent(gaps / cells)} of cells missing` : 'no gaps'}.`,
    findings.length
      ? `${counted(findings.length, 'thing')} to look at: ${topics}.`
      : 'The checks found nothing to fix.',
  ];
}

export const presentProfile: Presenter<OptionsOf<typeof profile>, Profile> = (result) => {
  const { findings } = result;
  const found: Block[] = findings.length ? [{ type: 'findings', title: 'Findings', findings }] : [];
  const tables = [qualityTable(result), numberTable(result), descriptionTable(result)].filter(
    ({ rows }) => rows.length > 0,
  );
  return { summary: summaryOf(result), blocks: [...found, ...tables] };
};
