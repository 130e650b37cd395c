import { workerData } from 'node:worker_threads';
import { serveCodecs } from '../src/data/zarr/wasmCodecs.ts';

serveCodecs(workerData);
