import { describe, expect, test } from 'vitest';
import { MU0 } from '../../src/physics/constants.ts';
import { interpolateLinear } from '../../src/physics/numerics/interpolation.ts';
import { fFromFfprime } from '../../src/physics/surfaces/fluxFunctions.ts';
import { model, preset, relativeError, vary } from './runs.ts';

describe.each([
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
])('with Ip of sign %i and Bt of sign %i', (currentSign, fieldSign) => {
  const signed = { ip: currentSign * preset.ip, b_tor: fieldSign * preset.b_tor };
  // The preset's flat top holds the shape, so that the boundary does no work.
  const { frames, last, run } = vary(
    { ...signed, steps_num: 41, kinetics_mode: 0, time_step: 5e-3 },
    {},
    ...preset.steps.slice(1).map((step) => ({ ...step, step: Math.round(0.4 * step.step) })),
  );
  const { scalars, profiles } = last;

  test('the flux falls outwards for a positive current, and q is positive', () => {
    expect(Math.sign(scalars.psi_boundary - scalars.psi_axis)).toBe(-currentSign);
    expect(Math.sign(profiles.pprime[5])).toBe(currentSign);
    expect(Math.min(...profiles.q)).toBeGreaterThan(0);
  });

  test('F is the vacuum value on the boundary, and FF′ is its slope', () => {
    const vacuum = signed.b_tor * preset.center;
    expect(profiles.f.at(-1)).toBeCloseTo(vacuum, 12);
    const span = scalars.psi_boundary - scalars.psi_axis;
    const [onAxis] = fFromFfprime(profiles.psi_n, profiles.ffprime, span, vacuum);
    expect(relativeError(profiles.f[0] - vacuum, onAxis - vacuum)).toBeLessThan(0.01);
  });

  test('the surface voltage supplies the ohmic power and the poloidal field (Poynting)', () => {
    const energy = ({ scalars: { li, r_geo, ip } }) => (MU0 * li * r_geo * ip ** 2) / 4;
    const integral = (power) =>
      5e-3 * frames.slice(1).reduce((sum, frame) => sum + power(frame.scalars), 0);
    const supplied = integral(({ v_surface, ip }) => v_surface * ip);
    const dissipated = integral(({ p_ohmic }) => p_ohmic);
    const stored = energy(last) - energy(frames[0]);
    expect(Math.abs(supplied - dissipated - stored)).toBeLessThan(0.03 * dissipated);
    expect(frames[0].scalars.v_surface).toBe(frames[0].scalars.v_loop);
  });

  test('the line average is that of the density along the chord in the flux map', () => {
    const { rMin, rMax, nr, nz } = model.grid;
    const map = run
      .fluxMap()
      .map((_, node, rows) => rows[(node % nz) * nr + Math.floor(node / nz)]);
    const densities = Array.from({ length: 4000 }, (_, k) => rMin + ((rMax - rMin) * k) / 4000)
      .map((r) => model.domain.sampler.at(map, r, scalars.z_mag))
      .map((psi) => (psi - scalars.psi_axis) / (scalars.psi_boundary - scalars.psi_axis))
      .filter((psiN) => psiN < 1)
      .map((psiN) => interpolateLinear(profiles.psi_n, profiles.ne, psiN));
    const mean = densities.reduce((a, b) => a + b) / densities.length;
    expect(relativeError(scalars.ne_line, mean)).toBeLessThan(0.003);
    expect(scalars.ne_line).toBeGreaterThan(scalars.ne_avg);
  });
});

test('each array of a snapshot has memory of its own, so that it goes to another thread alone', () => {
  const { last } = vary({ steps_num: 2 });
  const arrays = Object.entries({ ...last, ...last.profiles }).filter(([, one]) => one?.buffer);
  expect(arrays.length).toBeGreaterThan(20);
  for (const [name, array] of arrays) expect(array.buffer.byteLength, name).toBe(array.byteLength);
});
