import { extent } from '../../numeric/summary';
import type { Variable } from '../../table/frame';

/**
 * How leaves are read. For a number, `leaves[leaf]` is a mean less `origin`. Two classes are the number 0 or 1, whose
 * variance ranks splits as Gini does. With more, a leaf's number below `classCount` is its only class and takes no
 * memory. Any other leaf starts at `leaves[leaf - classCount]`: how many classes it has, then each with its share.
 */
export interface LeafFormat {
  /** 0 for a number. */
  classCount: number;
  /** The point of the target's range nearest zero. Sums measured from it keep their digits. */
  origin: number;
}

export interface TreeTarget extends LeafFormat {
  /** Each row's number less `origin`, or its class. */
  values: Float64Array;
  /** The size of the largest of them. */
  largest: number;
}

export const hasManyClasses = ({ classCount }: LeafFormat) => classCount > 2;

/** Numbers, or the codes of classes. */
export const targetValuesOf = (target: Variable) =>
  target.type === 'category' ? new Float64Array(target.codes) : target.values;

/** The classes that have rows, ascending. */
export const classesIn = ({ values }: TreeTarget) => [...new Set(values)].sort((a, b) => a - b);

export function treeTargetOf(target: Variable): TreeTarget {
  if (target.type === 'category')
    return {
      classCount: target.levels.length,
      origin: 0,
      values: targetValuesOf(target),
      largest: target.levels.length,
    };
  const [least, greatest] = extent(target.values);
  const origin = Math.max(least, Math.min(0, greatest));
  const largest = Math.max(greatest - origin, origin - least);
  return { classCount: 0, origin, values: target.values.map((value) => value - origin), largest };
}

/** A leaf's squared error on one row. For classes this is the Brier score, up to a constant factor. */
export function leafError(outcome: LeafFormat, leaves: Float64Array, leaf: number, actual: number): number {
  if (!hasManyClasses(outcome)) return (leaves[leaf] - actual) * (leaves[leaf] - actual);
  if (leaf < outcome.classCount) return leaf === actual ? 0 : 2;
  let error = 1;
  for (let at = leaf - outcome.classCount, left = leaves[at]; left > 0; left--, at += 2) {
    error += leaves[at + 2] * (leaves[at + 2] - (leaves[at + 1] === actual ? 2 : 0));
  }
  return error;
}

/** A class's share of a leaf. */
export function leafShare(outcome: LeafFormat, leaves: Float64Array, leaf: number, code: number): number {
  if (!hasManyClasses(outcome)) return code === 1 ? leaves[leaf] : 1 - leaves[leaf];
  if (leaf < outcome.classCount) return Number(leaf === code);
  for (let at = leaf - outcome.classCount, left = leaves[at]; left > 0; left--, at += 2) {
    if (leaves[at + 1] === code) return leaves[at + 2];
  }
  return 0;
}

/** The class of a leaf in a tree that votes. */
export const classOfLeaf = (outcome: LeafFormat, leaves: Float64Array, leaf: number) =>
  hasManyClasses(outcome) ? leaf : leaves[leaf];
