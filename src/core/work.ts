/** Work under way as plain data, to be drawn by the presenter of its kind in `present/live.ts`. */
export interface Snapshot {
  kind: string;
}

/** Builds a snapshot of the state as it then is, and changes nothing. It is called later, or never. */
export type TakeSnapshot = () => Snapshot;

/**
 * A `snapshot` is for whoever waits for the result, and the clock decides which are taken. A `state` is the algorithm's
 * own at the end of an iteration, and `recorded` takes every one.
 */
type Moment = { share: number; snapshot: TakeSnapshot } | { share: number; state: TakeSnapshot };

/**
 * A long task is a generator. Each yield is a place to stop, and may give the share of the unit that is done, with
 * or without a snapshot.
 */
export type Running<Output> = Generator<number | Moment | undefined, Output, void>;

export const shareOf = (yielded: number | Moment | undefined) =>
  typeof yielded === 'object' ? yielded.share : yielded;

/** Runs a generator and keeps every state of one kind that it offers. */
export function* recorded<State extends Snapshot, Output>(
  kind: State['kind'],
  running: Running<Output>,
  states: State[],
) {
  for (;;) {
    const step = running.next();
    if (step.done) return step.value;
    const state = typeof step.value === 'object' && 'state' in step.value ? step.value.state() : undefined;
    if (state?.kind === kind) states.push(state as State);
    yield shareOf(step.value);
  }
}

/**
 * A pure function that can run on any worker. Input and output are plain data. It must not change `shared`.
 */
export interface Task<Unit, Shared, Output> {
  name: string;
  run: (unit: Unit, shared: Shared) => Output | Running<Output> | Promise<Output>;
}

export interface Batch<Unit, Shared> {
  /** Read only as workers come free, so a generator keeps few units in memory. Never sized by the worker count. */
  units: Iterable<Unit> | AsyncIterable<Unit>;
  /** How many units to expect, for progress. */
  count: number;
  /** Sent once to each worker that takes part. */
  shared: Shared;
  /** Rough nanoseconds for the whole batch on one core. Cheap batches skip the workers. */
  cost: number;
  /** The units' typed arrays are fresh copies, which may be moved. */
  movesUnits?: boolean;
}

/** What an algorithm is handed to compute with. It carries the pool, cancellation and progress. */
export interface Work {
  /** The units' outputs, in the units' order. */
  stream<Unit, Shared, Output>(task: Task<Unit, Shared, Output>, batch: Batch<Unit, Shared>): AsyncIterable<Output>;
  /** Parts of this work, each owning its weight's share of the progress. */
  split(weights: readonly number[]): Work[];
  /** Lets the coordinator answer other requests, and throws if the work was cancelled. */
  pause(): Promise<void>;
  /** Aborted once the work is no longer wanted. */
  signal: AbortSignal;
  /** Reports the share done, for work that is not a batch. */
  onProgress(share: number): void;
  /** Offers a snapshot to whoever is watching. It replaces any earlier one, and costs nothing unless it is taken. */
  show(snapshot: TakeSnapshot): void;
  isWatched(): boolean;
  /** The same work with its snapshots dropped, for a part that is not the one to look at. */
  unwatched(): Work;
}

/** The nanoseconds of waiting for work of this `cost` that can keep at most `units` workers busy. */
export type Sharing = (cost: number, units?: number) => number;

const tasks = new Map<string, Task<never, never, unknown>['run']>();

/** Call at a module's top level: a worker finds the task by name after importing the same module. */
export function defineTask<Unit, Shared, Output>(
  name: string,
  run: (unit: Unit, shared: Shared) => Running<Output> | Promise<Running<Output>>,
): Task<Unit, Shared, Output>;
export function defineTask<Unit, Shared, Output>(
  name: string,
  run: (unit: Unit, shared: Shared) => Output,
): Task<Unit, Shared, Awaited<Output>>;
export function defineTask(name: string, run: (unit: never, shared: never) => unknown) {
  tasks.set(name, run);
  return { name, run };
}

export function taskNamed(name: string) {
  const run = tasks.get(name);
  if (!run) throw new Error(`the task ${name} is not loaded in this worker`);
  return run as Task<unknown, unknown, unknown>['run'];
}

export async function runAll<Unit, Shared, Output>(
  work: Work,
  task: Task<Unit, Shared, Output>,
  batch: Batch<Unit, Shared>,
): Promise<Output[]> {
  const outputs: Output[] = [];
  for await (const output of work.stream(task, batch)) outputs.push(output);
  return outputs;
}

/** One long computation, moved off the coordinator. */
export async function runOne<Unit, Output>(work: Work, task: Task<Unit, void, Output>, unit: Unit, cost: number) {
  const [output] = await runAll(work, task, { units: [unit], count: 1, shared: undefined, cost });
  return output;
}

/** The same work for a part that takes no share of its progress. */
export const unmetered = (work: Work) => work.split([0, 1])[0];

/** Runs a generator to its end, where nobody needs to stop it. */
export function finish<Output>(running: Running<Output>): Output {
  for (;;) {
    const step = running.next();
    if (step.done) return step.value;
  }
}

/** Like `Promise.all` over `items.map(act)`, with at most `limit` under way, so that their memory is bounded. */
export async function mapLimited<Item, Output>(
  items: readonly Item[],
  limit: number,
  act: (item: Item, index: number) => Promise<Output>,
): Promise<Output[]> {
  const outputs: Output[] = [];
  const errors: { index: number; error: unknown }[] = [];
  const queue = items.entries();
  const lane = async () => {
    for (const [index, item] of queue) {
      if (errors.length) return;
      try {
        outputs[index] = await act(item, index);
      } catch (error) {
        errors.push({ index, error });
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(limit, items.length) }, lane));
  // The earliest item's error, whichever failed first on the clock.
  if (errors.length) throw errors.sort((a, b) => a.index - b.index)[0].error;
  return outputs;
}
