import type { AnalysisContext, AnalysisResult, Part } from '../analyses/analysis';
import type { Predictor } from '../analyses/predictor';
import { analysisFor, type AnalysisOptions } from '../analyses/registry';
import { MEGABYTE } from '../core/limits';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { unmetered, type Sharing, type Work } from '../core/work';
import { picksIn, withPicks, type RowPick } from '../recipe/picks';
import type { Recipe, Source } from '../recipe/recipe';
import type { PlannedStep } from '../steps/plan';
import { stepsSeenBy } from '../steps/lineage';
import { switchedOn, type StepOptions } from '../steps/registry';
import { RowFinder } from '../steps/row-finder';
import { runStep } from '../steps/run';
import { readTable, type DataFile, type Reading } from '../table/read';
import type { Table } from '../table/table';
import { Cache, type Watcher } from './cache';
import { missingCodeNotes } from './code-notes';
import { startJob } from './job';
import { Linker } from './links';
import { lossNotes, picksToFind, resolvePicks, runnablePicks, type Resolution } from './picks';
import type { Pool } from './pool';

const RESULT_BYTES = 512 * MEGABYTE;
const LARGE_FILE = 20 * MEGABYTE;
/** A part under this many nanoseconds is done sooner than it could be asked for. */
const WORTH_POSTPONING = 2e7;

const keyAfter = (steps: readonly StepOptions[], index: number) => ['table', steps.slice(0, index + 1)];

const withNotes = <Value extends { notes: string[] }>(notes: string[], value: Value): Value =>
  notes.length ? { ...value, notes: [...new Set([...notes, ...value.notes])] } : value;

/** Holds the files, and computes tables and results from recipes, each once. The page and the command line share it. */
export class Workspace {
  private readonly pool?: Pool;
  private readonly viewed: boolean;
  private readonly files = new Map<string, DataFile & { version: number }>();
  private versions = 0;
  private holdsLargeTable = false;
  /** Only the latest reading is kept: it is the largest thing held, and everything else is made from it. */
  private readonly readings = new Cache(-1);
  private readonly results = new Cache(RESULT_BYTES);

  constructor(pool?: Pool, { viewed = true } = {}) {
    this.pool = pool;
    this.viewed = viewed;
  }

  startJob(watcher: Partial<Watcher> = {}): Work {
    return startJob({ pool: this.pool, ...watcher });
  }

  /** Makes `file` what recipes mean by `key` in `data.file`. */
  addFile(key: string, file: DataFile): void {
    this.files.set(key, { ...file, version: ++this.versions });
  }

  fileFor({ file: key }: Recipe['data']) {
    const file = this.files.get(key);
    if (!file) throw new Problem(`The data file ${quoted(key)} is not open. Choose it together with the recipe.`);
    return file;
  }

  private keyFor(data: Recipe['data'], key?: unknown): string {
    return JSON.stringify([this.fileFor(data).version, data, key]);
  }

  async read(data: Recipe['data'], work: Work): Promise<Reading> {
    return this.readings.get(this.keyFor(data), work, async (watcher) => {
      // Settings are read first, and then stored with the evidence found. That must not read the file twice.
      const bare = { ...data, evidence: undefined };
      if (data.evidence && this.readings.isReady(this.keyFor(bare))) {
        const first = await this.read(bare, this.startJob(watcher));
        if (JSON.stringify(first.options.evidence) === JSON.stringify(data.evidence))
          return { ...first, contradictions: [] };
      }
      const file = this.fileFor(data);
      const reading = await readTable(file, data, this.startJob(watcher));
      // What was made from the last table shares its columns, and would keep them all in memory.
      if (this.holdsLargeTable) this.results.clear();
      this.holdsLargeTable = file.bytes.size > LARGE_FILE;
      return reading;
    });
  }

  /** A value that depends on the data and on whatever `key` spells out. */
  async cached<Value>(data: Recipe['data'], key: unknown, work: Work, compute: (work: Work) => Promise<Value>) {
    return this.results.get(this.keyFor(data, key), work, (watcher) => compute(this.startJob(watcher)));
  }

  private isCached(data: Recipe['data'], key: unknown): boolean {
    return this.results.isReady(this.keyFor(data, key));
  }

