import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const hasR = spawnSync('Rscript', ['--version']).status === 0;

const RUN_EACH = `for (folder in list.dirs(recursive = FALSE)) writeLines(tryCatch({
  source(file.path(folder, "script.R"), local = new.env(), chdir = TRUE)
  "ok"
}, error = function(error) gsub("\\n", " ", conditionMessage(error))))`;

/** Runs the script of each folder of files. Gives "ok" or its error. */
export function runInR(folders) {
  const cwd = mkdtempSync(join(tmpdir(), 'assay-r-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'each.R'), RUN_EACH);
  for (const [at, files] of folders.entries()) {
    const folder = join(cwd, String(1000 + at));
    mkdirSync(folder);
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  }
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };
  return spawnSync('Rscript', ['each.R'], { cwd, env, encoding: 'utf8' }).stdout.trim().split('\n');
}
