#!/usr/bin/env node
import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { messageOf, Problem } from '../core/problem';
import { run } from './run';
import { serve } from './serve';

const USAGE = `Usage:
  assay [--port N]       Serve the workbench on this machine
  assay run RECIPE       Run a recipe and print its results as JSON
      --data FILE        Use FILE in place of the recipe's data file
      --workers N        Size of the worker pool (default: one for each core)
      --timings          Add the seconds that reading and each analysis took
  assay --help | --version`;

const OPTIONS = {
  port: { type: 'string' },
  data: { type: 'string' },
  workers: { type: 'string' },
  timings: { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

function readArguments() {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new Problem(`${(error as Error).message.split('. ')[0]}.\n\n${USAGE}`);
  }
}

function wholeNumber(text: string | undefined, flag: string, least: number, most: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Problem(`${flag} takes a whole number from ${least} to ${most}.`);
}

/** A file that the build puts beside this one. */
const built = (path: string) => new URL(path, import.meta.url);

async function main(): Promise<number> {
  const { values, positionals } = readArguments();
  const [command, recipe, ...rest] = positionals;
  if (values.help || values.version) {
    console.log(values.help ? USAGE : version);
    return 0;
  }
  if (command === undefined) {
    const address = await serve(fileURLToPath(built('../site')), wholeNumber(values.port, '--port', 0, 65535));
    console.log(`Assay is at ${address} (Ctrl+C stops it)`);
    return 0;
  }
  if (command !== 'run') throw new Problem(`There is no command "${command}".\n\n${USAGE}`);
  if (recipe === undefined || rest.length) throw new Problem(`assay run takes one recipe.\n\n${USAGE}`);
  const workers = wholeNumber(values.workers, '--workers', 1, 256) ?? availableParallelism();
  return run(recipe, { data: values.data, workers, timings: values.timings, workerScript: built('worker.js') });
}

// Every batch under way listens for its job's cancellation, which Node would take for a leak.
setMaxListeners(0);
// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', () => process.exit());

process.exitCode = await main().catch((error) => {
  console.error(messageOf(error));
  return 1;
});
