import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { assay, COMMAND, write } from './command';

// A copy of the command serves a small site, with a secret beside it and links that lead there.
const secret = write('secret.txt', 'the secret');
const root = dirname(secret);
let server, address;

beforeAll(async () => {
  cpSync(dirname(COMMAND), join(root, 'cli'), { recursive: true });
  write('package.json', { type: 'module' });
  for (const folder of ['site', 'site-old']) mkdirSync(join(root, folder));
  for (const name of ['site/.hidden', 'site-old/secret.txt']) write(name, 'the secret');
  for (const name of ['site/index.html', 'site/gone.txt', 'site/two words.txt']) write(name, 'the page');
  symlinkSync(secret, join(root, 'site/link.txt'));
  symlinkSync(join(root, 'site-old'), join(root, 'site/linked'));
  server = spawn(process.execPath, [join(root, 'cli/assay.js'), '--port', '0']);
  address = new URL(/http\S+/.exec(await once(server.stdout, 'data'))[0]);
});
afterAll(() => void server.kill());

/** Unlike `fetch`, it sends the path and the headers as they are. */
async function ask(path, options = {}) {
  const sent = request({ host: address.hostname, port: address.port, path, agent: false, ...options }).end();
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('assay serves its site on loopback, with the headers that allow shared memory', async () => {
  expect(address.hostname).toBe('127.0.0.1');
  for (const path of ['/', '/?a=/', '/index.html', '/two%20words.txt']) {
    expect(await ask(path)).toMatchObject({
      body: 'the page',
      headers: { 'cross-origin-embedder-policy': 'require-corp', 'content-security-policy': expect.any(String) },
    });
  }
  expect(await ask('/', { method: 'HEAD' })).toMatchObject({ status: 200, body: '' });
  expect(assay('--port', address.port)).toMatchObject({ status: 1, stderr: expect.stringContaining('in use') });
});

test.each([
  '/../secret.txt',
  '/..%2Fsecret.txt',
  '/%2e%2e/secret.txt',
  '/%252e%252e/secret.txt',
  '/..\\secret.txt',
  '/..%5Csecret.txt',
  '/%c0%ae%c0%ae/secret.txt',
  '/../site-old/secret.txt',
  '/../cli/assay.js',
  `/${secret}`,
  '/index.html%00',
  '/%',
  '/.hidden',
  '/link.txt',
  '/linked/secret.txt',
])('%s is not found', async (path) => {
  const { status, body } = await ask(path);
  expect(status).toBe(404);
  expect(body).not.toContain('secret');
});

test('it answers only to the names of this machine', async () => {
  const statusFor = async (host) => (await ask('/', { headers: { host } })).status;
  for (const host of ['localhost', `LOCALHOST:${address.port}`, '[::1]:8000']) expect(await statusFor(host)).toBe(200);
  for (const host of ['other.test', 'localhost.other.test', '127.0.0.1.other.test:80', 'localhost:80@other.test'])
    expect(await statusFor(host)).toBe(403);
});

test.each(['POST', 'PUT', 'DELETE', 'PATCH', 'OPTIONS', 'TRACE', 'PROPFIND'])('%s is refused', async (method) => {
  expect(await ask('/', { method })).toMatchObject({ status: 405, headers: { allow: 'GET, HEAD' } });
});

test('it outlives a range that runs backwards, and a file that has gone', async () => {
  rmSync(join(root, 'site/gone.txt'));
  expect((await ask('/gone.txt')).status).toBe(404);
  expect((await ask('/', { headers: { range: 'bytes=5-2' } })).body).toBe('the page');
  expect((await ask('/')).body).toBe('the page');
});
