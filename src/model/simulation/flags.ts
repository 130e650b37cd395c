/** The limits that a run has reached. */
export const FLAG_LABELS = {
  density: 'Greenwald limit',
  beta: 'No-wall limit',
  q: 'q limit',
  current: 'Current rating',
  voltage: 'Voltage rating',
  disruption: 'Disruption',
};

export type FlagKind = keyof typeof FLAG_LABELS;

/** The first moment at which a run reached one limit. */
export interface Flag {
  kind: FlagKind;
  /** The name of the circuit, for a rating. */
  circuit?: string;
  step: number;
  /** The time of that step [s]. */
  time: number;
  message: string;
}

/** The first flag of each kind. Many supplies can saturate, and a summary names only the first. */
export const firstOfEachKind = (flags: Flag[]): Flag[] =>
  flags.filter((flag) => flag === flags.find(({ kind }) => kind === flag.kind));
