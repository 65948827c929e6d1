import { group } from 'd3-array';
import { ownBins, type Bins } from '../../steps/bin';
import { chosenColumns } from '../../steps/chosen-columns';
import { toGaps } from '../../steps/missing';
import type { PlannedStep } from '../../steps/plan';
import type { LevelMap } from '../../steps/recode';
import type { StepOptions } from '../../steps/registry';
import { partNames } from '../../steps/split';
import { parse } from '../../table/expression/syntax';
import { columnNamed, dataColumns, numberColumns, type Table } from '../../table/table';
import { call, callWith, column, comment, text, texts, type Code } from './code';
import { convertedCode } from './convert';
import { datePartCode, expressionCode } from './expression';
import { aggregateCode, pivotCode, sortCode, unpivotCode, windowCode } from './reshape';
import { appendCode, foldsOtherwiseInR, joinCode, type OtherTable } from './joins';
import type { Translations } from './translate';

export interface StepSetting {
  /** The table before the step, for its columns' types. */
  table: Table;
  after: Table;
  /** The tables that the step reads. */
  others: readonly OtherTable[];
  /** R for these ascending row numbers. */
  selected(rows: number[]): string;
  attached(step: Extract<StepOptions, { kind: 'attach' | 'result' }>): Code;
}

const each = (columns: readonly string[], change: (values: string, learned: string, name: string) => string) =>
  [...new Set(columns)].map((name) => `${column(name)} <- ${change(column(name), column(name, 'train'), name)}`);

/** The same change to every column, written once. */
const alike = (columns: readonly string[], change: (values: string) => string): Code =>
  columns.length > 1
    ? [`columns <- ${texts(columns)}`, `data[columns] <- lapply(data[columns], function(x) ${change('x')})`]
    : each(columns, change);

const keep = (rows: string) => `data <- droplevels(data[${rows}, , drop = FALSE])`;

/** What the user typed, as a value of the column. */
function typed(table: Table, name: string, value: string): string {
  const { type } = columnNamed(table, name);
  if (!value.trim()) return 'NA';
  if (type === 'number') return Number.isFinite(Number(value)) ? String(Number(value)) : `as_number(${text(value)})`;
  return type === 'date' ? `as_time(${text(value)})` : text(value);
}

function recodeCode(table: Table, columns: readonly string[], map: LevelMap): Code {
  const [from, to] = [Object.keys(map), Object.values(map)];
  const names = callWith(
    'c',
    to.map((level) => (level ? text(level) : 'NA')),
  );
  const staysNumber = (name: string) => columnNamed(table, name).type === 'number' && !to.some(Boolean);
  return [
    alike(columns.filter(staysNumber), (values) => `put(${values}, ${values} %in% as_number(${texts(from)}), NA)`),
    alike(
      columns.filter((name) => !staysNumber(name)),
      (values) => call('recode', values, `from = ${texts(from)}`, `to = ${names}`),
    ),
  ];
}

/** Bins whose edges are known. */
export function cutCode(
  { column: name, into }: { column: string; into?: string },
  { edges, levels, startsAtEdge }: Bins,
) {
  const breaks = callWith('c', ['-Inf', ...edges.map(String), 'Inf']);
  return `${column(into || name)} <- ${call('cut', column(name), breaks, `labels = ${texts(levels)}`, startsAtEdge && 'right = FALSE')}`;
}

const FILLS = { typical: 'typical(%)', mean: 'mean(%, na.rm = TRUE)', median: 'typical(%)', mode: 'commonest(%)' };
const RESULTS = { number: 'as_number', condition: 'as.numeric', category: 'as_category', date: 'from_days' };

