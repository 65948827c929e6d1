import { defineTask, type Work } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { softmax } from '../../numeric/softmax';
import type { PackedTriangle } from '../../numeric/substitute';
import type { DesignColumn } from '../../table/design';
import type { Frame } from '../../table/frame';
import { predictInBlocks } from '../blocks';
import { basisSpace, HEIGHT } from '../regression/basis';

/** A normal distribution for each class that has rows. */
export interface QuadraticModel {
  classCount: number;
  /** The intercept comes first. */
  design: DesignColumn[];
  normals: {
    code: number;
    /** The R of a basis X = ZR in which the class has mean 0 and unit covariance. Its first row holds the means. */
    factor: PackedTriangle;
    /** The log of the prior times the density at the mean, up to a constant. */
    peak: number;
  }[];
}

const BLOCK_ROWS = 16_384;
/** A row so far from every class that its distances overflow is as near to one as to another. */
const FARTHEST = 1e300;

function scoreRows(scores: Float64Array, block: Float64Array, width: number, peak: number): void {
  for (let row = 0; row < scores.length; row++) {
    let distance = 0;
    for (let j = 1; j < width; j++) distance += block[j * HEIGHT + row] * block[j * HEIGHT + row];
    scores[row] = peak - (distance < FARTHEST ? distance : FARTHEST) / 2;
  }
}

const weigh = defineTask(
  'discriminant.weigh',
  function* (frame: Frame, { classCount, design, normals }: QuadraticModel) {
    const prediction = Array.from({ length: classCount }, () => new Float64Array(frame.rowCount));
    for (const { code, factor, peak } of normals) {
      const { block, load } = basisSpace({ ...frame, intercept: true }, { design, factor });
      for (const [start, end] of blocksOf(frame.rowCount, HEIGHT)) {
        load(start, end);
        scoreRows(prediction[code].subarray(start, end), block, design.length, peak);
        yield;
      }
    }
    softmax(
      normals.map(({ code }) => prediction[code]),
      frame.rowCount,
    );
    return prediction;
  },
);

export const quadraticCost = (rows: number, width: number, classes: number) => rows * classes * width * (4 + width / 6);

export function predictQuadratic(model: QuadraticModel, frame: Frame, work: Work) {
  const cost = quadraticCost(frame.rowCount, model.design.length, model.normals.length);
  return predictInBlocks(weigh, model, frame, { outputs: model.classCount, blockRows: BLOCK_ROWS, cost }, work);
}
