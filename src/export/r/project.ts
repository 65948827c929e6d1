import type { AnalysisContext } from '../../analyses/context';
import type { Predictor } from '../../analyses/predictor';
import type { AnalysisOptions } from '../../analyses/registry';
import { isProblem, type Problem } from '../../core/problem';
import { freeName } from '../../core/words';
import type { Work } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import type { Recipe, Source } from '../../recipe/recipe';
import { MAIN, sourceFor } from '../../recipe/tables';
import type { StepOptions } from '../../steps/registry';
import type { DataFile, Reading } from '../../table/read';
import type { ModelStep } from '../../validation/pipeline';
import { stepsForQuestion, type Question } from '../../validation/question';
import { comment, linesOf, notice, rowNumbers, variableFor, type Code } from './code';

/** Rscript parses an expression again at each of its lines, so a long one would take quadratic time. */
const ROWS_AT_ONCE = 1000;

/** What the script needs of the engine's workspace. */
export interface Tables {
  fileFor(data: Recipe['data']): DataFile;
  read(data: Recipe['data'], work: Work): Promise<Reading>;
  runnable(recipe: Recipe, work: Work): Promise<{ source: Recipe; notes: string[] }>;
  predictor(source: Source, options: AnalysisOptions, work: Work): Promise<Predictor>;
  request(source: Source, options: AnalysisOptions): { options: AnalysisOptions; steps: StepOptions[] };
  planOf(source: Source): StepOptions[];
  contextFor(data: Recipe['data'], steps: readonly StepOptions[], work: Work): Promise<AnalysisContext>;
}

export type Step = Pick<ModelStep, 'options'> & Partial<ModelStep> & { learned?: unknown };

/** A model's steps. The question has what the last of them learned. */
export const plannedFor = (steps: readonly StepOptions[], question: Question): Step[] =>
  stepsForQuestion(steps, question).map((step, at, { length }) => ({
    ...step,
    learned: question.learned[at - length + question.steps.length],
  }));

/** What a script has defined so far, for all of its tables. */
interface Definitions {
  /** Each variable's name, by what it holds. */
  names: Map<string, string>;
  taken: Set<string>;
  /** Those that are not written yet. */
  pending: Code[];
}

/** One table of the recipe that is being written out, and what the script has defined so far. */
export class Project {
  readonly recipe: Recipe;
  readonly work: Work;
  readonly table: string;
  private readonly workspace: Tables;
  private readonly defined: Definitions;

  constructor(
    workspace: Tables,
    recipe: Recipe,
    work: Work,
    table = MAIN,
    defined: Definitions = { names: new Map(), taken: new Set(), pending: [] },
  ) {
    this.workspace = workspace;
    this.recipe = recipe;
    this.work = work;
    this.table = table;
    this.defined = defined;
  }

  forTable = (name = MAIN) => new Project(this.workspace, this.recipe, this.work, name, this.defined);

  private get source(): Source {
    return sourceFor(this.recipe, this.table);
  }

  /** The variable for the file that the table starts from. Tables that read a file alike share it. */
  get raw(): string {
    return this.nameFor(this.table === MAIN ? 'raw' : variableFor('raw', this.table), JSON.stringify(this.source.data));
  }

  plan = () => this.workspace.planOf(this.source);

  /** What an analysis after these linked steps is run with. */
  contextAfter = (steps: readonly StepOptions[]) => this.workspace.contextFor(this.source.data, steps, this.work);

  prepared = async (steps: readonly StepOptions[]) => (await this.contextAfter(steps)).prepared();

  request = (options: AnalysisOptions) => this.workspace.request(this.recipe, options);

  /** The analysis with this id, fitted on all rows. */
  predictor = (id: string) =>
    this.workspace.predictor(
      this.recipe,
      this.recipe.analyses.find((analysis) => analysis.id === id)!,
      this.work,
    );

  private nameFor(stem: string, key: string, write?: (name: string) => Code): string {
    const { names, taken, pending } = this.defined;
    if (!names.has(key)) {
      const name = freeName(
        stem,
        (tried) => taken.has(tried),
        (count) => `${stem}_${count}`,
      );
      taken.add(name);
      names.set(key, name);
      if (write) pending.push([write(name), '']);
    }
    return names.get(key)!;
  }

  /** The name of a value that several analyses may share: `prepare`, `prepare_2`. It is written once. */
  define = (stem: string, value: string, about: string) =>
    this.nameFor(stem, `${about}\n${value}`, (name) => [comment(about), `${name} <- ${value}`]);

  /** The same for a list of sets of ascending row numbers. */
  defineRows(stem: string, sets: readonly (Int32Array | number[])[], about: string): string {
    const assigned = (name: string) =>
      sets.map((rows, at) => {
        const set = `${name}[[${at + 1}]]`;
        const [first = 'integer()', ...rest] = blocksOf(rows.length, ROWS_AT_ONCE).map(([start, end]) =>
          rowNumbers(rows.slice(start, end)),
        );
        return [`${set} <- ${first}`, rest.map((more) => `${set} <- c(${set}, ${more})`)];
      });
    return this.nameFor(stem, linesOf(assigned(stem)).join(), (name) => [
      comment(about),
      `${name} <- list()`,
      assigned(name),
    ]);
  }

  /** A part of the script, after the definitions that it needs. What Assay itself cannot run becomes a notice. */
  async section(write: () => Promise<Code>): Promise<string[]> {
    const code = await write().catch((error: unknown) => cannotRun(asProblem(error)));
    return linesOf([this.defined.pending.splice(0), code]);
  }
}

export function asProblem(error: unknown): Problem {
  if (isProblem(error)) return error;
  throw error;
}

export const cannotRun = ({ message }: Problem) => notice(`Left out, because Assay cannot run it either. ${message}`);
