import { proxy, wrap, type Endpoint, type Remote } from 'comlink';
import { Cancelled, received, Stopped } from '../core/problem';
import type { Snapshot } from '../core/work';
import { transferred, copiedForPosting } from './posting';
import type { Runner } from './runner';

/** Starts a worker that exposes a runner. The page and the command line each bring their own. */
export type Spawn = (onFailure: (reason: string) => void) => { endpoint: Endpoint; terminate: () => void };

export interface Order {
  task: string;
  batch: number;
  shared: unknown;
  unit: unknown;
  movesUnit: boolean;
  report(share: number): void;
  /** Without it the worker takes no snapshots. */
  show?: (snapshot: Snapshot) => void;
}

interface Ticket extends Order {
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

interface Member {
  runner: Remote<Runner>;
  terminate(): void;
  batches: Set<number>;
  /** Settles once the worker has loaded, or has failed to. */
  started: Promise<unknown>;
  ticket?: Ticket;
}

/** How long a cancelled unit has to reach a yield before its worker is replaced. */
const GRACE_MS = 150;

/** Up to `size` workers, started as they are needed, each running one unit at a time. */
export class Pool {
  readonly size: number;
  private readonly spawn: Spawn;
  private readonly members = new Set<Member>();
  private queue: Ticket[] = [];

  constructor(size: number, spawn: Spawn) {
    this.size = size;
    this.spawn = spawn;
  }

  get isUnstarted() {
    return this.members.size === 0;
  }

  run(order: Order): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const ticket = { ...order, resolve, reject };
      this.queue.push(ticket);
      this.dispatch();
    });
  }

  /** Ends a batch: its waiting units are dropped, its running ones stopped, and its shared data let go. */
  end(batch: number): void {
    for (const ticket of this.queue) if (ticket.batch === batch) ticket.reject(new Cancelled());
    this.queue = this.queue.filter((ticket) => ticket.batch !== batch);
    for (const member of this.members) {
      if (member.batches.delete(batch)) void member.runner.forget(batch);
      const { ticket } = member;
      if (ticket?.batch !== batch) continue;
      ticket.reject(new Cancelled());
      void member.runner.stop();
      setTimeout(() => member.ticket === ticket && this.dismiss(member), GRACE_MS);
    }
  }

  /** Starts every worker now, so that the first long job does not wait for them. */
  async warm(): Promise<void> {
    while (this.members.size < this.size) this.hire();
    await Promise.all(Array.from(this.members, ({ started }) => started));
  }

  close(): void {
    for (const member of this.members) member.terminate();
    this.members.clear();
  }

  private hire(): Member {
    let settle = () => {};
    const started = new Promise<void>((resolve) => (settle = resolve));
    const { endpoint, terminate } = this.spawn((reason) => {
      settle();
      member.ticket?.reject(new Stopped(reason));
      this.dismiss(member);
    });
    const member: Member = { runner: wrap<Runner>(endpoint), terminate, batches: new Set(), started };
    void member.runner
      .watch(
        proxy((share) => member.ticket?.report(share)),
        // A snapshot may arrive after its unit has ended, and must not reach another's watcher.
        proxy((batch, snapshot) => member.ticket?.batch === batch && member.ticket.show?.(snapshot)),
      )
      .then(settle);
    this.members.add(member);
    return member;
  }

  private dismiss(member: Member): void {
    if (!this.members.delete(member)) return;
    member.terminate();
    this.dispatch();
  }

  private dispatch(): void {
    while (this.queue.length) {
      const idle = [...this.members].find((member) => !member.ticket);
      if (!idle && this.members.size >= this.size) return;
      void this.assign(idle ?? this.hire(), this.queue.shift()!);
    }
  }

  private async assign(member: Member, ticket: Ticket): Promise<void> {
    const { task, batch, shared, unit, movesUnit, show } = ticket;
    member.ticket = ticket;
    try {
      const isNew = !member.batches.has(batch);
      member.batches.add(batch);
      const sharedCopy = isNew && (await copiedForPosting(shared));
      const posted = movesUnit ? transferred(unit) : await copiedForPosting(unit);
      if (!member.batches.has(batch)) throw new Cancelled();
      const kept = isNew && member.runner.keep(batch, sharedCopy);
      const [, output] = await Promise.all([kept, member.runner.run(task, batch, posted, show !== undefined)]);
      ticket.resolve(output);
    } catch (error) {
      ticket.reject(received(error));
    }
    member.ticket = undefined;
    this.dispatch();
  }
}
