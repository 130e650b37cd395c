import { parentPort, workerData } from 'node:worker_threads';
import { designOutcome } from '../src/server/replicas/outcome.ts';

parentPort!.postMessage(designOutcome(workerData));
