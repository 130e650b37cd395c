/** The published pulses of ITER and SPARC, written as scenarios. */
import { readFileSync } from 'node:fs';
import { shapeOfBoundary } from '../../src/model/scenario/boundaryShape.ts';
import { interpolateLinear } from '../../src/physics/numerics/interpolation.ts';
import { presetsOf } from '../../src/twins/registry.ts';
import { sharedPath } from '../support/shared.ts';

const read = (name) => JSON.parse(readFileSync(sharedPath('scenarios', name), 'utf8'));
const ITER = read('iter-15ma.json');
const SPARC = read('sparc-pulse.json');

const BURN_FIELDS =
  /^(h_mode|pedestal_|transport_model|tritium_|impurity_|wall_refl|density_peaking|zeff_)/;

/** The physics of a twin's burning preset, with H-mode from a given time. */
const burning = (twin, preset, lh_time) => ({
  ...Object.fromEntries(
    Object.entries(presetsOf(twin).find(({ key }) => key === preset).input).filter(([field]) =>
      BURN_FIELDS.test(field),
    ),
  ),
  lh_time,
});

/** The source's time [s] at which the scenario starts, with 1.6 MA. */
const ITER_START = 3.5;

/**
 * The source's elongation serves its limited phase. From 20 s, the tips are those of ITER's nominal
 * shape, since the source places them by gaps.
 */
export function iterScenario(end = 143.596) {
  const at = (name, time) =>
    interpolateLinear(ITER.targets[name].time, ITER.targets[name].value, time);
  const times = [3.5, 7.5, 12, 14.674, 20.396, 65.196, 75, 85, 95, 105, end];
  const nominal = { z: 0.33, kappa: 1.85, delta_upper: 0.4, delta_lower: 0.53, x_points: 'lower' };
  const tips = { 3.5: [0.33, 0], 7.5: [0.33, 0.1], 12: [0.33, 0.3] };
  return {
    schema: 'scenario/1',
    twin: 'iter',
    b_tor: ITER.B0,
    settings: { ...burning('iter', 'baseline', 75 - ITER_START), center: ITER.R0 },
    points: times.map((time) => {
      const [inner, outer] = [at('r_inner', time), at('r_outer', time)];
      const [z, delta] = tips[time] ?? [];
      const limited = {
        z,
        kappa: at('elongation', time),
        delta_upper: delta,
        delta_lower: delta,
        x_points: 'none',
      };
      return {
        time: Number((time - ITER_START).toFixed(3)),
        ip: at('Ip', time),
        ne_avg: at('deuterium_density', time) + at('tritium_density', time),
        p_electrons: at('heating', time),
        ...(time !== 14.674 && {
          shape: { r: (inner + outer) / 2, a: (outer - inner) / 2, ...(z ? limited : nominal) },
        }),
      };
    }),
  };
}

const shapeOf = ({ boundary_r, boundary_z }) =>
  shapeOfBoundary(boundary_r.map((r, k) => [r, boundary_z[k]]));
const GREENWALD_FRACTION = 0.2;

/** The seconds before each slice: a slow start, the ramp-up, the flat top and the ramp-down. */
const gapBefore = (k) => (k === 0 ? 0 : k === 1 ? 4 : k <= 9 ? 1 : k <= 18 ? 0.5 : 1.5);

/**
 * The source has no times, densities or heating. Its limited shapes above an elongation of 1.7 lie so
 * near to their nulls that no round D fits them, and are asked for as double nulls.
 */
export function sparcScenario() {
  let time = 0;
  const points = SPARC.slices.map((slice, k) => ({
    time: (time += gapBefore(k)),
    ip: slice.Ip,
    ne_avg: (GREENWALD_FRACTION * 1e14 * slice.Ip) / (Math.PI * slice.a ** 2),
    p_ions: k >= 2 && k <= 24 ? 11.1e6 : 0,
    shape: { ...shapeOf(slice), ...(slice.elongation > 1.7 && { x_points: 'both' }) },
  }));
  return {
    schema: 'scenario/1',
    twin: 'sparc',
    b_tor: SPARC.B0,
    settings: { center: SPARC.R0 },
    points,
  };
}
