import { isShared, lastingBuffer } from '../../core/memory';
import { defineTask, runAll, type Work } from '../../core/work';
import { indicesWhere, sequence } from '../../numeric/indices';
import { ascendingOrder } from '../../numeric/sort';
import { sumBy } from '../../numeric/summary';
import { GAP, type CategoryColumn, type Column } from '../column';
import { levelOrder } from '../levels';
import { TextIndex } from '../text-index';
import { decodeBlocks, type TextList } from './csv/text-list';
import { checkLevels } from './limits';
import { gapsAmong, type GapRules } from './markers';
import type { ColumnPart } from './part';
import { truthRespellings } from './truths';
import { blankMarked, type ColumnPlan } from './value';

export interface Pieces {
  name: string;
  plan: ColumnPlan;
  parts: ColumnPart[];
  gapRules: GapRules;
  /** The format itself lists the levels, or the user asked for the texts, so their spellings stay. */
  isVerbatim: boolean;
  /** The format's own order of them. */
  order?: readonly string[];
}

type Unmerged = Omit<Pieces, 'plan' | 'parts'> & { texts: (string[] | TextList)[] };

const textsOf = ({ list, texts }: ColumnPart) => list ?? texts;

function inDeclaredOrder(levels: readonly string[], order: readonly string[]): Int32Array {
  const places = new Map(order.map((level, place) => [level, place]));
  return ascendingOrder(Float64Array.from(levels, (level) => places.get(level) ?? order.length));
}

/** The different texts of a category's blocks, and the number among them of each block's texts in turn, or GAP. */
function indexTexts(name: string, blocks: Unmerged['texts']) {
  const decoded = decodeBlocks(blocks);
  const index = new TextIndex(sumBy(decoded, ({ texts }) => texts.length));
  const codes = new Int32Array(sumBy(blocks, ({ length }) => length));
  let at = 0;
  for (const block of decoded) {
    recode(block.codes, index.addAll(block.texts), codes.subarray(at));
    at += block.codes.length;
    checkLevels(name, index.texts.length);
  }
  return { index, codes };
}

/** A category's levels in order, the code of each of its blocks' texts in turn, and the texts that were not kept. */
const mergeLevels = defineTask('merge levels', ({ name, texts, gapRules, isVerbatim, order }: Unmerged) => {
  const { index, codes } = indexTexts(name, texts);
  const gaps = gapsAmong(index.texts, gapRules);
  const respellings = truthRespellings(isVerbatim ? [] : index.texts, gapRules.known).filter(
    ([text]) => !gaps.includes(text),
  );
  const arrivals = sequence(index.texts.length);
  for (const gap of gaps) arrivals[index.find(gap)] = GAP;
  const distinct = index.texts.slice();
  for (const [text, kept] of respellings) {
    if (!distinct.includes(kept)) distinct[index.find(text)] = kept;
    arrivals[index.find(text)] = distinct.indexOf(kept);
  }
  const firsts = indicesWhere(arrivals.length, (place) => arrivals[place] === place);
  const kept = firsts.length < distinct.length ? distinct.filter((_, place) => arrivals[place] === place) : distinct;
  const sorted = new Int32Array(arrivals.length);
  const levels = kept.slice();
  (order ? inDeclaredOrder(kept, order) : levelOrder(kept)).forEach((place, code) => {
    sorted[firsts[place]] = code;
    levels[code] = kept[place];
  });
  const codeOf = arrivals.map((place) => (place === GAP ? GAP : sorted[place]));
  recode(codes, codeOf, codes);
  return { levels, codes, gaps, respellings };
});

/** Whether the parts lie in one shared store, in order, so that they need only close up. */
const areStored = (parts: readonly ColumnPart[]) => parts.length > 0 && parts.every(({ data }) => isShared(data));

/** The buffer for the whole column, and where in it that starts. */
const placeFor = (parts: readonly ColumnPart[], bytes: number): [ArrayBufferLike, number] =>
  areStored(parts) ? [parts[0].data.buffer, parts[0].data.byteOffset] : [lastingBuffer(bytes), 0];

function joinCodes(parts: readonly ColumnPart[], newCodes: Int32Array, rowCount: number): CategoryColumn['codes'] {
  const codes = new Int32Array(...placeFor(parts, 4 * rowCount), rowCount);
  let [row, firstText] = [0, 0];
  for (const part of parts) {
    recode(part.data as Int32Array, newCodes.subarray(firstText), codes.subarray(row));
    row += part.data.length;
    firstText += textsOf(part).length;
  }
  return codes;
}

function recode(codes: Int32Array, newCodes: Int32Array, into: Int32Array): void {
  for (let i = 0; i < codes.length; i++) into[i] = codes[i] === GAP ? GAP : newCodes[codes[i]];
}

function joinValues({ name, plan, parts }: Pieces, rowCount: number): Column {
  const values = new Float64Array(...placeFor(parts, 8 * rowCount), rowCount);
  const isStored = areStored(parts);
  const infiniteRows: number[] = [];
  let row = 0;
  for (const { data, infiniteAt } of parts) {
    const [to, from] = [values.byteOffset / 8 + row, data.byteOffset / 8];
    if (!isStored) values.set(data, row);
    else if (to !== from) new Float64Array(values.buffer).copyWithin(to, from, from + data.length);
    for (const at of infiniteAt) infiniteRows.push(row + at + 1);
    row += data.length;
  }
  blankMarked(values, plan);
  if (plan.type === 'date') return { type: 'date', name, values };
  return { type: 'number', name, values, ...(infiniteRows.length && { infiniteRows: Int32Array.from(infiniteRows) }) };
}

/** Whole columns from their blocks, each with the marks of a gap and the other spellings that its levels lost. */
export async function assemble(all: readonly Pieces[], rowCount: number, work: Work) {
  const units = all
    .filter(({ plan }) => plan.type === 'category')
    .map(({ name, gapRules, isVerbatim, order, parts }) => ({
      name,
      gapRules,
      isVerbatim,
      order,
      texts: parts.map(textsOf),
    }));
  const cost = units.flatMap(({ texts }) => texts).reduce((sum, { length }) => sum + 400 * length, 0);
  const merged = (await runAll(work, mergeLevels, { units, count: units.length, shared: undefined, cost })).values();
  const assembled: { column: Column; gaps?: string[]; respellings?: [string, string][] }[] = [];
  for (const pieces of all) {
    await work.pause();
    if (pieces.plan.type === 'category') {
      const { levels, codes, ...lost } = merged.next().value!;
      const joined = joinCodes(pieces.parts, codes, rowCount);
      assembled.push({ column: { type: 'category', name: pieces.name, levels, codes: joined }, ...lost });
    } else assembled.push({ column: joinValues(pieces, rowCount) });
  }
  return assembled;
}
