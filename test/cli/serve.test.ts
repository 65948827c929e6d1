import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { assay, COMMAND } from './command';

test('assay serves the workbench on loopback, and nothing beside it', async () => {
  const server = spawn(process.execPath, [COMMAND, '--port', '0']);
  onTestFinished(() => void server.kill());
  const address = new URL(/http\S+/.exec(await once(server.stdout, 'data'))[0]);
  expect(address.hostname).toBe('127.0.0.1');

  const page = await fetch(address);
  expect(await page.text()).toContain('Content-Security-Policy');
  expect(page.headers.get('cross-origin-embedder-policy')).toBe('require-corp');
  expect((await fetch(new URL('/..%2Fcli%2Fassay.js', address))).status).toBe(404);
  expect(assay('--port', address.port)).toMatchObject({ status: 1, stderr: expect.stringContaining('in use') });
});
