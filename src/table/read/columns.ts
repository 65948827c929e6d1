import { Problem } from '../../core/problem';
import { own } from '../../core/records';
import { counted, listed, quoted, quotedList, whole } from '../../core/words';
import type { Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import { sumBy } from '../../numeric/summary';
import { assemble, type Pieces } from './assemble';
import { takeCells } from './cells';
import { checkColumns } from './column-checks';
import type { Check } from './evidence';
import type { Layout } from './layout';
import { namesFor } from './layout/header';
import type { ReadSettings } from './options';
import type { Plan } from './part';
import { settle, type Remark } from './settle';
import type { Block, Request, Source } from './source';
import { addTally, emptyTally, survey, type Tally } from './survey';

const CELLS_SAMPLED = 2000;

const isSame = (a: Plan, b: Plan) => a.type === b.type && a.decimal === b.decimal && a.dateOrder === b.dateOrder;

/** Notes that each name a column, cut short so that a wide table does not bury the others. */
const MOST_STRAY_NOTES = 10;

function strayRemarks(all: readonly Pieces[], tallies: readonly Tally[], { keepsEveryRow }: ReadSettings): Remark[] {
  const notes = all.flatMap(({ name, type, parts }, at) => {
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

function rowRemarks(blocks: readonly Block[]): Remark[] {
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

function checkLongRows(blocks: readonly Block[]): Check[] {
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
  layout: Layout,
  rows: Pick<Request, 'above' | 'below' | 'keepsEmpty'>,
  options: ReadSettings,
  work: Work,
) {
  const { facts, sample, head } = source;
  const names = namesFor(layout.headings);
  const evidenceOf = (tallies: readonly Tally[]) =>
    names.map((name, at) => ({ name, tally: tallies[at], given: own(options.types, name) ?? facts.types?.[at] }));
  const settleOn = (tallies: readonly Tally[]) =>
    settle(evidenceOf(tallies), { ...options, separator: facts.separator });
  const [reading, rereading, joining] = work.split([17, 1, 2]);

  const sampled = sequence(head.length).subarray(layout.above, layout.above + 8 + CELLS_SAMPLED / names.length);
  const first = settleOn(
    names.map((_, at) => (sample[at] ? survey(takeCells(sample[at], sampled)) : emptyTally())),
  ).plans;
  const blocks = await source.read({ ...rows, plans: first }, reading);
  const tallies = names.map((_, at) =>
    blocks.reduce((sum, { parts }) => addTally(sum, parts[at]!.tally), emptyTally()),
  );
  const { plans, remarks } = settleOn(tallies);
  const changed = plans.map((plan, at) => (isSame(plan, first[at]) ? undefined : plan));
  const again = changed.some(Boolean) ? await source.read({ ...rows, plans: changed }, rereading) : [];

  const pieces = names.map((name, at) => ({
    name,
    type: plans[at].type,
    isDeclared: facts.types?.[at] === 'category',
    known: options.precedent?.levels?.get(name),
    parts: (changed[at] ? again : blocks).map(({ parts }) => parts[at]!),
  }));
  const rowCount = sumBy(blocks, (block) => block.rowCount);
  const columns = await assemble(pieces, rowCount, joining);
  return {
    columns: columns.map((column, at) => (layout.headings[at] || tallies[at].filled ? column : undefined)),
    rowCount,
    emptyRows: sumBy(blocks, (block) => block.emptyRows),
    plans,
    tail: blocks.at(-1)?.tail ?? [],
    remarks: [...rowRemarks(blocks), ...remarks],
    checks: [...checkColumns(evidenceOf(tallies), options, facts.separator), ...checkLongRows(blocks)],
    strayRemarks: () => strayRemarks(pieces, tallies, options),
  };
}
