import type { AnalysisContext } from '../analyses/context';
import type { AnalysisOptions } from '../analyses/registry';
import { checkLimit, LIMITS } from '../core/limits';
import { isProblem, Problem } from '../core/problem';
import { isRecord } from '../core/records';
import type { Work } from '../core/work';
import {
  presenceIn,
  scopeOf,
  scopesAlong,
  surroundingsOf,
  type ColumnScope,
  type FileColumns,
  type Surroundings,
} from '../recipe/column-scope';
import type { Data, Source } from '../recipe/recipe';
import { tablesNeededBy } from '../recipe/table-graph';
import { ancestryOf, needsItself, sourceFor, tableNameOf, tablesOf } from '../recipe/tables';
import { unworded } from '../recipe/unworded';
import type { PlannedStep, Resolved, TableInput } from '../steps/plan';
import { stepsSeenBy } from '../steps/lineage';
import { rowEffectOf, stepFor, switchedOn, tablesReadBy, type StepOptions } from '../steps/registry';
import { inTable } from '../steps/run';
import { attachedPredictor, linkOf, type LinkedTable } from './links';
import { tabledOf } from './tabled';

/** What a plan needs of the workspace. */
export interface Engine {
  contextFor(data: Data, steps: readonly PlannedStep[], work: Work): Promise<AnalysisContext>;
  fileColumns: FileColumns;
}

/** What a planner shares with those of the tables that it reads. */
interface Outer {
  /** The analyses whose results the reading table is wanted for. */
  trail: readonly string[];
  made: { links: number; inputs: number };
  surroundings: Required<Surroundings>;
}

const fileOf = ({ file, sheet }: Data) => JSON.stringify([file, sheet]);

function commonStart(ours: readonly PlannedStep[], theirs: readonly PlannedStep[]): number {
  const first = theirs.findIndex((step, at) => JSON.stringify(step) !== JSON.stringify(ours[at]));
  return first < 0 ? theirs.length : first;
}

/**
 * Resolves one table of a recipe into its plan: a file, and steps that hold the tables and analyses that they rest on.
 * So steps and folds run without knowing of recipes. Planning runs nothing, and what cannot be resolved fails only
 * when it runs, so that whatever comes before it still works.
 */
export class Planner {
  private readonly source: Source;
  private readonly engine: Engine;
  private readonly outer: Outer;
  private readonly ancestry: LinkedTable['ancestry'];

  constructor(source: Source, engine: Engine, outer?: Outer) {
    if (source.fault) throw new Problem(source.fault);
    this.source = sourceFor(source, source.table);
    this.engine = engine;
    const made = { links: 0, inputs: 0 };
    this.outer = outer ?? { trail: [], made, surroundings: surroundingsOf(this.source, engine.fileColumns) };
    const own = tableNameOf(source);
    this.ancestry = (ancestryOf(tablesOf(this.source), own) as string[]).map((name) => ({
      name,
      end: name === own ? Infinity : switchedOn(sourceFor(this.source, name).steps).length,
    }));
  }

  private readonly contextFor = (steps: readonly PlannedStep[], work: Work) =>
    this.engine.contextFor(this.source.data, steps, work);

  /** The steps that are switched on, resolved. They follow `before`, inside the analyses that `trail` names. */
  steps(
    given = this.source.steps as readonly StepOptions[],
    before: readonly PlannedStep[] = [],
    trail: readonly string[] = [],
  ) {
    const planned = [...before];
    for (const step of switchedOn(given)) planned.push(this.resolved(step, planned, trail));
    return planned.slice(before.length);
  }

  private resolved(step: StepOptions, earlier: readonly PlannedStep[], trail: readonly string[]): PlannedStep {
    if (step.kind === 'attach' && step.analysis)
      return { ...step, link: linkOf(this.forLinks(), step, [...earlier], trail) };
    if (step.kind === 'result')
      return { ...step, tabled: tabledOf(this.forLinks(), step.analysis, [...earlier], trail) };
    if (tablesReadBy(step).length) return { ...step, ...this.imports(step, [...earlier], trail) };
    if (!stepFor(step).namesByValue?.(step)) return step;
    const before = [...earlier];
    return { ...step, shown: async (work) => (await this.contextFor(before, work)).prepared() };
  }

  private imports(step: StepOptions, before: readonly PlannedStep[], trail: readonly string[]): Resolved {
    const numberings = [this.numberingAfter(before)];
    const inputs = tablesReadBy(step).map((name) => this.input(name, before, numberings, trail));
    let scope: ColumnScope | undefined;
    const first = () => scopeOf(this.engine.fileColumns(this.source.data));
    return {
      inputs,
      ownTable: this.ancestry.find(({ end }) => before.length < end)!.name,
      hadColumn: (name) => presenceIn((scope ??= scopesAlong(before, first(), this.outer.surroundings).at(-1)!), name),
    };
  }

