import { addScaled, dot, total } from '../../numerics/vectors.ts';
import type { Geometry } from '../geometry.ts';
import type { Kinetics } from '../profiles.ts';
import { type SourceName, SOURCES } from './registry.ts';
import type { SourceSettings, SourceTerms } from './transportSource.ts';

export interface CombinedSources extends SourceTerms {
  /** The power of each source [W] at the given temperatures. It is positive for a gain and for a loss. */
  powersAt: (temperatures: Pick<Kinetics, 'te' | 'ti'>) => Record<SourceName, number>;
}

function netPower(terms: Partial<SourceTerms>, te: Float64Array, ti: Float64Array): number {
  const heating = (power?: Float64Array): number => (power ? total(power) : 0);
  const cooling = (rate: Float64Array | undefined, temperature: Float64Array): number =>
    rate ? dot(rate, temperature) : 0;
  const gained = heating(terms.electronHeating) + heating(terms.ionHeating);
  return gained - (cooling(terms.electronCooling, te) + cooling(terms.ionCooling, ti));
}

export function combineSources(
  geometry: Geometry,
  kinetics: Kinetics,
  settings: SourceSettings,
): CombinedSources {
  const each = SOURCES.map((source) => source.terms(geometry, kinetics, settings));
  const sumOf = (term: keyof SourceTerms): Float64Array => {
    const sum = new Float64Array(geometry.volume.length);
    for (const terms of each) if (terms[term]) addScaled(sum, 1, terms[term]);
    return sum;
  };
  return {
    electronHeating: sumOf('electronHeating'),
    ionHeating: sumOf('ionHeating'),
    electronCooling: sumOf('electronCooling'),
    ionCooling: sumOf('ionCooling'),
    particles: sumOf('particles'),
    powersAt({ te, ti }) {
      const powers = SOURCES.map(({ name, kind }, k) => {
        const net = netPower(each[k], te, ti);
        // Subtracting from 0 keeps a source that is off from reporting −0.
        return [name, kind === 'gain' ? net : 0 - net];
      });
      return Object.fromEntries(powers);
    },
  };
}
