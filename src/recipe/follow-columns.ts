import { analysisOptions, type AnalysisOptions } from '../analyses/registry';
import { isRecord, own } from '../core/records';
import { freeName } from '../core/words';
import { stepFor, stepOptions, type StepOptions } from '../steps/registry';
import { seenCount } from './attachments';
import { scopeAfter, scopeOf, scopesAlong, type ColumnScope } from './column-scope';
import { mapMentions, type Visitor } from './mentions';
import type { Contents } from './recipe';

/** A thing before an edit, and after it. */
interface Pair<Thing> {
  old: Thing;
  now: Thing;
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
    if (scope.old.find(name)?.isPresent) return replaces ? translate(name) : name;
    // A column that is renamed to the name of one made here must not be overwritten by it.
    const occupant = scope.now.find(name);
    const isTaken = occupant?.isPresent && (scope.old.nameOf(occupant.id) ?? name) !== name;
    return isTaken ? freeName(name, (other) => scope.now.find(other) !== undefined) : name;
  }
  return mapMentions(stepOptions, step, {
    column: (name, { meta }) => (meta.mentions === 'output' ? output : translate)(name),
  });
}

/** The edited steps with their mentions followed, and the scopes before each step and after the last. */
function followSteps(steps: Pair<StepOptions[]>, first: Pair<ColumnScope>, analyses: Pair<AnalysisOptions[]>) {
  const scopes = { old: scopesAlong(steps.old, first.old, analyses.old), now: [first.now] };
  const followed = formerPlaces(steps).map((place, at) => {
    const [given, now] = [steps.now[at], scopes.now[at]];
    const step = place === undefined ? given : followStep(given, { old: scopes.old[place], now });
    scopes.now.push(scopeAfter(now, step, analyses.now, place === undefined ? step : steps.old[place]));
    return step;
  });
  return { steps: followed.every((step, at) => step === steps.now[at]) ? steps.now : followed, scopes };
}

/** The own steps that options had at `path`, if they had anything there to own them. */
function stepsAt(options: unknown, path: readonly string[]): StepOptions[] | undefined {
  const owner = path.slice(0, -1).reduce((value, key) => (isRecord(value) ? own(value, key) : undefined), options);
  return isRecord(owner) ? ((owner[path.at(-1)!] as StepOptions[] | undefined) ?? []) : undefined;
}

function followAnalysis(options: Pair<AnalysisOptions>, seen: Pair<ColumnScope>, analyses: Pair<AnalysisOptions[]>) {
  const visitorIn = (scope: Pair<ColumnScope>): Visitor => ({
    column: translator(scope),
    steps(now, path) {
      const { steps, scopes } = followSteps({ old: stepsAt(options.old, path) ?? now, now }, scope, analyses);
      return { steps, after: visitorIn({ old: scopes.old.at(-1)!, now: scopes.now.at(-1)! }) };
    },
  });
  return mapMentions(analysisOptions, options.now, visitorIn(seen));
}

/**
 * An edited recipe in which every option still means the column that it meant before the edit, under whatever name
 * that column now has there. The edit may add, change, move, switch or remove steps, own steps included.
 */
export function followColumns(old: Contents, now: Contents, fileColumns: readonly string[]): Contents {
  const file = scopeOf(fileColumns);
  const analyses = { old: old.analyses, now: now.analyses };
  const { steps, scopes } = followSteps({ old: old.steps, now: now.steps }, { old: file, now: file }, analyses);
  const formerOptions = new Map(old.analyses.map((options) => [options.id, options]));
  return {
    steps,
    analyses: now.analyses.map((options) => {
      const former = formerOptions.get(options.id);
      if (!former || (former === options && old.steps === steps)) return options;
      const seen = { old: scopes.old[seenCount(options.id, old.steps)], now: scopes.now[seenCount(options.id, steps)] };
      return followAnalysis({ old: former, now: options }, seen, analyses);
    }),
  };
}

/** Options taken from the analysis `id`, for a new one that sees all the steps. */
export function followToEnd(options: AnalysisOptions, id: string, recipe: Contents, fileColumns: readonly string[]) {
  const scopes = scopesAlong(recipe.steps, scopeOf(fileColumns), recipe.analyses);
  const seen = { old: scopes[seenCount(id, recipe.steps)], now: scopes.at(-1)! };
  return followAnalysis({ old: options, now: options }, seen, { old: recipe.analyses, now: recipe.analyses });
}
