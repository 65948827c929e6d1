import type { AnalysisResult } from '../analyses/analysis';
import type { AnalysisContext, Part } from '../analyses/context';
import type { Predictor } from '../analyses/predictor';
import { analysisFor, type AnalysisOptions } from '../analyses/registry';
import { MEGABYTE } from '../core/limits';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { unmetered, type Sharing, type Work } from '../core/work';
import { picksSeenBy, withPicks, type RowPick } from '../recipe/picks';
import type { Data, Source } from '../recipe/recipe';
import { tablesJoinedTo } from '../recipe/table-graph';
import { dataOf, sourceFor } from '../recipe/tables';
import type { PlannedStep } from '../steps/plan';
import { stepsSeenBy } from '../steps/lineage';
import { switchedOn } from '../steps/registry';
import { RowFinder } from '../steps/row-finder';
import { runStep } from '../steps/run';
import type { DataFile, Reading } from '../table/read';
import type { Table } from '../table/table';
import { Cache, type Watcher } from './cache';
import { missingCodeNotes } from './code-notes';
import { startJob } from './job';
import { lossNotes, picksToFind, resolvePicks, runnablePicks, unlessProblem, type Resolution } from './picks';
import { Planner } from './planner';
import type { Pool } from './pool';
import { Readings } from './readings';
import { refuseRewrittenInputs, requirementsOf } from './requirements';
import { stepNotes } from './step-notes';

const RESULT_BYTES = 512 * MEGABYTE;
/** A part under this many nanoseconds is done sooner than it could be asked for. */
const WORTH_POSTPONING = 2e7;

const keyAfter = (steps: readonly PlannedStep[], index: number) => ['table', steps.slice(0, index + 1)];

const withNotes = <Value extends { notes: string[] }>(notes: string[], value: Value): Value =>
  notes.length ? { ...value, notes: [...new Set([...notes, ...value.notes])] } : value;

/** Holds the files, and computes tables and results from recipes, each once. The page and the command line share it. */
export class Workspace {
  private readonly pool?: Pool;
  private readonly viewed: boolean;
  private readonly results = new Cache(RESULT_BYTES);
  // What was made from a table shares its columns, and would keep them all in memory.
  private readonly readings = new Readings(
    (watcher) => this.startJob(watcher),
    () => this.results.clear(),
  );

  constructor(pool?: Pool, { viewed = true } = {}) {
    this.pool = pool;
    this.viewed = viewed;
  }

  startJob(watcher: Partial<Watcher> = {}): Work {
    return startJob({ pool: this.pool, ...watcher });
  }

  /** Makes `file` what recipes mean by `key` in `data.file`. */
  addFile(key: string, file: DataFile): void {
    // A result's key has only the name of a joined file.
    if (this.readings.addFile(key, file)) this.results.clear();
  }

  fileFor = (data: Data) => this.readings.fileFor(data);

  read = (data: Data, work: Work) => this.readings.read(data, work);

  /** Lets go of the tables that were read with any other settings than these. */
  hold = (held: readonly Data[]) => this.readings.hold(held);

  /** Reads the files behind a table and an analysis of it, whose columns a plan needs. Returns the other tables' readings. */
  private async readFiles(source: Source, work: Work, options?: AnalysisOptions): Promise<Map<string, Reading>> {
    const readings = new Map<string, Reading>();
    const joined = tablesJoinedTo(source, options);
    if (joined.size === 0) return readings;
    const silent = unmetered(work);
    await this.read(source.data, silent);
    for (const [name, data] of dataOf(source)) {
      // The step that reads the table will meet the same problem, and tell it in its place.
      const reading = joined.has(name) && data !== source.data && (await this.read(data, silent).catch(unlessProblem));
      if (reading) readings.set(name, reading);
    }
    return readings;
  }

  /** A value that depends on the data and on whatever `key` spells out. */
  async cached<Value>(data: Data, key: unknown, work: Work, compute: (work: Work) => Promise<Value>) {
    return this.results.get(this.readings.keyFor(data, key), work, (watcher) => compute(this.startJob(watcher)));
  }

