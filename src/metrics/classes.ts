import { keyed } from '../core/records';
import { mean, orNull } from '../numeric/summary';
import { profitOf, type Stakes } from './profit';

export const USUAL_CUTOFF = 0.5;

/** How probabilities become classes. With two classes, a row is `positive` above `cutoff`; otherwise the likeliest wins. */
export interface Decision {
  classes: readonly string[];
  positive: number;
  cutoff: number;
  stakes?: Stakes;
}

export function decide(probabilities: readonly Float64Array[], { positive, cutoff }: Decision): Int32Array {
  const decided = new Int32Array(probabilities[0].length);
  if (probabilities.length === 2) {
    const chances = probabilities[positive];
    for (let row = 0; row < decided.length; row++) decided[row] = 1 ^ positive ^ Number(chances[row] > cutoff);
    return decided;
  }
  for (let k = 1; k < probabilities.length; k++)
    for (let row = 0; row < decided.length; row++)
      if (probabilities[k][row] > probabilities[decided[row]][row]) decided[row] = k;
  return decided;
}

/** Rows by actual and then predicted class, flattened. Over several `repeats` they are means. */
export function confusionOf(actual: Int32Array, decided: Int32Array, classCount: number, repeats = 1): Float64Array {
  const counts = new Int32Array(classCount * classCount);
  for (let row = 0; row < actual.length; row++) counts[actual[row] * classCount + decided[row]]++;
  return Float64Array.from(counts, (count) => count / repeats);
}

/** The scores of a confusion matrix. `macroF1` skips the `strays`, and a class that no row has or was given. */
export function scoreDecisions(
  counts: Float64Array,
  { classes, positive, stakes }: Decision,
  strays: readonly number[] = [],
) {
  const cell = (actual: number, predicted: number) => counts[actual * classes.length + predicted];
  const sum = (term: (k: number) => number) => classes.reduce((total, _, k) => total + term(k), 0);
  const held = classes.map((_, actual) => sum((k) => cell(actual, k)));
  const called = classes.map((_, predicted) => sum((k) => cell(k, predicted)));
  const count = sum((k) => held[k]);
  const accuracy = sum((k) => cell(k, k)) / count;
  const chance = sum((k) => held[k] * called[k]) / (count * count);
  const sensitivity = (k: number) => cell(k, k) / held[k];
  const ppv = (k: number) => cell(k, k) / called[k];
  const f1 = (k: number) => (2 * cell(k, k)) / (held[k] + called[k]);
  const ratesOf = (k: number) => ({ sensitivity: orNull(sensitivity(k)), ppv: orNull(ppv(k)), f1: orNull(f1(k)) });
  const negative = 1 - positive;
  return {
    accuracy: orNull(accuracy),
    kappa: orNull((accuracy - chance) / (1 - chance)),
    confusion: keyed(classes, (_, actual) => keyed(classes, (__, predicted) => cell(actual, predicted))),
    ...(classes.length > 2 && {
      byClass: keyed(classes, (_, k) => ratesOf(k)),
      macroF1: orNull(mean(Float64Array.from(classes, (_, k) => (strays.includes(k) ? NaN : f1(k))))),
    }),
    ...(classes.length === 2 && {
      ...ratesOf(positive),
      specificity: orNull(sensitivity(negative)),
      npv: orNull(ppv(negative)),
      bcr: orNull(Math.sqrt(sensitivity(positive) * sensitivity(negative))),
      ...(stakes && {
        profit: orNull(
          profitOf(stakes, held[positive], held[negative], cell(positive, positive), cell(negative, positive)),
        ),
      }),
    }),
  };
}

export type DecisionScores = ReturnType<typeof scoreDecisions>;
