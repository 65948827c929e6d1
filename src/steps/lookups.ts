import type { OfKind } from '../core/kinds';
import { keyPairs } from './join/keys';
import { importedBy, traceBack } from './lineage';
import { isFromOtherTable } from './origins';
import type { PlannedStep } from './plan';

/** A join that new rows go through, and that their prediction depends on. */
export interface Lookup {
  /** Its place among the steps. */
  index: number;
  step: OfKind<PlannedStep, 'join'>;
  /** Its keys, and the columns that it adds which are used as values rather than as further keys. */
  keys: string[];
  values: string[];
}

export interface Lookups {
  joins: Lookup[];
  /** The columns before the steps that serve only to find rows. Their sizes and levels mean nothing to a model. */
  keysOnly: string[];
}

/** The lookups behind the columns `inputs`, which are named as after the steps. */
export function lookupsBehind(steps: readonly PlannedStep[], inputs: readonly string[]): Lookups {
  const joins: Lookup[] = [];
  let [used, values] = [inputs, inputs];
  for (const [index, step] of [...steps.entries()].toReversed()) {
    const isLookedUp = (name: string) => step.kind === 'join' && importedBy(step, name).length > 0;
    if (step.kind === 'join' && used.some(isLookedUp))
      joins.unshift({ index, step, keys: keyPairs(step.on).map(([here]) => here), values: values.filter(isLookedUp) });
    const behind = (names: readonly string[]) =>
      [...new Set(names.flatMap((name) => [...traceBack([step], name, true)]))].filter(
        (name) => !isFromOtherTable(name),
      );
    [used, values] = [behind(used), behind(values.filter((name) => !isLookedUp(name)))];
  }
  const isValue = new Set(values);
  return { joins, keysOnly: used.filter((name) => !isValue.has(name)) };
}
