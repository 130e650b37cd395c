import { InputError } from '../../errors.ts';
import { addScaled, total } from '../../numerics/vectors.ts';
import { zeros } from '../../numerics/zeros.ts';
import { bremsstrahlung } from '../../transport/sources/bremsstrahlung.ts';
import { cyclotronRadiation } from '../../transport/sources/cyclotron.ts';
import { ALPHA_MASS, alphaHeating, alphaTerms } from '../../transport/sources/fusion.ts';
import { drivenCurrent } from '../../transport/sources/heaters.ts';
import { impurityRadiation } from '../../transport/sources/impurityRadiation.ts';
import type { TransportSource } from '../../transport/sources/transportSource.ts';
import type { TransportGeometry } from '../../transport/transportGeometry.ts';
import { currentRatio, sampled } from './caseGeometry.ts';
import type { CaseSource, TransportInputs } from './transportSchema.ts';
import { valueAt } from './waveforms.ts';

/** A case takes the rough critical energy of the alphas, E_c = 10 A Tₑ. */
const roughAlphaHeating: TransportSource = {
  ...alphaHeating,
  terms: (geometry, profiles) => alphaTerms(geometry, profiles, () => 10 * ALPHA_MASS),
};

/** The share of a source's total in each cell. A current is in the units of Ohm's law. */
function sharesOf(
  inputs: TransportInputs,
  geometry: TransportGeometry,
  index: number,
): Float64Array {
  const { kind, shape } = inputs.sources[index];
  const amounts = sampled(inputs, shape, geometry.rho).map((one, k) => one * geometry.volume[k]);
  const sum = total(amounts.subarray(0, -1));
  if (sum === 0) throw new InputError(`inputs.sources[${index}].shape`, 'is zero in every cell');
  return amounts.map((one, k) => one / sum / (kind === 'current' ? currentRatio(geometry, k) : 1));
}

/** The sum of the case's sources of one kind, at a time [s]. */
function prescribed(
  kind: CaseSource['kind'],
  deposits: { source: CaseSource; shares: Float64Array }[],
  time: number,
): TransportSource {
  return {
    name: kind,
    kind: 'gain',
    title: kind,
    description: kind,
    terms(geometry, profiles) {
      const { length } = geometry.volume;
      const sum = zeros(length);
      const other = zeros(length);
      for (const { source, shares } of deposits) {
        const amount = valueAt(source.total, time);
        const kept = source.kind === 'heat' ? valueAt(source.electron_fraction, time) : 1;
        addScaled(sum, kept * amount, shares);
        if (source.kind === 'heat') addScaled(other, (1 - kept) * amount, shares);
        if (source.kind === 'ec') {
          const efficiency = valueAt(source.efficiency, time);
          addScaled(other, amount, drivenCurrent(geometry, profiles, shares, efficiency));
        }
      }
      if (kind === 'heat') return { electronHeating: sum, ionHeating: other };
      if (kind === 'ec') return { electronHeating: sum, current: other };
      return kind === 'current' ? { current: sum } : { particles: sum };
    },
  };
}

/** Gives the sources of a case at a time [s]. Those that it prescribes are named by their kind. */
export function caseSources(
  inputs: TransportInputs,
  geometry: TransportGeometry,
): (time: number) => TransportSource[] {
  const { physics, sources } = inputs;
  const deposits = sources.map((source, k) => ({ source, shares: sharesOf(inputs, geometry, k) }));
  const byKind = [...new Set(sources.map(({ kind }) => kind))].map((kind) => ({
    kind,
    own: deposits.filter(({ source }) => source.kind === kind),
  }));
  const chosen = [
    ...(physics.fusion ? [roughAlphaHeating] : []),
    ...(physics.bremsstrahlung ? [bremsstrahlung] : []),
    ...(physics.impurity_radiation ? [impurityRadiation] : []),
    ...(physics.cyclotron ? [cyclotronRadiation] : []),
  ];
  return (time) => chosen.concat(byKind.map(({ kind, own }) => prescribed(kind, own, time)));
}
