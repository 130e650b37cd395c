/** Reports the state of a transport case under the names and definitions of the reference. */
import { ELEMENTARY_CHARGE } from '../../constants.ts';
import { total } from '../../numerics/vectors.ts';
import { withFaces } from '../../transport/faceProfiles.ts';
import { type Profiles, volumeAverage } from '../../transport/profiles.ts';
import { gainOf, lossOf } from '../../transport/sources/combined.ts';
import { FUSION_OVER_ALPHA } from '../../transport/sources/fusion.ts';
import type { Terms } from '../../transport/terms.ts';
import { type CaseGeometry, currentDensity, currentRatio } from './caseGeometry.ts';
import type { TransportInputs } from './transportSchema.ts';

/** Named arrays on the case's cells or faces, at one time [s]. */
export type Slice = { time: number } & Record<string, number | number[]>;

/** The case's name for the power of each radiating source. */
const RADIATION = Object.entries({
  brems: 'bremsstrahlung',
  impurity: 'impurity',
  cyclotron: 'cyclotron',
});

/** Leaves out the boundary's own node or face, which the case does not have. */
const onCaseGrid = (values: Float64Array): number[] => Array.from(values.subarray(0, -1));

/** The one impurity of charge ⟨Z²⟩/⟨Z⟩ counts towards the reference's thermal energy [J]. */
function thermalEnergy({ volume }: CaseGeometry, { te, ti, ne, ions }: Profiles): number {
  let sum = 0;
  for (let k = 0; k < volume.length; k++) {
    const ionDensity = ions.main[k] + (ne[k] - ions.main[k]) / ions.charge[k];
    sum += volume[k] * (ne[k] * te[k] + ionDensity * ti[k]);
  }
  return 1.5 * ELEMENTARY_CHARGE * sum;
}

function totalCurrent(geometry: CaseGeometry, current: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < current.length; k++) sum += current[k] * currentRatio(geometry, k);
  return sum;
}

export function tracesOf(
  { physics }: TransportInputs,
  geometry: CaseGeometry,
  profiles: Profiles,
  { law, ohmic, sources: { each } }: Terms,
): Record<string, number> {
  const traces: Record<string, number> = {
    W: thermalEnergy(geometry, profiles),
    Te_volume_average: volumeAverage(geometry, profiles.te),
    Ti_volume_average: volumeAverage(geometry, profiles.ti),
    ne_volume_average: volumeAverage(geometry, profiles.ne),
  };
  if (physics.bootstrap) traces.I_bootstrap = totalCurrent(geometry, law.bootstrap);
  if (each.alpha) {
    traces.P_alpha = gainOf(each.alpha);
    traces.P_fusion = FUSION_OVER_ALPHA * traces.P_alpha;
  }
  if (physics.ohmic) traces.P_ohmic = total(ohmic.power);
  for (const [source, name] of RADIATION)
    if (each[source]) traces[`P_${name}`] = lossOf(each[source], profiles);
  if (each.ec) traces.I_ec = totalCurrent(geometry, each.ec.current!);
  return traces;
}

/** @param firstFlux ψ in the first cell [Wb] */
export function profilesOf(
  geometry: CaseGeometry,
  profiles: Profiles,
  time: number,
  firstFlux: number,
): Slice {
  const { te, ti, ne, enclosed } = profiles;
  const psi = new Float64Array(te.length).fill(firstFlux);
  for (let k = 1; k < psi.length; k++)
    psi[k] = psi[k - 1] + geometry.inductance[k - 1] * enclosed[k];
  return {
    time,
    Te: onCaseGrid(te),
    Ti: onCaseGrid(ti),
    ne: onCaseGrid(ne),
    psi: onCaseGrid(psi),
    j: onCaseGrid(currentDensity(geometry, enclosed)),
    q: onCaseGrid(withFaces(geometry, profiles).faces.q),
    enclosed_current: onCaseGrid(enclosed),
  };
}

export function termsReport(
  { physics, evolve }: TransportInputs,
  geometry: CaseGeometry,
  { te, ti, ions }: Profiles,
  { law, ohmic, exchange, diffusivities, sources: { each } }: Terms,
  { time, resistivityFactor }: { time: number; resistivityFactor: number },
): Slice {
  const perVolume = (power: Float64Array): number[] =>
    onCaseGrid(power.map((one, k) => one / geometry.volume[k]));
  const perArea = (current: Float64Array): number[] =>
    onCaseGrid(current.map((one, k) => (one * currentRatio(geometry, k)) / geometry.area[k]));
  const terms: Slice = {
    time,
    ni: onCaseGrid(ions.main),
    impurity_charge: onCaseGrid(ions.charge),
    conductivity: onCaseGrid(law.resistivity.map((eta) => resistivityFactor / eta)),
  };
  if (evolve.Te || evolve.Ti) {
    terms.chi_e = onCaseGrid(diffusivities.electronHeat);
    terms.chi_i = onCaseGrid(diffusivities.ionHeat);
  }
  if (evolve.ne) {
    terms.D = onCaseGrid(diffusivities.particles);
    terms.V = onCaseGrid(diffusivities.pinch);
  }
  if (physics.bootstrap) terms.j_bootstrap = perArea(law.bootstrap);
  if (physics.exchange)
    terms.p_exchange = perVolume(exchange.map((one, k) => one * (te[k] - ti[k])));
  if (each.alpha) {
    terms.p_alpha_e = perVolume(each.alpha.electronHeating!);
    terms.p_alpha_i = perVolume(each.alpha.ionHeating!);
  }
  if (physics.ohmic) terms.p_ohmic = perVolume(ohmic.power);
  for (const [source, name] of RADIATION) {
    if (!each[source]) continue;
    const { electronCooling } = each[source];
    terms[`p_${name}`] = perVolume(te.map((one, k) => one * (electronCooling?.[k] ?? 0)));
  }
  if (each.ec) terms.j_ec = perArea(each.ec.current!);
  return terms;
}
