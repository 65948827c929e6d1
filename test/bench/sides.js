import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// Every run is a new process, so nothing comes from a cache.

export function runAssay(workload, recipeFile, ...flags) {
  const command = ['--require', here('peak.cjs'), here('../../dist/cli/assay.js'), 'run', recipeFile, '--timings'];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...command, ...flags], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(`Assay failed: ${stderr}${stdout.slice(0, 2000)}`);
  const { results, seconds } = JSON.parse(stdout);
  const peakBytes = Number(stderr.trim().split('\n').at(-1));
  return { seconds: seconds[workload.timed ?? 'it'], quality: workload.quality.of(results.it), peakBytes };
}

export function runScript({ script, isCondaR }, ...args) {
  const python = process.env.ASSAY_PYTHON ?? join(homedir(), '.cache/assay-peers/bin/python');
  const rscript = isCondaR ? join(homedir(), '.cache/assay-r-peers/bin/Rscript') : 'Rscript';
  const isR = script.endsWith('.R');
  if (!isR && !existsSync(python))
    throw new Error('Run test/bench/install-peers.sh, or name a Python in ASSAY_PYTHON.');
  // Where these are set, they hold OpenBLAS to kernels for an older processor.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const settings = { cwd: here('peers'), env, encoding: 'utf8' };
  return execFileSync(isR ? rscript : python, [script, ...args], settings);
}

/** The table in the format that the workload's `savedAs` names by its extension, written once by `peers/save.py`. */
export function inItsFormat({ savedAs }, csvFile) {
  if (!savedAs) return csvFile;
  const path = csvFile.replace(/csv$/, savedAs);
  if (!existsSync(path)) runScript({ script: 'save.py' }, csvFile, path);
  return path;
}

export function runPeer({ peer, analysis }, dataFile, tables) {
  const output = runScript(peer, dataFile, JSON.stringify({ ...analysis, tables }));
  return JSON.parse(output.trim().split('\n').at(-1));
}