  private isCached(data: Data, key: unknown): boolean {
    return this.results.isReady(this.readings.keyFor(data, key));
  }

  /** The table after the steps, learned from all rows. */
  async prepare(source: Source, work: Work): Promise<Table> {
    return this.tableAfter(source.data, this.planOf((await this.runnable(source, work)).source), work);
  }

  /** For the table that the source's steps give as they stand. */
  async rowFinder(source: Source, work: Work): Promise<RowFinder> {
    await this.readFiles(source, work);
    const steps = this.planOf(source);
    return this.cached(source.data, ['rows', steps], unmetered(work), async (ownWork) => {
      return new RowFinder(await this.tableAfter(source.data, steps, ownWork));
    });
  }

  resolvePicks(source: Source, picks: readonly RowPick[], work: Work): Promise<Resolution[]> {
    return resolvePicks(source, picks, (numbering) => this.rowFinder(numbering, work));
  }

  /** The source with its picked rows numbered as in this data. A step whose rows are lost is switched off, with a note. */
  async runnable<Given extends Source>(source: Given, work: Work) {
    await this.readFiles(source, work);
    const resolutions = await this.resolvePicks(source, picksToFind(source), work);
    return { source: withPicks(source, runnablePicks(resolutions)), notes: lossNotes(resolutions) };
  }

  /** The same for one analysis, with notes on the settings that the file contradicts and on the steps that it sees. */
  private async runnableFor(recipe: Source, given: AnalysisOptions, work: Work) {
    const source = sourceFor(recipe, given.table);
    if (source.fault) throw new Problem(source.fault);
    const others = await this.readFiles(source, work, given);
    const whole = { ...source, analyses: [...source.analyses, given] };
    const resolutions = await this.resolvePicks(whole, picksToFind(whole), work);
    const seen = new Set(picksSeenBy({ ...source, steps: switchedOn(source.steps) }, given).map(({ step }) => step));
    const joined = tablesJoinedTo(source, given);
    const { contradictions } = await this.read(source.data, unmetered(work));
    const notes = [
      ...contradictions.map(({ note }) => note),
      ...[...others].flatMap(([name, reading]) =>
        reading.contradictions.map(({ note }) => `In ${quoted(name)}: ${note}`),
      ),
      ...lossNotes(resolutions.filter(({ step, table }) => seen.has(step) || joined.has(table))),
    ];
    return { ...withPicks({ source, given }, runnablePicks(resolutions)), notes };
  }

  /** The plan of a source that `runnable` gave. */
  planOf(source: Source): PlannedStep[] {
    return this.plannerFor(source).steps();
  }

  private async tableAfter(data: Data, steps: readonly PlannedStep[], work: Work): Promise<Table> {
    // Preparing is quick beside what follows it, so it takes no share of the progress.
    const silent = unmetered(work);
    let { table } = await this.read(data, silent);
    // From the latest table that is kept, in a loop: a thousand nested requests would overflow the stack.
    const kept = steps.findLastIndex((_, index) => this.isCached(data, keyAfter(steps, index)));
    for (let index = Math.max(0, kept); index < steps.length; index++) {
      const before = table;
      table = await this.cached(data, keyAfter(steps, index), silent, (stepWork) =>
        runStep(before, steps[index], stepWork),
      );
    }
    return table;
  }

  private plannerFor(source: Source): Planner {
    const contextFor = this.contextFor.bind(this);
    return new Planner(source, { contextFor, fileColumns: this.readings.columnsOf });
  }

  async contextFor(data: Data, steps: readonly PlannedStep[], work: Work): Promise<AnalysisContext> {
    return {
      work,
      steps,
      viewed: this.viewed,
      postpones: () => false,
      readNotes: (await this.read(data, unmetered(work))).notes,
      prepared: (given = steps) => this.tableAfter(data, given, work),
      cached: (key, partWork, compute) => this.cached(data, key, partWork, compute),
      isCached: (key) => this.isCached(data, key),
    };
  }

