import { dataViewOf } from '../cursor';
import { SLOT } from './records';

// Bytecode is groups of eight one-byte commands. Each group is followed by the slots that its commands could not pack.

const [PADDING, END, VERBATIM, SPACES, MISSING] = [0, 252, 253, 254, 255];

/** The slot that each command stands for, as two words. */
function slotsByCommand(bias: number, isLittleEndian: boolean): Int32Array {
  const bytes = new Uint8Array(256 * SLOT).fill(0x20, SPACES * SLOT);
  const view = dataViewOf(bytes);
  for (let command = 1; command < END; command++) view.setFloat64(command * SLOT, command - bias, isLittleEndian);
  view.setFloat64(MISSING * SLOT, NaN, isLittleEndian);
  return Int32Array.from({ length: 512 }, (_, word) => view.getInt32(4 * word, true));
}

/** Expands bytecode that arrives in pieces of any length, into blocks of whole rows. */
export class Expander {
  private readonly slots: Int32Array;
  private readonly rowBytes: number;
  private readonly blockBytes: number;
  /** A block, and room for the rest of the group that fills it. */
  private readonly output: Uint8Array;
  private filled = 0;
  /** The start of a group whose end has not arrived. */
  private waiting: Uint8Array = new Uint8Array();
  private hasEnded = false;

  constructor(bias: number, isLittleEndian: boolean, rowBytes: number, blockRows: number) {
    this.slots = slotsByCommand(bias, isLittleEndian);
    this.rowBytes = rowBytes;
    this.blockBytes = rowBytes * blockRows;
    this.output = new Uint8Array(this.blockBytes + 8 * SLOT);
  }

  /** A block is overwritten by the next. */
  *push(piece: Uint8Array): Generator<Uint8Array> {
    let input = piece;
    if (this.waiting.length) {
      input = new Uint8Array(this.waiting.length + piece.length);
      input.set(this.waiting);
      input.set(piece, this.waiting.length);
    }
    let at = this.expand(input, 0);
    for (; this.filled >= this.blockBytes; at = this.expand(input, at)) {
      yield this.output.subarray(0, this.blockBytes);
      this.output.copyWithin(0, this.blockBytes, this.filled);
      this.filled -= this.blockBytes;
    }
    this.waiting = input.subarray(this.hasEnded ? input.length : at);
  }

  /** The whole rows that are left, and whether the input stopped within a row. */
  finish() {
    const extra = this.filled % this.rowBytes;
    return { rows: this.output.subarray(0, this.filled - extra), isCut: extra > 0 || this.waiting.length > 0 };
  }

  /** Expands whole groups until the block is full, and returns how far it has read. */
  private expand(input: Uint8Array, start: number): number {
    const { slots, blockBytes } = this;
    const [from, to] = [dataViewOf(input), dataViewOf(this.output)];
    let { filled } = this;
    let at = start;
    while (filled < blockBytes && !this.hasEnded && at + 8 <= input.length) {
      let next = at + 8;
      let end = filled;
      for (let place = at; place < at + 8 && !this.hasEnded; place++) {
        const command = input[place];
        if (command === END) this.hasEnded = true;
        else if (command === VERBATIM) {
          if (next + SLOT > input.length) {
            this.filled = filled;
            return at;
          }
          to.setInt32(end, from.getInt32(next, true), true);
          to.setInt32(end + 4, from.getInt32(next + 4, true), true);
          next += SLOT;
          end += SLOT;
        } else if (command !== PADDING) {
          to.setInt32(end, slots[2 * command], true);
          to.setInt32(end + 4, slots[2 * command + 1], true);
          end += SLOT;
        }
      }
      at = next;
      filled = end;
    }
    this.filled = filled;
    return at;
  }
}
