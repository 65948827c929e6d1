import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

export const SITE = fileURLToPath(new URL('../../dist/site', import.meta.url));
const SUB_PATH = '/some/sub-path';

/** The built site as a plain static host would serve it: under a sub-path, and with no shared memory. */
export async function hostSite(folder = SITE) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    return files(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
