type Scored = [slopes: number, scores: number, pitch: number, targets: number, indices: number, rows: number];
type Stepped = [parameters: number, bytes: number];
type Left = [a: number, rowStep: number, depthStep: number];
type Averaged = [meanKept: number, squareKept: number, squareGain: number, epsilon: number];

/** The exports of `assembly/network`, which work in single precision. */
export interface NetworkKernels {
  multiply(
    ...args: [
      out: number,
      start: number,
      startPitch: number,
      ...Left,
      b: number,
      pitch: number,
      rows: number,
      depth: number,
      isSparse: boolean,
    ]
  ): void;
  transpose(out: number, outPitch: number, matrix: number, pitch: number): void;
  addRows(sums: number, matrix: number, pitch: number, rows: number): void;
  gatherRows(out: number, matrix: number, pitch: number, indices: number, rows: number): void;
  activate(kind: number, values: number, pitch: number, units: number, rows: number): void;
  passBack(kind: number, slopes: number, values: number, pitch: number, rows: number): void;
  drawMask(mask: number, bytes: number, share: number, dropoutState: number): void;
  applyMask(out: number, values: number, mask: number, bytes: number): void;
  squaredLoss(...args: [...Scored, scale: number]): number;
  logLoss(...args: [...Scored, scale: number, classes: number, classWeights: number]): number;
  dropFaded(parameters: number, bytes: number): void;
  penalize(gradient: number, weights: number, bytes: number, l1: number, l2: number): void;
  stepMomentum(...args: [...Stepped, rate: number, momentum: number]): void;
  stepScaled(...args: [...Stepped, byMean: number, byGradient: number, ...Averaged]): void;
  stepAdamax(...args: [...Stepped, rate: number, meanKept: number, peakKept: number, epsilon: number]): void;
  stepAdadelta(...args: [...Stepped, rate: number, kept: number, epsilon: number]): void;
}
