import { analysisFor, type AnalysisOptions } from '../analyses/registry';
import { own } from '../core/records';
import { SEVERAL_ENDING } from '../steps/attach';
import { nameThere } from '../steps/imports';
import type { Presence } from '../steps/plan';
import { stepFor, type StepOptions } from '../steps/registry';
import type { NameChanges, NewColumn, TableUse } from '../steps/step';
import type { Data, Source } from './recipe';
import { sourceFor, tablesOf } from './tables';

// Which column a name stands for at a point of a recipe, worked out from the steps' options with no table.

/** A column, whatever it is called: one of the first table by its name there, or one that a step made. */
export type ColumnId = string | { maker: StepOptions; source?: ColumnId; ending: string; name?: string; role?: string };

export interface ColumnScope {
  /**
   * A column that was dropped, or whose step is switched off, is still known by its name, but is not present. Where
   * names come from the data, as after a pivot, any name is found, but is only guessed.
   */
  find(name: string): { id: ColumnId; isPresent: boolean; isGuessed?: boolean } | undefined;
  nameOf(id: ColumnId): string | undefined;
}

export function presenceIn(scope: ColumnScope, name: string): Presence {
  const found = scope.find(name);
  return found?.isPresent ? (found.isGuessed ? 'maybe' : 'yes') : 'no';
}

export const isTakenIn = (scope: ColumnScope, name: string) => presenceIn(scope, name) === 'yes';

/** What a step's columns depend on, besides its options. */
export interface Surroundings {
  analyses: readonly AnalysisOptions[];
  /** The scope at the end of another table. Without it, that may have any column. */
  tableScope?(name: string): ColumnScope;
}

export const ANY_COLUMNS: ColumnScope = {
  find: (name) => ({ id: name, isPresent: true, isGuessed: true }),
  nameOf: (id) => (typeof id === 'string' ? id : undefined),
};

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

/** The columns of an analysis's result as a table. */
function resultChanges(analysis?: AnalysisOptions): NameChanges {
  const made = analysis && analysisFor(analysis).table;
  if (!made) return {};
  const kept = made.keeps(analysis);
  return { adds: made.adds.map((stem) => ({ stem, role: stem })), removes: (name) => !kept.includes(name) };
}

function changesOf(step: StepOptions, analyses: readonly AnalysisOptions[]): NameChanges {
  if (step.kind === 'result') return resultChanges(analyses.find(({ id }) => id === step.analysis));
  if (step.kind !== 'attach') return stepFor(step).names?.(step) ?? {};
  const added = outputOf(step, analyses);
  return added ? { adds: [added.column] } : {};
}

const endsIn = ({ ending = '' }: NewColumn, rest: string) =>
  typeof ending === 'string' ? ending === rest : ending.test(rest);

export const isNameOf = (column: NewColumn, name: string) =>
  name.startsWith(column.stem) && endsIn(column, name.slice(column.stem.length));

const isOpenEnded = ({ stem, ending }: NewColumn) => stem === '' && ending instanceof RegExp;

function afterRenaming(before: ColumnScope, { from, to }: { from: string; to: string }): ColumnScope {
  const renamed = before.find(from);
  // A step that cannot run renames nothing. Otherwise two columns would share a name, and could not be parted again.
  if (!renamed || isTakenIn(before, to)) return before;
  return {
    find: (name) => (name === to ? renamed : name === from ? undefined : before.find(name)),
    nameOf(id) {
      const name = before.nameOf(id);
      return name === from ? to : name;
    },
  };
}

/** Which of an edited step's columns is the one that it made before. `source` is the present name of that one's source. */
function successorOf(id: Exclude<ColumnId, string>, source: string | undefined, adds: readonly NewColumn[]) {
  const isAlike = (column: NewColumn) =>
    endsIn(column, id.ending) &&
    (column.isNamedAfterSource ? source === column.stem : source === undefined && !column.role && !id.role);
  return (
    adds.find(isAlike) ??
    adds.find((column) => column.role && id.name !== undefined && isNameOf(column, id.name)) ??
    adds.find(({ role }) => role && role === id.role)
  );
}

