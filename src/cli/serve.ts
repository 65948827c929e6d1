import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer, STATUS_CODES, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, sep } from 'node:path';
import sirv from 'sirv';
import { SITE_POLICY } from '../../build/policy';
import { Problem } from '../core/problem';

const HOST = '127.0.0.1';
const USUAL_PORT = 4520;

/** Any other name means that a stranger's page has pointed its own domain at this machine. */
const OWN_NAME = /^(127\.0\.0\.1|\[::1\]|localhost)(:\d+)?$/i;

/** Whether the address names a file that is still there, and not by a link that leads out of the folder. */
function isInside(folder: string, url: string): boolean {
  try {
    const path = decodeURI(url.split('?')[0]).replace(/\/$/, '/index.html');
    return realpathSync(join(folder, path)).startsWith(realpathSync(folder) + sep);
  } catch {
    return false;
  }
}

function refusalOf({ method, headers, url }: IncomingMessage, folder: string): number | undefined {
  if (!OWN_NAME.test(headers.host ?? '')) return 403;
  if (method !== 'GET' && method !== 'HEAD') return 405;
  return isInside(folder, url!) ? undefined : 404;
}

/** Serves the built site on loopback, and returns its address. Without a port it takes the usual one, or any. */
export async function serve(folder: string, port?: number): Promise<string> {
  const files = sirv(folder, {
    etag: true,
    setHeaders(response) {
      // These two let workers share a table's memory rather than copy it.
      response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
      response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
      // A worker is held only by the policy that comes with its own script.
      response.setHeader('Content-Security-Policy', SITE_POLICY);
      response.setHeader('X-Content-Type-Options', 'nosniff');
    },
  });
  const server = createServer((request, response) => {
    const refusal = refusalOf(request, folder);
    // The page asks for no ranges, and sirv throws at one that runs backwards.
    delete request.headers.range;
    if (refusal) response.writeHead(refusal, { Allow: 'GET, HEAD' }).end(STATUS_CODES[refusal]);
    else files(request, response);
  }).listen(port ?? USUAL_PORT, HOST);
  try {
    await once(server, 'listening');
  } catch (error) {
    if (port === undefined) return serve(folder, 0);
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new Problem(`Port ${port} is ${taken ? 'in use' : 'not available'}. Choose another with --port.`);
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
