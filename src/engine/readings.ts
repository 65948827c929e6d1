import { MEGABYTE } from '../core/limits';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import type { Work } from '../core/work';
import type { Data } from '../recipe/recipe';
import { readTable, type DataFile, type Reading } from '../table/read';
import { Cache, type Watcher } from './cache';

const LARGE_FILE = 20 * MEGABYTE;

/** The open files, and the tables read from them. Those are the largest things held, so only the needed ones are kept. */
export class Readings {
  private readonly files = new Map<string, DataFile & { version: number }>();
  private versions = 0;
  private readonly cache = new Cache(Infinity);
  private readonly facts = new Map<string, { names: string[]; isLarge: boolean; sheet: string }>();
  /** The readings that the open project rests on. Until it is told, that is all of them. */
  private held?: readonly Data[];
  private latest?: string;
  private readonly startJob: (watcher: Watcher) => Work;
  private readonly onLargeDropped: () => void;

  constructor(startJob: Readings['startJob'], onLargeDropped: Readings['onLargeDropped']) {
    this.startJob = startJob;
    this.onLargeDropped = onLargeDropped;
  }

  /** Makes `file` what recipes mean by `key` in `data.file`. Tells whether that was another file until now. */
  addFile(key: string, file: DataFile): boolean {
    const replaces = this.files.has(key);
    this.files.set(key, { ...file, version: ++this.versions });
    if (replaces) this.cache.clear();
    return replaces;
  }

  fileFor({ file: key }: Data) {
    const file = this.files.get(key);
    if (!file) throw new Problem(`The data file ${quoted(key)} is not open. Choose it together with the recipe.`);
    return file;
  }

  keyFor(data: Data, key?: unknown): string {
    return JSON.stringify([this.fileFor(data).version, data, key]);
  }

  /** The columns of a file that has been read. */
  readonly columnsOf = (data: Data) => (this.files.has(data.file) && this.facts.get(this.keyFor(data))?.names) || [];

  /** From now on keeps only these readings and the latest, which an import dialog may be showing. */
  hold(held: readonly Data[]): void {
    this.held = held;
    this.dropUnneeded();
  }

  /** With `sheet`, only its other readings go: the files of a project that is being opened are not held yet. */
  private dropUnneeded(sheet?: string): void {
    if (!this.held) return;
    const kept = new Set([this.latest, ...this.held.map((data) => this.keyFor(data))]);
    const dropped = this.cache.clear(
      (key) => kept.has(key) || (sheet !== undefined && this.facts.get(key)?.sheet !== sheet),
    );
    if (dropped.some((key) => this.facts.get(key)?.isLarge)) this.onLargeDropped();
  }

  async read(data: Data, work: Work): Promise<Reading> {
    const key = this.keyFor(data);
    return this.cache.get(key, work, async (watcher) => {
      const reading =
        (await this.readBefore(data, watcher)) ?? (await readTable(this.fileFor(data), data, this.startJob(watcher)));
      const names = reading.table.columns.map(({ name }) => name);
      const sheet = JSON.stringify([data.file, data.sheet]);
      this.facts.set(key, { names, sheet, isLarge: this.fileFor(data).bytes.size > LARGE_FILE });
      this.latest = key;
      this.dropUnneeded(sheet);
      return reading;
    });
  }

  /** Settings are read first, and then stored with the evidence found. That must not read the file twice. */
  private async readBefore(data: Data, watcher: Watcher): Promise<Reading | undefined> {
    const bare = { ...data, evidence: undefined };
    if (!data.evidence || !this.cache.isReady(this.keyFor(bare))) return undefined;
    const first = await this.read(bare, this.startJob(watcher));
    const isSame = JSON.stringify(first.options.evidence) === JSON.stringify(data.evidence);
    return isSame ? { ...first, contradictions: [] } : undefined;
  }
}
