import type { Running } from '../../core/work';
import { kernelSpace, wholesIn } from '../../numeric/kernels';
import type { Binned } from './binned';
import { ROOT_LINK, type PackedTree } from './tree';

/** Rows that descend at once. */
const LANES = 512;

/** A copy of the inputs in the kernels' memory, with room for a tree of `nodeRoom` numbers. */
function placeInKernel({ bytes, codes, rowCount, inputCount }: Binned, nodeRoom: number) {
  const sizes = [LANES, LANES, LANES, 4 * LANES, nodeRoom, inputCount, bytes.length / 4];
  const { kernels, arrays } = kernelSpace(
    ...[...sizes, ...codes.map((column) => (column ? rowCount : 0))].map((size) => Math.ceil(size / 2)),
  );
  const [rows, partners, leaves, lanes, nodes, addresses, cells, ...columns] = arrays.map(wholesIn);
  new Uint8Array(cells.buffer, cells.byteOffset).set(bytes);
  codes.forEach((column, input) => {
    columns[input].set(column ?? []);
    addresses[input] = columns[input].byteOffset;
  });
  const descend = (count: number, swapped: number) =>
    kernels.descend(
      nodes.byteOffset,
      cells.byteOffset,
      inputCount,
      addresses.byteOffset,
      rows.byteOffset,
      count,
      swapped,
      partners.byteOffset,
      lanes.byteOffset,
      leaves.byteOffset,
    );
  return { rows, partners, leaves, nodes, descend };
}

/** Only one tree at a time goes down the same inputs. */
const placed = new WeakMap<Binned, ReturnType<typeof placeInKernel>>();

function scatter(leaves: Int32Array, rows: Int32Array, leafOf: Int32Array): void {
  for (let i = 0; i < rows.length; i++) leafOf[rows[i]] = leaves[i];
}

/**
 * Writes the number of the leaf that each of `rows` reaches into `leafOf`, by row. With a `swap`, each takes that
 * input from the row in the same place of `partners`.
 */
export function* findLeaves(
  { nodes }: Pick<PackedTree, 'nodes'>,
  binned: Binned,
  rows: Int32Array,
  leafOf: Int32Array,
  swap?: { input: number; partners: Int32Array },
): Running<void> {
  if (nodes[ROOT_LINK] < 0 || rows.length === 0) return rows.forEach((row) => (leafOf[row] = ~nodes[ROOT_LINK]));
  if ((placed.get(binned)?.nodes.length ?? 0) < nodes.length)
    placed.set(binned, placeInKernel(binned, 4096 + 2 * nodes.length));
  const space = placed.get(binned)!;
  space.nodes.set(nodes);
  for (let start = 0; start < rows.length; start += LANES) {
    const some = rows.subarray(start, start + LANES);
    space.rows.set(some);
    if (swap) space.partners.set(swap.partners.subarray(start, start + LANES));
    space.descend(some.length, swap?.input ?? -1);
    scatter(space.leaves, some, leafOf);
    if (start % (32 * LANES) === 0) yield;
  }
}
