import { fUpperTail } from '../../../numeric/distributions';
import { fStatistic } from '../../../numeric/inference/anova';
import { chiSquareTest } from '../../../numeric/inference/chi-square';
import type { SampleMoments } from '../../../numeric/inference/t-tests';
import { pow } from '../../../numeric/portable';

/** An F test. With infinite residual df it is one of χ²/df. */
export class AssociationTest {
  readonly ratio: number;
  readonly df: number;
  readonly residualDf: number;
  private tail?: number;

  constructor(ratio: number, df: number, residualDf: number, pValue?: number) {
    this.ratio = ratio;
    this.df = df;
    this.residualDf = residualDf;
    this.tail = pValue;
  }

  /** It costs more than the test itself at most nodes, and few inputs need it. */
  get pValue(): number {
    return (this.tail ??= fUpperTail(this.ratio, this.df, this.residualDf));
  }

  /** Roughly the normal deviate with the same tail (Paulson, 1942). It ranks p-values that are too small to hold. */
  get deviate(): number {
    if (this.ratio === Infinity) return Infinity;
    const [root, a, b] = [pow(this.ratio, 1 / 3), 2 / (9 * this.df), 2 / (9 * this.residualDf)];
    return ((1 - b) * root - (1 - a)) / Math.sqrt(b * root * root + a);
  }
}

const [NONE, CERTAIN] = [new AssociationTest(0, 1, Infinity, 1), new AssociationTest(Infinity, 1, Infinity, 0)];

/** Ratios that differ by more than this differ by more than rounding. */
const CLEAR = 1e-6;

export function bySignificance(a: AssociationTest, b: AssociationTest): number {
  const isAlike = a.df === b.df && a.residualDf === b.residualDf && a.residualDf < Infinity;
  if (isAlike && Math.abs(a.ratio - b.ratio) > CLEAR * (1 + a.ratio + b.ratio)) return b.ratio - a.ratio;
  return a.pValue - b.pValue || (a.pValue === 0 && a.deviate !== b.deviate ? b.deviate - a.deviate : 0);
}

/** The analysis of variance's F test that the classes' means are equal. */
export function meansTest(classes: readonly SampleMoments[]): AssociationTest {
  const present = classes.filter(({ count }) => count > 0);
  const test = present.length > 1 && fStatistic(present);
  if (test) return new AssociationTest(test.statistic, test.df, test.residualDf);
  // Nothing varies within the classes, so any difference between them is certain, unless each is a single row.
  const isCertain =
    present.some(({ count }) => count > 1) && present.some(({ mean }) => Math.abs(mean - present[0].mean) > 1e-9);
  return isCertain ? CERTAIN : NONE;
}

/** Pearson's test on counts by level and then class. */
export function independenceTest(counts: readonly Float64Array[]): AssociationTest {
  const classes = [...counts[0].keys()].filter((k) => counts.some((level) => level[k] > 0));
  if (classes.length < 2) return NONE;
  const { statistic, df, pValue } = chiSquareTest(counts.map((level) => classes.map((k) => level[k])));
  return new AssociationTest(statistic / df, df, Infinity, pValue);
}
