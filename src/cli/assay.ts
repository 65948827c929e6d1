#!/usr/bin/env node
import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { LIMITS } from '../core/limits';
import { messageOf, Problem } from '../core/problem';
import { exportRecipe } from './export';
import { predict } from './predict';
import { writeReport } from './report';
import { run } from './run';
import { serve } from './serve';
import { table } from './table';
import { USAGE } from './usage';

const OPTIONS = {
  port: { type: 'string' },
  data: { type: 'string', multiple: true },
  model: { type: 'string' },
  new: { type: 'string' },
  reasons: { type: 'string' },
  supporting: { type: 'boolean', default: false },
  to: { type: 'string' },
  dialect: { type: 'string' },
  table: { type: 'string' },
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
  if (!['run', 'predict', 'report', 'table', 'export'].includes(command))
    throw new Problem(`There is no command "${command}".\n\n${USAGE}`);
  if (recipe === undefined || rest.length) throw new Problem(`assay ${command} takes one recipe.\n\n${USAGE}`);
  const workers = wholeNumber(values.workers, '--workers', 1, 256) ?? availableParallelism();
  const settings = { data: values.data ?? [], workers, workerScript: built('worker.js') };
  if (command === 'run') return run(recipe, values.timings, settings);
  if (command === 'report') return writeReport(recipe, values, built('../viewer/viewer.json'), settings);
  if (command === 'table') return table(recipe, values, settings);
  if (command === 'export') return exportRecipe(recipe, values, settings);
  if (values.new === undefined) throw new Problem(`assay predict needs --new FILE.\n\n${USAGE}`);
  const count = wholeNumber(values.reasons, '--reasons', 0, LIMITS.reasonsPerRow);
  if (values.supporting && !count) throw new Problem('--supporting needs --reasons N.');
  const reasons = count ? { count, areSupporting: values.supporting } : undefined;
  await predict(recipe, values.model, values.new, settings, reasons);
  return 0;
}

// Every batch under way listens for its job's cancellation, which Node would take for a leak.
setMaxListeners(0);
// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', () => process.exit());

process.exitCode = await main().catch((error) => {
  console.error(messageOf(error));
  return 1;
});
