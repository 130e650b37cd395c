import { parentPort, workerData } from 'node:worker_threads';
import { readSpooledBody } from '../src/server/http/bodyReading.ts';

parentPort!.postMessage(readSpooledBody(workerData));
