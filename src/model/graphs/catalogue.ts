/** The graphs that every workspace has. Their keys are public: stored mappings and programs use them. */
import { powerName } from '../../physics/run/outputs.ts';
import { type SourceName, SOURCES } from '../../physics/transport/sources/registry.ts';
import { unitChoices } from '../units/choices.ts';
import type { GraphGroup, GraphTemplate, GraphType, Variable } from './template.ts';

type Entry = [key: string, type: GraphType, name: string, label?: string, unit?: string];

/** The key of the graph that shows the total power of one of the simulator's sources. */
export const sourceGraphKey = (name: SourceName): string => powerName(name).toUpperCase();

const sourceEntries = (kind: 'gain' | 'loss'): Entry[] =>
  SOURCES.filter((source) => source.kind === kind).map(({ name, title }) => [
    sourceGraphKey(name),
    '0D',
    title,
    `$P_{${name}}$`,
    'W',
  ]);

const sections: [id: string, name: string, entries: Entry[]][] = [
  [
    'overview',
    'Overview',
    [
      ['MEP', '2D', 'Poloidal flux map', '$\\psi$', 'Wb/rad'],
      ['IP', '0D', 'Plasma current', '$I_p$', 'A'],
      ['TE', '1D', 'Electron temperature', '$T_e$', 'eV'],
      ['NE', '1D', 'Electron density', '$n_e$', 'm^-3'],
      ['TI', '1D', 'Ion temperature', '$T_i$', 'eV'],
      ['Q', '1D', 'Safety factor', '$q$'],
      ['PBP', 'PB', 'Plasma boundary'],
      ['VLOOP', '0D', 'Loop voltage', '$V_{loop}$', 'V'],
    ],
  ],
  [
    'global',
    'Global quantities',
    [
      ['Q0', '0D', 'Safety factor on axis', '$q_0$'],
      ['Q95', '0D', 'Safety factor at 95% flux', '$q_{95}$'],
      ['BETA_P', '0D', 'Poloidal beta', '$\\beta_p$'],
      ['BETA_T', '0D', 'Toroidal beta', '$\\beta_t$'],
      ['BETA_N', '0D', 'Normalised beta', '$\\beta_N$'],
      ['LI', '0D', 'Internal inductance', '$l_i$'],
      ['W', '0D', 'Stored energy', '$W$', 'J'],
      ['TAU_E', '0D', 'Energy confinement time', '$\\tau_E$', 's'],
      ['NE_AVG', '0D', 'Average electron density', '$n_e$', 'm^-3'],
      ['BT', '0D', 'Toroidal field', '$B_t$', 'T'],
      ['I_BS', '0D', 'Bootstrap current', '$I_{bs}$', 'A'],
      ['RESISTANCE', '0D', 'Plasma resistance', '$R_p$', 'ohm'],
      ['PSI_AXIS', '0D', 'Flux on axis', '$\\psi_{axis}$', 'Wb/rad'],
      ['PSI_BOUNDARY', '0D', 'Flux at the boundary', '$\\psi_b$', 'Wb/rad'],
      ['PSI_SEPARATRIX', '0D', 'Flux at the X-point or contact point', '$\\psi_x$', 'Wb/rad'],
      ['TE_AXIS', '0D', 'Electron temperature on axis', '$T_{e0}$', 'eV'],
      ['TI_AXIS', '0D', 'Ion temperature on axis', '$T_{i0}$', 'eV'],
      ['PARTICLE_SOURCE', '0D', 'Particle source', 'Electrons gained', 's^-1'],
      ['PARTICLE_LOSS', '0D', 'Particle loss', 'Electrons lost', 's^-1'],
    ],
  ],
  [
    'shape',
    'Shape and position',
    [
      ['R_AXIS', '0D', 'Magnetic axis R', '$R_{axis}$', 'm'],
      ['Z_AXIS', '0D', 'Magnetic axis Z', '$Z_{axis}$', 'm'],
      ['KAPPA', '0D', 'Elongation', '$\\kappa$'],
      ['DELTA', '0D', 'Triangularity', '$\\delta$'],
      ['A_MINOR', '0D', 'Minor radius', '$a$', 'm'],
      ['VOLUME', '0D', 'Plasma volume', '$V$', 'm^3'],
      ['DIVERTED', '0D', 'Diverted (1) or limited (0)', 'Diverted'],
      ['GROWTH_RATE', '0D', 'Vertical growth rate', '$\\gamma$', 's^-1'],
      ['R_CENTROID', '0D', 'Current centroid R', '$R_{cur}$', 'm'],
      ['Z_CENTROID', '0D', 'Current centroid Z', '$Z_{cur}$', 'm'],
      ['R_GEO', '0D', 'Geometric major radius', '$R_{geo}$', 'm'],
      ['PLASMA_AREA', '0D', 'Cross-section area', '$A$', 'm^2'],
      ['B_ARTIFICIAL_Z', '0D', 'Artificial vertical field', '$B_Z$', 'T'],
      ['B_ARTIFICIAL_R', '0D', 'Artificial radial field', '$B_R$', 'T'],
    ],
  ],
  [
    'power',
    'Power',
    [
      ['P_OHM', '0D', 'Ohmic power', '$P_{ohm}$', 'W'],
      ...sourceEntries('gain'),
      ['P_NBI', '0D', 'Neutral beam power', '$P_{NBI}$', 'W'],
      ['P_EC', '0D', 'Electron cyclotron power', '$P_{EC}$', 'W'],
      ['P_IC', '0D', 'Ion cyclotron power', '$P_{IC}$', 'W'],
      ...sourceEntries('loss'),
      ['P_CONDUCTED', '0D', 'Power conducted to the boundary', '$P_{cond}$', 'W'],
    ],
  ],
  [
    'profiles',
    'Profiles',
    [
      ['PRESSURE', '1D', 'Pressure', '$p$', 'Pa'],
      ['NI', '1D', 'Ion density', '$n_i$', 'm^-3'],
      ['ZEFF', '1D', 'Effective charge', '$Z_{eff}$'],
      ['J', '1D', 'Current density', '$j$', 'A/m^2'],
      ['J_OHM', '1D', 'Ohmic current density', '$j_{ohm}$', 'A/m^2'],
      ['J_BS', '1D', 'Bootstrap current density', '$j_{bs}$', 'A/m^2'],
      ['J_CD', '1D', 'Driven current density', '$j_{cd}$', 'A/m^2'],
      ['J_NI', '1D', 'Non-inductive current density', '$j_{ni}$', 'A/m^2'],
      ['PSI_PROFILE', '1D', 'Poloidal flux profile', '$\\psi$', 'Wb/rad'],
      ['PSI_N_PROFILE', '1D', 'Normalised poloidal flux', '$\\psi_N$'],
      ['PPRIME', '1D', 'Pressure derivative p′', "$p'$", 'Pa/(Wb/rad)'],
      ['FFPRIME', '1D', 'Poloidal current term FF′', "$FF'$", 'T^2 m^2/(Wb/rad)'],
      ['RESISTIVITY', '1D', 'Parallel resistivity', '$\\eta$', 'ohm m'],
      ['CHI_E', '1D', 'Electron heat diffusivity', '$\\chi_e$', 'm^2/s'],
      ['CHI_I', '1D', 'Ion heat diffusivity', '$\\chi_i$', 'm^2/s'],
      ['HEATING_E', '1D', 'Electron heating density', '$p_{heat,e}$', 'W/m^3'],
      ['HEATING_I', '1D', 'Ion heating density', '$p_{heat,i}$', 'W/m^3'],
    ],
  ],
  [
    'magnetics',
    'Coils and magnetics',
    [
      ['COIL_CURRENTS', '0D', 'Coil currents', 'Current', 'A'],
      ['COIL_REQUESTS', '0D', 'Requested coil currents', 'Current', 'A'],
      ['COIL_VOLTAGES', '0D', 'Coil voltages', 'Voltage', 'V'],
      ['PASSIVE_CURRENTS', '0D', 'Passive currents', 'Current', 'A'],
      ['PROBES', '0D', 'Magnetic probes', '$B_p$', 'T'],
      ['FLUX_LOOPS', '0D', 'Flux loops', '$\\psi$', 'Wb/rad'],
      ['DIAMAGNETIC_FLUX', '0D', 'Diamagnetic flux', '$\\Phi_{dia}$', 'Wb'],
    ],
  ],
  [
    'cross-section',
    'Cross-section',
    [
      ['J_MAP', '2D', 'Toroidal current density map', '$j_\\phi$', 'A/m^2'],
      ['PRESSURE_MAP', '2D', 'Pressure map', '$p$', 'Pa'],
      ['MCE', 'XY', 'Magnetic axis'],
      ['XP1PE', 'XY', 'First X-point'],
      ['XP2PE', 'XY', 'Second X-point'],
      ['CONTACT_POINT', 'XY', 'Limiter contact point'],
      ['TCL', 'PB', 'Limiter'],
      ['TCV', 'PB', 'Vessel'],
      ['TCC', 'PB', 'Coils'],
    ],
  ],
];

