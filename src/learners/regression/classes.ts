import { keyed } from '../../core/records';
import { quotedList } from '../../core/words';
import type { Work } from '../../core/work';
import { softmax } from '../../numeric/softmax';
import type { CategoryColumn } from '../../table/column';
import type { DesignColumn } from '../../table/design';
import type { Frame, Training } from '../../table/frame';
import { levelCounts } from '../../table/levels';
import type { Prediction } from '../prediction';
import { linearPredictor } from './linear-predictor';

/** The classes of some training rows, as a model of their odds sees them. */
export interface ClassCoding {
  /** The classes that have a linear predictor of their own. */
  modelled: number[];
  /** The class whose predictor is zero. A class that is neither has no rows, and no probability. */
  reference?: number;
  /** What a row of each class counts for. The mean over the rows is 1. */
  weights: number[];
  /** Each class's weighted share of the rows. */
  shares: number[];
}

/** The first class is the reference, unless it is the positive one of two. `symmetric` gives three or more none. */
export function classCodingOf(training: Training, positive: string | undefined, symmetric = false): ClassCoding {
  const target = training.target as CategoryColumn;
  const totals = Array.from(
    levelCounts(target),
    (count, code) => count && count * (training.classWeights?.[code] ?? 1),
  );
  const total = totals.reduce((sum, value) => sum + value, 0);
  const present = [...totals.keys()].filter((code) => totals[code] > 0);
  if (target.levels.length === 2 && positive === target.levels[0]) present.reverse();
  const reference = symmetric && present.length > 2 ? undefined : present.shift();
  return {
    modelled: present,
    reference,
    weights: totals.map((_, code) => ((training.classWeights?.[code] ?? 1) * training.rowCount) / total),
    shares: totals.map((value) => value / total),
  };
}

export interface OddsModel extends Pick<ClassCoding, 'modelled' | 'reference'> {
  classCount: number;
  design: DesignColumn[];
  /** For each modelled class. */
  coefficients: Float64Array[];
}

export async function predictClasses(model: OddsModel, frame: Frame, work: Work): Promise<Prediction> {
  const { design, modelled, reference } = model;
  const prediction: Prediction = Array.from({ length: model.classCount }, () => new Float64Array(frame.rowCount));
  const parts = work.split(modelled.map(() => 1));
  for (const [at, code] of modelled.entries()) {
    prediction[code] = await linearPredictor({ design, coefficients: model.coefficients[at] }, frame, parts[at]);
  }
  softmax(
    prediction.filter((_, code) => code === reference || modelled.includes(code)),
    frame.rowCount,
  );
  return prediction;
}

/** A summary's coefficients: one equation for a number or two classes, and otherwise one for each modelled class. */
export function equationsByClass<Equation>(
  levels: readonly string[],
  classes: ClassCoding | undefined,
  equations: Equation[],
) {
  const names = classes?.modelled.map((code) => levels[code]);
  return {
    modelledClasses: names,
    referenceClass: classes?.reference === undefined ? undefined : levels[classes.reference],
    coefficients: equations.length === 1 ? equations[0] : undefined,
    coefficientsByClass: equations.length > 1 ? keyed(names!, (_, a) => equations[a]) : undefined,
  };
}

export function classNotes({ target }: Training, { shares }: ClassCoding): string[] {
  const absent = (target as CategoryColumn).levels.filter((_, code) => shares[code] === 0);
  return absent.length ? [`No training row has ${quotedList(absent)}, which the model therefore never predicts.`] : [];
}
