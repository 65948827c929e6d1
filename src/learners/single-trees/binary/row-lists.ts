import { kernelSpace, wholesIn, type KernelSpace } from '../../../numeric/kernels';

/** Lists of all the rows, in the kernels' memory, any stretch of which can be divided by the rows' sides. */
export class RowLists {
  readonly lists: Int32Array[];
  /** The branch that each row takes: 0 or 1. */
  readonly sides: Uint8Array;
  private readonly kernels: KernelSpace['kernels'];
  // Kept as numbers, since asking an array for its offset takes as long as dividing a small node.
  private readonly offsets: number[];
  private readonly sidesAt: number;
  private readonly spareAt: number;

  constructor(count: number, rowCount: number) {
    const length = Math.ceil(rowCount / 2);
    const { kernels, arrays } = kernelSpace(count * length, length, Math.ceil(rowCount / 8));
    const all = wholesIn(arrays[0]);
    this.kernels = kernels;
    this.lists = Array.from({ length: count }, (_, list) => all.subarray(list * rowCount, (list + 1) * rowCount));
    this.offsets = this.lists.map(({ byteOffset }) => byteOffset);
    [, this.spareAt, this.sidesAt] = arrays.map(({ byteOffset }) => byteOffset);
    this.sides = new Uint8Array(all.buffer, this.sidesAt, rowCount);
  }

  /** Moves the rows of side 0 to the front, keeping the order of each side, and returns where side 1 starts. */
  divide(list: number, start: number, end: number): number {
    return (
      start + this.kernels.divideRows(this.sidesAt, this.offsets[list] + 4 * start, end - start, this.spareAt, 0, 0)
    );
  }
}