/** Each changes `data`. A learned step takes its numbers from `train`. */
export const STEP_CODE: Translations<PlannedStep, StepSetting> = {
  drop: ({ columns }) => `data[${texts(columns)}] <- NULL`,
  rename: ({ column: name, to }) => to.trim() !== '' && `names(data)[names(data) == ${text(name)}] <- ${text(to)}`,
  convert: (options, { table }) =>
    each(chosenColumns(options), (values, _learned, name) =>
      convertedCode(values, columnNamed(table, name), options.to),
    ),
  filter({ where, remove }, { table }) {
    if (!where.trim()) return false;
    const meets = `with(data, ${expressionCode(parse(where), table).code})`;
    return keep(remove ? `!${meets} %in% TRUE` : `which(${meets})`);
  },
  'keep-rows': ({ rows, keep: keeps }, { selected }) =>
    rows.length > 0 && keep(`${keeps ? '' : '!'}row_numbers(data) %in% ${selected(rows.toSorted((a, b) => a - b))}`),
  deduplicate: ({ columns }, { table }) =>
    keep(`!duplicated(data[${texts(columns?.length ? columns : dataColumns(table).map(({ name }) => name))}])`),
  outliers: ({ columns, rule, limit = rule === 'iqr' ? 1.5 : 3 }) => [
    'far <- FALSE',
    columns.map((name) => `far <- far | beyond_${rule}(${column(name)}, ${column(name, 'train')}, ${limit})`),
    keep('!far | row_numbers(data) %in% held_out'),
  ],
  impute(options, { table }) {
    const { columns, with: fill, value = '' } = options;
    if (fill !== 'regression') {
      const filling = (learned: string, name: string) =>
        fill === 'value' ? typed(table, name, value) : FILLS[fill].replace('%', () => learned);
      return each(columns, (values, learned, name) => `put(${values}, is.na(${values}), ${filling(learned, name)})`);
    }
    const inputs = numberColumns(table).filter(({ name }) => !options.guard?.leaks(name));
    return [
      comment("R has no equal of Assay's filling by regression. The nearest is a plain one on the other numbers."),
      `inputs <- ${texts(inputs.map(({ name }) => name))}`,
      each(columns, (_values, _learned, name) => `regression_fill(data, train, ${text(name)}, inputs)`),
    ];
  },
  'flag-missing': ({ columns }) =>
    columns.map((name) => `${column(`${name}_missing`)} <- as.numeric(is.na(${column(name)}))`),
  edit: ({ column: name, row, value }, { table }) =>
    row !== undefined &&
    each([name], (values) => `put(${values}, row_numbers(data) == ${row}, ${typed(table, name, value)})`),
  missing(options, { table }) {
    const mapOf = (name: string) => toGaps(options.codes, columnNamed(table, name));
    const sets = group(chosenColumns(options), (name) => JSON.stringify(mapOf(name)));
    return Array.from(sets.values(), (names) => recodeCode(table, names, mapOf(names[0])));
  },
  recode: (options, { table }) => recodeCode(table, chosenColumns(options), options.map),
  order: (options) => alike(chosenColumns(options), (values) => `levels_first(${values}, ${texts(options.levels)})`),
  lump: ({ column: name, minShare, most = 'Inf', other }) =>
    each([name], (values, learned) =>
      call('lump', values, learned, `least_share = ${minShare}`, `most = ${most}`, `other = ${text(other)}`),
    ),
  derive({ column: name, expression }, { table }) {
    if (!expression.trim()) return false;
    const { code, type } = expressionCode(parse(expression), table);
    return `${column(name)} <- ${RESULTS[type]}(with(data, ${code}))`;
  },
  transform: ({ columns, with: scale }) => each(columns, (values) => `${scale}(${values})`),
  scale: ({ columns, with: method }) => each(columns, (values, learned) => `${method}(${learned})$apply(${values})`),
  bin(options) {
    const { column: name, bins, by, labels, into } = options;
    const own = ownBins(options);
    if (own) return cutCode(options, own);
    return `${column(into || name)} <- ${call(
      'cut_bins',
      column(name),
      column(name, 'train'),
      `bins = ${bins}`,
      `by = "${by}"`,
      !!labels?.length && `labels = ${texts(labels)}`,
    )}`;
  },
  dummies: ({ columns }) => [...new Set(columns)].map((name) => `data <- dummies(data, train, ${text(name)})`),
  encode({ columns, smoothing, encodes }) {
    if (!encodes)
      return [
        comment('Each model encodes these last, by its own target.'),
        alike([...new Set(columns)], (values) => `as_category(${values})`),
      ];
    const { target, classes, scale } = encodes;
    const y = scale ? `${scale}(${column(target)})` : column(target);
    const counted = classes && `classes = ${texts(classes.length > 2 ? classes : classes.slice(1))}`;
    return `data <- ${call('encoded', 'data', 'held_out', text(columns[0]), y, `smoothing = ${smoothing}`, counted)}`;
  },
  words({ column: name, most, with: weight }, { table }) {
    const source = columnNamed(table, name);
    const differs = source.type === 'category' && source.levels.some(foldsOtherwiseInR);
    return [
      differs && comment('Base R cannot normalize Unicode as Assay does, so a few words may differ.'),
      `data <- ${call('word_columns', 'data', 'train', text(name), `most = ${most}`, `weight = "${weight}"`)}`,
    ];
  },
  'date-parts': ({ column: name, parts }) =>
    parts.map((part) => `${column(`${name}_${part}`)} <- ${datePartCode(column(name), part)}`),
  split(options) {
    const names = partNames(options);
    return `data[${texts(names)}] <- ${call('split_text', column(options.column), text(options.separator), String(names.length))}`;
  },
  sample: ({ share, count, by, perGroup }, { selected, after }) => [
    comment(
      `R's random numbers are not Assay's, so these are the rows that it drew for a ${count ? `count of ${count}` : `share of ${share}`}${by.length ? (count && perGroup ? ' from each group' : ', stratified') : ''}.`,
    ),
    keep(`row_numbers(data) %in% ${selected([...after.rowNumbers])}`),
  ],
  sort: sortCode,
  window: windowCode,
  aggregate: aggregateCode,
  pivot: pivotCode,
  unpivot: unpivotCode,
  join: joinCode,
  append: appendCode,
  attach: (step, { attached }) => attached(step),
  result: (step, { attached }) => attached(step),
};
