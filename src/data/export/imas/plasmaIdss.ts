/**
 * Fills the IDSs that describe the plasma. A run's flux is R A_φ, so that in COCOS 17 it is only
 * multiplied by 2π, and q takes the sign of Ip Bt.
 */
import { TWO_PI } from '../../../physics/constants.ts';
import { scaled, tabulate } from '../../../physics/numerics/vectors.ts';
import { ionsOf } from '../../../physics/transport/ions.ts';
import { readSteps } from '../../layouts/separatrixDerived.ts';
import { gatherStrided } from '../../slabs.ts';
import { INTEGER, TEXT, type Ids, type Nested, type Node } from './ids.ts';
import { type IonSpecies, speciesOf } from './ionSpecies.ts';
import type { Steps, StoredRun } from './storedRun.ts';

/** A row gives a node's path and unit, the run's dataset, and the factor between the two. */
type Row = [path: string, unit: string, dataset: string, factor?: number];

type Block = (start: number, count: number) => Float64Array;

const RECTANGULAR_GRID = 1;
const TOTAL_FLUX = 0;
const CRITICAL_TYPES = { minimum: 0, saddle: 1, maximum: 2 };

const qSignOf = (run: StoredRun): number => run.currentSign * run.fieldSign;

const repeated = (row: Float64Array, count: number): Float64Array =>
  tabulate(count * row.length, (k) => row[k % row.length]);

/** Writes a number for each time. Outside an array of slices, time is the node's own axis. */
function putTraces(ids: Ids, steps: Steps, rows: Row[], pathOf: (path: string) => string): void {
  for (const [path, unit, dataset, factor = 1] of rows) {
    const full = pathOf(path);
    const node: Node = full.includes('[]') ? [full, unit] : [full, unit, 'time'];
    ids.put(node, [...scaled(steps.read(dataset), factor)]);
  }
}

function putVacuumField(ids: Ids, run: StoredRun, steps: Steps): void {
  ids.put(['vacuum_toroidal_field/r0', 'm'], run.referenceRadius);
  putTraces(ids, steps, [['b0', 'T', 'b_tor']], (path) => `vacuum_toroidal_field/${path}`);
}

/** Returns a function that writes profiles below `root`, all against the same coordinate. */
function profileWriter(ids: Ids, run: StoredRun, steps: Steps, root: string, coordinate: string) {
  const rho = run.fixed('rho');
  const put = (path: string, unit: string, block: Block): void =>
    ids.putOverTime([`${root}/${path}`, unit, `${root}/${coordinate}`], [rho.length], block);
  return {
    put,
    putRho: (path: string) => put(path, '-', (_, count) => repeated(rho, count)),
    putFlux: (path: string) =>
      put(path, 'Wb', (...range) => {
        const [axis, edge] = ['psi_axis', 'psi_boundary'].map((name) => steps.read(name, ...range));
        return steps.read('psi_n', ...range).map((psiN, k) => {
          const step = Math.floor(k / rho.length);
          return TWO_PI * (axis[step] + psiN * (edge[step] - axis[step]));
        });
      }),
    putRows(rows: Row[]): void {
      for (const [path, unit, dataset, factor = 1] of rows) {
        put(path, unit, (...range) => scaled(steps.read(dataset, ...range), factor));
      }
    },
  };
}

function putMaps(ids: Ids, run: StoredRun): void {
  const { times } = run.mappedSteps;
  const root = 'time_slice[]/profiles_2d[]';
  const each = (value: Nested): Nested => Array.from(times, () => [value]);
  ids.put([`${root}/type/index`, INTEGER], each(TOTAL_FLUX));
  ids.put([`${root}/grid_type/index`, INTEGER], each(RECTANGULAR_GRID));
  ids.put([`${root}/grid_type/name`, TEXT], each('rectangular'));
  const r = run.fixed('r');
  const z = run.fixed('z');
  const axes = [`${root}/grid/dim1`, `${root}/grid/dim2`];
  [r, z].forEach((axis, k) =>
    ids.putOverTime([axes[k], 'mixed', axes[k]], [1, axis.length], (_, count) =>
      repeated(axis, count),
    ),
  );
  const maps = run.source('psi', [times.length, z.length, r.length]);
  // The run stores Z before R, and the Dictionary R before Z.
  const strides = [z.length * r.length, 1, r.length];
  ids.putOverTime([`${root}/psi`, 'Wb', ...axes], [1, r.length, z.length], (start, count) =>
    gatherStrided(
      scaled(readSteps(maps, start, count), TWO_PI),
      0,
      [count, r.length, z.length],
      strides,
    ),
  );
}

