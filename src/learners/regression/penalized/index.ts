import * as z from 'zod';
import { keyed } from '../../../core/records';
import { quotedList } from '../../../core/words';
import type { Work } from '../../../core/work';
import { orNull } from '../../../numeric/summary';
import type { DesignColumn } from '../../../table/design';
import type { Frame, Training } from '../../../table/frame';
import type { FitContext, Learner } from '../../learner';
import { columnScalesOf, standardized, varies } from '../basis';
import { additiveLine } from '../../shapley/line';
import { classCodingOf, classNotes, equationsByClass, predictClasses, type OddsModel } from '../classes';
import { linearPredictor, type Combination } from '../linear-predictor';
import { designLayoutOf } from '../layout';
import { logLossCost } from '../log-loss';
import { unfinishedNotes } from '../newton';
import { positiveOption, referenceOption } from '../options';
import { reductionCost } from '../reduce';
import { bestByFolds, isNearSeparation } from './cross-validate';
import { logLosses, squaredLosses } from './losses';
import { fitAt, PATH_LENGTH, regularizationPath, type Shrinking, type PathPoint } from './path';
import { inRowSpace, type Recast } from './row-space';

/** What ridge, the lasso and the elastic net all ask. */
export const penalizedOptions = {
  lambda: z.number().positive().max(1e100).optional().meta({
    title: 'Penalty (λ)',
    description:
      'More shrinks the coefficients further. By default it is chosen by corrected AIC, or by folds where classes nearly separate.',
    placeholder: 'Automatic',
  }),
  reference: referenceOption,
  positive: positiveOption,
};

type Options = z.output<z.ZodObject<typeof penalizedOptions>> &
  ({ kind: 'ridge' | 'lasso' } | { kind: 'elastic-net'; mix: number });

export const mixOf = (options: Options) =>
  options.kind === 'elastic-net' ? options.mix : Number(options.kind === 'lasso');

/** A penalty, with a point to start its fit from. */
interface Choice extends Pick<PathPoint, 'lambda' | 'point'> {
  by?: 'aicc' | 'folds';
  logLosses?: number[];
}

const MOST_DRAWN = 60;

/** The paths of the slopes that get furthest from zero, for one standard deviation of their columns. */
function pathView(path: PathPoint[], { isSlope, unit }: Shrinking, nameOf: (j: number) => string, heldOut?: number[]) {
  const slopes = [...isSlope.keys()].filter((j) => isSlope[j]);
  const lines = slopes.map((j) => ({ name: nameOf(j), values: path.map(({ point }) => point[j] * unit) }));
  const area = ({ values }: { values: number[] }) => values.reduce((sum, value) => sum + Math.abs(value), 0);
  return {
    lambdas: path.map(({ lambda }) => lambda),
    aicc: path.map(({ aicc }) => orNull(aicc)),
    /** The first penalties' log losses over folds, where those chose. */
    heldOut,
    lines: lines.sort((a, b) => area(b) - area(a)).slice(0, MOST_DRAWN),
    lineCount: slopes.length,
  };
}

export type PathView = ReturnType<typeof pathView>;

/** All inputs but those that the penalty took every coefficient of. */
function selectedInputs({ inputs }: Training, design: readonly DesignColumn[], coefficients: readonly Float64Array[]) {
  const inputsOf = (columns: readonly DesignColumn[]) =>
    new Set(columns.flatMap(({ parts }) => parts.map(({ input }) => input)));
  const offered = inputsOf(design);
  const weighted = inputsOf(design.filter((_, j) => coefficients.some((values) => values[j] !== 0)));
  return [...inputs.keys()].filter((input) => weighted.has(input) || !offered.has(input));
}

