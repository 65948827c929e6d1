import { bytesIn, isLasting } from '../core/memory';
import { Cancelled } from '../core/problem';
import type { Work } from '../core/work';

export type Watcher = Pick<Work, 'signal' | 'onProgress' | 'show' | 'isWatched'>;

interface Entry {
  value: Promise<unknown>;
  /** Known once the value has arrived. */
  bytes?: number;
  watchers: Set<Watcher>;
  controller: AbortController;
}

/**
 * An LRU cache with a budget in bytes. Requests for a value under way share its computation, which stops when the last
 * of them leaves.
 */
export class Cache {
  private readonly entries = new Map<string, Entry>();
  private readonly budget: number;

  constructor(budgetBytes: number) {
    this.budget = budgetBytes;
  }

  isReady(key: string): boolean {
    return this.entries.get(key)?.bytes !== undefined;
  }

  /** Drops the values that have arrived, but for those that it `keeps`. Returns their keys. */
  clear(keeps: (key: string) => boolean = () => false): string[] {
    const dropped = [...this.entries.keys()].filter((key) => this.isReady(key) && !keeps(key));
    for (const key of dropped) this.entries.delete(key);
    return dropped;
  }

  get<Value>(key: string, watcher: Watcher, compute: (watcher: Watcher) => Promise<Value>): Promise<Value> {
    if (watcher.signal.aborted) return Promise.reject(new Cancelled());
    const entry = this.entries.get(key) ?? this.start(key, watcher, compute);
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (entry.bytes !== undefined) return entry.value as Promise<Value>;

    return new Promise<Value>((resolve, reject) => {
      const leave = () => {
        entry.watchers.delete(watcher);
        reject(new Cancelled());
        if (entry.watchers.size > 0 || entry.bytes !== undefined) return;
        this.remove(key, entry);
        entry.controller.abort();
      };
      entry.watchers.add(watcher);
      watcher.signal.addEventListener('abort', leave);
      void (entry.value as Promise<Value>)
        .then(resolve, reject)
        .finally(() => watcher.signal.removeEventListener('abort', leave));
    });
  }

  private start(key: string, first: Watcher, compute: (watcher: Watcher) => Promise<unknown>): Entry {
    const controller = new AbortController();
    const watchers = new Set([first]);
    const value = compute({
      signal: controller.signal,
      onProgress: (share) => watchers.forEach((watcher) => watcher.onProgress(share)),
      show: (snapshot) => watchers.forEach((watcher) => watcher.show(snapshot)),
      isWatched: () => [...watchers].some((watcher) => watcher.isWatched()),
    });
    const entry: Entry = { controller, watchers, value };
    value.then(
      (arrived) => {
        // Lasting buffers belong to their file.
        entry.bytes = bytesIn(arrived, isLasting);
        watchers.clear();
        this.trim(entry);
      },
      () => this.remove(key, entry),
    );
    return entry;
  }

  private remove(key: string, entry: Entry): void {
    if (this.entries.get(key) === entry) this.entries.delete(key);
  }

  private trim(newest: Entry): void {
    let bytes = [...this.entries.values()].reduce((sum, entry) => sum + (entry.bytes ?? 0), 0);
    for (const [key, entry] of this.entries) {
      if (bytes <= this.budget) return;
      if (entry === newest || entry.bytes === undefined) continue;
      bytes -= entry.bytes;
      this.entries.delete(key);
    }
  }
}
