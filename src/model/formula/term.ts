/** A term is a part of a formula that has been checked. It knows its shape, its unit and how to be computed. */
import type { AxisNote, Interval } from '../graphs/arrays.ts';
import type { SignKind } from '../graphs/catalogue.ts';
import type { Span } from './syntax.ts';
import type { FormulaUnit } from './units.ts';

export type Shape = 'number' | 'trace' | 'profile' | 'map' | 'curve';

/** A graph is named by its key, its id or its name, and a dataset by its path. */
export interface Input {
  kind: 'graph' | 'dataset';
  name: string;
}

export const TAPERS = ['hann', 'hamming', 'blackman', 'boxcar'] as const;
export const FLUX_COORDINATES = ['psi_n', 'rho_pol', 'rho_tor', 'r'] as const;

/** This says how a trace is cut up for its spectra. */
export interface Segments {
  /** The number of samples in each segment. */
  window?: number;
  /** The share of a segment that the next one repeats. */
  overlap: number;
  taper: (typeof TAPERS)[number];
}

export interface Remapping {
  target: (typeof FLUX_COORDINATES)[number];
  /** The height of the line along which R runs, or the radius of that along which Z does [m]. */
  line?: number;
  /** The name or the id of the file that has the equilibrium, if that is another one. */
  file?: string;
}

/** The frequencies [Hz] between which a filter lets a signal pass. */
export interface Band {
  low?: number;
  high?: number;
}

export type Pointwise = (a: number, b: number) => number;
export type Reduction = 'min' | 'max' | 'mean';

export type Step =
  | { name: 'number'; value: number }
  | { name: 'input'; input: Input; label?: string }
  | { name: 'pick'; of: Term; which: string | number }
  | { name: 'pointwise'; apply: Pointwise; a: Term; b?: Term }
  | { name: 'derivative' | 'integral' | 'gradient' | 'history'; of: Term }
  | { name: 'smooth'; of: Term; width: number }
  | { name: 'filter'; of: Term; band: Band }
  | { name: 'resample'; of: Term; rate: number }
  | { name: 'between'; of: Term; times: Interval }
  | { name: 'reduce'; of: Term; to: Reduction }
  | { name: 'at'; of: Term; place: number[] }
  | { name: 'chord'; of: Term; start: number[]; end: number[] }
  | { name: 'spectrogram' | 'spectrum'; of: Term; segments: Segments }
  | { name: 'against'; y: Term; x: Term }
  | { name: 'remap'; of: Term; remapping: Remapping };

/** The coordinates besides time. One that differs from file to file has no label until a file is chosen. */
export type Coordinates = Partial<Record<'radial' | 'r' | 'z', AxisNote>>;

export interface Result {
  shape: Shape;
  unit: FormulaUnit;
  /** The value changes its sign with the graphs of this kind. */
  sign?: SignKind;
  coordinates: Coordinates;
  /** The id of the graph whose radial coordinate a profile has. */
  coordinateOf?: string;
  /** A profile is shown as a map over time, with colours on this scale. */
  overTime?: 'linear' | 'log';
  step: Step;
}

export interface Term extends Result, Span {
  /** The term as it was written. */
  text: string;
}

export const numberOf = ({ step }: Result): number | undefined =>
  step.name === 'number' ? step.value : undefined;
