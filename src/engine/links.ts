import type { AnalysisContext } from '../analyses/analysis';
import type { Attachment } from '../analyses/attachment';
import { columnsIn, type AttachedParts, type Predictor } from '../analyses/predictor';
import { analysisFor, type AnalysisOptions } from '../analyses/registry';
import { titleOf } from '../core/kinds';
import { checkLimit, LIMITS } from '../core/limits';
import { isProblem, Problem } from '../core/problem';
import { isRecord, own } from '../core/records';
import { listed, quoted, quotedList } from '../core/words';
import type { Work } from '../core/work';
import type { Source } from '../recipe/recipe';
import { unworded } from '../recipe/unworded';
import type { Link, PlannedStep } from '../steps/plan';
import { originsOf, stepsSeenBy } from '../steps/lineage';
import { numberingStart, renumbersRows, stepFor, switchedOn, type StepOptions } from '../steps/registry';
import { attachedColumns } from './attached';

type AttachOptions = Extract<StepOptions, { kind: 'attach' }>;

/** Joins each `attach` step to its analysis, so that steps and folds can run it without knowing of analyses. */
export class Linker {
  private readonly analyses: readonly AnalysisOptions[];
  private readonly contextFor: (steps: readonly StepOptions[], work: Work) => Promise<AnalysisContext>;
  private linksMade = 0;

  constructor(analyses: Linker['analyses'], contextFor: Linker['contextFor']) {
    this.analyses = analyses;
    this.contextFor = contextFor;
  }

  /** The steps that are switched on, linked. They follow `before`, inside the analyses that `trail` names. */
  steps(given: readonly StepOptions[], before: readonly StepOptions[] = [], trail: readonly string[] = []) {
    const linked: PlannedStep[] = [...before];
    for (const step of switchedOn(given)) {
      const link = step.kind === 'attach' && step.analysis ? this.link(step, [...linked], trail) : undefined;
      if (link) linked.push({ ...step, link });
      else linked.push(stepFor(step).namesByValue?.(step) ? { ...step, shown: this.tableAfter([...linked]) } : step);
    }
    return linked.slice(before.length);
  }

  private tableAfter(steps: readonly StepOptions[]) {
    return async (work: Work) => (await this.contextFor(steps, work)).prepared();
  }

  /** An analysis's options without its id, and with its own steps and its learners' linked. */
  options(options: AnalysisOptions, before: readonly StepOptions[], trail: readonly string[] = []): AnalysisOptions {
    const within = (value: unknown, earlier: readonly StepOptions[]): unknown => {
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

  /** An analysis ready to run: its linked options, all the steps that it sees, and all that its result depends on but the data. */
  request(given: AnalysisOptions, shared: readonly StepOptions[]) {
    const before = this.steps(stepsSeenBy(given.id, switchedOn(shared)));
    const options = this.options(given, before);
    return {
      options: { ...options, id: given.id },
      steps: [...before, ...(options.steps ?? [])],
      key: ['result', before, options],
    };
  }

  /** An attachable analysis as a predictor of its main output. */
  async predictor(id: string, before: readonly StepOptions[], work: Work): Promise<Predictor> {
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
      known: columnsIn(base, rowNumbers),
      needed,
      helpful: base.columns.map(({ name }) => name),
      notes: parts.notes,
      onUnseen: 'differ there from every known row',
      parts,
      predict: forNewRows,
      causes,
    };
  }

  /** A step that cannot be linked fails only when it runs, so that whatever comes before it still works. */
  private link(step: AttachOptions, before: readonly StepOptions[], trail: readonly string[]): Link {
    try {
      return this.soundLink(step, before, trail);
    } catch (error) {
      if (!isProblem(error)) throw error;
      const compute = () => Promise.reject(error);
      return {
        analysis: error.message,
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

  private soundLink(step: AttachOptions, earlier: readonly StepOptions[], trail: readonly string[]): Link {
    // Analyses that each attach the one before twice would double the work at every turn.
    checkLimit(
      ++this.linksMade,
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
    const before = stepsSeenBy(given.id, earlier, numberingStart(earlier));
    const options = this.options(given, before, trail);
    const ownSteps = options.steps ?? [];
    if (ownSteps.some((other) => renumbersRows(other)))
      throw new Problem(
        `The analysis ${quoted(given.id)} groups the rows in its own steps. Move that step above this one.`,
      );
    const [inputs, target] = [attachment.inputs(options), attachment.target?.(options)];
    const into = step.into?.trim() || about.into;
    const request = { attachment, options, before, named: [...inputs, ...(target ? [target] : [])], output, into };
    return {
      analysis: options,
      into,
      several: about.several ?? false,
      isAskedFor: trail.length > 0,
      reads: inputs.flatMap((name) => [...originsOf(ownSteps, name, true)]),
      learnsFrom: target ? [...originsOf(ownSteps, target)] : [],
      reveals: about.revealsTarget && target ? [...originsOf(ownSteps, target)] : [],
      cost: async (shared, work) => {
        // In a fold it is fitted apart from the analysis's own result, so nothing cached for that helps.
        const context = { ...(await this.contextFor([...before, ...ownSteps], work)), isCached: () => false };
        return (await analysisFor(options).cost?.({ ...options, ...attachment.costsAs }, context, shared)) ?? 0;
      },
      compute: (learning) => attachedColumns(request, learning, this.contextFor),
    };
  }

  private attachable(id: string, trail: readonly string[]) {
    const given = this.analyses.find((analysis) => analysis.id === id);
    if (!given) {
      const ids = this.analyses.filter((analysis) => analysisFor(analysis).attachment).map((analysis) => analysis.id);
      const wayOut = ids.length ? `Choose from ${quotedList(ids)}, or remove the step` : 'Remove the step';
      throw new Problem(`There is no analysis ${quoted(id)}. ${wayOut}.`);
    }
    if (trail.includes(id)) throw new Problem(`The analysis ${quoted(id)} would need its own result. Remove the step.`);
    const definition = analysisFor(given);
    if (!definition.attachment) {
      throw new Problem(
        `The analysis ${quoted(id)} (${titleOf(definition)}) has no value for each row to add. Choose a model, a clustering or a map.`,
      );
    }
    return { given, attachment: definition.attachment as Attachment<AnalysisOptions> };
  }
}

/** Linking runs nothing, so a key needs no table. */
const keyLinker = ({ analyses }: Source) => new Linker(analyses, () => Promise.reject(new Error('a key is not run')));

/** All that the prepared table depends on, the analyses that it attaches included. */
export const tableKey = (source: Source) => JSON.stringify([source.data, keyLinker(source).steps(source.steps)]);

/** All that a result depends on, as the workspace sees it. */
export const resultKey = (source: Source, options: AnalysisOptions) =>
  JSON.stringify([source.data, keyLinker(source).request(options, source.steps).key]);
