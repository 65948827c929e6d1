import { isUnsupported, titleOf } from '../../core/kinds';
import { checkTarget } from '../../learners/combined/members';
import { learnerFor, type LearnerOptions } from '../../learners/registry';
import { metricOf } from '../../metrics/catalog';
import { metricFor } from '../../metrics/choice';
import { classWeightsFor } from '../../validation/class-weights';
import { tuningExtentOf } from '../../validation/extent';
import { gridPoints } from '../../validation/grid';
import { classesOf, type Question } from '../../validation/question';
import { block, call, callWith, comment, text, texts, type Code } from './code';
import { formulaCode, INVERSES } from './formula';
import type { LearnerCode, LearnerSetting } from './learner-code';
import { BASELINE, LEARNER_CODE } from './learners';
import { translate } from './translate';

/** What the analysis decides for each of its learners. */
interface Asking {
  /** R for the function of its steps. */
  prepare: string;
  fillsGaps: boolean;
  /** The analysis's own question, which settles how classes are scored. */
  shared: Question;
  /** From `innerFoldsCode`. */
  innerFolds?: Code;
  smearing: boolean;
}

export function positiveOf(question: Question): string | undefined {
  const classes = classesOf(question);
  return classes.length === 2 ? classes[question.positive] : undefined;
}

/** The arguments of `score` that a cut-off does not change. */
export function classArguments(question: Question): string[] {
  const [positive, strays] = [positiveOf(question), question.strays.map((code) => classesOf(question)[code])];
  if (positive !== undefined) return [`positive = ${text(positive)}`];
  return strays.length ? [`too_rare = ${texts(strays)}`] : [];
}

function learnFunction(options: LearnerOptions, question: Question, asking: Asking): LearnerCode & { code: string } {
  const definition = learnerFor(options);
  checkTarget(question.actual, definition);
  const classes = classesOf(question).length;
  const setting: LearnerSetting = {
    classes,
    positive: positiveOf(asking.shared),
    training: () => ({
      ...question.frame,
      target: question.actual,
      rowNumbers: question.table.rowNumbers,
      classWeights: classWeightsFor(question.actual, options.classWeights),
    }),
    weighs: Boolean(classes && options.classWeights && definition.takesClassWeights),
    member: (member) => learnFunction(member as LearnerOptions, question, asking).code,
  };
  const translated = translate(LEARNER_CODE, definition, options, setting);
  const written = isUnsupported(translated) ? BASELINE(setting) : translated.output;
  const code = block('function(formula, train, new) {', [
    isUnsupported(translated)
      ? [
          comment(`This script has no equal of "${titleOf(definition)}". ${translated.reason}`),
          comment('The baseline stands in: put your own here.'),
        ]
      : translated.missed(),
    written.fit,
    call('list', 'model = model', `predicted = ${written.predicted}`, written.inputs && `inputs = ${written.inputs}`),
  ]);
  return { ...written, code };
}

function tuningCode(options: LearnerOptions, question: Question, asking: Asking): Code {
  const { tune } = options;
  if (!tune) return false;
  const metric = metricFor(question.actual.name, classesOf(question).length, tune.metric);
  const points = gridPoints(options, tune, tuningExtentOf(question));
  const candidates = points.map(({ values, learner }, at) => [
    comment(JSON.stringify(values)),
    `${learnFunction(learner, question, asking).code}${at < points.length - 1 ? ',' : ''}`,
  ]);
  return [
    comment(`Tuning tries each candidate in full on inner folds, and keeps the best by ${metric}.`),
    `metric = "${metric}", better = "${metricOf(metric).better}",`,
    classArguments(asking.shared).map((argument) => `${argument},`),
    block('candidates = list(', candidates, '),'),
  ];
}

function weightsCode(given: NonNullable<LearnerOptions['classWeights']>): string {
  if (given === 'balanced') return '"balanced"';
  return `setNames(${callWith('c', Object.values(given).map(String))}, ${texts(Object.keys(given))})`;
}

/** A learner as the list that the script's `fit_and_test` takes. */
export function learnerCode(options: LearnerOptions, question: Question, asking: Asking) {
  const { prepare, fillsGaps, smearing } = asking;
  const { takesGaps, takesClassWeights } = learnerFor(options);
  const { code, show, needsFilling } = learnFunction(options, question, asking);
  const formula = formulaCode(question);
  const { scale } = question.formula;
  const { classWeights, resample, calibrate } = options;
  const hasClasses = classesOf(question).length > 0;
  const gaps = needsFilling ? 'fill' : takesGaps ? 'keep' : fillsGaps || options.fillGaps ? 'fill' : 'skip';
  const fields = [
    `formula = ${formula.code},`,
    `prepare = ${prepare},`,
    formula.hasParts && 'expand = with_parts,',
    formula.factors.length > 0 && `factors = ${texts(formula.factors)},`,
    scale && `undo = ${INVERSES[scale]},`,
    smearing && !hasClasses && 'smear = smeared,',
    classWeights &&
      hasClasses &&
      `class_weights = ${weightsCode(classWeights)},${takesClassWeights ? '' : ' reweigh_after = TRUE,'}`,
    `gaps = ${text(gaps)},${needsFilling ? " # Assay's trees take gaps as they are, but these cannot." : ''}`,
    hasClasses && resample && `resample = resampled, resample_way = "${resample}",`,
    hasClasses && calibrate && `calibrate = calibrated, calibrator = ${calibrate}_calibrator,`,
    asking.innerFolds,
    tuningCode(options, question, asking),
    `learn = ${options.tune ? 'NULL' : code}`,
  ];
  return { code: block('list(', fields, ')'), show };
}
