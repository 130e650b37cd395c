import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { serveReads } from '../src/server/readers/thread.ts';

serveReads(parentPort as MessagePort, workerData);
