// One case, in a process of its own: no cache is warm, and the peak of memory is the case's.
import { writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { measure } from './engine';

const [name, path, cap, isBrief] = process.argv.slice(2);

// The cap is on CPU time, so that a busy machine times nothing out. A thread of its own watches, as this one may be stuck.
const watch = `setInterval(() => process.cpuUsage().user > ${1e6 * cap} && process.kill(process.pid), 500)`;
new Worker(watch, { eval: true }).unref();

const tell = (news) => writeSync(1, `${JSON.stringify(news)}\n`);
await measure({ name, path, isBrief }, new URL('worker.mjs', import.meta.url), tell);
