import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { descriptives } from '../../analyses/explore/descriptives';
import type { Test } from '../../analyses/explore/descriptives/describe';
import { counted, decimalsFor, listed, named, percent, rounded, whole } from '../../core/words';
import type { Appearance } from '../../table/appearance';
import { durationText } from '../../table/duration-text';
import { nameCode } from '../../table/expression/syntax';
import { compoundText } from '../format';
import type { Compound, Presenter, TableRow } from '../presentation';
import { columnHeading, LEVEL, P_VALUE } from './wording';

type Result = ResultOf<typeof descriptives>;
type Described = Result['columns'][number];
type Numbers = Extract<Described, { type: 'number' }>;

/** Each test, and what it is used for. */
const TESTS: Record<Test['kind'], string> = {
  welch: 'Welch’s t test for means',
  'welch-anova': 'Welch’s ANOVA for means',
  'rank-sum': 'Wilcoxon’s rank-sum test for medians',
  'kruskal-wallis': 'the Kruskal-Wallis test for medians',
  'chi-square': 'the chi-square test for counts',
  fisher: 'Fisher’s exact test for the small counts',
};

const NO_VALUES = { reason: 'The group has no values in this column.' };
const NO_TEST = { reason: 'It needs two groups or more, with values that vary.' };

/** Every group gets the decimals that show the column's spread. Quartiles take more room, and get a digit less. */
function formatterOf({ summary, overall }: Numbers, isDuration: boolean) {
  const spread = (summary === 'median' && (overall.q3 ?? 0) - (overall.q1 ?? 0)) || overall.sd || overall.mean || 0;
  const decimals = decimalsFor(spread, summary === 'mean' ? 3 : 2);
  return (value: number) =>
    isDuration ? durationText(value, Math.min(3, decimals)) : rounded(value, 4, decimals > 8 ? undefined : decimals);
}

function compoundOf(
  { present, mean, sd, q1, median, q3 }: Numbers['overall'],
  summary: Numbers['summary'],
): Compound | undefined {
  if (present === 0) return undefined;
  return summary === 'mean'
    ? { pattern: '# (#)', values: [mean, sd] }
    : { pattern: '# [#, #]', values: [median, q1, q3] };
}

function testsText(columns: Described[]): string | false {
  const used = Object.entries(TESTS).flatMap(([kind, words]) => {
    const names = columns.filter(({ test }) => test?.kind === kind).map(({ name }) => named(name));
    return names.length === 0 ? [] : kind === 'fisher' ? `${words} of ${listed(names, Infinity)}` : words;
  });
  return used.length > 0 && `P-values are from ${listed(used)}. They are not adjusted for their number.`;
}

function summaryOf({ rows, groups, columns }: Result, by: string | undefined): string[] {
  const opening = `It describes ${counted(columns.length, 'column')} over ${counted(rows, 'row')}${by === undefined ? '' : `, in ${counted(groups.length, 'group')} of ${named(by)}`}.`;
  const tested = columns.filter(({ test }) => test);
  if (tested.length === 0) return [opening];
  const differing = tested.filter(({ test }) => test!.pValue < LEVEL).map(({ name }) => named(name));
  const finding = differing.length
    ? `The groups differ by more than chance in ${listed(differing)}.`
    : 'In none do the groups differ by more than chance.';
  return [opening, finding];
}

export const presentDescriptives: Presenter<
  OptionsOf<typeof descriptives>,
  Result & { appearances?: [string, Appearance][] }
> = (result, options) => {
  const { rows, groups, columns, view } = result;
  const appearances = new Map(result.appearances);
  const hasTests = options.tests && options.by !== undefined;
  const hasOverall = options.overall || options.by === undefined;
  const shown = <Part>(overall: Part, parts: Part[]) => (hasOverall ? [overall, ...parts] : parts);
  const noTest = hasTests ? [null] : [];

  function countRow(
    label: string,
    condition: string,
    counts: number[],
    text: (count: number, at: number) => string,
  ): TableRow {
    const conditions = shown(
      condition,
      view.groups.map((group) => `${group} && ${condition}`),
    );
    return {
      tone: 'nested',
      cells: [label, ...counts.map(text), ...noTest],
      selects: [undefined, ...conditions.map((each, at) => (counts[at] ? each : undefined))],
    };
  }

  function rowsOf(column: Described, place: number): TableRow[] {
    const { name, test } = column;
    const { description, isDuration = false } = appearances.get(name) ?? {};
    const tested = hasTests ? [test?.pValue ?? NO_TEST] : [];
    const gaps = shown(
      column.overall.gaps,
      column.groups.map((group) => group.gaps),
    );
    const gapRows = column.overall.gaps ? [countRow('Missing', `isMissing(${nameCode(name)})`, gaps, whole)] : [];
    if (column.type === 'number') {
      const label = `${name}, ${column.summary === 'mean' ? 'mean (SD)' : 'median [Q1, Q3]'}`;
      const spell = formatterOf(column, isDuration);
      const numbers = shown(column.overall, column.groups).map((part) => compoundOf(part, column.summary));
      const cells = numbers.map((compound) => (compound ? compoundText(compound, spell) : NO_VALUES));
      const compounds = isDuration ? undefined : [undefined, ...numbers];
      return [{ cells: [label, ...cells, ...tested], compounds, explain: description }, ...gapRows];
    }
    const parts = shown(column.overall, column.groups);
    const withShare = (count: number, at: number) =>
      parts[at].present ? `${whole(count)} (${percent(count / parts[at].present)})` : '0';
    return [
      { cells: [`${name}, n (%)`, ...parts.map(() => null), ...tested], explain: description },
      ...column.levels.map((level, at) =>
        countRow(
          level,
          view.levels[place][at],
          parts.map(({ counts }) => counts[at]),
          withShare,
        ),
      ),
      ...gapRows,
    ];
  }

  const heading = (name: string, size: number, explain: string) =>
    columnHeading(`${name} (n\u00a0=\u00a0${whole(size)})`, 'exact', explain);
  const caption = [
    columns.some(({ type, overall }) => type === 'category' && overall.gaps) &&
      'Percentages are of the rows that have a value.',
    options.numbers === 'auto' &&
      columns.some((column) => column.type === 'number' && column.summary === 'median') &&
      'Skewed columns show their median and quartiles.',
    testsText(columns),
  ];
  return {
    summary: summaryOf(result, options.by),
    blocks: [
      {
        type: 'table',
        title: options.by === undefined ? 'Characteristics' : `Characteristics by ${options.by}`,
        caption: caption.filter(Boolean).join(' ') || undefined,
        columns: [
          columnHeading('Characteristic'),
          ...shown(
            heading('Overall', rows, 'All the rows.'),
            groups.map(({ name, rows: size }) => heading(name, size, `The rows where ${options.by} is ${name}.`)),
          ),
          ...(hasTests ? [P_VALUE] : []),
        ],
        rows: columns.flatMap(rowsOf),
      },
    ],
  };
};
