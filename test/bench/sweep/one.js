// One case, in a process of its own: no cache is warm, and the peak of memory is the case's.
import { writeSync } from 'node:fs';
import { measure } from './engine';

const [name, path, isBrief] = process.argv.slice(2);
await measure({ name, path, isBrief }, new URL('worker.mjs', import.meta.url), (news) =>
  writeSync(1, `${JSON.stringify(news)}\n`),
);
