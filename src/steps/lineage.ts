import { stepFor, type StepOptions } from './registry';

/** The file's columns that a column, as it stands after the steps, was made from. */
function originsOf(steps: readonly StepOptions[], name: string): Set<string> {
  return steps.reduceRight(
    (names, options) => {
      const rules = stepFor(options).target;
      const earlier = (later: string) => {
        const sources = rules?.sources?.(options, later);
        return sources?.length ? sources : (rules?.formerName?.(options, later) ?? later);
      };
      return rules ? new Set([...names].flatMap(earlier)) : names;
    },
    new Set([name]),
  );
}

/**
 * Those of `names` that share an origin with the target and so could give the answer away: its sources, what was
 * made from it, and what was made from its sources. All are named as after the steps.
 */
export function giveaways(steps: readonly StepOptions[], target: string, names: readonly string[]): string[] {
  const answer = originsOf(steps, target);
  return names.filter((name) => name !== target && [...originsOf(steps, name)].some((origin) => answer.has(origin)));
}
