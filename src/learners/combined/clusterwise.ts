import * as z from 'zod';
import { tex, type Guide } from '../../core/guide';
import { isProblem } from '../../core/problem';
import { quotedList } from '../../core/words';
import { mapLimited } from '../../core/work';
import { partition } from '../../numeric/groups';
import { indicesWhere, takeCodes } from '../../numeric/indices';
import { GAP, takeColumn } from '../../table/column';
import { designWidth } from '../../table/design';
import { takeFrame, takeTraining, type Frame, type Training } from '../../table/frame';
import { dropUnusedLevels, levelCounts, withLevels } from '../../table/levels';
import { costToFit, defineLearner, type FitContext } from '../learner';
import type { Prediction } from '../prediction';
import { positiveOption } from '../regression/options';
import { clusterOptions, clustersOf, findClusters, type Clusters } from './clusters';
import { checkTarget, withPositiveClass, type MemberOptions, type MemberLearners } from './members';

const CLUSTERS_AT_ONCE = 4;

/** What is fitted in each cluster unless the recipe says. */
export const usualMember = (hasClasses: boolean) => ({ kind: hasClasses ? 'logistic' : 'linear' });

interface Model {
  kind: string;
  clusters: Clusters;
  /** For each cluster that could be fitted, its model and the levels that it knows of each category. */
  parts: ({ model: unknown; levels: (readonly string[] | undefined)[] } | undefined)[];
  /** The model of all rows, where some row may need it. */
  single?: unknown;
}

export interface ClusterwiseSummary {
  rows: number;
  sizes: number[];
  centers: Record<string, number>[];
  /** The learner's own summary for each cluster, or null where it could not be fitted. */
  models: unknown[];
}

/** Columns that only the clustering reads come last, in no term. */
const formulaPart = <Rows extends Frame>(frame: Rows): Rows => ({
  ...frame,
  inputs: frame.inputs.slice(0, 1 + frame.terms.flat().reduce((last, input) => Math.max(last, input), -1)),
});

function trainingOn(training: Training, rows: Int32Array): Training {
  const own = takeTraining(training, rows);
  return { ...own, inputs: own.inputs.map((input) => (input.type === 'category' ? dropUnusedLevels(input) : input)) };
}

const levelsOf = ({ inputs }: Frame) => inputs.map((input) => (input.type === 'category' ? input.levels : undefined));

const guide: Guide = {
  does: 'It groups the training rows by k-means, without the target, and fits one model in each cluster. A new row goes to the model of the nearest centre.',
  formula: [tex`\hat f(x) = f_{c(x)}(x) \qquad c(x) = \operatorname*{arg\,min}_k \; \lVert x - \mu_k \rVert`],
  where: tex`$\mu_k$ is the centre of cluster $k$, and $f_k$ its model. Distances use the clustering columns, standardized by default.`,
  use: 'Where segments, such as kinds of store, may follow different rules.',
  avoid: 'With few rows, since each model learns from only a part of them. Predictions jump at a cluster’s border.',
  read: 'Each cluster is scored by its own model and by a single model of all rows. The split is worth keeping only where the own models win on held-out rows.',
  sources: ['MacQueen (1967). Some methods for classification and analysis of multivariate observations.'],
};

