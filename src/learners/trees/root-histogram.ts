import type { Running } from '../../core/work';
import type { HistogramLayout } from './histograms';
import { keepsDigits, meanOf, type Moments } from './moments';

/** Rounding builds up from tree to tree, so the rows are read afresh this often. */
const MOST_CARRIED = 32;
/**
 * The rounding error stays as large as it was at first, so the rows are also read afresh once the residuals have shrunk
 * to this share.
 */
const LEAST_RESIDUAL_SHARE = 1 / 256;

/**
 * A root's histogram costs as much as all those below it. Where each tree learns the residuals of the one before, it
 * follows from the last root's instead: every row has fallen by a share of its leaf's mean.
 */
export class RootHistogram {
  private readonly layout: HistogramLayout;
  private readonly shrinkage: number;
  private readonly histogram: Float64Array;
  private moments: Moments | undefined;
  private firstLargest: number | undefined;
  private trees = 0;

  constructor(layout: HistogramLayout, shrinkage: number) {
    this.layout = layout;
    this.shrinkage = shrinkage;
    this.histogram = layout.dense.histograms.pop()!;
  }

  /** Like the layout's `measure`. `largest` is the size of the largest residual. */
  *measure(rows: Int32Array, histogram: Float64Array, largest: number): Running<Moments> {
    const { layout } = this;
    this.firstLargest ??= largest;
    if (this.moments) layout.fillUsual(this.histogram, this.moments);
    const moments = this.moments ?? (yield* layout.measure(rows, this.histogram));
    const carriesOn = ++this.trees % MOST_CARRIED > 0 && largest > LEAST_RESIDUAL_SHARE * this.firstLargest;
    this.moments = carriesOn ? moments : undefined;
    histogram.set(this.histogram);
    return moments;
  }

  /** Takes a mean off all the rows in a node's histogram. */
  lowerNode(node: Float64Array, mean: number): void {
    if (this.moments) this.layout.dense.raiseBins(this.histogram, node, -this.shrinkage * mean);
  }

  /** Takes off what `lowerNode` left of a leaf's mean. */
  lowerRows(rows: Int32Array, rest: number): void {
    if (this.moments && rest !== 0) this.layout.raiseRows(this.histogram, rows, -this.shrinkage * rest);
  }

  /** `gain` is the finished tree's whole fall in impurity. */
  lowerMoments(gain: number): void {
    const { moments, shrinkage } = this;
    if (!moments) return;
    const impurity = moments.impurity - shrinkage * (2 - shrinkage) * gain;
    const next = { ...moments, pivot: 0, offset: (1 - shrinkage) * meanOf(moments), impurity };
    this.moments = keepsDigits(next) ? next : undefined;
  }
}
