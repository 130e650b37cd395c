/** Maps the runs that are already stored to the graphs that the catalogue gained for their quantities. */
import type { Kysely } from 'kysely';

interface Tables {
  files: { id: string; file_source: string };
  mappings: { file_id: string; graph_id: string; mapping: string };
}

type Quantity = [graph: string, source: string, unit: string];

const TRACES: Quantity[] = [
  ['TE_AXIS', '/te_axis', 'eV'],
  ['TI_AXIS', '/ti_axis', 'eV'],
  ['PARTICLE_SOURCE', '/particle_source', 's^-1'],
  ['PARTICLE_LOSS', '/particle_loss', 's^-1'],
  ['R_CENTROID', '/r_cur', 'm'],
  ['Z_CENTROID', '/z_cur', 'm'],
  ['R_GEO', '/r_geo', 'm'],
  ['PLASMA_AREA', '/area', 'm^2'],
  ['B_ARTIFICIAL_Z', '/b_artificial_z', 'T'],
  ['B_ARTIFICIAL_R', '/b_artificial_r', 'T'],
  ['P_NEUTRALS', '/p_neutrals', 'W'],
  ['P_CONDUCTED', '/p_loss', 'W'],
];

const PROFILES: Quantity[] = [
  ['PSI_N_PROFILE', '/psi_n', '1'],
  ['PPRIME', '/pprime', 'Pa/(Wb/rad)'],
  ['FFPRIME', '/ffprime', 'T^2 m^2/(Wb/rad)'],
  ['RESISTIVITY', '/resistivity', 'ohm m'],
  ['CHI_E', '/chi_e', 'm^2/s'],
  ['CHI_I', '/chi_i', 'm^2/s'],
  ['HEATING_E', '/heating_e', 'W/m^3'],
  ['HEATING_I', '/heating_i', 'W/m^3'],
];

const TIME = { variable: 'x', source: '/time', source_unit: 's', axes: ['x'] };
const STEP = {
  variable: 'x',
  source: '/step',
  source_unit: 'step',
  label: 'Equilibrium',
  axes: ['x'],
};
const RHO = {
  variable: 'extra_dimension',
  source: '/rho',
  source_unit: '1',
  label: '$\\rho_{tor}$',
  axes: ['extra_dimension'],
};

function mappingsOf(file_id: string, clock: object): Tables['mappings'][] {
  const row = ([graph_id, source, source_unit]: Quantity, axes: string[], ...rest: object[]) => ({
    file_id,
    graph_id,
    mapping: JSON.stringify({
      items: [clock, { variable: 'y', source, source_unit, axes }, ...rest],
    }),
  });
  return [
    ...TRACES.map((trace) => row(trace, ['x'])),
    ...PROFILES.map((profile) => row(profile, ['x', 'extra_dimension'], RHO)),
  ];
}

export async function up(db: Kysely<Tables>): Promise<void> {
  const filesMappedWith = (text: string) =>
    db.selectFrom('mappings').select('file_id').distinct().where('mapping', 'like', `%${text}%`);
  // A run that was downloaded and uploaded again is known by a name that only its layout gives.
  const runs = await db
    .selectFrom('files')
    .select('id')
    .where('file_source', '=', 'simulated')
    .union(
      filesMappedWith('"series_names":["first X-point"]').clearSelect().select('file_id as id'),
    )
    .execute();
  const staticScans = await filesMappedWith('"label":"Equilibrium"').execute();
  const staticIds = new Set(staticScans.map(({ file_id }) => file_id));
  for (const { id } of runs) {
    const mappings = mappingsOf(id, staticIds.has(id) ? STEP : TIME);
    await db.insertInto('mappings').values(mappings).execute();
  }
}
