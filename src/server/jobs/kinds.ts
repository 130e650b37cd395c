import { twinJob } from '../replicas/twinJob.ts';
import { simulationJob } from '../simulations/simulationJob.ts';
import type { JobKind } from './jobKind.ts';

export const JOB_KINDS: JobKind[] = [simulationJob, twinJob];
