import { expect, test } from 'vitest';
import { solveCase } from '../../src/physics/cases/solveCase.ts';
import { ELEMENTARY_CHARGE } from '../../src/physics/constants.ts';
import { burningCase } from '../support/transportCase.ts';

const relativeError = (actual, expected) => Math.abs(actual / expected - 1);

function solve(change) {
  const problem = burningCase();
  problem.inputs.time = { end: 1, output_times: [1], reference_dt: 0.5 };
  change(problem.inputs);
  return solveCase(problem, () => 0);
}

/** Leaves constant diffusivities, no pedestal and no sources. */
function bare(inputs, coefficients) {
  inputs.pedestal = null;
  inputs.sources = [];
  inputs.composition.Zeff = 1;
  const bounds = { chi_min: 0, chi_max: 100, D_min: 0, D_max: 100 };
  inputs.transport = {
    model: 'constant',
    chi_e: 0,
    chi_i: 0,
    D: 0,
    V: 0,
    ...bounds,
    ...coefficients,
  };
  for (const name of ['bootstrap', 'exchange', 'ohmic', 'fusion', 'impurity_radiation'])
    inputs.physics[name] = false;
  inputs.physics.cyclotron = null;
}

test('an insulated plasma keeps the energy of a heating that changes in time', () => {
  const { traces } = solve((inputs) => {
    bare(inputs);
    const total = { time: [0, 0.3, 0.7], value: [0, 1e8, 0] };
    const shape = inputs.geometry.rho.map((x) => 1 - x);
    inputs.sources = [{ kind: 'heat', total, electron_fraction: 0.3, shape }];
  });
  expect(traces.time).toEqual([0, 0.3, 0.5, 0.7, 1]);
  expect(relativeError(traces.W.at(-1) - traces.W[0], 0.35e8)).toBeLessThan(0.02);
});

test('a pinch against diffusion leaves an exponential density, on the boundary’s last value', () => {
  const { profiles } = solve((inputs) => {
    bare(inputs, { D: 1, V: -0.3, chi_e: 1, chi_i: 1 });
    inputs.evolve = { Te: false, Ti: false, ne: true, psi: false };
    inputs.boundary.ne = { time: [0, 1], value: [3.5e19, 5e19] };
    inputs.time = { end: 200, output_times: [200] };
  });
  const { geometry, grid, initial } = burningCase().inputs;
  const decay = (0.3 * geometry.grad_rho[0]) / geometry.grad_rho2[0];
  grid.cells.forEach((rho, k) =>
    expect(relativeError(profiles[0].ne[k], 5e19 * Math.exp(decay * (1 - rho)))).toBeLessThan(1e-4),
  );
  expect(profiles[0].Te).toEqual(initial.Te);
  expect(profiles[0].psi[0]).toBe(initial.psi[0]);
});

test('a pedestal and the plasma current follow their waveforms', () => {
  const { profiles } = solve(({ pedestal, boundary }) => {
    pedestal.Te = { time: [0, 2], value: [4000, 5000] };
    boundary.Ip = { time: [0, 1], value: [15e6, 14e6] };
  });
  expect(profiles[0].Te[46]).toBeCloseTo(4500, 6);
  expect(relativeError(profiles[0].enclosed_current.at(-1), 14e6)).toBeLessThan(1e-5);
});

test('the fusion power is that of the diluted fuel', () => {
  const { traces, terms } = solve((inputs) => {
    inputs.composition = { main_ions: { D: 0.7, T: 0.3 }, impurities: { He4: 1 }, Zeff: 1.2 };
    for (const [name, value] of Object.entries({ Te: 1e4, Ti: 1e4, ne: 1e20 })) {
      inputs.initial[name].fill(value);
      inputs.boundary[name] = value;
    }
    inputs.time = { end: 0, output_times: [0] };
  });
  const volume = 2 * Math.PI ** 2 * 6.2 * 4 * 1.7;
  const power = 0.21 * 0.8e20 ** 2 * 1.136e-22 * 17.6e6 * ELEMENTARY_CHARGE * volume;
  expect(relativeError(terms.ni[0], 0.8e20)).toBeLessThan(1e-12);
  expect(relativeError(traces.P_fusion[0], power)).toBeLessThan(1e-3);
  expect(traces.P_cyclotron[0]).toBeGreaterThan(0);
});

test.each([
  [(inputs) => delete inputs.transport.ion_bohm, 'inputs.transport.ion_bohm is missing'],
  [(inputs) => (inputs.transport.model = 'qlknn'), /^inputs.transport.model must be one of/],
  [(inputs) => inputs.initial.Te.pop(), /^inputs.initial.Te must have 50 values/],
  [(inputs) => (inputs.boundary.Te = -1), /^inputs.boundary.Te must be > 0/],
  [
    (inputs) => (inputs.boundary.Ip = { time: [0, 1], value: [1] }),
    /^inputs.boundary.Ip.value must have 2/,
  ],
  [
    (inputs) => (inputs.sources[0].total = { time: [1, 0], value: [1, 1] }),
    /sources\[0].total.time\[1] must exceed/,
  ],
  [(inputs) => (inputs.composition.impurities = { Xe: 1 }), /impurities must be one of He, .*"Xe"/],
  [(inputs) => (inputs.composition.main_ions.T = 0.2), /main_ions must sum to 1/],
  [(inputs) => (inputs.composition.Zeff = 9), /Zeff must be below the impurities' charge/],
  [(inputs) => inputs.sources[1].shape.fill(0), /sources\[1].shape is zero in every cell/],
  [(inputs) => (inputs.time.output_times = [2]), /output_times must not lie beyond end/],
  [(inputs) => (inputs.time.reference_dt = 1e-9), /^inputs.time asks for/],
])('a faulty case is refused with its cause (%#)', (change, message) => {
  expect(() => solve(change)).toThrow(message);
});
