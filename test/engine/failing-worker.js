import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';

const TASKS = {
  sound: () => 'done',
  heap() {
    for (const kept = []; ;) kept.push(Array.from({ length: 1000 }, () => ({})));
  },
  buffer: () => new ArrayBuffer(2 ** 52),
  exit: () => process.exit(),
  crash: () =>
    new Promise(() =>
      setTimeout(() => {
        throw new Error('out of turn');
      }),
    ),
};

const nothing = () => {};
expose({ watch: nothing, keep: nothing, forget: nothing, run: (task) => TASKS[task]() }, nodeEndpoint(parentPort));
