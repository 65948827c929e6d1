import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { groups } from '../../analyses/explore/groups';
import { commonestFirst } from '../../analyses/grouping';
import { percent, quoted, whole } from '../../core/words';
import { marginsOf } from '../../numeric/inference/chi-square';
import { indexOfMax } from '../../numeric/summary';
import { figure, type Bars } from '../figure';
import { heightFor } from '../figures/boxes';
import type { Format, Presentation, StatsBlock, TableBlock } from '../presentation';
import { groupColourOf } from './points';
import { testTable } from './tests';
import { columnHeading, HIGH, LEVEL, LOW, orBecause, pText, stat, symbolHeading } from './wording';

type Result = Extract<ResultOf<typeof groups>, { type: 'category' }>;
type Options = OptionsOf<typeof groups>;

const MOST_STACKED = 10;
const UNBOUNDED = 'A cell is empty, so it has no upper bound.';
const LEGEND_LINE = 19;

const gridOf = ({ view }: Result, cells: Result['table']) =>
  view.groups.map((group) => view.levels.map((level) => cells[group.name][level.name]));

function summaryOf(result: Result, { column, by }: Options): string[] {
  const { test, fisher, smallCells, cramersV, view } = result;
  const [name, pValue] = smallCells && fisher ? ['Fisher’s exact test', fisher.pValue] : ['chi-square', test.pValue];
  const evidence = `(${name}, ${pText(pValue)}; Cramér’s V ${cramersV.toFixed(2)})`;
  const both = `${quoted(column)} and ${quoted(by)}`;
  // Cochran's rule: the approximation fails once a fifth of the cells are small.
  if (!fisher && smallCells > (view.groups.length * view.levels.length) / 5) {
    return [`Too many cells are nearly empty to say with confidence whether ${both} are related ${evidence}.`];
  }
  if (pValue >= LEVEL) return [`These rows do not show that ${both} are related ${evidence}, though they may be.`];
  const counts = gridOf(result, result.table);
  const { rows, columns, total } = marginsOf(counts);
  const cell = indexOfMax(gridOf(result, result.residuals).flat());
  const [i, j] = [Math.floor(cell / columns.length), cell % columns.length];
  return [
    `${both} are related by more than chance readily explains ${evidence}.`,
    `${quoted(view.levels[j].name)} stands out in the group ${quoted(view.groups[i].name)}: ${percent(counts[i][j] / rows[i])} of its rows, against ${percent(columns[j] / total)} of all.`,
  ];
}

function stackedBars({ view }: Result, counts: number[][], { column, by }: Options) {
  const { rows, columns } = marginsOf(counts);
  const ranked = commonestFirst(Int32Array.from(columns));
  const apart = ranked.slice(0, MOST_STACKED).sort((a, b) => a - b);
  const stacks = [...apart.map((j) => [j]), ranked.slice(MOST_STACKED)].filter((stack) => stack.length > 0);
  const marks = stacks.map((stack, place): Bars => {
    const level = place < apart.length ? view.levels[stack[0]] : undefined;
    const inStack = counts.map((row) => stack.reduce((sum, j) => sum + row[j], 0));
    const condition = level?.condition ?? `!(${apart.map((j) => view.levels[j].condition).join(' || ')})`;
    return {
      type: 'bars',
      horizontal: true,
      name: level?.name ?? '(other)',
      colour: level
        ? groupColourOf(
            level,
            apart.map((j) => view.levels[j]),
          )
        : 'muted',
      at: view.groups.map(({ name }) => name),
      lengths: inStack.map((count, i) => count / rows[i]),
      labels: view.groups.map(({ name }, i) => `${name}: ${whole(inStack[i])} of ${whole(rows[i])}`),
      conditions: view.groups.map((group) => `${group.condition} && ${condition}`),
    };
  });
  return figure(
    `${column} within each group`,
    {
      x: { title: `Share of ${column}`, about: column, format: 'percent', range: [0, 1] },
      y: { title: by, about: by, scale: 'category' },
      marks,
    },
    {
      key: ['Shares'],
      colouredBy: column,
      caption: 'If the two were unrelated, every bar would divide alike.',
      height: Math.max(heightFor(rows.length) + 30, 70 + LEGEND_LINE * marks.length),
    },
  );
}

function crossTables(result: Result, counts: number[][], { column, by }: Options) {
  const { groups, levels } = result.view;
  const tableOf = (title: string, cells: number[][], format: Format, explain: string): TableBlock => ({
    type: 'table',
    title,
    caption: `${by} down the side, ${column} across. ${explain}`,
    columns: [columnHeading(by), ...levels.map(({ name }) => columnHeading(name, format, explain))],
    rows: groups.map(({ name, condition }, i) => ({
      cells: [name, ...cells[i]],
      selects: [condition, ...levels.map((level) => `${condition} && ${level.condition}`)],
    })),
  });
  const { rows, columns, total } = marginsOf(counts);
  const observed = tableOf('Counts', counts, 'count', 'A cell counts the rows that have both levels.');
  observed.columns.push(columnHeading('Total', 'count', 'All the rows of the group.'));
  for (const [i, row] of observed.rows.entries()) row.cells.push(rows[i]);
  observed.rows.push({ cells: ['Total', ...columns, total], tone: 'strong' });
  const shares = counts.map((row, i) => row.map((count) => count / rows[i]));
  return [
    observed,
    tableOf('Shares', shares, 'percent', 'Each group’s cells add up to 100%.'),
    tableOf('Expected', gridOf(result, result.expected), 'number', 'The counts to expect if the two were unrelated.'),
    tableOf(
      'Residuals',
      gridOf(result, result.residuals),
      'number',
      'Observed minus expected, in standard errors. Beyond ±2 stands out.',
    ),
  ].map((table) => ({ title: table.title, blocks: [table] }));
}

function effectSizes({ cramersV, fisher, view }: Result): StatsBlock {
  const stats = [
    stat(
      symbolHeading('Cramér’s V', 'correlation', 'How closely the two are related, from 0 (not at all) to 1.'),
      cramersV,
    ),
  ];
  if (fisher?.oddsRatio) {
    const { estimate, low, high } = fisher.oddsRatio;
    const [first, second] = view.groups.map(({ name }) => quoted(name));
    const explain = `The odds of ${quoted(view.levels[0].name)} in ${first} over those in ${second}, by conditional likelihood. 1 means no relation.`;
    stats.push(
      stat(columnHeading('Odds ratio', 'number', explain), orBecause(estimate, UNBOUNDED)),
      stat(LOW, low),
      stat(HIGH, orBecause(high, UNBOUNDED)),
    );
  }
  return { type: 'stats', title: 'Size of the effect', stats };
}

export function presentCrossTable(result: Result, options: Options): Presentation {
  const counts = gridOf(result, result.table);
  return {
    summary: summaryOf(result, options),
    blocks: [
      stackedBars(result, counts, options),
      { type: 'tabs', label: 'Cross-table', tabs: crossTables(result, counts, options) },
      testTable(
        [
          { name: 'Pearson’s chi-square', test: result.test },
          {
            name: 'Fisher’s exact test',
            test: result.fisher,
            reason: 'Too many tables have these totals to go through them all.',
          },
        ],
        'Both take the rows as independent. Chi-square has no continuity correction.',
      ),
      effectSizes(result),
    ],
  };
}
