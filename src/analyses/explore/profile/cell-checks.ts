import { counted, listed, percent, quoted, quotedList, rounded } from '../../../core/words';
import type { StepInput } from '../../../steps/registry';
import { nameCode } from '../../../table/expression/syntax';
import { isNamedAsKey } from '../../choose';
import { FAR } from './column';
import { dropping, namesOf, type QualityCheck, type Fix, type Profiled } from './finding';

// Faults in some of a column's cells.

type Numbers = Extract<Profiled, { type: 'number' }>;
type Levels = Extract<Profiled, { type: 'category' }>;

const worstFirst = <Subject>(columns: Subject[], size: (column: Subject) => number) =>
  columns.filter((column) => size(column) > 0).sort((a, b) => size(b) - size(a));

function filling(columns: Profiled[]): Fix {
  const categories = columns.filter(({ type }) => type === 'category').length;
  const fill =
    categories === 0 ? 'the median' : categories === columns.length ? 'the commonest level' : 'typical values';
  return { label: `Fill with ${fill}`, steps: [{ kind: 'impute', columns: namesOf(columns) }] };
}

/** That a value is missing often says something, so this fix keeps it. */
function marking(columns: Profiled[]): Fix {
  const names = namesOf(columns);
  if (columns.every(({ type }) => type === 'category')) {
    return {
      label: 'Call them “Unknown”',
      steps: [{ kind: 'impute', columns: names, with: 'value', value: 'Unknown' }],
    };
  }
  return { label: 'Mark, then fill', steps: [{ kind: 'flag-missing', columns: names }, ...filling(columns).steps] };
}

const gapsIn = ({ missing }: Profiled, rows: number) =>
  `is missing in ${counted(missing, 'row')} (${percent(missing / rows)}).`;

export const mostlyGaps: QualityCheck = {
  tag: 'Mostly gaps',
  level: 'warning',
  find: (columns, rows) => worstFirst(columns, ({ missing }) => missing - rows / 2),
  one: gapsIn,
  many: 'are missing in most rows',
  fixes: (columns) => [dropping(columns), marking(columns)],
};

export const gaps: QualityCheck = {
  tag: 'Gaps',
  level: 'warning',
  find: (columns, rows) => worstFirst(columns, ({ missing }) => (missing > rows / 2 ? 0 : missing)),
  one: gapsIn,
  many: 'have gaps',
  fixes: (columns) => [filling(columns), marking(columns)],
};

export const infinities: QualityCheck = {
  tag: 'Infinite',
  level: 'warning',
  find: (columns) => worstFirst(columns, ({ infinite }) => infinite),
  one: ({ infinite }) => `is infinite in ${counted(infinite, 'row')}, which every analysis treats as missing.`,
  many: 'have infinite values',
  fixes(columns) {
    const where = columns.map(({ name }) => `!isMissing(${nameCode(name)})`).join(' && ');
    return [filling(columns), { label: 'Remove rows with no finite value', steps: [{ kind: 'filter', where }] }];
  },
};

export const bounds: QualityCheck = {
  tag: 'Bounds',
  level: 'advice',
  find: (columns) => worstFirst(columns, (column) => column.bounds?.count ?? 0),
  one: (column) =>
    `has ${counted(column.bounds!.count, 'cell')} that the file gives only as a bound: ${quotedList(column.bounds!.examples, 3)}. ` +
    'Each counts as that number, which biases the mean and the spread. To keep them as text, change the type in Import settings.',
  many: 'have cells that the file gives only as bounds',
  fixes: () => [],
};

export const spellings: QualityCheck<Levels> = {
  tag: 'Spelling',
  level: 'warning',
  find: (columns) =>
    worstFirst(
      columns.filter((column) => column.type === 'category'),
      ({ misspellings }) => misspellings.reduce((sum, { rows }) => sum + rows, 0),
    ),
  one({ misspellings }) {
    const variants = new Map(misspellings.map(({ meant }) => [meant, [] as string[]]));
    for (const { level, meant } of misspellings) variants.get(meant)!.push(level);
    const phrases = Array.from(variants, ([meant, levels]) => `${quoted(meant)} (also ${quotedList(levels, 4)})`);
    return `seems to have several spellings of ${listed(phrases, 5)}.`;
  },
  many: 'spell a level in several ways',
  fixes(columns) {
    const steps = columns.map(({ name, misspellings }): StepInput => {
      const map = Object.fromEntries(misspellings.map(({ level, meant }) => [level, meant]));
      return { kind: 'recode', column: name, map };
    });
    return [{ label: 'Merge the spellings', steps }];
  },
};

/** Ordinary tails pass Tukey's fences in any large table, so a column is reported only once a value lies this far out. */
const STRIKING = 5;

/** The value that lies farthest beyond the quartiles, and how many interquartile ranges that is. */
function farthest({ min, q1, q3, max }: Numbers) {
  const [below, above] = [q1! - min!, max! - q3!];
  return { value: below > above ? min! : max!, ranges: Math.max(below, above) / (q3! - q1!) };
}

/** Flags, ratings and counts that are often zero have no bulk for a value to stand out from. */
const hasBulk = ({ distinct, min, q1, q3 }: Numbers) => distinct > 10 && q3! > q1! && !(min === 0 && q1 === 0);

/** Whole numbers under such a name stand for something, and measure nothing. */
const isCode = ({ name, allWhole, role }: Numbers) =>
  role === 'identifier' || (allWhole && (isNamedAsKey(name) || /(code|zip|phone|sku|ean|isbn)$/i.test(name)));

export const outlierCheck: QualityCheck<Numbers> = {
  tag: 'Outliers',
  level: 'advice',
  find: (columns) =>
    worstFirst(
      columns
        .filter((column) => column.type === 'number')
        .filter((column) => hasBulk(column) && !isCode(column) && !column.missingCodes),
      (column) => farthest(column).ranges - STRIKING,
    ),
  one: (column) =>
    `has ${counted(column.farOut, 'far-out value')}: it reaches ${rounded(farthest(column).value)}, ` +
    `while its middle half lies between ${rounded(column.q1!)} and ${rounded(column.q3!)}.`,
  many: 'have far-out values',
  fixes(columns) {
    const names = namesOf(columns);
    const label = columns.length === 1 ? `Remove ${counted(columns[0].farOut, 'row')}` : 'Remove all far-out rows';
    const removing: Fix = { label, steps: [{ kind: 'outliers', columns: names, limit: FAR }] };
    const hasLongTail = ({ min, skewness, farOut, present }: Numbers) =>
      min! >= 0 && skewness! > 1 && farOut > Math.max(2, present / 200);
    if (!columns.every(hasLongTail)) return [removing];
    const scale = columns.some(({ min }) => min === 0) ? 'log1p' : 'log';
    return [{ label: 'Take the logarithm', steps: [{ kind: 'transform', columns: names, with: scale }] }, removing];
  },
};
