import { checkLimit, LIMITS } from '../../../core/limits';
import { whole } from '../../../core/words';
import type { Work } from '../../../core/work';
import { learnerFor, type LearnerOptions } from '../../../learners/registry';
import type { Additive, Contributions, Link } from '../../../learners/shapley/additive';
import { putNumbers } from '../../../numeric/indices';
import { SCALES, type ScaleName, type Stretch } from '../../../table/expression/scales';
import { rowCountOf, type Table } from '../../../table/table';
import { predictableRows } from '../../../validation/new-inputs';
import type { FittedPipeline } from '../../../validation/predictor';
import { sampledExplainer } from './sampled';

/** What the contributions add up to: the prediction itself, or a score that rises with it. */
export type ShapleyScale = 'prediction' | 'probability' | 'logOdds' | 'votes' | ScaleName | 'score';

/** Shares out a model's predictions among the file's columns. */
export interface Explainer {
  columns: readonly string[];
  method: 'exact' | 'sampled';
  scale: ShapleyScale;
  /** Rough nanoseconds for one row. */
  cost: number;
  /** Refuses more rows than can be explained. */
  check(rowCount: number): void;
  /** `fresh` comes from `freshTable`, and `output` is the class, or 0. A row with no prediction has NaN. */
  contributions(fresh: Table, output: number, work: Work): Promise<Contributions>;
}

const SCALE_NAMES = Object.keys(SCALES) as ScaleName[];
const PREDICTION_COST = 10_000;
const INPUT_COST = 300;

/** A learner's score is taken back towards the target's units as far as that is linear, since sums survive only that. */
function scaleOf(link: Link, { training, undo }: FittedPipeline): { scale: ShapleyScale; stretches: Stretch[] } {
  if (training.target.type === 'category') return { scale: link === 'identity' ? 'probability' : link, stretches: [] };
  const backs = link === 'log' ? [SCALES.log.undo, ...undo] : undo;
  const bend = backs.findIndex((back) => !('unit' in back));
  if (bend < 0) return { scale: 'prediction', stretches: backs as Stretch[] };
  const name = SCALE_NAMES.find((each) => SCALES[each].undo === backs[bend]);
  return { scale: (bend === backs.length - 1 && name) || 'score', stretches: backs.slice(0, bend) as Stretch[] };
}

function exactExplainer(pipeline: FittedPipeline, { link, cost, contributions }: Additive): Explainer {
  const { scale, stretches } = scaleOf(link, pipeline);
  const unit = stretches.reduce((product, stretch) => product * stretch.unit, 1);
  return {
    columns: pipeline.offered,
    method: 'exact',
    scale,
    cost,
    check() {},
    async contributions(fresh, output, work) {
      const [coding, explaining] = work.split([0, 1]);
      const { frame, rows } = await predictableRows(pipeline, fresh, coding);
      const found = await contributions(frame, output, explaining);
      const base = stretches.reduce((value, stretch) => stretch(value), found.base);
      const inUnits = (value: number) => (Number.isFinite(base) ? unit * value : NaN);
      return { base, values: found.values.map((own) => putNumbers(own.map(inUnits), rows, rowCountOf(fresh))) };
    },
  };
}

/**
 * The learner's own exact values are in the file's columns only if each input that it uses is made from just one, and
 * explain the model only if nothing corrects its probabilities afterwards.
 */
async function additiveOf(pipeline: FittedPipeline, learner: LearnerOptions, work: Work) {
  const { sources, used, offered, model, training } = pipeline;
  if (pipeline.calibration || pipeline.weights) return undefined;
  const places = new Map(offered.map((name, at) => [name, at]));
  const origins = sources.map((names) => [...new Set(names.flatMap(pipeline.behind))]);
  if (offered.length === 0 || used.some((at) => origins[at].length !== 1)) return undefined;
  const players = { count: offered.length, of: Int32Array.from(origins, ([name]) => places.get(name) ?? 0) };
  return learnerFor(learner).additive?.(model, training, players, work);
}

async function makeExplainer(pipeline: FittedPipeline, learner: LearnerOptions, work: Work): Promise<Explainer> {
  const additive = await additiveOf(pipeline, learner, work);
  if (additive) return exactExplainer(pipeline, additive);
  const taken = new Set([...pipeline.needed, ...pipeline.helpful]);
  const columns = pipeline.base.columns.map(({ name }) => name).filter((name) => taken.has(name));
  checkLimit(
    columns.length,
    LIMITS.sampledColumns,
    (count) => `Reasons for this model are sampled from its ${count} input columns`,
    'Use fewer, or choose a regression or a model of trees',
  );
  const { predictionsPerRow, contributions } = await sampledExplainer(pipeline, columns, work);
  return {
    columns,
    method: 'sampled',
    scale: pipeline.training.target.type === 'category' ? 'probability' : 'prediction',
    cost: predictionsPerRow * (PREDICTION_COST + INPUT_COST * pipeline.training.inputs.length),
    check: (rowCount) =>
      checkLimit(
        rowCount * predictionsPerRow,
        LIMITS.sampledPredictions,
        (count) => `Reasons for this model are sampled, which for these rows takes ${count} predictions`,
        `Ask for at most ${whole(Math.floor(LIMITS.sampledPredictions / predictionsPerRow))} rows at a time, or choose a regression or a model of trees`,
      ),
    contributions,
  };
}

const explainers = new WeakMap<FittedPipeline, Explainer>();

/** It reads the training rows once, and is then kept for as long as the fit is. */
export async function explainerFor(pipeline: FittedPipeline, learner: LearnerOptions, work: Work): Promise<Explainer> {
  if (!explainers.has(pipeline)) explainers.set(pipeline, await makeExplainer(pipeline, learner, work));
  return explainers.get(pipeline)!;
}
