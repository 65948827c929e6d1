// A category's many texts travel from its blocks to their merging as bytes. Strings cost much to make and to post,
// and most would only turn out to be another block's too.

import { MEGABYTE } from '../../../core/limits';
import { sequence } from '../../../numeric/indices';
import { sumBy } from '../../../numeric/summary';
import type { Cells } from '../cells';
import { decodeInterned, internCells } from './intern';
import { TEXT } from './scan';
import { slicerOf } from './slices';
import type { TextSpace } from './space';
import { tokenize } from './tokens';

/** Texts that are not yet decoded or tidied, as a CSV file of one quoted column. */
export interface TextList {
  bytes: Uint8Array;
  length: number;
}

/** Texts, and for each text of some blocks in turn its index among them, or GAP. */
type Decoded = Pick<Cells, 'codes' | 'texts'>;

const DIALECT = { separator: -1, quote: 34 };

/** The texts of the `length` codes from the last `internCells`. */
export function listInterned({ kernels, bytes, entries, list }: TextSpace, length: number): TextList {
  const end = kernels.listEntries(bytes.byteOffset, entries.byteOffset, length, list.byteOffset);
  return { bytes: list.slice(0, end), length };
}

function bytesOfAll(lists: readonly TextList[]): Uint8Array {
  if (lists.length === 1) return lists[0].bytes;
  const joined = new Uint8Array(sumBy(lists, ({ bytes }) => bytes.length));
  let end = 0;
  for (const { bytes } of lists) {
    joined.set(bytes, end);
    end += bytes.length;
  }
  return joined;
}

function decodeTogether(lists: readonly TextList[]): Decoded {
  const tokens = tokenize(bytesOfAll(lists), DIALECT);
  const { space } = tokens;
  const count = sumBy(lists, ({ length }) => length);
  const [rows, codes] = [space.rows.subarray(0, count), space.codes.subarray(0, count).fill(TEXT)];
  rows.set(sequence(count));
  const texts: string[] = [];
  decodeInterned(space, internCells({ tokens, rows, column: 0 }, codes), { codes, texts }, slicerOf(tokens.bytes));
  return { codes: codes.slice(), texts };
}

/** The blocks' texts in order. Neighbouring lists are decoded together, so that what they share is one string. */
export function decodeBlocks(blocks: readonly (string[] | TextList)[]): Decoded[] {
  const decoded: Decoded[] = [];
  const waiting: TextList[] = [];
  let waitingBytes = 0;
  for (const [at, block] of blocks.entries()) {
    if (Array.isArray(block)) {
      decoded.push({ codes: sequence(block.length), texts: block });
      continue;
    }
    waiting.push(block);
    waitingBytes += block.bytes.length;
    const next = blocks.at(at + 1);
    if (next && !Array.isArray(next) && waitingBytes + next.bytes.length <= MEGABYTE) continue;
    decoded.push(decodeTogether(waiting.splice(0)));
    waitingBytes = 0;
  }
  return decoded;
}
