import { Problem } from '../../../core/problem';
import { whole } from '../../../core/words';
import { defineTask, runAll, runOne } from '../../../core/work';
import { stratifiedFolds } from '../../../metrics/splits';
import { log } from '../../../numeric/portable';
import { randomStream } from '../../../numeric/random';
import type { Training } from '../../../table/frame';
import type { FitContext } from '../../learner';
import { predictionAt } from '../predict';
import { reportOn } from '../report';
import { treeDataOf, type TreeData } from '../sample';
import { ROOT_NODE, TIE_TOLERANCE } from '../tree';
import { complexities, pruneAt, pruneSparing, prunedLeaves, pruningSequence } from './complexity';
import { foldLosses, pooledLosses, type PruningFold } from './cross-validate';
import { growBinary, type Limits, type BinaryMethod } from './grow';
import { presentOrder } from './node';
import { foldsFor, withLeafSize, type BinaryOptions } from './options';

/** Errors are shares of the root's. */
export interface CpRow {
  cp: number;
  splits: number;
  relativeError: number;
  crossValidatedError: number | null;
  standardError: number | null;
}

export interface Pruning {
  cpTable: CpRow[];
  /** 0 if the table was not cross-validated. */
  folds: number;
  /** The share of rows that the root gets wrong, or its mean squared error. */
  rootError: number;
}

/** After this many rows, each row of the cp table has a twentieth more splits than the last. */
const ROWS_IN_FULL = 100;

function rowsToList(splits: Float64Array, wanted: number): number[] {
  const rows: number[] = [];
  splits.forEach((count, i) => {
    if (i < ROWS_IN_FULL || i === wanted || i === splits.length - 1 || count > 1.05 * splits[rows.at(-1)!])
      rows.push(i);
  });
  return rows;
}

/** The one-standard-error rule: the first row within `allowed` standard errors of the least cross-validated loss. */
function rowWithin(losses: readonly { loss: number; error: number }[], allowed: number): number {
  const least = losses.reduce((best, row) => (row.loss < best.loss * (1 - TIE_TOLERANCE) ? row : best));
  return losses.findIndex(({ loss }) => loss <= (least.loss + allowed * least.error) * (1 + TIE_TOLERANCE));
}

type Size = { rows: number; inputs: number; classes: number };

function growingCost({ rows, inputs, classes }: Size, { maxDepth, cp }: BinaryOptions): number {
  const depth = Math.min(maxDepth, 2 * log(rows + 1), cp > 0 ? 2 - 1.5 * log(cp) : Infinity);
  return 1e5 + rows * inputs * (50 + depth * (classes > 1 ? 10 + 4 * classes : 10));
}

export const binaryCost = (size: Size, options: BinaryOptions) =>
  growingCost(size, options) * (1 + foldsFor(options, size.rows, true));

const sortInput = defineTask('single-trees/sort', presentOrder);

/** A learner's `fit` that grows by `method` and prunes by cost-complexity. Call it at a module's top level. */
export function defineBinaryFit<Options extends BinaryOptions>(
  name: string,
  method: BinaryMethod<Options & Limits>,
  merit?: 'pValue',
) {
  type Job = { sample: TreeData; options: Options & Limits; reported: boolean; sorted: Int32Array[] };
  const grow = defineTask(`${name}/grow`, function* ({ sample, options, reported, sorted }: Job) {
    const { tree, leafOf } = yield* growBinary(sample, options, method, { explains: reported, sorted });
    const complexity = complexities(tree);
    return {
      tree,
      leafOf,
      complexity,
      sequence: pruningSequence(tree, complexity, options.cp * tree.nodes.risk[ROOT_NODE]),
    };
  });
  const validate = defineTask(`${name}/fold`, (fold: number, trial: PruningFold<Options & Limits>) =>
    foldLosses(fold, trial, method),
  );

  return async (training: Training, given: Options, { work, reported, viewed }: FitContext) => {
    if (given.prune !== 'none' && given.folds === 0)
      throw new Problem('Pruning by cross-validation needs folds. Use 2 or more, or prune at a complexity.');
    const [sample, options] = [treeDataOf(training), withLeafSize(given)];
    const { rowCount, inputs, target, classWeights } = sample;
    const cost = growingCost({ rows: rowCount, inputs: inputs.length, classes: classWeights.length }, options);
    const planned = foldsFor(options, rowCount, reported);
    const [sorting, growing, validating] = work.split([0.1, 1, planned]);
    const columns = { units: inputs, count: inputs.length, shared: undefined, cost: 50 * rowCount * inputs.length };
    const sorted = await runAll(sorting, sortInput, columns);
    const { tree, leafOf, complexity, sequence } = await runOne(
      growing,
      grow,
      { sample, options, reported, sorted },
      cost,
    );

    const { prices, splits, risks } = sequence;
    const largest = splits.findLastIndex((count) => count < (options.maxLeaves ?? Infinity));
    const listed = rowsToList(splits, largest);
    const rootRisk = risks[0];
    const folds = rootRisk > 0 ? planned : 0;
    let chosen = largest;
    let losses: ReturnType<typeof pooledLosses> | undefined;
    if (folds > 0) {
      const strata = target.type === 'category' ? target.codes : new Int32Array(rowCount);
      const shared = {
        sample,
        options,
        foldOf: stratifiedFolds({ strata, strataCount: tree.classCount || 1 }, folds, randomStream(options.seed)),
        prices: listed.map((i) => (i === 0 ? Infinity : Math.sqrt(prices[i]) * Math.sqrt(prices[i - 1]))),
      };
      const units = Array.from({ length: folds }, (_, fold) => fold);
      const batch = { units, count: folds, shared, cost: cost * folds };
      losses = pooledLosses(await runAll(validating, validate, batch), rowCount);
      const allowed = losses.slice(0, listed.indexOf(largest) + 1);
      if (options.prune !== 'none') chosen = listed[rowWithin(allowed, Number(options.prune === 'oneSe'))];
    }
    // A step of pruning can take many splits at once, and leave far fewer leaves than the limit, or only the root.
    const stopsShort = options.prune === 'none' && largest < prices.length - 1;
    pruneAt(tree, complexity, prices[chosen + Number(stopsShort)]);
    if (stopsShort) pruneSparing(tree, complexity, prices[chosen], options.maxLeaves! - 1 - splits[chosen]);

    const cpTable = listed.map((i, row): CpRow => ({
      cp: i === prices.length - 1 ? options.cp : prices[i] / rootRisk,
      splits: splits[i],
      relativeError: i === 0 ? 1 : risks[i] / rootRisk,
      crossValidatedError: losses ? losses[row].loss / rootRisk : null,
      standardError: losses ? losses[row].error / rootRisk : null,
    }));
    const report = await reportOn(tree, training, { work, reported, viewed }, merit);
    if (listed.length < prices.length)
      report.notes.push(`The cp table lists ${whole(listed.length)} of the ${whole(prices.length)} pruned trees.`);
    const pruning: Pruning = { cpTable, folds, rootError: rootRisk / rowCount };
    const fitted = reported ? predictionAt(tree, prunedLeaves(tree, leafOf)) : undefined;
    return { ...report, fitted, summary: { ...report.summary, ...pruning } };
  };
}
