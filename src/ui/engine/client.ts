import { proxy, wrap, type Remote } from 'comlink';
import { Cancelled, received, Stopped } from '../../core/problem';
import type { Snapshot } from '../../core/work';
import type { Coordinator } from '../../engine/coordinator';
import type { AnswerOf, InputOf, QueryName } from '../../engine/queries';
import type { Data } from '../../recipe/recipe';
import type { DataFile } from '../../table/read';
import { fileUrl } from '../offline/files';
import { launch } from './launch';
// oxlint-disable-next-line import/default -- The bundler makes this export.
import workerPath from './worker.ts?worker&url';

/** A file that the engine knows. The key tells apart two files of one name, such as this month's and last. */
export interface OpenFile extends DataFile {
  key: string;
}

export interface Asking {
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
  onSnapshot?: (snapshot: Snapshot) => void;
}

/** The long waits for a result show in the browser's performance tools, and the benchmark reads them there. */
const TIMED: Partial<Record<QueryName, string>> = { reading: 'reading', analyse: 'analyse', attempt: 'analyse' };

const files: OpenFile[] = [];
const waiting = new Map<number, Asking & { reject(error: Error): void }>();
let coordinator: Remote<Coordinator> | undefined;
let lastId = 0;

/** Starts the coordinator unless it is running. One that died is replaced, and given the files again. */
export function startEngine(): Remote<Coordinator> {
  if (coordinator) return coordinator;
  const { endpoint } = launch(fileUrl(workerPath), 'assay-coordinator', (reason) => {
    coordinator = undefined;
    for (const request of waiting.values()) request.reject(new Stopped(reason));
  });
  coordinator = wrap<Coordinator>(endpoint);
  void coordinator.watch(
    proxy((id, share) => waiting.get(id)?.onProgress?.(share)),
    proxy((id, snapshot) => waiting.get(id)?.onSnapshot?.(snapshot)),
  );
  for (const file of files) void coordinator.addFile(file.key, file);
  return coordinator;
}

export function addFile({ name, bytes, isOnDisk }: DataFile): OpenFile {
  const file = { name, bytes, isOnDisk, key: `${files.length + 1}/${name}` };
  void startEngine().addFile(file.key, file);
  files.push(file);
  return file;
}

export const holdReadings = (data: readonly Data[]) => void startEngine().hold(data);

export function ask<Name extends QueryName>(
  name: Name,
  input: InputOf<Name>,
  asking: Asking = {},
): Promise<AnswerOf<Name>> {
  const id = ++lastId;
  const engine = startEngine();
  const start = performance.now();
  return new Promise<AnswerOf<Name>>((resolve, reject) => {
    if (asking.signal?.aborted) throw new Cancelled();
    waiting.set(id, { ...asking, reject });
    asking.signal?.addEventListener('abort', () => {
      if (waiting.has(id)) void engine.cancel(id);
      reject(new Cancelled());
    });
    (engine.ask(id, name, input, asking.onSnapshot !== undefined) as Promise<AnswerOf<Name>>).then(
      resolve,
      (error: unknown) => reject(received(error)),
    );
  })
    .then((answer) => {
      if (TIMED[name] && typeof answer !== 'number') performance.measure(TIMED[name], { start });
      return answer;
    })
    .finally(() => waiting.delete(id));
}
