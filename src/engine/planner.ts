import type { Attachment } from '../analyses/attachment';
import type { AnalysisContext } from '../analyses/context';
import { knownColumnsIn, type AttachedParts, type Predictor } from '../analyses/predictor';
import { analysisFor, type AnalysisOptions } from '../analyses/registry';
import { titleOf } from '../core/kinds';
import { checkLimit, LIMITS } from '../core/limits';
import { isProblem, Problem } from '../core/problem';
import { isRecord, own } from '../core/records';
import { listed, quoted, quotedList } from '../core/words';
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
import type { Link, PlannedStep, Resolved, TableInput } from '../steps/plan';
import { stepsSeenBy, traceBack } from '../steps/lineage';
import { lookupsBehind } from '../steps/lookups';
import {
  numberingStart,
  renumbersRows,
  rowEffectOf,
  stepFor,
  switchedOn,
  tablesReadBy,
  type StepOptions,
} from '../steps/registry';
import { inTable } from '../steps/run';
import { attachedColumns } from './attached';

type AttachOptions = Extract<StepOptions, { kind: 'attach' }>;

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
  /** The table and those that it branches from, each with how many steps that are switched on lead to its end. */
  private readonly ancestry: { name: string; end: number }[];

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
    if (step.kind === 'attach' && step.analysis) return { ...step, link: this.link(step, [...earlier], trail) };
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
  async predictor(id: string, before: readonly PlannedStep[], work: Work): Promise<Predictor> {
    const [{ several }] = Object.values(this.attachable(id, []).attachment.outputs);
    const link = this.soundLink(
      { kind: 'attach', analysis: id, into: several ? undefined : 'prediction' },
      this.steps(before),
      [],
    );
    const attached = await link.compute({ work, isTraining: () => true });
    const { base, rowNumbers, needed, forNewRows, causes } = attached;
    const parts = attached.parts as AttachedParts;
    return {
      base,
      known: knownColumnsIn(base, rowNumbers),
      needed,
      helpful: base.columns.map(({ name }) => name),
      lookups: lookupsBehind(parts.fittedSteps.steps, parts.inputs),
      notes: parts.notes,
      onUnseen: 'differ there from every known row',
      parts,
      predict: forNewRows,
      causes,
    };
  }

  private link(step: AttachOptions, before: readonly PlannedStep[], trail: readonly string[]): Link {
    try {
      return this.soundLink(step, before, trail);
    } catch (error) {
      if (!isProblem(error)) throw error;
      const compute = () => Promise.reject(error);
      return {
        analysis: error.message,
        stepsSeen: 0,
        into: '',
        several: false,
        reads: [],
        learnsFrom: [],
        reveals: [],
        cost: async () => 0,
        compute,
      };
    }
  }

  private soundLink(step: AttachOptions, earlier: readonly PlannedStep[], trail: readonly string[]): Link {
    // Analyses that each attach the one before twice would double the work at every turn.
    checkLimit(
      ++this.outer.made.links,
      LIMITS.attachments,
      (count) => `This rests on at least ${count} added results`,
      'Add fewer',
    );
    const { given, attachment } = this.attachable(step.analysis, trail);
    const offered = Object.keys(attachment.outputs);
    const output = step.output ?? offered[0];
    const about = own(attachment.outputs, output);
    if (!about) {
      throw new Problem(
        `The analysis ${quoted(given.id)} has no output ${quoted(output)}. Choose ${listed(offered.map(quoted), 6, 'or')}.`,
      );
    }
    const before = this.seenWhenAttached(given, earlier);
    const options = this.options(given, before, trail);
    const ownSteps = options.steps ?? [];
    if (ownSteps.some((other) => renumbersRows(other)))
      throw new Problem(
        `The analysis ${quoted(given.id)} makes other rows in its own steps. Move that step above this one.`,
      );
    const [inputs, target] = [attachment.inputs(options), attachment.target?.(options)];
    const into = step.into?.trim() || about.into;
    const request = { attachment, options, before, named: [...inputs, ...(target ? [target] : [])], output, into };
    return {
      analysis: options,
      stepsSeen: before.length,
      into,
      several: about.several ?? false,
      isAskedFor: trail.length > 0,
      reads: inputs.flatMap((name) => [...traceBack(ownSteps, name, true)]),
      learnsFrom: target ? [...traceBack(ownSteps, target)] : [],
      reveals: about.revealsTarget && target ? [...traceBack(ownSteps, target)] : [],
      cost: async (shared, work) => {
        // In a fold it is fitted apart from the analysis's own result, so nothing cached for that helps.
        const context = { ...(await this.contextFor([...before, ...ownSteps], work)), isCached: () => false };
        return (await analysisFor(options).cost?.({ ...options, ...attachment.costsAs }, context, shared)) ?? 0;
      },
      compute: (learning) => attachedColumns(request, learning, this.contextFor),
    };
  }

  /** A result lines up with the rows of its own table, and of a branch until that numbers them anew. */
  private seenWhenAttached(options: AnalysisOptions, earlier: readonly PlannedStep[]): readonly PlannedStep[] {
    const table = tableNameOf(options);
    const end = this.ancestry.find(({ name }) => name === table)?.end;
    if (end === undefined || numberingStart(earlier) > end) {
      throw new Problem(
        `The analysis ${quoted(options.id)} is of the table ${quoted(table)}, which has other rows. Add its result there, and join that table.`,
      );
    }
    return stepsSeenBy(options.id, earlier.slice(0, end), numberingStart(earlier));
  }

  private attachable(id: string, trail: readonly string[]) {
    const given = this.source.analyses.find((analysis) => analysis.id === id);
    if (!given) {
      const ids = this.source.analyses
        .filter((analysis) => analysisFor(analysis).attachment)
        .map((analysis) => analysis.id);
      const wayOut = ids.length ? `Choose from ${quotedList(ids)}, or remove the step` : 'Remove the step';
      throw new Problem(`There is no analysis ${quoted(id)}. ${wayOut}.`);
    }
    if ([...this.outer.trail, ...trail].includes(id))
      throw new Problem(`The analysis ${quoted(id)} would need its own result. Remove the step.`);
    const definition = analysisFor(given);
    if (!definition.attachment) {
      throw new Problem(
        `The analysis ${quoted(id)} (${titleOf(definition)}) has no value for each row to add. Choose a model, a clustering or a map.`,
      );
    }
    return { given, attachment: definition.attachment as Attachment<AnalysisOptions> };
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