/** The first node of each tree is the magnetic axis, and the X-points follow. */
function putCriticalPoints(ids: Ids, { mappedSteps: steps, currentSign }: StoredRun): void {
  const [r, z] = ['r', 'z'].map((part) => {
    const points = [`${part}_mag`, `xpoint1_${part}`, `xpoint2_${part}`].map((name) =>
      steps.read(name),
    );
    return Array.from(steps.times, (_, k) => points.map((all) => all[k]).filter(Number.isFinite));
  });
  const { minimum, saddle, maximum } = CRITICAL_TYPES;
  const axisType = currentSign > 0 ? maximum : minimum;
  const types = r.map((nodes) => nodes.map((_, k) => (k === 0 ? axisType : saddle)));
  const root = 'time_slice[]/contour_tree/node[]';
  ids.put([`${root}/critical_type`, INTEGER], types);
  ids.put([`${root}/r`, 'm'], r);
  ids.put([`${root}/z`, 'm'], z);
}

export function fillEquilibrium(ids: Ids, run: StoredRun): void {
  const steps = run.mappedSteps;
  const qSign = qSignOf(run);
  putVacuumField(ids, run, steps);
  ids.put(['time_slice[]/time', 's'], [...steps.times]);
  const globals: Row[] = [
    ['ip', 'A', 'ip'],
    ['psi_axis', 'Wb', 'psi_axis', TWO_PI],
    ['psi_boundary', 'Wb', 'psi_boundary', TWO_PI],
    ['magnetic_axis/r', 'm', 'r_mag'],
    ['magnetic_axis/z', 'm', 'z_mag'],
    ['current_centre/r', 'm', 'r_cur'],
    ['current_centre/z', 'm', 'z_cur'],
    ['q_axis', '-', 'q_axis', qSign],
    ['q_95', '-', 'q95', qSign],
    ['beta_pol', '-', 'beta_p'],
    ['beta_tor_norm', '-', 'beta_n'],
    ['li_3', '-', 'li'],
    ['volume', 'm^3', 'volume'],
    ['area', 'm^2', 'area'],
  ];
  putTraces(ids, steps, globals, (path) => `time_slice[]/global_quantities/${path}`);
  const voltage = steps.read('v_loop');
  const current = steps.read('ip');
  const resistance = Array.from(voltage, (volts, k) => volts / current[k]);
  ids.put(['time_slice[]/global_quantities/plasma_resistance', 'ohm'], resistance);

  const shape: Row[] = [
    ['type', INTEGER, 'diverted'],
    ['psi', 'Wb', 'psi_boundary', TWO_PI],
    ['geometric_axis/r', 'm', 'r_geo'],
    ['minor_radius', 'm', 'minor_radius'],
    ['elongation', '-', 'kappa'],
    ['triangularity_upper', '-', 'delta_upper'],
    ['triangularity_lower', '-', 'delta_lower'],
  ];
  putTraces(ids, steps, shape, (path) => `time_slice[]/boundary/${path}`);
  const outline = 'time_slice[]/boundary/outline';
  for (const part of ['r', 'z']) {
    const dataset = `boundary_${part}`;
    ids.putOverTime(
      [`${outline}/${part}`, 'm', `${outline}/r`],
      run.rowShape(dataset),
      (...range) => steps.read(dataset, ...range),
    );
  }
  putCriticalPoints(ids, run);

  const profiles = profileWriter(ids, run, steps, 'time_slice[]/profiles_1d', 'psi');
  profiles.putFlux('psi');
  profiles.putRho('rho_tor_norm');
  profiles.putRows([
    ['psi_norm', '-', 'psi_n'],
    ['pressure', 'Pa', 'pressure'],
    ['f', 'T.m', 'f'],
    ['dpressure_dpsi', 'Pa.Wb^-1', 'pprime', 1 / TWO_PI],
    ['f_df_dpsi', 'T^2.m^2/Wb', 'ffprime', 1 / TWO_PI],
    ['j_phi', 'A.m^-2', 'j_tor'],
    ['q', '-', 'q', qSign],
  ]);
  putMaps(ids, run);
}

function putIons(ids: Ids, run: StoredRun): void {
  const steps = run.everyStep;
  const root = 'profiles_1d[]/ion[]';
  const composition = run.composition();
  const species = speciesOf(composition);
  const each = (value: (ion: IonSpecies, te: number) => Nested): Nested =>
    Array.from(steps.read('te_axis'), (te) => species.map((ion) => value(ion, te)));
  ids.put(
    [`${root}/name`, TEXT],
    each(({ name }) => name),
  );
  ids.put(
    [`${root}/z_ion`, 'Elementary Charge Unit'],
    each(({ charge }, te) => charge(te)),
  );
  ids.put(
    [`${root}/element[]/a`, 'Atomic Mass Unit'],
    each(({ mass }) => [mass]),
  );

  const [size] = run.rowShape('ti');
  const put = (path: string, unit: string, byIon: (...range: [number, number]) => Float64Array[]) =>
    ids.putOverTime(
      [`${root}/${path}`, unit, 'profiles_1d[]/grid/rho_tor_norm'],
      [species.length, size],
      (start, count) => {
        const ions = byIon(start, count);
        return tabulate(count * species.length * size, (k) => {
          const row = Math.floor(k / size);
          return ions[row % species.length][Math.floor(row / species.length) * size + (k % size)];
        });
      },
    );
  put('temperature', 'eV', (...range) => species.map(() => steps.read('ti', ...range)));
  put('density', 'm^-3', (...range) => {
    const [te, ne, zeff] = ['te', 'ne', 'zeff'].map((name) => steps.read(name, ...range));
    const ions = ionsOf(composition, { te, ne, zeff });
    return species.map(({ density }) => density(ions));
  });
}

