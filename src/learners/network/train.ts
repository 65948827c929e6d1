import { defineTask } from '../../core/work';
import { sequence } from '../../numeric/indices';
import { randomStream } from '../../numeric/random';
import type { DesignColumn } from '../../table/design';
import type { Frame, Training, Variable } from '../../table/frame';
import { validationRows } from '../early-stopping';
import { learnEncoding, loadInputs, loadTargets } from './encode';
import { epochsOver, meanLoss, type Pass, type RowRange } from './epoch';
import { initialize } from './initialize';
import { Net } from './net';
import type { NetworkSettings } from './options';
import { predictLoaded, type NetworkModel } from './predict';
import { scoresFor } from './shape';
import { baselineLoss } from './convergence';
import { shownLayers, type LossCurve, type NetworkView } from './view';

export interface Job {
  training: Training;
  design: DesignColumn[];
  options: NetworkSettings;
  /** The training rows' predictions are wanted. */
  reported?: boolean;
  /** Only ever scored, for the curve. */
  test?: { frame: Frame; target: Variable; sampled?: number };
}

/** The network before the first epoch, and after each. */
export interface EpochState {
  kind: 'epoch';
  model: NetworkModel;
}

/** Beyond this, the points of a curve thin out. */
const EVERY_EPOCH_UP_TO = 250;
/** A final loss this many times that of a guess is no fit at all. */
const DIVERGED_RATIO = 10;

/** The net's order of rows runs: those to learn from, those set aside for stopping, the test rows. */
function* setUp({ training, design, options, test }: Job) {
  const { target, rowCount, classWeights } = training;
  const encoding = yield* learnEncoding(training, design, target);
  const classes = target.type === 'number' ? 0 : target.levels.length;
  const sizes = [encoding.inputs.length, ...options.hidden, scoresFor(classes)];
  const architecture = { sizes, activation: options.activation, classes };
  const net = new Net(architecture, rowCount + (test?.frame.rowCount ?? 0));
  yield* loadInputs(net, encoding, training);
  loadTargets(net, encoding, target);
  if (test) {
    yield* loadInputs(net, encoding, test.frame, rowCount);
    loadTargets(net, encoding, test.target, rowCount);
  }
  if (classWeights) net.classWeights.set(classWeights);
  let learning = rowCount;
  if (options.earlyStopping) {
    const { kept, aside } = validationRows(
      net.targets.subarray(0, rowCount),
      classes,
      options.stoppingShare,
      options.seed,
    );
    learning = kept.length;
    net.order.set(kept);
    net.order.set(aside, learning);
  }
  const random = randomStream(options.seed, 1);
  net.dropoutState.set(net.dropoutState.map(() => 1 + random.below(2 ** 32 - 1)));
  for (const layer of net.shape.layers) {
    initialize(net.parameters, layer, options.initializer, random);
    yield;
  }
  const spans: Record<LossCurve['rows'], RowRange> = {
    training: [0, learning],
    stopping: [learning, rowCount],
    test: [rowCount, net.order.length],
  };
  const model: NetworkModel = { ...architecture, encoding, parameters: net.parameters };
  return { net, model, spans, runEpoch: epochsOver(net, learning, options, random) };
}

function viewOf({ training, options, test }: Job, model: NetworkModel, curves: LossCurve[]): NetworkView {
  const { target, classWeights } = training;
  const layers = shownLayers(model);
  return {
    kind: 'network',
    planned: options.epochs,
    curves: curves.filter(({ epochs }) => epochs.length > 0),
    layers,
    inputNames: layers[0].units.map((unit) => model.encoding.inputs[unit].column.name),
    scoreNames: layers.at(-1)!.units.map((unit) => (target.type === 'number' ? target.name : target.levels[unit])),
    isNumber: target.type === 'number',
    isWeighted: classWeights !== undefined,
    sampled: test?.sampled,
  };
}

export const train = defineTask('network.train', function* (job: Job) {
  const { options } = job;
  const { epochs, earlyStopping, patience } = options;
  const { net, model, spans, runEpoch } = yield* setUp(job);
  const curves = (['training', 'stopping', 'test'] as const).map((rows): LossCurve => ({
    rows,
    epochs: [],
    losses: [],
  }));
  const snapshot = () => viewOf(job, model, curves);
  const shown = (loss: number) => (model.classes ? loss : model.encoding.target.spread * Math.sqrt(2 * loss));
  let epoch = 0;

  function* follow<Output>(pass: Pass<Output>, advances = false) {
    for (;;) {
      const { done, value } = pass.next();
      if (done) return value;
      yield { share: (advances ? epoch - 1 + value : epoch) / epochs, snapshot };
    }
  }

  let best = { epoch: 0, loss: Infinity, parameters: net.parameters };
  let isLast = false;
  const state = (): EpochState => ({ kind: 'epoch', model: { ...model, parameters: net.parameters.slice() } });
  yield { share: 0, state };
  while (!isLast) {
    epoch++;
    const losses = { training: yield* follow(runEpoch(), true), stopping: NaN, test: NaN };
    if (!Number.isFinite(losses.training)) return { divergedBy: epoch };
    if (earlyStopping) {
      losses.stopping = yield* follow(meanLoss(net, spans.stopping));
      if (losses.stopping < best.loss) best = { epoch, loss: losses.stopping, parameters: net.parameters.slice() };
    }
    isLast = epoch === epochs || (earlyStopping && epoch - best.epoch >= patience);
    if (isLast || epoch % Math.ceil(epoch / EVERY_EPOCH_UP_TO) === 0) {
      if (job.test) losses.test = yield* follow(meanLoss(net, spans.test));
      for (const curve of curves.filter(({ rows }) => Number.isFinite(losses[rows]))) {
        curve.epochs.push(epoch);
        curve.losses.push(shown(losses[curve.rows]));
      }
    }
    yield { share: epoch / epochs, snapshot, state };
  }

  net.parameters.set(best.parameters);
  const loss = yield* follow(meanLoss(net, spans.training));
  const guess = baselineLoss(net, spans.training);
  if (!(loss <= DIVERGED_RATIO * Math.max(guess, 0.5))) return { divergedBy: epoch };
  net.order.set(sequence(job.training.rowCount));
  return {
    fitted: job.reported ? yield* follow(predictLoaded(net, model, job.training.rowCount)) : undefined,
    model: { ...model, parameters: net.parameters.slice() },
    epochs: { run: epoch, kept: best.epoch || epoch },
    rowsAside: spans.stopping[1] - spans.stopping[0],
    isStuck: guess > 0 && loss > 0.999 * guess,
    view: snapshot(),
  };
});