  /** The analysis and all the steps that it sees, resolved. */
  request(source: Source, given: AnalysisOptions): { options: AnalysisOptions; steps: PlannedStep[]; key: unknown } {
    return this.plannerFor(sourceFor(source, given.table)).request(given);
  }

  /** The whole result, or with `parts` one that has no other costly part. */
  async analyse(source: Source, given: AnalysisOptions, work: Work, parts?: readonly Part[]): Promise<AnalysisResult> {
    const run = await this.runnableFor(source, given, work);
    return withNotes(run.notes, await this.resultOf(run.source, run.given, work, parts));
  }

  private async resultOf(
    source: Source,
    given: AnalysisOptions,
    work: Work,
    parts?: readonly Part[],
  ): Promise<AnalysisResult> {
    const { options, steps, key } = this.request(source, given);
    if (parts?.length !== 0 && this.isCached(source.data, [key, []])) {
      const brief = await this.resultOf(source, given, work, []);
      if (!brief.postponed) return brief;
    }
    return this.cached(source.data, [key, parts?.toSorted()], work, async (ownWork) => {
      const postponed: Part[] = [];
      function postpones(part: Part, cost: number) {
        if (parts && !parts.includes(part) && cost >= WORTH_POSTPONING) postponed.push(part);
        return postponed.includes(part);
      }
      const context = await this.contextFor(source.data, steps, ownWork);
      const found = await analysisFor(options).run(options, { ...context, postpones });
      const result = withNotes([...(await stepNotes(context)), ...(await missingCodeNotes(options, context))], found);
      return postponed.length ? { ...result, postponed } : result;
    });
  }

  /** The analysis fitted on all rows. */
  async predictor(source: Source, given: AnalysisOptions, work: Work): Promise<Predictor> {
    const run = await this.runnableFor(source, given, work);
    const predictor = await this.predictorOf(run.source, run.given, work);
    return withNotes([...run.notes, ...requirementsOf(predictor)], predictor);
  }

  /** The same, once it is sure that rows from elsewhere will mean what the training rows did. */
  async predictorForNewRows(source: Source, given: AnalysisOptions, work: Work): Promise<Predictor> {
    const predictor = await this.predictor(source, given, work);
    await refuseRewrittenInputs(predictor, (steps) =>
      this.tableAfter(sourceFor(source, given.table).data, steps, work),
    );
    return predictor;
  }

  private predictorOf(source: Source, given: AnalysisOptions, work: Work): Promise<Predictor> {
    const { options, steps, key } = this.request(source, given);
    return this.cached(source.data, ['predictor', key], work, async (ownWork) => {
      const analysis = analysisFor(options);
      if (!analysis.predictor) {
        const before = stepsSeenBy(given.id, switchedOn(source.steps));
        return this.plannerFor({ ...source, analyses: [given, ...source.analyses] }).predictor(
          given.id,
          before,
          ownWork,
        );
      }
      const context = await this.contextFor(source.data, steps, ownWork.unwatched());
      return analysis.predictor(options, context, (part) => this.resultOf(source, given, part, []));
    });
  }

  /**
   * Roughly how many seconds `analyse` would take now. An analysis is costed on its table, so those attached to it are
   * fitted for that, unless they alone take over `patience` seconds: then theirs is the answer.
   */
  async estimate(source: Source, given: AnalysisOptions, work: Work, patience = Infinity): Promise<number> {
    const run = await this.runnableFor(source, given, work);
    const { data } = run.source;
    const { options, steps, key } = this.request(run.source, run.given);
    if ([[], undefined].some((parts) => this.isCached(data, [key, parts]))) return 0;
    const shared: Sharing = (cost, units = Infinity) => cost / Math.min(units, this.pool?.size ?? 1);
    let seconds = 0;
    for (const [at, step] of steps.entries()) {
      const link = step.link ?? step.tabled;
      if (!link || this.isCached(data, keyAfter(steps, at))) continue;
      seconds += (await link.cost(shared, work)) / 1e9;
      if (seconds > patience) return seconds;
    }
    const cost = await analysisFor(options).cost?.(options, await this.contextFor(data, steps, work), shared);
    return seconds + (cost ?? 0) / 1e9;
  }
}