export function clusterwiseOf(members: MemberLearners) {
  const memberFor = (learner: MemberOptions | undefined, hasClasses: boolean) =>
    learner ?? members.options.parse(usualMember(hasClasses));
  return defineLearner({
    guide,
    options: z
      .strictObject({
        kind: z.literal('clusterwise'),
        learner: members.options.optional().meta({ title: 'In each cluster', widget: 'member' }),
        ...clusterOptions,
        positive: positiveOption,
      })
      .meta({ title: 'Clusterwise model', description: 'Groups the rows by k-means, and fits each group apart.' }),
    targets: ['number', 'category'],
    takesGaps: false,
    space: () => ({ k: [1, 2, 3, 4, 5, 6, 8] }),
    reads: ({ columns }) => columns ?? [],
    cost(size, { learner, k, starts }) {
      const member = memberFor(learner, size.classes > 1);
      return (
        2 * costToFit(members.learnerFor(member), size, member) + starts * size.rows * (200 + 3 * (k + 4) * size.inputs)
      );
    },

    async fit(given, options, { work, reported }) {
      const member = memberFor(options.learner, given.target.type === 'category');
      const learner = members.learnerFor(member);
      checkTarget(given.target, learner);
      const chosen = withPositiveClass(learner, member, options.positive);
      const [silent, clustering, fitting, standingIn] = work.unwatched().split([0, 1, 2, 1]);
      const { clusters, centers, notes } = await findClusters(given, options, clustering);
      const groups = partition(await clustersOf(clusters, given, silent), centers.length);
      const training = formulaPart(given);
      const allLevels = levelsOf(training);
      const shares = fitting.split(groups.map(({ length }) => length));
      const fitTo = (rows: Training, context: FitContext) => learner.fit(rows, chosen, context);

      const fitAll = () => fitTo(training, { work: standingIn, reported: false });
      const lacksLevel = (rows: Int32Array) =>
        training.inputs.some((input) => input.type === 'category' && levelCounts(takeColumn(input, rows)).includes(0));
      // Where it is sure to be needed it goes first, since it is the likeliest to be refused for its size.
      let single = !learner.takesGaps && groups.some(lacksLevel) ? await fitAll() : undefined;
      const fits = await mapLimited(groups, CLUSTERS_AT_ONCE, async (rows, c) => {
        const own = trainingOn(training, rows);
        const levels = levelsOf(own);
        try {
          if (rows.length === 0) return { failure: 'It has no rows.' };
          return { levels, fit: await fitTo(own, { work: shares[c], reported }) };
        } catch (error) {
          if (isProblem(error)) return { failure: error.message };
          throw error;
        }
      });
      const lacking = training.inputs.filter((_, j) =>
        fits.some(({ levels }) => levels && levels[j]?.length !== allLevels[j]?.length),
      );
      if (fits.some(({ fit }) => !fit)) single ??= await fitAll();

      fits.forEach(({ fit, failure }, c) => {
        const own = fit ? (fit.notes ?? []) : [`${failure} The model of all rows stands in.`];
        notes.push(...own.map((note) => `Cluster ${c + 1}: ${note}`));
      });
      if (lacking.length && !learner.takesGaps) {
        notes.push(
          `Not every cluster has every level of ${quotedList(lacking.map(({ name }) => name))}. ` +
            'A row with a level new to its cluster is predicted by the model of all rows.',
        );
      }
      const parts = fits.map(({ fit, levels }) => fit && { model: fit.model, levels });
      const model: Model = { kind: member.kind, clusters, parts, single: single?.model };
      const summary: ClusterwiseSummary = {
        rows: training.rowCount,
        sizes: groups.map(({ length }) => length),
        centers,
        models: fits.map(({ fit }) => fit?.summary ?? null),
      };
      // Each further cluster costs an intercept too.
      const inputCount = fits.reduce((sum, { fit }) => sum + 1 + (fit?.inputCount ?? designWidth(training)), -1);
      return { model, summary, inputCount, notes };
    },

    groupsOf: ({ clusters }, frame, work) => clustersOf(clusters, frame, work),

    async predict(model, given, work) {
      const learner = members.learnerFor(model);
      const [placing, standingIn, ...shares] = work.split([1, 0, ...model.parts.map(() => 1)]);
      const groups = partition(await clustersOf(model.clusters, given, placing), model.parts.length);
      const frame = formulaPart(given);
      const isLeft = new Uint8Array(frame.rowCount).fill(1);
      let all: Prediction | undefined;
      function put(rows: Int32Array, predicted: Prediction) {
        all ??= predicted.map(() => new Float64Array(frame.rowCount));
        predicted.forEach((values, k) => rows.forEach((row, i) => (all![k][row] = values[i])));
        for (const row of rows) isLeft[row] = 0;
      }
      for (const [c, part] of model.parts.entries()) {
        if (!part) continue;
        const taken = takeFrame(frame, groups[c]);
        const inputs = taken.inputs.map((input, j) =>
          input.type === 'category' ? withLevels(input, part.levels[j]!) : input,
        );
        const isKnown = (i: number) => inputs.every((input) => input.type === 'number' || input.codes[i] !== GAP);
        const known = indicesWhere(taken.rowCount, (i) => learner.takesGaps || isKnown(i));
        if (known.length === 0) continue;
        const predicted = await learner.predict(part.model, takeFrame({ ...taken, inputs }, known), shares[c]);
        put(takeCodes(groups[c], known), predicted);
      }
      const left = indicesWhere(frame.rowCount, (row) => isLeft[row]);
      if (left.length) put(left, await learner.predict(model.single, takeFrame(frame, left), standingIn));
      return all!;
    },
  });
}
