/** The functions that act along the time of a trace. */
import type { AxisNote } from '../graphs/arrays.ts';
import type { Call, FormulaFunction } from './call.ts';
import { TAPERS, type Band, type Result, type Segments, type Step, type Term } from './term.ts';
import { HERTZ, isPlainNumber, ONE, productUnit, SECOND, type FormulaUnit } from './units.ts';

export const MIN_WINDOW = 8;
export const MAX_WINDOWS = { spectrogram: 4096, spectrum: 65_536 };
const MAX_USUAL_WINDOW = 1024;
const MAX_OVERLAP = 0.95;
const FREQUENCY: AxisNote = { label: 'Frequency', unit: 'Hz', assumed: false };

/** Unless it is chosen, the window gives some times more columns than frequencies. */
export const usualWindow = (samples: number): number =>
  Math.min(MAX_USUAL_WINDOW, Math.max(MIN_WINDOW, 2 ** Math.round(Math.log2(samples) / 2)));

function ofTrace(
  parameters: string[],
  help: string,
  stepOf: (of: Term, call: Call) => Step,
  secondsPower = 0,
): FormulaFunction {
  return {
    parameters: ['trace', ...parameters],
    help,
    check(call) {
      const of = call.term(0, 'trace');
      const unit = secondsPower ? productUnit(of.unit, SECOND, secondsPower) : of.unit;
      return { shape: 'trace', unit, sign: of.sign, coordinates: {}, step: stepOf(of, call) };
    },
  };
}

const filter = (parameters: string[], help: string, bandOf: (call: Call) => Band) =>
  ofTrace(parameters, help, (of, call) => ({ name: 'filter', of, band: bandOf(call) }));

function segmentsOf(call: Call, maxWindow: number): Segments {
  const window = call.has(1) ? call.number(1) : undefined;
  const isAllowed = (size: number): boolean =>
    Number.isInteger(Math.log2(size)) && size >= MIN_WINDOW && size <= maxWindow;
  if (window !== undefined && !isAllowed(window))
    call.refuse(`The window counts samples: a power of two from ${MIN_WINDOW} to ${maxWindow}.`, 1);
  const overlap = call.has(2) ? call.number(2) : 0.5;
  if (overlap < 0 || overlap > MAX_OVERLAP)
    call.refuse(`The overlap is a share of the window, from 0 to ${MAX_OVERLAP}.`, 2);
  return { window, overlap, taper: call.has(3) ? call.choice(3, TAPERS) : 'hann' };
}

function densityUnit(unit: FormulaUnit): FormulaUnit {
  const squared = productUnit(ONE, unit, 2);
  const density = productUnit(squared, HERTZ, -1);
  if (!density.powers) return density;
  return { ...density, text: isPlainNumber(unit) ? '1/Hz' : `${squared.text}/Hz` };
}

const spectra = (name: keyof typeof MAX_WINDOWS, help: string): FormulaFunction => ({
  parameters: ['trace', 'window?', 'overlap?', '"taper"?'],
  help,
  check(call) {
    const of = call.term(0, 'trace');
    return {
      shape: 'profile',
      unit: densityUnit(of.unit),
      coordinates: { radial: FREQUENCY },
      overTime: name === 'spectrogram' ? 'log' : undefined,
      step: { name, of, segments: segmentsOf(call, MAX_WINDOWS[name]) },
    };
  },
});

function against(call: Call): Result {
  const [y, x] = [call.term(0, 'trace'), call.term(1, 'trace')];
  return { shape: 'curve', unit: y.unit, coordinates: {}, step: { name: 'against', y, x } };
}

export const TRACE_FUNCTIONS: Record<string, FormulaFunction> = {
  derivative: ofTrace([], 'The rate of change in time', (of) => ({ name: 'derivative', of }), -1),
  integral: ofTrace([], 'The integral over time so far', (of) => ({ name: 'integral', of }), 1),
  smooth: ofTrace(['width'], 'The moving average over a width of time', (of, call) => ({
    name: 'smooth',
    of,
    width: call.positive(1, SECOND),
  })),
  lowpass: filter(['frequency'], 'What lies below a frequency', (call) => ({
    high: call.positive(1, HERTZ),
  })),
  highpass: filter(['frequency'], 'What lies above a frequency', (call) => ({
    low: call.positive(1, HERTZ),
  })),
  bandpass: filter(['low', 'high'], 'What lies between two frequencies', (call) => {
    const [low, high] = [call.positive(1, HERTZ), call.positive(2, HERTZ)];
    return low < high ? { low, high } : call.refuse('The lower frequency comes first.');
  }),
  resample: ofTrace(['rate'], 'The trace at even steps of time', (of, call) => ({
    name: 'resample',
    of,
    rate: call.positive(1, HERTZ),
  })),
  between: ofTrace(['start', 'end'], 'The part between two times', (of, call) => {
    const [start, end] = [call.number(1, SECOND), call.number(2, SECOND)];
    if (!(start < end)) call.refuse('The earlier time comes first.');
    return { name: 'between', of, times: [start, end] };
  }),
  spectrogram: spectra('spectrogram', 'The power spectral density through time'),
  spectrum: spectra('spectrum', 'The mean power spectral density'),
  against: { parameters: ['y', 'x'], help: 'One trace plotted against another', check: against },
};
