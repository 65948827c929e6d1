import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { SITE_POLICY } from '../../build/policy';
import { Problem } from '../core/problem';

const HOST = '127.0.0.1';
const USUAL_PORT = 4520;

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
  const server = createServer(files).listen(port ?? USUAL_PORT, HOST);
  try {
    await once(server, 'listening');
  } catch (error) {
    if (port === undefined) return serve(folder, 0);
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new Problem(`Port ${port} is ${taken ? 'in use' : 'not available'}. Choose another with --port.`);
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
