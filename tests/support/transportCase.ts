import { MU0 } from '../../src/physics/constants.ts';

/** A D-T burn in a torus of ITER's size with elliptic surfaces, as a `transport/1` case on 50 cells. */
export function burningCase() {
  const R0 = 6.2;
  const a = 2;
  const B0 = 5.3;
  const kappa = 1.7;
  const ip = 15e6;
  const toroidalFlux = Math.PI * a * a * kappa * B0;
  const even = (count: number, shift = 0): number[] =>
    Array.from({ length: shift ? count : count + 1 }, (_, k) => (k + shift) / count);
  const rho = even(100);
  const cells = even(50, 0.5);
  const faces = even(50);
  const slope = 4 * Math.PI ** 2 * R0 * a * a * kappa;
  const gradient2 = (1 + 1 / kappa ** 2) / (2 * a * a);
  const metric = (slope ** 2 * gradient2) / R0 ** 4;
  const gaussian = (centre: number, width: number): number[] =>
    rho.map((x) => Math.exp(-(((x - centre) / width) ** 2)));
  const withPedestal = (axis: number, top: number, edge: number): number[] =>
    cells.map((x) =>
      x <= 0.93 ? axis + (top - axis) * (x / 0.93) ** 2 : edge + ((top - edge) * (1 - x)) / 0.07,
    );
  const fluxScale = (16 * Math.PI ** 3 * MU0 * toroidalFlux * ip) / (metric * R0 * B0);
  return {
    schema: 'transport/1',
    inputs: {
      geometry: {
        R0,
        a,
        B0,
        toroidal_flux: toroidalFlux,
        q_factor: 1,
        rho,
        dV_drho: rho.map((x) => slope * x),
        grad_rho: rho.map(() => 0.98 * Math.sqrt(gradient2)),
        grad_rho2: rho.map(() => gradient2),
        current_metric: rho.map((x) => metric * x),
        F: rho.map(() => R0 * B0),
        R_in: rho.map((x) => R0 - a * x),
        R_out: rho.map((x) => R0 + a * x),
        elongation: rho.map(() => kappa),
        triangularity: rho.map(() => 0),
      },
      grid: { cells, faces },
      evolve: { Te: true, Ti: true, ne: true, psi: true },
      composition: {
        main_ions: { D: 0.5, T: 0.5 },
        impurities: { He4: 0.85, Ne: 0.1497, W: 0.0003 },
        Zeff: 1.6,
        impurity_charge: null,
      },
      initial: {
        Te: withPedestal(12e3, 4500, 200),
        Ti: withPedestal(12e3, 4500, 200),
        ne: withPedestal(1.05e20, 9e19, 3.5e19),
        psi: cells.map((x) => fluxScale * (x ** 2 - x ** 4 / 4)),
        enclosed_current: faces.map((x) => ip * x * x * (2 - x * x)),
      },
      boundary: { Te: 200, Ti: 200, ne: 3.5e19, Ip: ip },
      pedestal: { rho: 0.93, Te: 4500, Ti: 4500, ne: 9e19 },
      transport: {
        model: 'bohm-gyrobohm',
        electron_bohm: 2e-4,
        electron_gyrobohm: 5e-6,
        ion_bohm: 4e-4,
        ion_gyrobohm: 2.5e-6,
        D_axis: 1,
        D_edge: 0.3,
        V_over_D: -0.1,
        chi_min: 0.2,
        chi_max: 100,
        D_min: 0.05,
        D_max: 100,
      },
      physics: {
        resistivity_multiplier: 1,
        bootstrap: true,
        exchange: true,
        ohmic: true,
        fusion: true,
        bremsstrahlung: false,
        impurity_radiation: true,
        cyclotron: { wall_reflection: 0.8 },
      },
      sources: [
        { kind: 'heat', total: 33e6, electron_fraction: 0.6, shape: gaussian(0.2, 0.3) },
        { kind: 'ec', total: 17e6, efficiency: 0.2, shape: gaussian(0.4, 0.1) },
        { kind: 'current', total: 9e5, shape: gaussian(0.2, 0.3) },
        { kind: 'particles', total: 1e21, shape: gaussian(0.7, 0.3) },
      ],
      time: { end: 30, output_times: [30], reference_dt: 0.1 },
    },
  };
}
