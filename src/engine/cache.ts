import { bytesIn } from '../core/memory';
import { Cancelled } from '../core/problem';

export interface Watcher {
  signal: AbortSignal;
  onProgress(share: number): void;
}

interface Entry {
  value: Promise<unknown>;
  /** Known once the value has arrived. */
  bytes?: number;
  watchers: Set<Watcher>;
  controller: AbortController;
}

/**
 * Values by key, the least recently used going first once they outgrow a budget. Requests for a value under way
 * share its computation, which stops when the last of them leaves.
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

  get<Value>(key: string, watcher: Watcher, compute: (watcher: Watcher) => Promise<Value>): Promise<Value> {
    if (watcher.signal.aborted) return Promise.reject(new Cancelled());
    const entry = this.entries.get(key) ?? this.start(key, compute);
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

  /** Lets go of every finished value whose key passes the test. */
  forget(test: (key: string) => boolean): void {
    for (const [key, entry] of this.entries) if (entry.bytes !== undefined && test(key)) this.entries.delete(key);
  }

  private start(key: string, compute: (watcher: Watcher) => Promise<unknown>): Entry {
    const controller = new AbortController();
    const watchers = new Set<Watcher>();
    const onProgress = (share: number) => watchers.forEach((watcher) => watcher.onProgress(share));
    const entry: Entry = { controller, watchers, value: compute({ signal: controller.signal, onProgress }) };
    entry.value.then(
      (value) => {
        entry.bytes = bytesIn(value);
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
