import { analysisFor, type AnalysisOptions } from '../analyses/registry';
import { own } from '../core/records';
import { SEVERAL_ENDING } from '../steps/attach';
import { stepFor, type StepOptions } from '../steps/registry';
import type { NameChanges, NewColumn } from '../steps/step';

// Which column a name stands for at a point of a recipe, worked out from the steps' options with no table.

/** A column, whatever it is called: one of the first table by its name there, or one that a step made. */
export type ColumnId = string | { maker: StepOptions; source?: ColumnId; ending: string };

export interface ColumnScope {
  /** A column that was dropped, or whose step is switched off, is still known by its name, but is not present. */
  find(name: string): { id: ColumnId; isPresent: boolean } | undefined;
  nameOf(id: ColumnId): string | undefined;
}

export function scopeOf(names: Iterable<string>): ColumnScope {
  const known = new Set(names);
  return {
    find: (name) => (known.has(name) ? { id: name, isPresent: true } : undefined),
    nameOf: (id) => (typeof id === 'string' ? id : undefined),
  };
}

export type AttachOptions = Extract<StepOptions, { kind: 'attach' }>;

/** What an `attach` step adds, if its analysis has such an output. */
export function outputOf(step: AttachOptions, analyses: readonly AnalysisOptions[]) {
  const analysis = analyses.find(({ id }) => id === step.analysis);
  const outputs = (analysis && analysisFor(analysis).attachment?.outputs) ?? {};
  const output = step.output ?? Object.keys(outputs)[0];
  const about = own(outputs, output);
  const column: NewColumn | undefined = about && {
    stem: step.into?.trim() || about.into,
    ending: about.several ? SEVERAL_ENDING : '',
  };
  return column && { output, column };
}

function changesOf(step: StepOptions, analyses: readonly AnalysisOptions[]): NameChanges {
  if (step.kind !== 'attach') return stepFor(step).names?.(step) ?? {};
  const added = outputOf(step, analyses);
  return added ? { adds: [added.column] } : {};
}

const endsIn = ({ ending = '' }: NewColumn, rest: string) =>
  typeof ending === 'string' ? ending === rest : ending.test(rest);

export const isNameOf = (column: NewColumn, name: string) =>
  name.startsWith(column.stem) && endsIn(column, name.slice(column.stem.length));

function afterRenaming(before: ColumnScope, { from, to }: { from: string; to: string }): ColumnScope {
  const renamed = before.find(from);
  // A step that cannot run renames nothing. Otherwise two columns would share a name, and could not be parted again.
  if (!renamed || before.find(to)?.isPresent) return before;
  return {
    find: (name) => (name === to ? renamed : name === from ? undefined : before.find(name)),
    nameOf(id) {
      const name = before.nameOf(id);
      return name === from ? to : name;
    },
  };
}

function afterAdding(before: ColumnScope, { adds = [], removes }: NameChanges, isOn: boolean, maker: StepOptions) {
  const scope: ColumnScope = {
    find(name) {
      const found = before.find(name);
      const kept = found && isOn && removes?.(name) ? { ...found, isPresent: false } : found;
      const made = kept?.isPresent ? undefined : adds.find((column) => isNameOf(column, name));
      if (!made) return kept;
      const source = made.isNamedAfterSource ? before.find(made.stem)?.id : undefined;
      return { id: { maker, source, ending: name.slice(made.stem.length) }, isPresent: isOn };
    },
    nameOf(id) {
      if (typeof id === 'string' || id.maker !== maker) return before.nameOf(id);
      const source = id.source === undefined ? undefined : before.nameOf(id.source);
      const made = adds.find(
        (column) => endsIn(column, id.ending) && source === (column.isNamedAfterSource ? column.stem : undefined),
      );
      if (!made) return undefined;
      const name = made.stem + id.ending;
      const isTaken = before.find(name)?.isPresent && !removes?.(name) && !made.mayReplace;
      return isTaken ? undefined : name;
    },
  };
  return scope;
}

/** The scope after one more step. The columns that it makes are known as those of `maker`, its earlier self. */
export function scopeAfter(
  before: ColumnScope,
  step: StepOptions,
  analyses: readonly AnalysisOptions[],
  maker = step,
): ColumnScope {
  const changes = changesOf(step, analyses);
  const renamed = changes.renames && !step.off ? afterRenaming(before, changes.renames) : before;
  return changes.adds || changes.removes ? afterAdding(renamed, changes, !step.off, maker) : renamed;
}

/** The scope before each step, and after the last. */
export function scopesAlong(steps: readonly StepOptions[], first: ColumnScope, analyses: readonly AnalysisOptions[]) {
  const scopes = [first];
  for (const step of steps) scopes.push(scopeAfter(scopes.at(-1)!, step, analyses));
  return scopes;
}