/** The variables of each type of graph, with the number of axes that each has. */
const dimensions: Record<GraphType, Partial<Record<Variable, number>>> = {
  '0D': { x: 1, y: 1 },
  '1D': { x: 1, y: 2, extra_dimension: 1 },
  '2D': { x: 1, y: 3, extra_dimension1: 1, extra_dimension2: 1 },
  '3D': { x: 1, y: 4, extra_dimension: 1, extra_dimension1: 1, extra_dimension2: 1 },
  PB: { x: 1, y1: 2, y2: 2 },
  XY: { x: 1, y1: 2, y2: 2 },
};

export interface Quantity {
  name: string;
  label: string;
  unit: string;
}

const majorRadius = { name: 'R', label: '$R$', unit: 'm' };
const height = { name: 'Z', label: '$Z$', unit: 'm' };
const usualQuantities: Partial<Record<Variable, Quantity>> = {
  x: { name: 'Time', label: 'Time', unit: 's' },
  y1: majorRadius,
  y2: height,
  extra_dimension: { name: 'Radial coordinate', label: '$\\rho$', unit: '1' },
  extra_dimension1: majorRadius,
  extra_dimension2: height,
};

export interface GraphDefinition {
  key: string;
  name: string;
  type: GraphType;
  /** Those left out are the usual time, radial coordinate, R and Z. */
  quantities: Partial<Record<Variable, Quantity>>;
}

