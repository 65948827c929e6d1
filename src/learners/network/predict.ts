import { defineTask, type Work } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { softmax } from '../../numeric/softmax';
import { padded } from '../../numeric/tiles';
import type { Frame } from '../../table/frame';
import { predictInBlocks } from '../blocks';
import type { Prediction } from '../prediction';
import { loadInputs, type Encoding } from './encode';
import type { Pass } from './epoch';
import { CHUNK, Net, type Architecture } from './net';
import { rowCost } from './shape';

export interface NetworkModel extends Architecture {
  encoding: Encoding;
  /** Laid out as `networkShapeOf` says. */
  parameters: Float32Array;
}

const BLOCK_ROWS = 8192;

const outputsOf = ({ classes }: NetworkModel) => Math.max(1, classes);

/** The predictions for the first `rowCount` rows of a net's order. */
export function* predictLoaded(net: Net, model: NetworkModel, rowCount: number): Pass<Prediction> {
  const prediction = Array.from({ length: outputsOf(model) }, () => new Float64Array(rowCount));
  const width = padded(prediction.length);
  const { centre, spread } = model.encoding.target;
  for (const [start, end] of blocksOf(rowCount, CHUNK)) {
    net.forward(start, end - start);
    // The second of two classes reads its score of 0 from the padding.
    prediction.forEach((values, k) => {
      for (let row = start; row < end; row++) values[row] = centre + spread * net.scores[(row - start) * width + k];
    });
    yield end / rowCount;
  }
  if (model.classes) softmax(prediction, rowCount);
  return prediction;
}

const predictBlock = defineTask('network.predict', function* (frame: Frame, model: NetworkModel) {
  const net = new Net(model, frame.rowCount);
  net.parameters.set(model.parameters);
  yield* loadInputs(net, model.encoding, frame);
  return yield* predictLoaded(net, model, frame.rowCount);
});

export function predictNetwork(model: NetworkModel, frame: Frame, work: Work) {
  const cost = frame.rowCount * (rowCost(model.sizes) + 10 * model.sizes[0]);
  return predictInBlocks(predictBlock, model, frame, { outputs: outputsOf(model), blockRows: BLOCK_ROWS, cost }, work);
}
