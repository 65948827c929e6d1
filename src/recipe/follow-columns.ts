import { analysisOptions, type AnalysisOptions } from '../analyses/registry';
import { isRecord, own } from '../core/records';
import { freeName } from '../core/words';
import { keyPairs, keysOption, type KeyPair } from '../steps/join/keys';
import type { JoinOptions } from '../steps/join/options';
import { stepFor, stepOptions, type StepOptions } from '../steps/registry';
import { seenCount } from './attachments';
import {
  isTakenIn,
  perTable,
  scopeAfter,
  scopeOf,
  scopesAlong,
  scopesOf,
  surroundingsOf,
  type ColumnScope,
  type FileColumns,
  type Surroundings,
} from './column-scope';
import { followColours, followFigures } from './follow-figures';
import { followLevels, makingOf } from './follow-levels';
import { mapMentions, type Visitor } from './mentions';
import type { Recipe, Source } from './recipe';
import { mapTables, sourceFor, tableNameOf, tablesOf } from './tables';

/** A thing before an edit, and after it. */
interface Pair<Thing> {
  old: Thing;
  now: Thing;
}

/** An unpivot makes levels of its columns' names, so to rename one of those renames a level. */
interface RenamedLevels {
  unpivot: StepOptions;
  names: Map<string, string>;
}

interface Following extends Pair<Required<Surroundings>> {
  /** By each unpivot as it was before the edit. It is filled as the steps are followed. */
  renamedLevels: Map<StepOptions, RenamedLevels>;
}

/** For each step, where it stood before the edit, unless it is new. */
function formerPlaces({ old, now }: Pair<readonly StepOptions[]>): (number | undefined)[] {
  const free = new Set(old.keys());
  const places: (number | undefined)[] = now.map(() => undefined);
  // The surest likeness goes first. A form copies every own step, and an edited step keeps only its kind.
  for (const likeness of [(step: StepOptions) => step, JSON.stringify, ({ kind }: StepOptions) => kind]) {
    const marks = new Map([...free].map((place) => [place, likeness(old[place])]));
    for (const [at, step] of now.entries()) {
      if (places[at] !== undefined) continue;
      const mark = likeness(step);
      places[at] = [...free].find((place) => marks.get(place) === mark);
      free.delete(places[at] ?? -1);
    }
  }
  return places;
}

/** Gives a column's present name for its former one. A name that stood for no column stays. */
const translator =
  ({ old, now }: Pair<ColumnScope>) =>
  (name: string) => {
    const found = old.find(name);
    return (found && now.nameOf(found.id)) ?? name;
  };

function followStep(step: StepOptions, scope: Pair<ColumnScope>): StepOptions {
  const translate = translator(scope);
  function output(name: string): string {
    const replaces = stepFor(step)
      .names?.(step)
      .adds?.some(({ mayReplace }) => mayReplace);
    if (isTakenIn(scope.old, name)) return replaces ? translate(name) : name;
    // A column that is renamed to the name of one made here must not be overwritten by it.
    const occupant = scope.now.find(name);
    const isTaken = occupant && isTakenIn(scope.now, name) && (scope.old.nameOf(occupant.id) ?? name) !== name;
    return isTaken
      ? freeName(name, (other) => scope.now.find(other) !== undefined && !scope.now.find(other)!.isGuessed)
      : name;
  }
  return mapMentions(stepOptions, step, {
    column: (name, { meta }) => (meta.mentions === 'output' ? output : translate)(name),
  });
}

/** A join names columns of the other table too. */
function followJoin(step: JoinOptions, here: Pair<ColumnScope>, there: Pair<ColumnScope>): JoinOptions {
  const [ours, theirs] = [translator(here), translator(there)];
  const pairs = keyPairs(step.on);
  const followed = pairs.map(([a, b]): KeyPair => [ours(a), theirs(b)]);
  const columns = step.columns?.map(theirs);
  if (JSON.stringify([pairs, step.columns]) === JSON.stringify([followed, columns])) return step;
  return { ...step, on: keysOption(followed), ...(columns && { columns }) };
}

/** The scope after a pivot, whose columns are named by levels that now have other `names`. */
const withHeadingsRenamed = (scope: ColumnScope, pivot: StepOptions, names: Map<string, string>): ColumnScope => ({
  ...scope,
  nameOf: (id) => (typeof id === 'object' && id.maker === pivot && names.get(id.ending)) || scope.nameOf(id),
});

/** The edited steps with their mentions followed, and the scopes before each step and after the last. */
function followSteps(steps: Pair<StepOptions[]>, first: Pair<ColumnScope>, around: Following) {
  const scopes = { old: scopesAlong(steps.old, first.old, around.old), now: [first.now] };
  const followed = formerPlaces(steps).map((place, at) => {
    const [given, now] = [steps.now[at], scopes.now[at]];
    const former = place === undefined ? undefined : steps.old[place];
    const here = { old: scopes.old[place ?? 0], now };
    let step = given;
    if (former && given.kind !== 'join') step = followStep(given, here);
    // A join that was given another table has had its keys chosen anew.
    else if (former?.kind === 'join' && given.kind === 'join' && former.table === given.table)
      step = followJoin(given, here, {
        old: around.old.tableScope(given.table),
        now: around.now.tableScope(given.table),
      });
    if (former && step !== given && given.kind === 'unpivot' && step.kind === 'unpivot') {
      const { columns } = step;
      const names = new Map(given.columns.map((name, index) => [name, columns[index]]));
      around.renamedLevels.set(former, { unpivot: step, names });
    }
    const after = scopeAfter(now, step, around.now, former ?? step);
    const headings = step.kind === 'pivot' ? makingOf(now.find(step.names)?.id) : undefined;
    const renamed = headings?.role === 'names' && around.renamedLevels.get(headings.maker);
    scopes.now.push(renamed ? withHeadingsRenamed(after, former ?? step, renamed.names) : after);
    return step;
  });
  return { steps: followed.every((step, at) => step === steps.now[at]) ? steps.now : followed, scopes };
}

