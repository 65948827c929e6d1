import * as z from 'zod';
import { LIMITS } from '../../../core/limits';
import { seedOption } from '../../../core/options';
import { Problem } from '../../../core/problem';
import { quoted, quotedList, whole } from '../../../core/words';
import type { Work } from '../../../core/work';
import type { Entrant } from '../../../learners/registry';
import { indicesWhere, placesIn, takeCodes } from '../../../numeric/indices';
import { drawAscending, randomStream, type Random } from '../../../numeric/random';
import { isGap, takeColumn } from '../../../table/column';
import { rowCountOf } from '../../../table/table';
import { fitPredictor } from '../../../validation/predictor';
import { classesOf, type Question } from '../../../validation/question';
import type { AnalysisContext } from '../../context';
import { knownColumnsIn } from '../../predictor';
import { finalLearner, type FinalOptions } from '../final-fit';
import { chosenRowsOf, contributionsOf, overviewOf, reasonsViewOf } from '../shapley/table-rows';
import { openModelStudy, type ModelStudy } from '../study';
import { partialDependence, sensitivity } from './dependence';
import { permutationImportanceOf, shuffledLosses, SHUFFLES } from './importance';
import { modelColumnsAt } from './perturb';

const MOST_INPUTS = 500;
const FOLDS = 5;
const SHUFFLED_CELLS = 2e7;
const DEPENDENCE_ROWS = 200;
const USUAL_CURVES = 6;

export const explainOption = z
  .strictObject({
    columns: z.array(z.string()).max(12).optional().meta({
      title: 'Curves',
      description: 'Up to 12 inputs. A dummy or a computed column stands for the file’s columns behind it.',
      placeholder: 'The top six',
      widget: 'curves',
    }),
    rows: z.array(z.int().min(1).max(1e9)).max(LIMITS.explainedRows).optional().meta({
      title: 'Rows to explain',
      description: 'Row numbers. Each gets its Shapley values, and the first twelve a waterfall.',
      placeholder: 'None',
    }),
    seed: seedOption,
  })
  .optional()
  .meta({
    title: 'Explain',
    description:
      'Which inputs matter, how the prediction changes with each, and the reasons for any row. It fits the model again.',
  });

/** Up to `most` random rows that have a target and pass the test, as ascending places in the question's table. */
function sampleOf({ table, actual }: Question, test: (rowNumber: number) => boolean, most: number, random: Random) {
  const rows = indicesWhere(rowCountOf(table), (row) => test(table.rowNumbers[row]) && !isGap(actual, row));
  return drawAscending(rows, random, most);
}

type Options = FinalOptions & {
  learner: Entrant;
  explain: NonNullable<z.output<typeof explainOption>>;
};

/** The reported fit again, kept this time, with what it was fitted to. */
async function fitToExplain(options: Options, context: AnalysisContext) {
  const [settling, fitting] = context.work.split([0, 1]);
  const study = await openModelStudy(options, { ...context, work: settling });
  const final = await finalLearner(study, options, options.learner, false, context, settling);
  const { posed, plan, learner, settings } = final;
  const classes = classesOf(posed.question);
  const pipeline = await fitPredictor(posed, plan.main, learner, settings, fitting);
  return {
    ...final,
    validation: options.validation,
    pipeline,
    classes,
    output: classes.length ? settings.positive : 0,
  };
}

/** What changing each input does to the predictions. */
async function perturbInputs(
  { posed, plan, validation, learner, settings, pipeline: main, output }: Awaited<ReturnType<typeof fitToExplain>>,
  { columns: asked, seed }: Options['explain'],
  work: Work,
) {
  const [settling, shuffling, sweeping] = work.split([0, 6, 1]);
  const { question } = posed;
  const { base, offered } = main;
  const known = knownColumnsIn(main.corrected, question.table.rowNumbers);
  if (offered.length === 0 || offered.length > MOST_INPUTS) {
    throw new Problem(
      `A model can be explained with 1 to ${MOST_INPUTS} input columns, and this has ${whole(offered.length)}. Turn Explain off.`,
    );
  }
  const unused = asked?.find((name) => !main.behind(name).some((origin) => offered.includes(origin)));
  if (unused !== undefined)
    throw new Problem(`The model does not use ${quoted(unused)}. Choose curves from ${quotedList(offered)}.`);
  const inBase = (rows: Int32Array) => placesIn(base.rowNumbers, takeCodes(question.table.rowNumbers, rows));

  // A single split has its own test rows. Otherwise folds are fitted until enough rows have been held out.
  const isSingle = plan.tested[0] === plan.main || validation.kind === 'date';
  const folds = isSingle ? [plan.main] : await plan.within(plan.main, FOLDS, seed, settling);
  let wanted = Math.round(Math.min(2000, Math.max(100, SHUFFLED_CELLS / (SHUFFLES * offered.length * offered.length))));
  const parts = shuffling.split(folds.flatMap(() => [1, 2]));
  const losses = [];
  for (const [at, fold] of folds.entries()) {
    const random = randomStream(seed, at);
    const rows = sampleOf(question, fold.isTest, wanted, random);
    if (rows.length === 0) continue;
    const pipeline = fold === plan.main ? main : await fitPredictor(posed, fold, learner, settings, parts[2 * at]);
    losses.push(
      await shuffledLosses(
        pipeline,
        modelColumnsAt(main, inBase(rows)),
        takeColumn(question.actual, rows),
        random,
        parts[2 * at + 1],
      ),
    );
    wanted -= rows.length;
  }
  const importance = permutationImportanceOf(offered, losses);

  const random = randomStream(seed, FOLDS);
  const rows = modelColumnsAt(main, inBase(sampleOf(question, plan.main.isTraining, DEPENDENCE_ROWS, random)));
  const drawn = asked?.length
    ? offered.filter((name) => asked.flatMap(main.behind).includes(name))
    : importance.columns.slice(0, USUAL_CURVES).map(({ column }) => column);
  return {
    importance,
    partialDependence: await partialDependence(main, known, rows, drawn, output, sweeping),
    sensitivity: await sensitivity(
      main,
      known,
      rows.map(({ name }) => name),
      output,
      sweeping,
    ),
  };
}

/**
 * A model's explanations. They go through its steps, so that they speak of the file's own columns rather than of dummies.
 * Each is kept apart, so that another row refits nothing.
 */
export async function explain(study: ModelStudy, options: Options, context: AnalysisContext) {
  const { learner } = options;
  const { columns, seed, rows = [] } = options.explain;
  const keys = [
    ['explained', learner],
    ['perturbed', learner, columns, seed],
    ['overview', learner, seed],
  ];
  const weights = [2, 7, 2].map((weight, at) => (study.has(keys[at]) ? 0 : weight));
  const [fitting, perturbing, surveying, choosing] = context.work.split([...weights, 1]);
  const fitted = await study.recall(keys[0], fitting, (_, work) => fitToExplain(options, { ...context, work }));
  const perturbed = await study.recall(keys[1], perturbing, (_, work) => perturbInputs(fitted, options.explain, work));
  const overview = await study.recall(keys[2], surveying, (_, work) => overviewOf(fitted, seed, work));
  const chosen = await chosenRowsOf(fitted, rows, context.viewed, choosing);
  const curved = columns?.length ? perturbed.partialDependence.map(({ column }) => column) : undefined;
  return {
    result: { ...perturbed, contributions: contributionsOf(overview, chosen) },
    view: reasonsViewOf(overview, chosen, curved),
  };
}

type Explained = Awaited<ReturnType<typeof explain>>;
export type Explanation = Explained['result'];
export type ReasonsView = Explained['view'];
