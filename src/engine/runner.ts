import { Cancelled, postable } from '../core/problem';
import { shareOf, taskNamed, type Running, type Snapshot, type TakeSnapshot } from '../core/work';

const SLICE_MS = 40;
/** The least time between two snapshots. */
export const SNAPSHOT_MS = 200;
let sliceStart = performance.now();

const isSliceUsed = () => performance.now() - sliceStart >= SLICE_MS;

let pendingYield: Promise<void> | undefined;

async function nextMacrotask(): Promise<void> {
  // A timer would do, but browsers hold repeated timers back by 4 ms and far longer in a hidden tab.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.addEventListener('message', resolve);
    port1.start();
    port2.postMessage(0);
  });
  port1.close();
  sliceStart = performance.now();
  pendingYield = undefined;
}

/** Lets waiting messages in, once this thread has been busy for a while. All who wait share the next slice. */
export async function yieldToEventLoop(): Promise<void> {
  if (isSliceUsed()) await (pendingYield ??= nextMacrotask());
}

const isRunning = (value: unknown): value is Running<unknown> =>
  Object.prototype.toString.call(value) === '[object Generator]';

/** Takes a task to its end, stopping at its yields to report progress and to look for a cancellation. */
export async function drive(
  begun: unknown,
  isStopped: () => boolean,
  report: (share: number) => void,
  show: (snapshot: TakeSnapshot) => void,
) {
  // A task may load its code before it starts.
  const started = await begun;
  if (!isRunning(started)) return started;
  let share: number | undefined;
  let snapshot: TakeSnapshot | undefined;
  for (;;) {
    const step = started.next();
    if (step.done) return step.value;
    share = shareOf(step.value) ?? share;
    if (typeof step.value === 'object' && 'snapshot' in step.value) ({ snapshot } = step.value);
    if (!isSliceUsed()) continue;
    if (share !== undefined) report(share);
    if (snapshot) show(snapshot);
    await yieldToEventLoop();
    if (isStopped()) throw new Cancelled();
  }
}

/** What a pool worker exposes. It runs one unit at a time. */
export function createRunner() {
  const sharedByBatch = new Map<number, unknown>();
  let isStopped = false;
  let report: (share: number) => void = () => {};
  let post: (batch: number, snapshot: Snapshot) => void = () => {};
  return {
    watch(onProgress: typeof report, onSnapshot: typeof post) {
      report = onProgress;
      post = onSnapshot;
    },
    keep(batch: number, shared: unknown) {
      sharedByBatch.set(batch, shared);
    },
    forget(batch: number) {
      sharedByBatch.delete(batch);
    },
    stop() {
      isStopped = true;
    },
    async run(task: string, batch: number, unit: unknown, isWatched: boolean) {
      isStopped = false;
      sliceStart = performance.now();
      const shared = sharedByBatch.get(batch);
      let postedAt = -Infinity;
      const show = (snapshot: TakeSnapshot) => {
        if (!isWatched || performance.now() - postedAt < SNAPSHOT_MS) return;
        postedAt = performance.now();
        post(batch, snapshot());
      };
      try {
        // Copied, not transferred: once a thread has given away a buffer, V8 checks every typed array on it.
        return await drive(taskNamed(task)(unit, shared), () => isStopped, report, show);
      } catch (error) {
        throw postable(error);
      }
    },
  };
}

export type Runner = ReturnType<typeof createRunner>;