/** The own steps that options had at `path`, if they had anything there to own them. */
function stepsAt(options: unknown, path: readonly string[]): StepOptions[] | undefined {
  const owner = path.slice(0, -1).reduce((value, key) => (isRecord(value) ? own(value, key) : undefined), options);
  return isRecord(owner) ? ((owner[path.at(-1)!] as StepOptions[] | undefined) ?? []) : undefined;
}

function followAnalysis(options: Pair<AnalysisOptions>, seen: Pair<ColumnScope>, around: Following) {
  // Figures name columns as the analysis's own steps leave them.
  let drawn = seen;
  const visitorIn = (scope: Pair<ColumnScope>): Visitor => ({
    column: translator(scope),
    steps(now, path) {
      const { steps, scopes } = followSteps({ old: stepsAt(options.old, path) ?? now, now }, scope, around);
      const after = { old: scopes.old.at(-1)!, now: scopes.now.at(-1)! };
      if (path.length === 1) drawn = after;
      return { steps, after: visitorIn(after) };
    },
  });
  const followed = mapMentions(analysisOptions, options.now, visitorIn(seen));
  const figures = followed.figures && followFigures(followed.figures, translator(drawn));
  return figures === followed.figures ? followed : { ...followed, figures };
}

const NO_TABLE = { steps: [], scopes: { old: [scopeOf([])], now: [scopeOf([])] } };

/**
 * An edited recipe in which every option still means the column that it meant before the edit, under whatever name
 * that column now has there. The edit may add, change, move, switch or remove steps, in any table or analysis.
 */
export function followColumns<Edited extends Source & Pick<Recipe, 'colours'>>(
  old: Source,
  now: Edited,
  fileColumns: FileColumns,
): Edited {
  const tables = { old: tablesOf(old), now: tablesOf(now) };
  const around: Following = {
    old: surroundingsOf(old, fileColumns),
    now: { analyses: now.analyses, tableScope: (name) => followTable(name).scopes.now.at(-1)! },
    renamedLevels: new Map(),
  };
  const followTable = perTable<ReturnType<typeof followSteps>>((name) => {
    const table = tables.now.get(name);
    if (!table) return NO_TABLE;
    const { data, from, steps } = table;
    const file = scopeOf(data ? fileColumns(data) : []);
    const first =
      from === undefined
        ? { old: file, now: file }
        : { old: around.old.tableScope(from), now: around.now.tableScope(from) };
    // A new table, or one that starts elsewhere, has no earlier self to follow.
    const former = tables.old.get(name);
    return followSteps({ old: former && former.from === from ? former.steps : [], now: steps }, first, around);
  }, NO_TABLE);

  const followed = mapTables(now, (table, name) => ({ ...table, steps: followTable(name).steps }));
  const isUnchanged = followed.steps === old.steps && followed.tables === old.tables;
  const formerOptions = new Map(old.analyses.map((options) => [options.id, options]));
  const analyses = now.analyses.map((options) => {
    const former = formerOptions.get(options.id);
    const name = tableNameOf(options);
    if (!former || former.table !== options.table || (former === options && isUnchanged)) return options;
    const { scopes, steps } = followTable(name);
    const formerSteps = tables.old.get(name)?.steps ?? [];
    const seen = {
      old: scopes.old[seenCount(options.id, formerSteps)] ?? scopes.old[0],
      now: scopes.now[seenCount(options.id, steps)],
    };
    return followAnalysis({ old: former, now: options }, seen, around);
  });
  const namesOf = (column: string) =>
    [...tables.now.keys()].flatMap((name) => {
      const { scopes } = followTable(name);
      const end = { old: scopes.old.at(-1)!, now: scopes.now.at(-1)! };
      return end.old.find(column) ? [translator(end)(column)] : [];
    });
  return [...around.renamedLevels.values()].reduce<Edited>(
    (recipe, { unpivot, names }) =>
      followLevels(recipe, { isMaker: (step, role) => step === unpivot && role === 'names', names }, fileColumns),
    { ...followed, analyses, ...(now.colours && { colours: followColours(now.colours, namesOf) }) },
  );
}

/** Options taken from the analysis `id`, for a new one that sees all the steps of its table. */
export function followToEnd(options: AnalysisOptions, id: string, recipe: Source, fileColumns: FileColumns) {
  const scopes = scopesOf(recipe, options.table, fileColumns);
  const seen = { old: scopes[seenCount(id, sourceFor(recipe, options.table).steps)], now: scopes.at(-1)! };
  const around = surroundingsOf(recipe, fileColumns);
  return followAnalysis({ old: options, now: options }, seen, { old: around, now: around, renamedLevels: new Map() });
}
