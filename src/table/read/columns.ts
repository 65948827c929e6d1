import { Problem } from '../../core/problem';
import { own } from '../../core/records';
import { counted, listed, quoted, quotedList, whole } from '../../core/words';
import type { Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import { sumBy } from '../../numeric/summary';
import { assemble, type Pieces } from './assemble';
import { takeCells } from './cells';
import { checkColumns } from './column-checks';
import type { SettingCheck } from './evidence';
import type { TableLayout } from './layout';
import { namesFor } from './layout/header';
import type { ReadSettings } from './options';
import { inferColumnPlans, type Remark } from './settle';
import type { RowBlock, Request, Source } from './source';
import { addTally, emptyTally, samplesIn, survey, type Tally } from './survey';
import { withTraits } from './traits';
import type { ColumnPlan } from './value';

const CELLS_SAMPLED = 2000;

const DECIDING = {
  category: [],
  date: ['dateOrder'],
  number: ['decimal', 'isDuration', 'hasUnit', 'hasMarks'],
} as const;

const isSame = (a: ColumnPlan, b: ColumnPlan) =>
  a.type === b.type && DECIDING[a.type].every((key) => a[key] === b[key]);

/** Notes that each name a column, cut short so that a wide table does not bury the others. */
const MOST_STRAY_NOTES = 10;

function strayRemarks(all: readonly Pieces[], tallies: readonly Tally[], { keepsEveryRow }: ReadSettings): Remark[] {
  const notes = all.flatMap(({ name, plan: { type }, parts }, at) => {
    const strays = sumBy(parts, (part) => part.strays);
    if (strays === 0) return [];
    const examples = listed([...new Set(parts.flatMap(({ texts }) => texts))].slice(0, 3).map(quoted));
    if (strays === tallies[at].filled && !keepsEveryRow) {
      throw new Problem(
        `No cell of ${quoted(name)} can be read as a ${type}: it holds ${examples}. Give it another type.`,
      );
    }
    const are = strays === 1 ? `is not a ${type} and is` : `are not ${type}s and are`;
    return [{ name, note: `In ${quoted(name)} ${counted(strays, 'cell')} ${are} read as missing: ${examples}.` }];
  });
  const others = notes.splice(MOST_STRAY_NOTES).map(({ name }) => name);
  const rest = others.length ? [`Cells that do not fit are also read as missing in ${quotedList(others)}.`] : [];
  return [...notes.map(({ note }) => note), ...rest].map((note) => ({ note }));
}

function levelRemarks(assembled: Awaited<ReturnType<typeof assemble>>, pieces: readonly Pieces[]): Remark[] {
  const respelt = assembled.filter(({ respellings }) => respellings?.length);
  const coded = assembled.filter(
    ({ column, gaps }, at) =>
      gaps && !pieces[at].gapRules.marks && column.type === 'category' && column.levels.includes('NA'),
  );
  const remark = (some: typeof assembled, text: string) =>
    some.length ? [{ note: `In ${quotedList(some.map(({ column }) => column.name))} ${text}.` }] : [];
  return [
    ...remark(respelt, 'true and false are one level each, whatever their letter case'),
    ...remark(coded, '“NA” stands among codes, and is read as one. If it is a gap, add it to the marks of a gap'),
  ];
}

function rowRemarks(blocks: readonly RowBlock[]): Remark[] {
  const rowsHave = (count: number) => counted(count, 'row has', 'rows have');
  const short = sumBy(blocks, ({ shortRows }) => shortRows);
  const long = sumBy(blocks, ({ longRows }) => longRows);
  return [
    ...(short
      ? [{ note: `${rowsHave(short)} fewer cells than the table has columns. The rest are read as missing.` }]
      : []),
    ...(long ? [{ note: `${counted(long, 'row')} with too many cells ${long === 1 ? 'is' : 'are'} left out.` }] : []),
  ];
}

function checkLongRows(blocks: readonly RowBlock[]): SettingCheck[] {
  const count = sumBy(blocks, ({ longRows }) => longRows);
  const text = `Rows with too many cells are set to be left out, and the file has ${whole(count)} of them.`;
  return count ? [{ setting: 'longRows', sign: String(count), conflict: { text, isWeak: true } }] : [];
}

/**
 * Reads the columns as the first rows suggest, settles each on the evidence of all its cells, and reads again those
 * for which the first rows misled. An empty column with no heading comes back undefined.
 */
export async function readColumns(
  source: Source,
  layout: TableLayout,
  rows: Pick<Request, 'above' | 'below' | 'keepsEmpty' | 'skips'>,
  options: ReadSettings,
  work: Work,
) {
  const { facts, sample, head } = source;
  const names = namesFor(layout.headings);
  const evidenceOf = (tallies: readonly Tally[]) =>
    names.map((name, at) => ({ name, tally: tallies[at], given: own(options.types, name) ?? facts.types?.[at] }));
  const settleOn = (tallies: readonly Tally[]) =>
    inferColumnPlans(evidenceOf(tallies), { ...options, separator: facts.separator });
  const [reading, rereading, joining] = work.split([17, 1, 2]);

  const sampled = sequence(head.length).subarray(layout.above, layout.above + 8 + CELLS_SAMPLED / names.length);
  const first = settleOn(
    names.map((_, at) => (sample[at] ? survey(takeCells(sample[at], sampled), options.missing) : emptyTally())),
  ).plans;
  const blocks = await source.read({ ...rows, plans: first }, reading);
  const tallies = names.map((_, at) =>
    blocks.reduce((sum, { parts }) => addTally(sum, parts[at]!.tally), emptyTally()),
  );
  const { plans, remarks } = settleOn(tallies);
  const changed = plans.map((plan, at) => (isSame(plan, first[at]) ? undefined : plan));
  const again = changed.some(Boolean) ? await source.read({ ...rows, plans: changed }, rereading) : [];

  const isNaGapElsewhere = plans.some(
    ({ type }, at) => type !== 'category' && samplesIn(tallies[at], 'gaps').includes('NA'),
  );
  const pieces = names.map((name, at): Pieces => {
    const isDeclared = facts.types?.[at] === 'category';
    const known = options.precedent?.levels?.get(name);
    return {
      name,
      plan: plans[at],
      parts: (changed[at] ? again : blocks).map(({ parts }) => parts[at]!),
      // A format that lists the levels has a mark of its own for a gap.
      gapRules: { marks: options.missing ?? (isDeclared ? [] : undefined), known, isNaGapElsewhere },
      isVerbatim: isDeclared || (own(options.types, name) === 'category' && !known),
      order: facts.levels?.[at],
    };
  });
  const rowCount = sumBy(blocks, (block) => block.rowCount);
  const assembled = await assemble(pieces, rowCount, joining);
  const columns = assembled.map(({ column }, at) => {
    const description = layout.descriptions?.[at];
    const isThere = layout.headings[at] || tallies[at].filled;
    return isThere ? { ...withTraits(column, plans[at], tallies[at]), ...(description && { description }) } : undefined;
  });
  return {
    columns,
    /** The marks of a gap that the file has. */
    marks: [...new Set(assembled.flatMap(({ gaps }, at) => gaps ?? samplesIn(tallies[at], 'gaps')))],
    /** Each column's texts: its levels, or some of the cells that did not fit. */
    textsOf(at: number): readonly string[] {
      const { column } = assembled[at];
      return column.type === 'category' ? column.levels : pieces[at].parts.flatMap(({ texts }) => texts);
    },
    rowCount,
    emptyRows: sumBy(blocks, (block) => block.emptyRows),
    plans,
    tail: blocks.at(-1)?.tail ?? [],
    remarks: [...rowRemarks(blocks), ...remarks, ...levelRemarks(assembled, pieces)],
    checks: [...checkColumns(evidenceOf(tallies), options, facts.separator), ...checkLongRows(blocks)],
    strayRemarks: () => strayRemarks(pieces, tallies, options),
  };
}

export type ReadColumns = Awaited<ReturnType<typeof readColumns>>;
