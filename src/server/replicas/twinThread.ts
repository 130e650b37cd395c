/** This runs in a thread of its own, because finding a preset for a drawing takes seconds. */
import { readFileSync } from 'node:fs';
import { replicaFrom } from '../../model/replica/compiled.ts';
import { ReplicaError } from '../../model/replica/read.ts';
import { drawnTwin, type DrawnTwin } from '../../twins/drawn/drawnTwin.ts';
import { invalid } from '../http/errors.ts';

export function makeTwin(replicaPath: string, name: string): DrawnTwin {
  try {
    return drawnTwin(replicaFrom(JSON.parse(readFileSync(replicaPath, 'utf8'))), name);
  } catch (error) {
    throw error instanceof ReplicaError ? invalid('replica', error.message) : error;
  }
}