  /** Stands for the table that numbered the source rows: the file, or the last summary. */
  private numberingAfter(steps: readonly PlannedStep[]): string {
    const count = 1 + steps.findLastIndex((step) => rowEffectOf(step) === 'regroups');
    return JSON.stringify([this.source.data, steps.slice(0, count)]);
  }

  /** `numberings` are those met so far, and gain this table's. */
  private input(
    name: string,
    before: readonly PlannedStep[],
    numberings: string[],
    trail: readonly string[],
  ): TableInput {
    const { made, surroundings } = this.outer;
    const common = {
      name,
      readerFile: fileOf(this.source.data),
      hasColumn: (column: string) => presenceIn(surroundings.tableScope(name), column),
    };
    try {
      // Tables that each join the one before twice would double the plan at every turn.
      checkLimit(
        ++made.inputs,
        LIMITS.tableReads,
        (count) => `This rests on at least ${count} joined or appended tables`,
        'Use fewer',
      );
      if (tablesNeededBy(this.source, name).has(name)) throw new Problem(needsItself(name));
      const source = sourceFor({ ...this.source, table: '' }, name);
      const other = new Planner(source, this.engine, { ...this.outer, trail: [...this.outer.trail, ...trail] });
      const steps = other.steps();
      const numbering = other.numberingAfter(steps);
      if (!numberings.includes(numbering)) numberings.push(numbering);
      return {
        ...common,
        source: source.data,
        steps,
        sharedSteps: fileOf(source.data) === common.readerFile ? commonStart(before, steps) : 0,
        file: fileOf(source.data),
        numbering: numberings.indexOf(numbering),
        load: (given, work) => inTable(name, async () => (await other.contextFor(given, work)).prepared()),
      };
    } catch (error) {
      if (!isProblem(error)) throw error;
      return {
        ...common,
        source: error.message,
        steps: [],
        sharedSteps: 0,
        file: name,
        numbering: 0,
        load: () => Promise.reject(error),
      };
    }
  }

  /** An analysis's options without its id, and with its own steps and its learners' resolved. */
  options(options: AnalysisOptions, before: readonly PlannedStep[], trail: readonly string[] = []): AnalysisOptions {
    const within = (value: unknown, earlier: readonly PlannedStep[]): unknown => {
      if (!isRecord(value)) return value;
      const given = 'kind' in value && 'steps' in value && Array.isArray(value.steps) ? value.steps : undefined;
      const steps = this.steps(given ?? [], earlier, [...trail, options.id]);
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          key,
          item === given ? item && steps : within(item, [...earlier, ...steps]),
        ]),
      );
    };
    return within({ ...unworded(options), id: undefined }, before) as AnalysisOptions;
  }

  /** An analysis ready to run: its resolved options, all the steps that it sees, and all that its result depends on but the data. */
  request(given: AnalysisOptions): { options: AnalysisOptions; steps: PlannedStep[]; key: unknown } {
    const before = this.steps(stepsSeenBy(given.id, switchedOn(this.source.steps)));
    const options = this.options(given, before);
    return {
      options: { ...options, id: given.id },
      steps: [...before, ...(options.steps ?? [])],
      key: ['result', before, options],
    };
  }

  /** An attachable analysis as a predictor of its main output. */
  predictor = (id: string, before: readonly StepOptions[], work: Work) =>
    attachedPredictor(this.forLinks(), id, this.steps(before), work);

  private forLinks(): LinkedTable {
    const { source, ancestry, outer, contextFor } = this;
    return { ...outer, analyses: source.analyses, ancestry, contextFor, options: this.options.bind(this) };
  }
}

const NO_ENGINE: Engine = { contextFor: () => Promise.reject(new Error('a key is not run')), fileColumns: () => [] };

const keyOf = (source: Source, plan: (planner: Planner) => unknown) =>
  source.fault ?? JSON.stringify([source.data, plan(new Planner(source, NO_ENGINE))]);

/** All that the prepared table depends on, the tables that it reads and the analyses that it attaches included. */
export const tableKey = (source: Source) => keyOf(source, (planner) => planner.steps());

/** All that a result depends on, as the workspace sees it. */
export const resultKey = (source: Source, options: AnalysisOptions) =>
  keyOf(sourceFor(source, options.table), (planner) => planner.request(options).key);
