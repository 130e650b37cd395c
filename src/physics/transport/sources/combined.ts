import { addScaled, dot, total } from '../../numerics/vectors.ts';
import { zeros } from '../../numerics/zeros.ts';
import type { SampledProfiles } from '../faceProfiles.ts';
import type { Kinetics } from '../profiles.ts';
import type { TransportGeometry } from '../transportGeometry.ts';
import type { SourceSettings, SourceTerms, TransportSource } from './transportSource.ts';

type Temperatures = Pick<Kinetics, 'te' | 'ti'>;

/** The sum of some sources, with the terms of each by its name. */
export interface CombinedSources extends SourceTerms {
  each: Record<string, Partial<SourceTerms>>;
}

/** The power that terms give to the plasma [W]. */
export const gainOf = ({ electronHeating, ionHeating }: Partial<SourceTerms>): number =>
  (electronHeating ? total(electronHeating) : 0) + (ionHeating ? total(ionHeating) : 0);

/** The power that terms take from a plasma with these temperatures [W]. */
export const lossOf = (
  { electronCooling, ionCooling }: Partial<SourceTerms>,
  { te, ti }: Temperatures,
): number =>
  (electronCooling ? dot(electronCooling, te) : 0) + (ionCooling ? dot(ionCooling, ti) : 0);

export function combineSources(
  sources: readonly TransportSource[],
  geometry: TransportGeometry,
  profiles: SampledProfiles,
  settings: SourceSettings,
): CombinedSources {
  const { length } = geometry.volume;
  const sum: CombinedSources = {
    electronHeating: zeros(length),
    ionHeating: zeros(length),
    electronCooling: zeros(length),
    ionCooling: zeros(length),
    particles: zeros(length),
    current: zeros(length),
    each: {},
  };
  for (const source of sources) {
    const terms = source.terms(geometry, profiles, settings);
    sum.each[source.name] = terms;
    for (const term of Object.keys(terms) as (keyof SourceTerms)[])
      addScaled(sum[term], 1, terms[term]!);
  }
  return sum;
}
