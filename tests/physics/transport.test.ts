import { describe, expect, test } from 'vitest';
import { ELEMENTARY_CHARGE, MU0 } from '../../src/physics/constants.ts';
import { differences, dot, total } from '../../src/physics/numerics/vectors.ts';
import { heatExchange, spitzerResistivity } from '../../src/physics/transport/collisions.ts';
import { diffuseCurrent, dissipation } from '../../src/physics/transport/currentDiffusion.ts';
import { conductHeat } from '../../src/physics/transport/energy.ts';
import { DEUTERIUM_WITH_CARBON, ionsOf } from '../../src/physics/transport/ions.ts';
import { bohmGyroBohm, ERBA } from '../../src/physics/transport/models/bohmGyroBohm.ts';
import { bootstrapCoefficients } from '../../src/physics/transport/neoclassical.ts';
import { radialGrid } from '../../src/physics/transport/radialGrid.ts';
import { heaterPower } from '../../src/physics/transport/sources/heaters.ts';
import { kineticBetaP, preset, relativeError, vary } from './runs.ts';

const r0 = 3;
const a = 0.5;

function cylinder(size) {
  const { rho, cellFaces } = radialGrid(size, 0.7);
  const area = differences(cellFaces.map((wall) => Math.PI * (a * wall) ** 2));
  const gaps = differences(rho);
  return {
    rho,
    cellFaces,
    area,
    volume: area.map((cell) => 2 * Math.PI * r0 * cell),
    areaOverR: area.map((cell) => cell / r0),
    f: rho.map(() => 6),
    conductance: gaps.map((gap, k) => (4 * Math.PI ** 2 * r0 * cellFaces[k + 1]) / gap),
    inductance: gaps.map((gap, k) => (MU0 * r0 * gap) / cellFaces[k + 1]),
  };
}

function besselJ1(x) {
  let sum = 0;
  let term = x / 2;
  for (let k = 1; k < 30; k++) {
    sum += term;
    term *= -(x * x) / (4 * k * (k + 1));
  }
  return sum;
}

describe('current diffusion in a cylinder', () => {
  const eta = 1e-7;
  const lawOf = (geometry, resistivity = () => eta) => ({
    resistivity: geometry.rho.map(resistivity),
    nonInductive: geometry.rho.map(() => 0),
  });

  test('damps the first Bessel mode at its rate, to second order in the grid', () => {
    const root = 3.8317059702;
    const time = (MU0 * a * a) / (eta * root ** 2);
    const steps = 200;
    const error = (size) => {
      const geometry = cylinder(size);
      const at = (amplitude) =>
        geometry.cellFaces.map((x) => 1e6 * (x * x + amplitude * x * besselJ1(root * x)));
      let enclosed = at(0.3);
      for (let k = 0; k < steps; k++)
        enclosed = diffuseCurrent(geometry, lawOf(geometry), enclosed, 1e6, time / steps);
      const exact = at(0.3 * (1 + 1 / steps) ** -steps);
      return Math.max(...enclosed.map((value, k) => Math.abs(value - exact[k]))) / 1e6;
    };
    expect(error(24)).toBeLessThan(2e-4);
    expect(Math.log2(error(17) / error(33))).toBeCloseTo(2, 0.7);
  });

  test('ends with J ∝ 1/η, and the resistance of the rings in parallel', () => {
    const geometry = cylinder(48);
    const law = lawOf(geometry, (x) => eta / (1 - 0.9 * x * x));
    const enclosed = diffuseCurrent(geometry, law, geometry.cellFaces, 1e6, 1e9);
    geometry.cellFaces.forEach((x, k) =>
      expect(enclosed[k] / 1e6).toBeCloseTo((x ** 2 - 0.45 * x ** 4) / 0.55, 3),
    );
    const { resistance, power } = dissipation(geometry, law, enclosed);
    expect(relativeError(resistance, (2 * r0 * eta) / (0.55 * a * a))).toBeLessThan(1e-3);
    expect(relativeError(total(power), resistance * 1e12)).toBeLessThan(1e-12);
  });
});

