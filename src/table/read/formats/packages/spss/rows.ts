import { sumBy } from '../../../../../numeric/summary';
import { checkShape } from '../../../limits';
import type { ByteCursor } from '../cursor';
import { rowsInBlock } from '../table';
import { Expander } from './bytecode';
import { SLOT, UNCOMPRESSED, ZLIB, type Records } from './records';
import { unpacked, zlibBlocks } from './zlib';

/** The data of a file in any compression, as blocks of uncompressed rows. */
export class SpssRows {
  readonly rowBytes: number;
  private readonly file: ByteCursor;
  private readonly records: Records;
  private readonly pieces: () => AsyncIterable<Uint8Array> | Uint8Array[];
  /** Before any bytecode is expanded. */
  private readonly size: number;

  /** The cursor stands at the data. */
  constructor(file: ByteCursor, records: Records, name: string) {
    this.file = file;
    this.records = records;
    this.rowBytes = SLOT * records.slotCount;
    const packed = records.compression === ZLIB ? zlibBlocks(file, name) : undefined;
    this.size = packed ? sumBy(packed, ({ size }) => size) : file.left;
    this.pieces = () => (packed ? unpacked(packed, file.faults) : [file.bytes.subarray(file.at)]);
  }

  /** How many rows to make room for, up to `most`. A count that the data cannot hold is refused before any is made. */
  async count(columnCount: number, most: number): Promise<number> {
    const { rowCount, slotCount, compression } = this.records;
    if (rowCount !== undefined) {
      if (rowCount * (compression === UNCOMPRESSED ? this.rowBytes : slotCount) > this.size) throw this.tooFew();
      checkShape(rowCount, columnCount);
      return Math.min(rowCount, most);
    }
    let count = 0;
    for await (const block of this.blocks()) {
      checkShape((count += block.length / this.rowBytes), columnCount);
      if (count >= most) return most;
    }
    return count;
  }

  /** Hands over the first `count` rows, each block with the index of its first. */
  async read(count: number, take: (block: Uint8Array, firstRow: number) => void): Promise<void> {
    let row = 0;
    for await (const block of this.blocks()) {
      const wanted = block.subarray(0, (count - row) * this.rowBytes);
      take(wanted, row);
      row += wanted.length / this.rowBytes;
      // A whole file is read to its end, where the last checksum is.
      if (row === count && wanted.length < block.length) return;
    }
    if (row < count) throw this.tooFew();
  }

  /** A zsav file has its index at its end, so it is not cut short if it has come this far. */
  private tooFew() {
    const { faults } = this.file;
    return this.records.compression === ZLIB ? faults.damaged('it has fewer rows than it declares') : faults.cutShort();
  }

  private async *blocks(): AsyncGenerator<Uint8Array> {
    const { file, records, rowBytes } = this;
    const blockRows = rowsInBlock(rowBytes);
    let isCut = this.size % rowBytes > 0;
    if (records.compression === UNCOMPRESSED) {
      const data = file.bytes.subarray(file.at, file.bytes.length - (this.size % rowBytes));
      for (let at = 0; at < data.length;) yield data.subarray(at, (at += blockRows * rowBytes));
    } else {
      const expander = new Expander(records.bias, file.isLittleEndian, rowBytes, blockRows);
      for await (const piece of this.pieces()) yield* expander.push(piece);
      const rest = expander.finish();
      yield rest.rows;
      isCut = rest.isCut;
    }
    if (isCut && records.rowCount === undefined) throw this.tooFew();
  }
}
