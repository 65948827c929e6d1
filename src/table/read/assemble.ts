import { lastingBuffer } from '../../core/memory';
import { defineTask, runAll, type Work } from '../../core/work';
import { takeCodes } from '../../numeric/indices';
import { GAP, type CategoryColumn, type Column, type ColumnType } from '../column';
import { levelOrder } from '../levels';
import { TextIndex } from '../text-index';
import { checkLevels } from './limits';
import { withoutGaps } from './markers';
import type { Part } from './part';

export interface Pieces {
  name: string;
  type: ColumnType;
  /** The format itself lists the levels, so none of them marks a gap. */
  isDeclared: boolean;
  /** Its levels in an earlier file. */
  known?: readonly string[];
  parts: Part[];
}

type Unmerged = Pick<Pieces, 'name' | 'isDeclared' | 'known'> & { texts: string[][] };

/** A category's sorted levels, and the code of each of its blocks' texts in turn. */
const mergeLevels = defineTask('merge levels', ({ name, texts, isDeclared, known }: Unmerged) => {
  const codes = new Int32Array(texts.reduce((sum, { length }) => sum + length, 0));
  const index = new TextIndex(codes.length);
  let at = 0;
  for (const block of texts) {
    for (const text of block) codes[at++] = index.add(text);
    checkLevels(name, index.texts.length);
  }
  const kept = isDeclared ? index.texts : withoutGaps(index.texts, known);
  const arrivals = kept.map((text, at) => (text === index.texts[at] ? at : index.find(text)));
  const sorted = new Int32Array(index.texts.length).fill(GAP);
  const levels: string[] = [];
  levelOrder(kept).forEach((at) => (sorted[arrivals[at]] = levels.push(kept[at]) - 1));
  return { levels, codes: takeCodes(sorted, codes) };
});

function joinCodes(parts: readonly Part[], newCodes: Int32Array, rowCount: number): CategoryColumn['codes'] {
  const codes = new Int32Array(lastingBuffer(4 * rowCount));
  let [row, firstText] = [0, 0];
  for (const { data, texts } of parts) {
    recode(data as Int32Array, newCodes.subarray(firstText), codes.subarray(row));
    row += data.length;
    firstText += texts.length;
  }
  return codes;
}

function recode(codes: Int32Array, newCodes: Int32Array, into: Int32Array): void {
  for (let i = 0; i < codes.length; i++) into[i] = codes[i] === GAP ? GAP : newCodes[codes[i]];
}

function joinValues({ name, type, parts }: Pieces, rowCount: number): Column {
  const values = new Float64Array(lastingBuffer(8 * rowCount));
  const infiniteRows: number[] = [];
  let row = 0;
  for (const { data, infiniteAt } of parts) {
    values.set(data, row);
    for (const at of infiniteAt) infiniteRows.push(row + at + 1);
    row += data.length;
  }
  if (type === 'date') return { type, name, values };
  return { type: 'number', name, values, ...(infiniteRows.length && { infiniteRows: Int32Array.from(infiniteRows) }) };
}

/** Whole columns from their blocks. */
export async function assemble(all: readonly Pieces[], rowCount: number, work: Work): Promise<Column[]> {
  const units = all
    .filter(({ type }) => type === 'category')
    .map(({ name, parts, isDeclared, known }) => ({ name, texts: parts.map(({ texts }) => texts), isDeclared, known }));
  const cost = units.flatMap(({ texts }) => texts).reduce((sum, { length }) => sum + 400 * length, 0);
  const merged = (await runAll(work, mergeLevels, { units, count: units.length, shared: undefined, cost })).values();
  const columns: Column[] = [];
  for (const pieces of all) {
    await work.pause();
    if (pieces.type === 'category') {
      const { levels, codes } = merged.next().value!;
      columns.push({ type: 'category', name: pieces.name, levels, codes: joinCodes(pieces.parts, codes, rowCount) });
    } else columns.push(joinValues(pieces, rowCount));
  }
  return columns;
}
