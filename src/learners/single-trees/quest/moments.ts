import { partition } from '../../../numeric/groups';
import { takeCodes } from '../../../numeric/indices';
import type { SampleMoments } from '../../../numeric/inference/t-tests';
import type { BinaryNode } from '../binary/node';

/** A value for each row, with the least and the greatest that the node has. */
export interface Ranged {
  values: Float64Array;
  least: number;
  greatest: number;
}

/** Writes the values that the rows have, moved to run from 0 to 1 so that units cannot matter, and counts them. */
function gather({ values, least, greatest }: Ranged, rows: Int32Array, into: Float64Array): number {
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (!Number.isNaN(value)) into[count++] = (value / 2 - least / 2) / (greatest / 2 - least / 2);
  }
  return count;
}

/** Measured from the first value, so that a constant's mean is that constant. */
function meanOf(values: Float64Array, count: number): number {
  const origin = values[0];
  let sum = 0;
  for (let i = 0; i < count; i++) sum += values[i] - origin;
  return count ? origin + sum / count : 0;
}

/** Leaves each value's distance from the mean in its place. */
function summarize(values: Float64Array, count: number): SampleMoments {
  const mean = meanOf(values, count);
  let squares = 0;
  for (let i = 0; i < count; i++) {
    const distance = (values[i] = Math.abs(values[i] - mean));
    squares += distance * distance;
  }
  return { count, mean, sd: count > 1 ? Math.sqrt(squares / (count - 1)) : 0 };
}

/** Each class's moments at a node, for one input after another. An absent class has a count of 0. */
export function momentsAt(node: BinaryNode, scratch: Float64Array) {
  const own = node.ownRows();
  const classes = partition(takeCodes(node.slots, own), node.classCount).map((places) => takeCodes(own, places));
  const ofValues = (input: Ranged, rows: Int32Array) => summarize(scratch, gather(input, rows, scratch));
  return {
    ofValues: (input: Ranged) => classes.map((rows) => ofValues(input, rows)),
    /** Of the distances from the class's mean, which Levene's test compares. */
    ofDistances: (input: Ranged) => classes.map((rows) => summarize(scratch, ofValues(input, rows).count)),
  };
}