/** A curve or points have their Z in `y_label`, and their R in `extra_dimension1_label`. */
export function buildTemplate(
  { key, name, type, quantities }: GraphDefinition,
  group: GraphGroup,
  order: number,
): GraphTemplate {
  const all = { ...usualQuantities, ...quantities };
  const label = (...variables: Variable[]): string | null => {
    const used = variables.find((variable) => variable in dimensions[type]);
    return used ? (all[used]?.label ?? null) : null;
  };
  return {
    id: key,
    key,
    name,
    group,
    display_order: order,
    type: { name: type },
    x_label: label('x'),
    y_label: label('y', 'y2'),
    extra_dimension_label: label('extra_dimension'),
    extra_dimension1_label: label('extra_dimension1', 'y1'),
    extra_dimension2_label: label('extra_dimension2', 'y2'),
    variables: (Object.entries(dimensions[type]) as [Variable, number][]).map(
      ([variable, dimension]) => {
        const { name: parameter = name, unit = '' } = all[variable] ?? {};
        return { variable, parameter, unit, units: unitChoices(unit), dimension };
      },
    ),
  };
}

export const graphGroups: GraphGroup[] = sections.map(([id, name], index) => ({
  id,
  name,
  display_order: index + 1,
  hidden: false,
}));

/** Holds a workspace's own graphs, ahead of the catalogue so that a new one is in view. */
export const customGroup: GraphGroup = {
  id: 'custom',
  name: 'Custom graphs',
  display_order: 0,
  hidden: false,
};

export const isCustom = (graph: GraphTemplate): boolean => graph.group.id === customGroup.id;

/** In the default order. */
export const catalogue: GraphTemplate[] = sections.flatMap(([, , entries], section) =>
  entries.map(([key, type, name, label = name, unit = '1'], index) =>
    buildTemplate(
      { key, type, name, quantities: { y: { name, label, unit } } },
      graphGroups[section],
      index + 1,
    ),
  ),
);

const byId = new Map(catalogue.map((graph) => [graph.id, graph]));

export const findTemplate = (id: string): GraphTemplate | undefined => byId.get(id);