function afterAdding(before: ColumnScope, { adds = [], removes }: NameChanges, isOn: boolean, maker: StepOptions) {
  const scope: ColumnScope = {
    find(name) {
      const found = before.find(name);
      const kept = found && isOn && removes?.(name) ? { ...found, isPresent: false } : found;
      const fitting = kept?.isPresent && !kept.isGuessed ? [] : adds.filter((column) => isNameOf(column, name));
      const made = fitting.find((column) => !isOpenEnded(column)) ?? fitting.at(0);
      if (!made || (kept && isOpenEnded(made) && !isOn)) return kept;
      const source = made.isNamedAfterSource ? before.find(made.stem)?.id : undefined;
      return {
        id: { maker, source, ending: name.slice(made.stem.length), ...(made.role && { name, role: made.role }) },
        isPresent: isOn,
        isGuessed: isOpenEnded(made),
      };
    },
    nameOf(id) {
      if (typeof id === 'string' || id.maker !== maker) return before.nameOf(id);
      const source = id.source === undefined ? undefined : before.nameOf(id.source);
      const made = successorOf(id, source, adds);
      if (!made) return undefined;
      const name = made.stem + (made.ending instanceof RegExp ? id.ending : (made.ending ?? ''));
      const isTaken = isTakenIn(before, name) && !removes?.(name) && !made.mayReplace;
      return isTaken ? undefined : name;
    },
  };
  return scope;
}

/** After a step that brings columns from the table whose scope is `other`. */
function afterImporting(before: ColumnScope, use: TableUse, other: ColumnScope, isOn: boolean, maker: StepOptions) {
  const scope: ColumnScope = {
    find(name) {
      const own = before.find(name);
      if (own?.isPresent && !own.isGuessed) return own;
      const there = nameThere(use, name, (stem) => presenceIn(before, stem) !== 'no');
      const found = other.find(there);
      const isPresent = isOn && use.takes(there) && found?.isPresent === true;
      if (!found || (own && (!isPresent || (own.isPresent && found.isGuessed)))) return own;
      return {
        id: { maker, source: found.id, ending: use.clashEnding ? '' : use.name },
        isPresent,
        isGuessed: found.isGuessed,
      };
    },
    nameOf(id) {
      // Each of an append's tables has its own columns.
      const isOurs = typeof id !== 'string' && id.maker === maker && id.ending === (use.clashEnding ? '' : use.name);
      if (!isOurs || id.source === undefined) return before.nameOf(id);
      const there = other.nameOf(id.source);
      return there !== undefined && isTakenIn(before, there) ? there + (use.clashEnding ?? '') : there;
    },
  };
  return scope;
}

/** The scope after one more step. The columns that it makes are known as those of `maker`, its earlier self. */
export function scopeAfter(before: ColumnScope, step: StepOptions, around: Surroundings, maker = step): ColumnScope {
  const changes = changesOf(step, around.analyses);
  const renamed = changes.renames && !step.off ? afterRenaming(before, changes.renames) : before;
  const added = changes.adds || changes.removes ? afterAdding(renamed, changes, !step.off, maker) : renamed;
  return (stepFor(step).tables?.(step) ?? []).reduce(
    (scope, use) => afterImporting(scope, use, around.tableScope?.(use.name) ?? ANY_COLUMNS, !step.off, maker),
    added,
  );
}

/** The scope before each step, and after the last. */
export function scopesAlong(steps: readonly StepOptions[], first: ColumnScope, around: Surroundings) {
  const scopes = [first];
  for (const step of steps) scopes.push(scopeAfter(scopes.at(-1)!, step, around));
  return scopes;
}

/** The names of a file's columns. They may not be known yet. */
export type FileColumns = (data: Data) => readonly string[];

/** Gives what `compute` does, once for each table. One that needs itself gets `inCircle` while it is being computed. */
export function perTable<Value>(compute: (name: string) => Value, inCircle: Value): (name: string) => Value {
  const values = new Map<string, Value>();
  return (name) => {
    if (!values.has(name)) values.set(name, inCircle).set(name, compute(name));
    return values.get(name)!;
  };
}

/** The surroundings of the steps in any table of a recipe. */
export function surroundingsOf(recipe: Source, fileColumns: FileColumns): Required<Surroundings> {
  const tables = tablesOf(recipe);
  const around: Required<Surroundings> = {
    analyses: recipe.analyses,
    tableScope: perTable((name) => {
      const { data, from, steps = [] } = tables.get(name) ?? {};
      const first = from === undefined ? scopeOf(data ? fileColumns(data) : []) : around.tableScope(from);
      return scopesAlong(steps, first, around).at(-1)!;
    }, scopeOf([])),
  };
  return around;
}

/** The scopes along all the steps of one table, since its file. */
export function scopesOf(recipe: Source, table: string | undefined, fileColumns: FileColumns): ColumnScope[] {
  const { data, steps } = sourceFor(recipe, table);
  return scopesAlong(steps, scopeOf(fileColumns(data)), surroundingsOf(recipe, fileColumns));
}
