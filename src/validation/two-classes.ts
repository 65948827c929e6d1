import { Problem } from '../core/problem';
import { quoted, quotedList } from '../core/words';
import { learnerFor } from '../learners/registry';
import { metricOf, type MetricName } from '../metrics/catalog';
import { USUAL_CUTOFF } from '../metrics/classes';
import type { CategoryColumn, Column } from '../table/column';
import { distinctUpTo, someValues } from '../table/distinct';
import { asCategory, dropUnusedLevels, inCodePointOrder, levelCounts } from '../table/levels';

interface Entered {
  kind: string;
  learner?: Entered;
  learners?: Record<string, Entered>;
  tune?: { metric?: MetricName };
}

interface Asking extends Pick<Entered, 'learner' | 'learners'> {
  metric?: MetricName;
  by?: string;
  positive?: string;
  cutoff?: number;
  profit?: object;
}

/** What a model or a comparison says of its target's classes. */
export interface ClassCues {
  /** The kind of target that its learners and options need, if they need one. */
  needs?: 'number' | 'category';
  positive?: string;
  /** It has a cut-off or costs. Where no class is named, those are for `classAtStake`. */
  hasStakes: boolean;
}

const learnersIn = ({ learner, learners = {} }: Asking): Entered[] =>
  (learner ? [learner] : Object.values(learners)).flatMap((one) => [one, ...learnersIn(one)]);

function neededTarget(options: Asking): ClassCues['needs'] {
  const learners = learnersIn(options);
  const targets = learners.map((learner) => learnerFor(learner).targets);
  if (targets.some((kinds) => !kinds.includes('category'))) return 'number';
  if (targets.some((kinds) => !kinds.includes('number'))) return 'category';
  if (options.positive !== undefined) return undefined;
  const metrics = [options.metric, ...learners.map(({ tune }) => tune?.metric)];
  const scoresNumbers = metrics.some((name) => name && metricOf(name).target === 'number');
  return scoresNumbers || options.by !== undefined ? 'number' : undefined;
}

export function classCuesOf(options: Asking): ClassCues {
  const { positive, cutoff = USUAL_CUTOFF, profit } = options;
  const hasStakes = positive === undefined && (cutoff !== USUAL_CUTOFF || profit !== undefined);
  return { needs: neededTarget(options), positive, hasStakes };
}

/** Whether a column of just these numbers, in ascending order, is read as classes. */
export const areTwoClasses = (values: readonly string[], { needs, positive }: ClassCues) =>
  values.length === 2 &&
  needs !== 'number' &&
  (needs === 'category' || values.join() === '0,1' || values.some((value) => value === positive));

/** The column's two numbers, if it holds just two, and they are read as classes. */
export function twoClassesIn(column: Column, cues: ClassCues): string[] | undefined {
  if (column.type !== 'number') return undefined;
  const values = [...someValues(column, 2)].sort((a, b) => a - b).map(String);
  return areTwoClasses(values, cues) ? values : undefined;
}

/** Of two classes, the place of `1`, `yes` or `true`, else of the rarer, and of equals the last. Of more, the last. */
function usualPositive(target: CategoryColumn): number {
  const { levels } = target;
  if (levels.length !== 2) return levels.length - 1;
  // Beside 2, a 1 is only the first code.
  const isNamed = levels.map(
    (level, code) => /^(yes|true)$/i.test(level) || (level === '1' && /^(0|-1)$/.test(levels[1 - code])),
  );
  if (isNamed[0] !== isNamed[1]) return isNamed.indexOf(true);
  const counts = levelCounts(target);
  return counts[0] < counts[1] ? 0 : 1;
}

/** The class to find by default, were this column of two values the target. */
export function usualPositiveOf(column: Column): string | undefined {
  if (distinctUpTo(column, 2) !== 2) return undefined;
  const classes = dropUnusedLevels(asCategory(column));
  return classes.levels[usualPositive(classes)];
}

/**
 * The class that a cut-off or costs are for where none is named: the last in an order that a step, an analysis or a
 * file's codes gave, or else by code point. Stored recipes rely on that, so it does not follow the default order.
 */
export function classAtStake({ levels, hasOwnOrder, isResult, codeOf }: CategoryColumn): string | undefined {
  return (hasOwnOrder || isResult || codeOf ? levels : inCodePointOrder(levels)).at(-1);
}

/** The positive class's place among the target's levels. */
export function positiveIn(target: CategoryColumn, { positive, hasStakes }: ClassCues): number {
  const { name, levels } = target;
  if (positive === undefined) return hasStakes ? levels.indexOf(classAtStake(target)!) : usualPositive(target);
  if (levels.includes(positive)) return levels.indexOf(positive);
  throw new Problem(
    `${quoted(name)} has no class ${quoted(positive)}. Choose the positive class from ${quotedList(levels)}.`,
  );
}
