import { stepFor, type StepOptions } from './registry';
import type { Secret } from './step';

/** The file's columns that a column, as it stands after the steps, was made from, and `withReads` those that it drew on. */
export function originsOf(steps: readonly StepOptions[], name: string, withReads = false): Set<string> {
  return steps.reduceRight(
    (names, options) => {
      const rules = stepFor(options).target;
      const earlier = (later: string) => {
        const sources = rules?.sources?.(options, later);
        const made = sources?.length ? sources : [rules?.formerName?.(options, later) ?? later];
        return withReads ? [...made, ...(rules?.reads?.(options, later) ?? [])] : made;
      };
      return rules ? new Set([...names].flatMap(earlier)) : names;
    },
    new Set([name]),
  );
}

/** The secret of the file's columns `origins`, among the columns as they stand after the steps. */
export const secretAfter = (steps: readonly StepOptions[], origins: string[]): Secret => ({
  origins,
  isToldBy: (name) => [...originsOf(steps, name, true)].some((origin) => origins.includes(origin)),
});

/**
 * Those of `names` that share an origin with the target and so could give the answer away: its sources, what was
 * made from it, and what was made from its sources. All are named as after the steps.
 */
export function giveaways(steps: readonly StepOptions[], target: string, names: readonly string[]): string[] {
  const secret = secretAfter(steps, [...originsOf(steps, target)]);
  return names.filter((name) => name !== target && secret.isToldBy(name));
}

/** Whether the column `name` was worked out from the target, or an added result in it drew on the target's one source. */
export function isMadeFromTarget(steps: readonly StepOptions[], name: string, target: string): boolean {
  const [origin, ...others] = originsOf(steps, target);
  let names = [name];
  let own: string | undefined = target;
  for (const [at, options] of [...steps.entries()].toReversed()) {
    const rules = stepFor(options).target;
    const read = others.length ? [] : names.flatMap((later) => rules?.reads?.(options, later) ?? []);
    if (read.some((input) => originsOf(steps.slice(0, at), input, true).has(origin))) return true;
    names = [...new Set(names.flatMap((later) => [...originsOf([options], later, true)]))];
    // Before the step that makes the target, nothing can come from it.
    const isMade: boolean | undefined =
      own !== undefined && rules?.sources?.(options, own).some((source) => source !== own);
    own = own === undefined || isMade ? undefined : (rules?.formerName?.(options, own) ?? own);
    if (own !== undefined && names.includes(own)) return true;
  }
  return false;
}

export const secretOf = (options: StepOptions) => (options as { secret?: Secret }).secret;

/**
 * The steps, with those that choose their own inputs told to keep off `origins`. A secret that any step already
 * carries, from a model further out, is kept too.
 */
export function keepingSecret(steps: readonly StepOptions[], origins: Iterable<string>): StepOptions[] {
  const all = [...new Set([...origins, ...steps.flatMap((options) => secretOf(options)?.origins ?? [])])].sort();
  return steps.map((options, index) =>
    all.length && stepFor(options).choosesInputs?.(options)
      ? { ...options, secret: secretAfter(steps.slice(0, index), all) }
      : options,
  );
}

/** `giveaways` for any of `names` as the target, tracing each column only once. */
export function giveawaysAmong(steps: readonly StepOptions[], names: readonly string[]) {
  const tellers = new Map<string, Set<string>>();
  for (const name of names) {
    for (const origin of originsOf(steps, name, true))
      tellers.set(origin, (tellers.get(origin) ?? new Set()).add(name));
  }
  return (target: string) =>
    [...new Set([...originsOf(steps, target)].flatMap((origin) => [...(tellers.get(origin) ?? [])]))].filter(
      (name) => name !== target,
    );
}

/** The steps that an analysis sees: those before it is first attached. An attachment before `from` does not count. */
export function stepsSeenBy(id: string, steps: readonly StepOptions[], from = 0): readonly StepOptions[] {
  const first = steps.findIndex((step, at) => at >= from && step.kind === 'attach' && step.analysis === id);
  return first < 0 ? steps : steps.slice(0, first);
}
