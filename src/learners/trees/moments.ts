/** A number's totals over a node. */
export interface Moments {
  weight: number;
  /** A value from which sums keep their digits, and the mean less that value. */
  pivot: number;
  offset: number;
  /** The sum of squares about the mean. */
  impurity: number;
  /** The sum of squares that these were worked out from, which sets the size of their rounding. */
  squares: number;
}

export const meanOf = ({ pivot, offset }: Moments) => pivot + offset;

/** The mean, were there `penalty` more weight at zero, less the pivot. */
export const shrunkOffset = (moments: Moments, penalty: number) =>
  moments.offset - (meanOf(moments) * penalty) / (moments.weight + penalty);

export const keepsDigits = ({ impurity, squares }: Moments) => impurity > 1e-3 * squares;

/** The sibling's moments by subtraction from the parent's, unless that would lose their digits. */
export function restOf(parent: Moments, child: Moments): Moments | undefined {
  const weight = parent.weight - child.weight;
  const shift = child.pivot - parent.pivot + child.offset - parent.offset;
  const pull = (child.weight * shift) / weight;
  const impurity = parent.impurity - child.impurity - pull * shift * parent.weight;
  const squares = parent.squares + child.squares;
  const rest = { weight, pivot: parent.pivot, offset: parent.offset - pull, impurity, squares };
  return keepsDigits(rest) && 8 * weight > parent.weight ? rest : undefined;
}
