import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contains, distanceToOutline } from '../../src/geometry/polygon.ts';
import { solveCase } from '../../src/physics/cases/solveCase.ts';
import { sharedPath } from '../support/shared.ts';

const cases = readdirSync(sharedPath('physics'))
  .filter((name) => name.endsWith('.json'))
  .map((name) => JSON.parse(readFileSync(sharedPath('physics', name), 'utf8')))
  .filter(({ expected }) => expected);

const flat = (values) => [values].flat(3);
const largest = (ours, theirs, error) => {
  const a = flat(ours);
  const b = flat(theirs);
  expect(a).toHaveLength(b.length);
  return Math.max(...a.map((value, k) => error(value, b[k])));
};
const absolute = (ours, theirs) => largest(ours, theirs, (a, b) => Math.abs(a - b));
const relative = (ours, theirs) => largest(ours, theirs, (a, b) => Math.abs(a / b - 1));

/** Each gives, for every quantity, its difference from FreeGSNKE and the tolerance. */
const CHECKS = {
  'static-equilibrium/1'(ours, theirs, { grid }) {
    expect(ours.topology).toBe(theirs.topology);
    expect(Object.keys(ours.scalars).toSorted()).toEqual(Object.keys(theirs.scalars).toSorted());
    const both = (...names) =>
      [ours, theirs].map(({ scalars }) =>
        names.filter((name) => name in scalars).map((name) => scalars[name]),
      );
    const span = Math.abs(theirs.scalars.psi_axis - theirs.scalars.psi_boundary);
    const along = (from, to, count, k) => from + (k * (to - from)) / (count - 1);
    const inPlasma = (psi) =>
      psi.map((column, i) =>
        column.filter((_, j) =>
          contains(
            theirs.boundary,
            along(grid.r_min, grid.r_max, grid.nr, i),
            along(grid.z_min, grid.z_max, grid.nz, j),
          ),
        ),
      );
    const places = ({ x_points }) => [0, ...x_points.map(([r, z]) => [r, z])];
    return {
      'axis [m]': [absolute(...both('r_axis', 'z_axis', 'r_current', 'z_current')), 2e-3],
      'extremes [m]': [
        absolute(...both('r_inner', 'r_outer', 'z_top', 'z_bottom', 'r_xpoint', 'z_xpoint')),
        5e-3,
      ],
      'X-points [m]': [absolute(places(ours), places(theirs)), 5e-3],
      'boundary [m]': [
        Math.max(...ours.boundary.map((point) => distanceToOutline(theirs.boundary, point))),
        5e-3,
      ],
      'psi over its span': [absolute(inPlasma(ours.psi), inPlasma(theirs.psi)) / span, 5e-3],
      shape: [absolute(...both('elongation', 'triangularity_upper', 'triangularity_lower')), 0.01],
      'volume, q95, beta_p, li': [relative(...both('volume', 'q95', 'beta_p', 'li')), 0.01],
      'area, q_axis, pressure': [
        relative(...both('area', 'q_axis', 'p_axis', 'thermal_energy')),
        0.01,
      ],
      'q profile': [relative(ours.q_profile.q, theirs.q_profile.q), 0.01],
      'profile constants': [
        relative(Object.values(ours.profile_constants), Object.values(theirs.profile_constants)),
        0.01,
      ],
      'profile tables': [
        Math.max(
          ...['psi_n', 'pprime', 'ffprime'].map(
            (name) =>
              absolute(ours.profile_tables[name], theirs.profile_tables[name]) /
              Math.max(...theirs.profile_tables[name].map(Math.abs)),
          ),
        ),
        0.01,
      ],
    };
  },
  'evolutive-equilibrium/1'(ours, theirs, { ip }) {
    expect(Object.keys(ours.traces)).toEqual(Object.keys(theirs.traces));
    const trace = (name) => absolute(ours.traces[name], theirs.traces[name]);
    return {
      'growth rate': [relative(ours.growth_rate, theirs.growth_rate), 0.1],
      'Z over its last': [trace('z_axis') / Math.abs(theirs.traces.z_axis.at(-1)), 0.03],
      'R [m]': [trace('r_axis'), 2e-3],
      Ip: [trace('ip') / Math.abs(ip), 5e-3],
      'circuit currents [A]': [trace('circuit_currents'), 50],
    };
  },
  'vacuum-circuits/1'(ours, theirs) {
    const scaled = (a, b) => absolute(a, b) / Math.max(...flat(b).map(Math.abs));
    return {
      'eigen-times': [
        relative(
          [ours.eigen_times_all, ours.eigen_times_passives],
          [theirs.eigen_times_all, theirs.eigen_times_passives],
        ),
        1e-4,
      ],
      'self-inductances': [
        relative(ours.passive_self_inductance, theirs.passive_self_inductance),
        1e-4,
      ],
      'circuit inductances': [scaled(ours.circuit_inductance, theirs.circuit_inductance), 1e-4],
      'step response': [
        Math.max(
          ...Object.keys(theirs.step_response).map((name) =>
            scaled(ours.step_response[name], theirs.step_response[name]),
          ),
        ),
        1e-4,
      ],
    };
  },
};

test.each(cases)('$name is within the tolerances', ({ name, schema, inputs, expected }) => {
  const answer = solveCase({ schema, inputs }, () => 0);
  expect(Object.keys(answer)).toEqual([...Object.keys(expected), 'timing']);
  const checks = Object.entries(CHECKS[schema](answer, expected, inputs));
  console.log(
    `${name}: ${checks.map(([what, [difference]]) => `${what} ${difference.toPrecision(2)}`).join('; ')}`,
  );
  for (const [what, [difference, tolerance]] of checks)
    expect.soft(difference, what).toBeLessThan(tolerance);
});