export function fillCoreProfiles(ids: Ids, run: StoredRun): void {
  const steps = run.everyStep;
  putVacuumField(ids, run, steps);
  ids.put(['profiles_1d[]/time', 's'], [...steps.times]);
  const globals: Row[] = [
    ['ip', 'A', 'ip'],
    ['v_loop', 'V', 'v_surface'],
    ['current_bootstrap', 'A', 'i_bootstrap'],
  ];
  putTraces(ids, steps, globals, (path) => `global_quantities/${path}`);
  const levels: Row[] = [
    ['psi_magnetic_axis', 'Wb', 'psi_axis', TWO_PI],
    ['psi_boundary', 'Wb', 'psi_boundary', TWO_PI],
  ];
  putTraces(ids, steps, levels, (path) => `profiles_1d[]/grid/${path}`);

  const profiles = profileWriter(ids, run, steps, 'profiles_1d[]', 'grid/rho_tor_norm');
  profiles.putRho('grid/rho_tor_norm');
  profiles.putFlux('grid/psi');
  profiles.putRows([
    ['electrons/temperature', 'eV', 'te'],
    ['electrons/density', 'm^-3', 'ne'],
    ['t_i_average', 'eV', 'ti'],
    ['n_i_thermal_total', 'm^-3', 'ni'],
    ['zeff', '-', 'zeff'],
    ['pressure_thermal', 'Pa', 'pressure'],
    ['j_phi', 'A/m^2', 'j_tor'],
    ['q', '-', 'q', qSignOf(run)],
  ]);
  profiles.put('conductivity_parallel', 'ohm^-1.m^-1', (...range) =>
    steps.read('resistivity', ...range).map((resistivity) => 1 / resistivity),
  );
  putIons(ids, run);
}

export function fillSummary(ids: Ids, run: StoredRun): void {
  const qSign = qSignOf(run);
  ids.put(['global_quantities/r0/value', 'm'], run.referenceRadius);
  const rows: Row[] = [
    ['global_quantities/ip', 'A', 'ip'],
    ['global_quantities/b0', 'T', 'b_tor'],
    ['global_quantities/v_loop', 'V', 'v_surface'],
    ['global_quantities/current_bootstrap', 'A', 'i_bootstrap'],
    ['global_quantities/q_95', '-', 'q95', qSign],
    ['global_quantities/li_3', '-', 'li'],
    ['global_quantities/beta_pol', '-', 'beta_p'],
    ['global_quantities/beta_tor_norm', '-', 'beta_n'],
    ['global_quantities/energy_thermal', 'J', 'w_thermal'],
    ['global_quantities/tau_energy', 's', 'tau_e'],
    ['global_quantities/volume', 'm^3', 'volume'],
    ['global_quantities/power_ohm', 'W', 'p_ohmic'],
    ['global_quantities/power_radiated', 'W', 'p_rad'],
    ['global_quantities/power_loss', 'W', 'p_loss'],
    ['heating_current_drive/power_additional', 'W', 'p_aux'],
    ['local/magnetic_axis/t_e', 'eV', 'te_axis'],
    ['local/magnetic_axis/t_i_average', 'eV', 'ti_axis'],
    ['local/magnetic_axis/q', '-', 'q_axis', qSign],
    ['volume_average/n_e', 'm^-3', 'ne_avg'],
    ['boundary/type', INTEGER, 'diverted'],
    ['boundary/geometric_axis_r', 'm', 'r_geo'],
    ['boundary/magnetic_axis_r', 'm', 'r_mag'],
    ['boundary/magnetic_axis_z', 'm', 'z_mag'],
    ['boundary/minor_radius', 'm', 'minor_radius'],
    ['boundary/elongation', '-', 'kappa'],
    ['boundary/triangularity_upper', '-', 'delta_upper'],
    ['boundary/triangularity_lower', '-', 'delta_lower'],
  ];
  // The first release did not store the line average.
  if (run.has('ne_line')) rows.push(['line_average/n_e', 'm^-3', 'ne_line']);
  putTraces(ids, run.everyStep, rows, (path) => `${path}/value`);
}
