/** The designing thread's side. */
import { replicaFrom } from '../../model/replica/compiled.ts';
import { ReplicaError } from '../../model/replica/read.ts';
import { drawnTwin, type DrawnTwin } from '../../twins/drawn/drawnTwin.ts';

export interface DesignOrder {
  name: string;
  replicaText: string;
}

export type DesignOutcome = DrawnTwin | { refusal: string };

export function designOutcome({ name, replicaText }: DesignOrder): DesignOutcome {
  try {
    return drawnTwin(replicaFrom(JSON.parse(replicaText)), name);
  } catch (error) {
    if (error instanceof ReplicaError) return { refusal: error.message };
    throw error;
  }
}
