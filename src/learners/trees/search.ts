import type { CounterRandom } from '../../numeric/counter-random';
import { sequence } from '../../numeric/indices';
import { cutForClasses } from './class-cuts';
import { Cut, type CutFinder } from './cut';
import { TIE_TOLERANCE } from './edges';
import type { HistogramLayout } from './histograms';
import type { LevelRanking } from './levels';
import { meanOf } from './moments';
import type { OpenNode } from './node';
import { cutForNumber } from './number-cuts';
import type { GrowthPlan } from './plan';
import { randomCutFinder } from './random-cuts';
import { binTest } from './tree';

/** Finds the open node's best split among inputs drawn at random. */
export class SplitSearch {
  /** The best split so far: its input or -1, its test, the codes that go left if it has any, and its gain. */
  input = -1;
  test = 0;
  codes: number[] = [];
  gain = 0;
  /** How many inputs, at the front of `order`, are known to be constant in the node and so in its children. */
  constantCount = 0;

  /** The gain less what chance would give. */
  private merit = 0;
  /** What the penalty adds to the gain of every cut in the node, since the node itself pays it only once. */
  private toll = 0;
  private minLeaf = 0;
  private readonly order: Int32Array;
  private untriedFrom = 0;
  private undrawnConstants = 0;
  private drawsLeft = 0;
  private histogram: Float64Array | undefined;
  private readonly cut = new Cut();
  private readonly findCut: CutFinder;
  private readonly ranking: LevelRanking;
  private readonly plan: GrowthPlan;
  private readonly node: OpenNode;
  private readonly rng: CounterRandom;
  private readonly layout: HistogramLayout | undefined;

  constructor(
    plan: GrowthPlan,
    node: OpenNode,
    rng: CounterRandom,
    layout: HistogramLayout | undefined,
    ranking: LevelRanking,
  ) {
    this.plan = plan;
    this.node = node;
    this.rng = rng;
    this.layout = layout;
    this.order = sequence(plan.binned.inputCount);
    this.findCut = plan.randomCuts ? randomCutFinder(rng) : node.hasManyClasses ? cutForClasses : cutForNumber;
    this.ranking = ranking;
    this.cut.penalty = plan.penalty ?? 0;
  }

  begin(constantCount: number, histogram: Float64Array | undefined): void {
    this.input = -1;
    this.constantCount = this.untriedFrom = this.undrawnConstants = constantCount;
    this.drawsLeft = this.plan.columnsPerSplit;
    this.histogram = histogram;
    const { node, plan } = this;
    const { weight } = node;
    const { penalty } = this.cut;
    const sum = weight * meanOf(node);
    this.toll = penalty && (sum * sum * penalty) / ((weight + penalty) * (weight + 2 * penalty));
    // Under a penalty a split can do harm, so it must gain something.
    this.merit = penalty ? 0 : -2 * node.impurity;
    this.minLeaf = plan.countsRows ? ((plan.minLeaf - 0.5) * weight) / node.size : plan.minLeaf;
  }

  /** Tries up to `most` inputs, and says whether the search is over. It goes past its draws while it has no split. */
  advance(most: number): boolean {
    const { order, node } = this;
    while (this.untriedFrom < order.length && (this.drawsLeft > 0 || this.merit < 0)) {
      if (most-- === 0) return false;
      const drawn = this.rng.below(this.undrawnConstants + order.length - this.untriedFrom) - this.undrawnConstants;
      this.drawsLeft--;
      if (drawn < 0) {
        this.undrawnConstants--;
        continue;
      }
      const at = this.untriedFrom++;
      const input = order[at + drawn];
      order[at + drawn] = order[at];
      order[at] = input;
      const codes = this.plan.binned.codes[input];
      if (!(codes ? this.tryLevels(input, codes) : this.tryBins(input))) {
        order[at] = order[this.constantCount];
        order[this.constantCount++] = input;
      }
      // Nothing beats a split into pure halves, which any split of two rows is.
      if (this.merit * TIE_TOLERANCE >= node.impurity) break;
    }
    return true;
  }

  /** How many inputs were read, at most. */
  get triedCount(): number {
    return this.plan.columnsPerSplit - this.drawsLeft;
  }

  /** The first of equal splits wins, whatever rounding says. */
  private get bar(): number {
    return this.merit + this.toll + this.node.impurity * 1e-12;
  }

  private tryBins(input: number): boolean {
    const { node, cut, histogram, minLeaf } = this;
    const { binned, directions } = this.plan;
    cut.reset(this.bar, directions?.[input]);
    const varies =
      histogram && !cut.direction
        ? this.layout!.dense.findCut(histogram, input, node, minLeaf, cut)
        : this.findCut(node, binned.bytes, input, binned.inputCount, minLeaf, cut);
    if (cut.bin >= 0) this.accept(input, binTest(input, cut.bin, cut.gapsGoLeft), 0);
    return varies;
  }

  private tryLevels(input: number, codes: Int32Array): boolean {
    const { node, cut, ranking } = this;
    ranking.rank(
      node,
      codes,
      node.hasManyClasses ? node.values[node.sample[node.start + this.rng.below(node.size)]] : 0,
    );
    if (ranking.count < 2) return false;
    const chanceGain = ranking.chanceGain(node);
    cut.reset(this.bar + chanceGain);
    this.findCut(node, ranking.bytes, 0, 1, this.minLeaf, cut);
    if (cut.bin >= 0) {
      this.accept(input, ~input, chanceGain);
      // Naming the lighter side keeps the list short, and sends every level that the node lacks the way of most rows.
      this.codes = ranking.codesOnSide(cut.bin, 2 * cut.leftWeight <= node.weight);
    }
    return true;
  }

  private accept(input: number, test: number, chanceGain: number): void {
    this.input = input;
    this.test = test;
    this.gain = Math.max(0, this.cut.gain - this.toll);
    this.merit = this.gain - chanceGain;
  }
}
