import type { Running } from '../../../core/work';
import { sequence } from '../../../numeric/indices';
import { ascendingOrder } from '../../../numeric/sort';
import type { Variable } from '../../../table/frame';
import { setClasses } from '../builder';
import { rowWeights, type TreeData } from '../sample';
import type { SingleTree } from '../tree';
import { RowLists } from './row-lists';

// Each loop has a function to itself, for the reason that `copyBack` gives.

function addByClass(
  codes: Int32Array,
  amounts: Float64Array,
  rows: Int32Array,
  start: number,
  end: number,
  totals: Float64Array,
): void {
  for (let i = start; i < end; i++) totals[codes[rows[i]]] += amounts[rows[i]];
}

function sumFrom(origin: number, values: Float64Array, rows: Int32Array, start: number, end: number): number {
  let sum = 0;
  for (let i = start; i < end; i++) sum += values[rows[i]] - origin;
  return sum;
}

/** Returns their sum of squares. */
function fillDeviations(
  origin: number,
  shift: number,
  values: Float64Array,
  rows: Int32Array,
  start: number,
  end: number,
  into: Float64Array,
): number {
  let squares = 0;
  for (let i = start; i < end; i++) {
    const deviation = values[rows[i]] - origin - shift;
    into[rows[i]] = deviation;
    squares += deviation * deviation;
  }
  return squares;
}

/** The rows that have a number, by ascending value. A category has none. */
export const presentOrder = (input: Variable) =>
  input.type === 'number' ? ascendingOrder(input.values) : new Int32Array();

/**
 * The node being split. Each number is sorted once, and a node owns the range from `start` to `end` of `rows` and of
 * every sorted list.
 */
export class BinaryNode {
  start = 0;
  end = 0;
  readonly inputs: readonly Variable[];
  readonly rows: Int32Array;
  /** For each input that is a number, the rows by ascending value, with gaps last. */
  readonly orders: Int32Array[];
  /** Each row's class, or 0 for a number. */
  readonly slots: Int32Array;
  readonly weights: Float64Array;
  /** What a row adds to its slot: its weight, or its number less the node's mean. */
  readonly amounts: Float64Array;
  /** The sum in each slot. */
  readonly totals: Float64Array;
  readonly classCount: number;
  /** The branch that each row takes. */
  readonly sides: Uint8Array;
  private readonly target: Variable;
  /** `rows`, and then the numbers' orders. */
  private readonly dividing: RowLists;
  private readonly hasGaps: boolean[] = [];

  constructor(sample: TreeData) {
    const { rowCount, target } = sample;
    this.inputs = sample.inputs;
    this.target = target;
    this.classCount = sample.classWeights.length;
    this.dividing = new RowLists(1 + this.inputs.filter(({ type }) => type === 'number').length, rowCount);
    const unused = [...this.dividing.lists];
    this.rows = unused.shift()!;
    this.rows.set(sequence(rowCount));
    this.orders = this.inputs.map(({ type }) => (type === 'number' ? unused.shift()! : new Int32Array()));
    this.weights = rowWeights(sample);
    this.slots = target.type === 'number' ? new Int32Array(rowCount) : target.codes;
    this.amounts = target.type === 'number' ? new Float64Array(rowCount) : this.weights;
    this.totals = new Float64Array(this.classCount || 1);
    this.sides = this.dividing.sides;
  }

  *sort(known?: readonly Int32Array[]): Running<void> {
    for (const [place, input] of this.inputs.entries()) {
      const order = this.orders[place];
      const present = known?.[place] ?? presentOrder(input);
      order.set(present);
      for (let row = 0, at = present.length; input.type === 'number' && at < order.length; row++)
        if (Number.isNaN(input.values[row])) order[at++] = row;
      this.hasGaps.push(present.length < order.length);
      yield;
    }
  }

  /** Turns to a node, and records its weight, prediction and risk in the tree. */
  open(tree: SingleTree, node: number, start: number, end: number): void {
    const { rows, target, amounts, totals } = this;
    this.start = start;
    this.end = end;
    if (target.type === 'category') {
      totals.fill(0);
      addByClass(target.codes, amounts, rows, start, end, totals);
      setClasses(tree, node, totals);
      return;
    }
    const { values } = target;
    // Measured from one of the values, so that equal values have a risk of exactly 0.
    const origin = values[rows[start]];
    const shift = sumFrom(origin, values, rows, start, end) / (end - start);
    const squares = fillDeviations(origin, shift, values, rows, start, end, amounts);
    tree.values[node] = origin + shift;
    tree.nodes.weight[node] = end - start;
    tree.nodes.risk[node] = squares;
  }

  ownRows(): Int32Array {
    return this.rows.subarray(this.start, this.end);
  }

  /** Where the gaps of a number begin in its sorted list. */
  presentEnd(input: number, values: Float64Array): number {
    let { end } = this;
    if (this.hasGaps[input]) while (end > this.start && Number.isNaN(values[this.orders[input][end - 1]])) end--;
    return end;
  }

  /** Divides the rows by `sides`, and returns where the right child starts. */
  divideRows(): number {
    return this.dividing.divide(0, this.start, this.end);
  }

  /** Needed only if a child will be searched. */
  divideOrders(): void {
    const { dividing, start, end } = this;
    for (let list = 1; list < dividing.lists.length; list++) dividing.divide(list, start, end);
  }
}
