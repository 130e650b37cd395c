import { parentPort, workerData } from 'node:worker_threads';
import { readSubmission } from '../src/server/simulations/submission.ts';

parentPort!.postMessage(readSubmission(workerData));