describe('heat conduction in a cylinder', () => {
  const density = 5e19;
  const chi = 1.5;
  const edge = 100;
  const geometry = cylinder(24);
  const constant = (value) => geometry.rho.map(() => value);
  const species = (temperature, heating, diffusivity = chi) => ({
    temperature,
    edge: temperature.at(-1),
    heating,
    density: constant(density),
    densityBefore: constant(density),
    diffusivity: geometry.cellFaces.map(() => diffusivity),
    stiffness: geometry.cellFaces.map(() => 1),
    cooling: constant(0),
  });

  test('settles on T = T_edge + Q (a² − r²)/(4nχ) under even heating', () => {
    const heating = geometry.volume.map((cell) => 2e5 * cell);
    let state = { te: constant(edge), ti: constant(edge) };
    for (let k = 0; k < 60; k++)
      state = conductHeat(
        geometry,
        species(state.te, heating),
        species(state.ti, constant(0)),
        constant(0),
        10,
      );
    const rise = (2e5 * a * a) / (4 * density * ELEMENTARY_CHARGE * chi);
    geometry.rho.forEach((x, k) =>
      expect(relativeError(state.te[k], edge + rise * (1 - x * x))).toBeLessThan(1e-6),
    );
    expect(relativeError(state.loss, total(heating))).toBeLessThan(1e-6);
  });

  test('exchange closes the gap between Te and Ti and keeps their sum', () => {
    const exchange = geometry.volume.map((cell) => cell * 1.5 * density * ELEMENTARY_CHARGE * 10);
    const { te, ti } = conductHeat(
      geometry,
      species(constant(2000), constant(0), 0),
      species(constant(1000), constant(0), 0),
      exchange,
      0.05,
    );
    expect([te[5], ti[5]]).toEqual([expect.closeTo(1750, 6), expect.closeTo(1250, 6)]);
  });

  test('a heater keeps its power however narrow it is, and has its stated shape', () => {
    expect(
      total(
        heaterPower(geometry, [
          { power: 2e6, peak: 0.4, halfWidth: 1e-4, degree: 2 },
          { power: 1e6, peak: 1, halfWidth: 0.3, degree: 1 },
        ]),
      ),
    ).toBeCloseTo(3e6, 3);
    const fine = cylinder(64);
    const perVolume = heaterPower(fine, [{ power: 1e6, peak: 0.5, halfWidth: 0.3, degree: 3 }]).map(
      (power, k) => power / fine.volume[k],
    );
    const peak = Math.max(...perVolume);
    fine.rho.forEach((x, k) =>
      expect(perVolume[k] / peak).toBeCloseTo(Math.max(1 - Math.abs((x - 0.5) / 0.3) ** 3, 0), 1),
    );
  });
});

test('the collision formulas give textbook values', () => {
  // At 1 keV and 1e20 m⁻³, ln Λ = 15.2: η = 1.65e-9 ln Λ, and τₑ = 1.09e16/(n ln Λ).
  expect(relativeError(spitzerResistivity(1e20, 1000, 1), 1.65e-9 * 15.2)).toBeLessThan(0.02);
  const plasma = { te: [1000], ne: [1e20], zeff: [2] };
  const [rate] = heatExchange([1], { ...plasma, ions: ionsOf(DEUTERIUM_WITH_CARBON, plasma) });
  const equilibration = (1.5 * 1e20 * ELEMENTARY_CHARGE) / rate;
  expect(relativeError(equilibration, (3670 / 2) * (1.09e16 / (1e20 * 15.2)))).toBeLessThan(0.01);
});

test('the Bohm/gyro-Bohm model gives the diffusivities of its formulas', () => {
  // On the face at ρ = 0.5: Tₑ = 1 keV, B = 2 T, q = 2, a = 0.5 m and |∇Tₑ| = 4000 eV/m. So
  // χ_B = 0.5 · 4 · 4000/2 = 4000 m²/s, and χ_gB = √1007 · 4000/4 = 31,734 m²/s.
  const geometry = { cellFaces: [0, 0.5], q95: 4, field: 2, minorRadius: 0.5 };
  const faces = { te: [0, 1000], teSlope: [0, -2000], ne: [0, 5e19], neSlope: [0, 0], q: [2, 2] };
  const ions = { composition: DEUTERIUM_WITH_CARBON };
  const { electronHeat, ionHeat, particles } = bohmGyroBohm(ERBA)(geometry, { faces, ions });
  expect([electronHeat[1], ionHeat[1], particles[1]]).toEqual(
    [1.159, 2.079, 0.484].map((value) => expect.closeTo(value, 3)),
  );
});

