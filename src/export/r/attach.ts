import { analysisFor } from '../../analyses/registry';
import { secretOf, stepsSeenBy } from '../../steps/lineage';
import { switchedOn, type StepOptions } from '../../steps/registry';
import { poseQuestion } from '../../validation/question';
import { classCuesOf } from '../../validation/two-classes';
import { CLUSTER_CODE, columnsOf } from './clusters';
import { block, column, comment, logical, text, texts, type Code } from './code';
import { learnerCode } from './learner';
import type { Project } from './project';
import { translate } from './translate';

type Attach = Extract<StepOptions, { kind: 'attach' }>;

/** Adds an analysis's output to `data`, learned from `train`. */
export async function attachedCode(project: Project, step: Attach, before: readonly StepOptions[]): Promise<Code> {
  const options = project.recipe.analyses.find(({ id }) => id === step.analysis)!;
  const { outputs } = analysisFor(options).attachment!;
  const output = step.output ?? Object.keys(outputs)[0];
  const into = step.into?.trim() || outputs[output].into;
  const seen = stepsSeenBy(options.id, before);
  const full = await project.prepared(seen);
  const table = { ...full, columns: full.columns.filter(({ name }) => !secretOf(step)?.isToldBy(name)) };
  const ownSteps = switchedOn(options.steps).length > 0 && comment("The analysis's own steps are not repeated here.");

  if (options.kind === 'model') {
    const posed = await poseQuestion(
      options.formula,
      project.linked(seen),
      { kind: 'none' },
      project,
      classCuesOf(options),
    );
    const hidden = full.columns.filter((known) => !table.columns.includes(known)).map(({ name }) => name);
    const marks = 'column' in options.validation ? [options.validation.column] : [];
    const question = { ...posed, leftOut: [...posed.leftOut, ...hidden, ...marks] };
    const { code } = learnerCode(options.learner, question, 'function(held_out) data', false);
    return [
      ownSteps,
      comment('No row is predicted by a fit that saw it. R draws the folds, and does not relearn the steps above.'),
      `learner <- ${code}`,
      `data <- add_predictions(data, learner, held_out, ${text(output)}, into = ${text(into)})`,
    ];
  }

  const isPlain =
    !('input' in options && options.input !== 'columns') && !('distance' in options && options.distance === 'gower');
  if (!isPlain || !('standardize' in options) || output === 'probabilities')
    return comment("This script has no equal of this result. The nearest is to read Assay's prepared data.");
  const placed = [
    ownSteps,
    `columns <- ${texts(columnsOf(table, options))}`,
    'train <- train[complete.cases(train[columns]), ]',
    `place <- scaler(train[columns], standardize = ${logical(options.standardize)})`,
  ];
  if (options.kind === 'pca' || options.kind === 'mds') {
    const count = options.kind === 'pca' ? options.components : options.dimensions;
    return [
      placed,
      options.kind === 'mds' &&
        comment(
          'R cannot place new rows on a map. The nearest is principal components: classical scaling, but for signs.',
        ),
      `axes <- prcomp(place(train[columns]), rank. = ${count})`,
      'axes$rotation <- signed(axes$rotation)',
      `data[paste0(${text(into)}, seq_len(ncol(axes$rotation)))] <- as.data.frame(predict(axes, place(data[columns])))`,
    ];
  }
  const fit = translate(CLUSTER_CODE, analysisFor(options), options, table);
  const fitted = block('clusters <- local({', ['data <- train', fit?.output, 'clusters'], '})');
  const names = 'names' in options && options.names?.length ? `, names = ${texts(options.names)}` : '';
  const byCentre = options.kind === 'kmeans';
  return [
    placed,
    fitted,
    !byCentre && comment('A row that the clustering never saw joins the nearest row that it did.'),
    `${column(into)} <- join_clusters(place(data[columns]), place(train[columns]), clusters, by_centre = ${logical(byCentre)}${names})`,
  ];
}
