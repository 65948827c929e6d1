import type { AnalysisContext, AnalysisResult } from '../analyses/analysis';
import { analysisFor, type AnalysisOptions } from '../analyses/registry';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import type { Work } from '../core/work';
import type { Recipe, Source } from '../recipe/recipe';
import { switchedOn } from '../steps/registry';
import { runStep } from '../steps/run';
import { readTable, type DataFile, type Reading } from '../table/read';
import type { Table } from '../table/table';
import { Cache, type Watcher } from './cache';
import { startJob } from './job';
import type { Pool } from './pool';

const RESULT_BYTES = 512 * 2 ** 20;

/** Holds the files, and computes tables and results from recipes, each once. The page and the command line share it. */
export class Workspace {
  private readonly pool?: Pool;
  private readonly viewed: boolean;
  private readonly files = new Map<string, DataFile & { version: number }>();
  private versions = 0;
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

  private fileFor({ file: key }: Recipe['data']) {
    const file = this.files.get(key);
    if (!file) throw new Problem(`The data file ${quoted(key)} is not open. Choose it together with the recipe.`);
    return file;
  }

  private keyFor(data: Recipe['data'], key?: unknown): string {
    return JSON.stringify([this.fileFor(data).version, data, key]);
  }

  async read(data: Recipe['data'], work: Work): Promise<Reading> {
    return this.readings.get(this.keyFor(data), work, (watcher) =>
      readTable(this.fileFor(data), data, this.startJob(watcher)),
    );
  }

  /** A value that depends on the data and on whatever `key` spells out. */
  async cached<Value>(data: Recipe['data'], key: unknown, work: Work, compute: (work: Work) => Promise<Value>) {
    return this.results.get(this.keyFor(data, key), work, (watcher) => compute(this.startJob(watcher)));
  }

  /** The table after the steps, learned from all rows. */
  async prepare({ data, steps: all }: Source, work: Work): Promise<Table> {
    const steps = switchedOn(all);
    // Preparing is quick beside what follows it, so it takes no share of the progress.
    const [silent] = work.split([0, 1]);
    if (steps.length === 0) return (await this.read(data, silent)).table;
    return this.cached(data, ['table', steps], silent, async (stepWork) => {
      const before = await this.prepare({ data, steps: steps.slice(0, -1) }, stepWork);
      await stepWork.pause();
      return runStep(before, steps.at(-1)!);
    });
  }

  private async contextFor({ data, steps }: Source, options: AnalysisOptions, work: Work): Promise<AnalysisContext> {
    const ownSteps = switchedOn([...steps, ...(options.steps ?? [])]);
    return {
      work,
      steps: ownSteps,
      viewed: this.viewed,
      readNotes: (await this.read(data, work.split([0, 1])[0])).notes,
      prepared: (given = ownSteps) => this.prepare({ data, steps: [...given] }, work),
      cached: (key, partWork, compute) => this.cached(data, key, partWork, compute),
    };
  }

  private static resultKey(source: Source, options: AnalysisOptions) {
    return ['result', switchedOn(source.steps), { ...options, id: undefined }];
  }

  analyse(source: Source, options: AnalysisOptions, work: Work): Promise<AnalysisResult> {
    return this.cached(source.data, Workspace.resultKey(source, options), work, async (ownWork) =>
      analysisFor(options).run(options, await this.contextFor(source, options, ownWork)),
    );
  }

  /** Roughly how many seconds `analyse` would take now. */
  async estimate(source: Source, options: AnalysisOptions, work: Work): Promise<number> {
    if (this.results.isReady(this.keyFor(source.data, Workspace.resultKey(source, options)))) return 0;
    const cost = await analysisFor(options).cost?.(options, await this.contextFor(source, options, work));
    return (cost ?? 0) / 1e9 / (this.pool?.size ?? 1);
  }
}
