/** TRANSP and VMEC give the R and the Z of a flux surface as Fourier series in a poloidal angle θ. */
import { sourceInMemory, type SourceArray, type SourceUnit } from '../sources/sourceArray.ts';

/** The last point repeats the first. */
const CURVE_POINTS = 129;

export interface Harmonic {
  /** The poloidal mode number m. */
  mode: number;
  wave: 'cos' | 'sin';
  /** Returns the amplitude at each of `count` times. */
  amplitudes(start: number, count: number): Float64Array;
}

/** Returns x(θ) = Σ c_m cos mθ + s_m sin mθ, with an axis of times and then one of points. */
export function fourierCurve(
  path: string,
  harmonics: Harmonic[],
  timeCount: number,
  unit: SourceUnit | undefined,
): SourceArray {
  return {
    ...sourceInMemory(path, new Float64Array(), [timeCount, CURVE_POINTS]),
    unit: () => unit,
    read({ start: [firstTime, firstPoint], count: [times, points] }) {
      const values = new Float64Array(times * points);
      for (const harmonic of harmonics) {
        const waves = Float64Array.from({ length: points }, (_, i) => {
          const turn = ((firstPoint + i) / (CURVE_POINTS - 1)) % 1;
          return Math[harmonic.wave](2 * Math.PI * harmonic.mode * turn);
        });
        harmonic.amplitudes(firstTime, times).forEach((amplitude, time) => {
          for (let i = 0; i < points; i++) values[time * points + i] += amplitude * waves[i];
        });
      }
      return values;
    },
  };
}