async function fit(training: Training, options: Options, { work, viewed }: FitContext) {
  const { target, intercept, rowCount: rows } = training;
  const { design: offered, summary: layout, notes } = designLayoutOf(training, options.reference);
  const traces = viewed || options.lambda === undefined;
  const [measuring, rotating, preparing, tracing, checking, fitting] = work.split([1, 1, 2, traces ? 20 : 0, 0, 3]);
  const spreads = await columnScalesOf(training, offered, measuring);
  const kept = [...offered.keys()].filter((j) => varies(spreads[j]));
  const design = kept.map((j) => offered[j]);
  const columns = { design, spreads: kept.map((j) => spreads[j]) };
  const classes = target.type === 'category' ? classCodingOf(training, options.positive, true) : undefined;
  const recast: Recast =
    options.kind === 'ridge' && design.length > rows + 1
      ? await inRowSpace(training, columns, rotating)
      : { training, columns, restore: (point) => point };
  const losses = classes
    ? await logLosses(recast.training, recast.columns, classes, preparing)
    : await squaredLosses(recast.training, recast.columns, preparing);
  const slopesOf = (point: Float64Array, width: number) => Array.from(point, (_, j) => !intercept || j % width > 0);
  const isSlope = slopesOf(losses.start, losses.width);
  const pinsFirst = intercept && classes !== undefined && classes.reference === undefined;
  const problem = { ...losses, mix: mixOf(options), rows, isSlope, pinsFirst };

  const path = traces ? await regularizationPath(problem, tracing) : [];
  async function choosePenalty(): Promise<Choice> {
    if (options.lambda !== undefined) return { lambda: options.lambda, point: losses.start };
    const least = path.reduce((best, stop) => (stop.aicc < best.aicc ? stop : best));
    if (!classes || !isNearSeparation(problem, least)) return { ...least, by: 'aicc' };
    const lossesOn = (part: Training) => logLosses(part, recast.columns, classes, checking);
    return { ...(await bestByFolds(problem, path, recast.training, lossesOn, checking)), by: 'folds' };
  }
  const { lambda, point: from, by, logLosses: heldOut } = await choosePenalty();
  const stop = await fitAt(problem, lambda, from, 1e-10, fitting);
  const point = recast.restore(stop.point);
  const isShown = slopesOf(point, design.length);
  const coefficients = losses.coefficientsAt(standardized(design, columns.spreads), point);

  const placeOf = new Map(kept.map((j, place) => [j, place]));
  const equations = coefficients.map((values) =>
    keyed(layout.coefficientNames, (_, j) => {
      const estimate = values[placeOf.get(j) ?? -1] ?? 0;
      const spread = spreads[j].scale * (classes ? Math.sqrt(rows / (rows - 1)) : 1 / losses.unit);
      return { estimate, standardized: intercept && j > 0 ? orNull(estimate * spread) : null };
    }),
  );
  const levels = target.type === 'category' ? target.levels : [];
  const constant = layout.coefficientNames.filter((_, j) => !placeOf.has(j));
  if (constant.length) notes.push(`${quotedList(constant)} never varied, and got no weight.`);
  const nameOf = (j: number) => {
    const { name } = design[j % design.length];
    return coefficients.length > 1 ? `${name} (${levels[classes!.modelled[Math.floor(j / design.length)]]})` : name;
  };
  const model: Combination | OddsModel = classes
    ? { ...classes, classCount: levels.length, design, coefficients }
    : { design, coefficients: coefficients[0] };
  return {
    model,
    summary: {
      ...layout,
      lambda,
      lambdaChosenBy: by,
      ...equationsByClass(levels, classes, equations),
      nonzero: point.filter((value, j) => isShown[j] && value !== 0).length,
      effectiveDf: stop.df,
      aicc: orNull(stop.aicc),
    },
    selected: selectedInputs(training, design, coefficients),
    inputCount: Math.max(0, stop.df - Number(intercept)),
    notes: [...notes, ...(classes ? classNotes(training, classes) : []), ...unfinishedNotes(stop)],
    view: viewed
      ? pathView(
          path.map((each) => ({ ...each, point: recast.restore(each.point) })),
          { ...problem, isSlope: isShown },
          nameOf,
          heldOut,
        )
      : undefined,
  };
}

export type PenalizedSummary = Awaited<ReturnType<typeof fit>>['summary'];

/** All of ridge, the lasso and the elastic net but their options and their usual penalties. */
export const penalized = {
  targets: ['number', 'category'],
  takesGaps: false,
  takesDesign: true,
  takesClassWeights: true,
  cost({ rows, width, classes }, { lambda }: Options) {
    const predictors = classes > 2 ? classes : 1;
    const used = Math.min(width, rows);
    const perStep = (used * predictors) ** 3 / 12 + (classes > 1 ? logLossCost(rows, used, predictors) : 0);
    return reductionCost(rows, width) + (lambda === undefined ? 2 * PATH_LENGTH + 6 : 6) * perStep;
  },
  fit,
  predict: async (model: Combination | OddsModel, frame: Frame, work: Work) =>
    'modelled' in model ? predictClasses(model, frame, work) : [await linearPredictor(model, frame, work)],
  additive: additiveLine,
} satisfies Omit<Learner<Options, Combination | OddsModel>, 'options' | 'guide'>;
