import { targetName } from '../../physics/run/outputs.ts';

/** A run with feedback has two signals in a graph: what it reached, and then its target. */
export const hasTarget = (names: string[]): boolean =>
  names.length === 2 && names[1] === targetName(names[0]);

export const withoutTarget = <Signal extends { name: string }>(signals: Signal[]): Signal[] =>
  hasTarget(signals.map(({ name }) => name)) ? signals.slice(0, 1) : signals;