  /** The table after the steps, learned from all rows. */
  async prepare(source: Source, work: Work): Promise<Table> {
    return this.tableAfter(source.data, this.linkedSteps((await this.runnable(source, work)).source), work);
  }

  /** For the table that the source's steps give as they stand. */
  rowFinder(source: Source, work: Work): Promise<RowFinder> {
    const steps = this.linkedSteps(source);
    return this.cached(source.data, ['rows', steps], unmetered(work), async (ownWork) => {
      return new RowFinder(await this.tableAfter(source.data, steps, ownWork));
    });
  }

  resolvePicks(source: Source, picks: readonly RowPick[], work: Work): Promise<Resolution[]> {
    return resolvePicks(source, picks, (numbering) => this.rowFinder(numbering, work));
  }

  /** The source with its picked rows numbered as in this data. A step whose rows are lost is switched off, with a note. */
  async runnable<Given extends Source>(source: Given, work: Work) {
    const resolutions = await this.resolvePicks(source, picksToFind(source), work);
    return { source: withPicks(source, runnablePicks(resolutions)), notes: lossNotes(resolutions) };
  }

  /** The same for one analysis, with notes on the settings that the file contradicts and on the steps that it sees. */
  private async runnableFor(source: Source, given: AnalysisOptions, work: Work) {
    const whole = { ...source, analyses: [...source.analyses, given] };
    const resolutions = await this.resolvePicks(whole, picksToFind(whole), work);
    const seen = new Set(
      picksIn({ steps: stepsSeenBy(given.id, switchedOn(source.steps)), analyses: [given] }).map(({ step }) => step),
    );
    const { contradictions } = await this.read(source.data, unmetered(work));
    const notes = [
      ...contradictions.map(({ note }) => note),
      ...lossNotes(resolutions.filter(({ step }) => seen.has(step))),
    ];
    return { ...withPicks({ source, given }, runnablePicks(resolutions)), notes };
  }

  /** The steps that are switched on, each with the analysis that it attaches. */
  linkedSteps(source: Source): PlannedStep[] {
    return this.linkerFor(source).steps(source.steps);
  }

  private async tableAfter(data: Recipe['data'], steps: readonly StepOptions[], work: Work): Promise<Table> {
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

  private linkerFor({ data, analyses }: Source): Linker {
    return new Linker(analyses, (steps, work) => this.contextFor(data, steps, work));
  }

  async contextFor(data: Recipe['data'], steps: readonly StepOptions[], work: Work): Promise<AnalysisContext> {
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

  /** The analysis and all the steps that it sees, linked. */
  request(source: Source, given: AnalysisOptions): { options: AnalysisOptions; steps: PlannedStep[]; key: unknown } {
    return this.linkerFor(source).request(given, source.steps);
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
      const result = withNotes(await missingCodeNotes(options, context), found);
      return postponed.length ? { ...result, postponed } : result;
    });
  }

  /** The analysis fitted on all rows, for rows from elsewhere. */
  async predictor(source: Source, given: AnalysisOptions, work: Work): Promise<Predictor> {
    const run = await this.runnableFor(source, given, work);
    return withNotes(run.notes, await this.predictorOf(run.source, run.given, work));
  }

  private predictorOf(source: Source, given: AnalysisOptions, work: Work): Promise<Predictor> {
    const { options, steps, key } = this.request(source, given);
    return this.cached(source.data, ['predictor', key], work, async (ownWork) => {
      const analysis = analysisFor(options);
      if (!analysis.predictor) {
        const before = stepsSeenBy(given.id, switchedOn(source.steps));
        return this.linkerFor({ ...source, analyses: [given, ...source.analyses] }).predictor(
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
    const { options, steps, key } = this.request(run.source, run.given);
    if ([[], undefined].some((parts) => this.isCached(source.data, [key, parts]))) return 0;
    const shared: Sharing = (cost, units = Infinity) => cost / Math.min(units, this.pool?.size ?? 1);
    let seconds = 0;
    for (const [at, step] of steps.entries()) {
      const link = step.link;
      if (!link || this.isCached(source.data, keyAfter(steps, at))) continue;
      seconds += (await link.cost(shared, work)) / 1e9;
      if (seconds > patience) return seconds;
    }
    const cost = await analysisFor(options).cost?.(options, await this.contextFor(source.data, steps, work), shared);
    return seconds + (cost ?? 0) / 1e9;
  }
}
