import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { serveRuns } from '../src/server/jobs/thread.ts';

serveRuns(parentPort as MessagePort, workerData);
