/** What a sweep varies. The request thread plans with this, so it imports no simulator. */
import type { DesignBasis } from '../model/api/scenarios.ts';
import type { Parameter, SweepPlan } from '../model/api/sweeps.ts';
import type { Scenario } from '../model/scenario/schema.ts';
import { inputKnobs, type Knob, type SweptInput } from '../model/sweep/parameters.ts';
import type { Machine } from '../physics/machine/machine.ts';
import type { RunSpec } from './recordedRun.ts';

export type SweepSubject =
  | { scenario: Scenario; basis: DesignBasis }
  | { input: SweptInput; machine: Machine };

/** All that the runs of a sweep have in common. */
export interface SweepBase extends Pick<RunSpec, 'gridSize' | 'about'> {
  subject: SweepSubject;
  parameters: Parameter[];
  /** When the figures are taken [s]. Without it, that is at the last step. */
  time: SweepPlan['time'];
}

export const machineOf = (subject: SweepSubject): Machine =>
  'scenario' in subject ? subject.basis.machine : subject.machine;

export const knobsOfInput = (input: SweptInput, { circuits }: Machine): Knob<SweptInput>[] =>
  inputKnobs(
    input,
    circuits.map(({ name }) => name),
  );
