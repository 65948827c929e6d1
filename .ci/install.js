// Installs the locked dependencies unless they are already there, so that every npm script works on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const versionIn = (folder) => existsSync(`${folder}/package.json`) && readJson(`${folder}/package.json`).version;
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

const wanted = Object.entries(readJson('package.json').devDependencies);
if (wanted.some(([name, version]) => versionIn(`node_modules/${name}`) !== version)) {
  // A global install from a git URL runs this with npm's global settings inherited, so they are reset here.
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts --dry-run=false', {
    stdio: ['ignore', 2, 2],
  });
}