test('a steady heated plasma confines its energy as the L-mode scaling says, within 30 %', () => {
  const { scalars } = vary(
    { steps_num: 60, time_step: 0.01, ip_fixed_steps: 60, virtual_stability_key: 1 },
    { r_evolution: preset.r_mag, ech1: [3, 0.2, 0.3, 2] },
  ).last;
  const { ip, b_tor, r_geo, minor_radius, kappa, ne_avg, w_thermal } = scalars;
  const heating = scalars.p_aux + scalars.p_ohmic - scalars.p_rad;
  expect(relativeError(scalars.tau_e, w_thermal / heating)).toBeLessThan(0.02);
  // ITER89-P (Yushmanov et al., Nucl. Fusion 30, 1999, 1990), in MA, 10²⁰ m⁻³ and MW, for deuterium.
  const scaling =
    (0.048 *
      (ip / 1e6) ** 0.85 *
      r_geo ** 1.2 *
      minor_radius ** 0.3 *
      kappa ** 0.5 *
      (ne_avg / 1e20) ** 0.1 *
      b_tor ** 0.2 *
      2 ** 0.5) /
    (heating / 1e6) ** 0.5;
  expect(relativeError(scalars.tau_e, scaling)).toBeLessThan(0.3);
});

test('the bootstrap coefficients have their limits', () => {
  expect(bootstrapCoefficients(0, 0, 1.5)).toEqual({ l31: 0, l32: 0, l34: 0 });
  expect(bootstrapCoefficients(1, 0, 2)).toEqual({
    l31: expect.closeTo(1, 9),
    l32: expect.closeTo(0, 9),
    l34: expect.closeTo(1, 9),
  });
  expect(bootstrapCoefficients(0.5, 1e4, 1).l31).toBeLessThan(1e-3);
});

describe('a whole run, heated and fuelled', () => {
  const { trace, frames, run } = vary(
    { steps_num: 41, density_mode: 0, ip_fixed_steps: 41 },
    { ech1: [4, 0.2, 0.3, 2], inj3: [3, 0.4, 0.3, 1], n0_bndry: 30 },
  );
  const integral = (name) => {
    const values = Float64Array.from(trace(name));
    return preset.time_step * (total(values) - (values[0] + values.at(-1)) / 2);
  };

  test('closes its energy balance within 1 %', () => {
    const energy = trace('w_thermal');
    const supplied = integral('p_aux') + integral('p_ohmic');
    const lost = integral('p_loss') + integral('p_rad') + integral('p_neutrals');
    expect(energy.at(-1) / energy[0]).toBeGreaterThan(1.2);
    expect(Math.abs(energy.at(-1) - energy[0] - supplied + lost)).toBeLessThan(0.01 * supplied);
  });

  test('closes its particle balance within 1 %', () => {
    const count = frames.map(({ scalars }) => scalars.ne_avg * scalars.volume);
    const gained = integral('particle_source');
    const lost = integral('particle_loss');
    expect(gained).toBeGreaterThan(0.05 * count[0]);
    expect(Math.abs(count.at(-1) - count[0] - gained + lost)).toBeLessThan(0.01 * count[0]);
  });

  test('has the pressure of its profiles in its equilibrium', () => {
    const { scalars, profiles } = frames.at(-1);
    expect(relativeError(scalars.beta_p, kineticBetaP({ scalars }))).toBeLessThan(0.02);
    expect(scalars.r_mag - scalars.r_geo).toBeGreaterThan(
      frames[0].scalars.r_mag - frames[0].scalars.r_geo,
    );
    expect(dot(profiles.j_bootstrap, run.rho)).toBeGreaterThan(0);
  });
});

test('the flux on the axis, from the 2D equilibrium, falls as Ohm’s law there says', () => {
  const { frames } = vary(
    { steps_num: 41, kinetics_mode: 0, time_step: 5e-3, sawteeth: 0 },
    {},
    ...preset.steps.slice(1).map((step) => ({ ...step, step: Math.round(0.4 * step.step) })),
  );
  const later = frames.slice(11);
  const field = later.map(
    ({ profiles }) => profiles.resistivity[0] * (profiles.j_tor[0] - profiles.j_bootstrap[0]),
  );
  const expected = -5e-3 * frames[0].scalars.r_mag * total(Float64Array.from(field));
  expect(
    relativeError(later.at(-1).scalars.psi_axis - frames[10].scalars.psi_axis, expected),
  ).toBeLessThan(0.1);
});
