import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { createRunner } from '../engine/runner';
import '../engine/tasks';

expose(createRunner(), nodeEndpoint(parentPort!));
