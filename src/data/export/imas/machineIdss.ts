/** Fills the IDSs that describe the machine, with the signals of its coils and sensors. */
import type { Point } from '../../../geometry/polygon.ts';
import { TWO_PI } from '../../../physics/constants.ts';
import { scaled } from '../../../physics/numerics/vectors.ts';
import { gatherStrided } from '../../slabs.ts';
import { INTEGER, TEXT, type Ids, type Nested } from './ids.ts';
import type { StoredRun } from './storedRun.ts';

const OUTLINE_GEOMETRY = 1;
const TOROIDAL_FLUX_LOOP = 1;
const SINGLE_CONTOUR = 0;
const VESSEL_TYPES = { annular: 0, blocks: 1 };

const closed = (points: readonly Point[]): Point[] => [...points, ...points.slice(0, 1)];

/** Writes a dataset that has a column for each member of an array, such as the coils. */
function putSignals(
  ids: Ids,
  run: StoredRun,
  path: string,
  unit: string,
  dataset: string,
  factor = 1,
): void {
  const [size = 1] = run.rowShape(dataset);
  if (size === 0) return;
  ids.putOverTime([`${path}/data`, unit, 'time'], [size], (start, count) => {
    const rows = scaled(run.everyStep.read(dataset, start, count), factor);
    return gatherStrided(rows, 0, [size, count], [1, size]);
  });
}

/** @param outlines Returns the outlines, nested as `path` is, with `of` applied to each. */
function putOutlines(
  ids: Ids,
  path: string,
  outlines: (of: (points: readonly Point[]) => Nested) => Nested,
): void {
  ['r', 'z'].forEach((part, k) =>
    ids.put(
      [`${path}/${part}`, 'm', `${path}/r`],
      outlines((points) => points.map((point) => point[k])),
    ),
  );
}

/** Each circuit is a coil of IMAS, whose elements are its winding packs. */
export function fillPfActive(ids: Ids, run: StoredRun): void {
  const { circuits } = run.machine;
  ids.put(
    ['coil[]/name', TEXT],
    circuits.map(({ name }) => name),
  );
  ids.put(
    ['coil[]/resistance', 'Ohm'],
    circuits.map(({ resistance }) => resistance),
  );
  const packs = circuits.map(({ coils }) => coils);
  const element = 'coil[]/element[]';
  ids.put(
    [`${element}/turns_with_sign`, '-'],
    packs.map((all) => all.map(({ turns }) => turns)),
  );
  ids.put(
    [`${element}/geometry/geometry_type`, INTEGER],
    packs.map((all) => all.map(() => OUTLINE_GEOMETRY)),
  );
  putOutlines(ids, `${element}/geometry/outline`, (of) =>
    packs.map((all) => all.map(({ corners }) => of(corners))),
  );
  // A run counts these along its plasma current, and IMAS anticlockwise.
  putSignals(ids, run, 'coil[]/current', 'A', 'coil_currents', run.currentSign);
  putSignals(ids, run, 'coil[]/voltage', 'V', 'coil_voltages', run.currentSign);
}

export function fillMagnetics(ids: Ids, run: StoredRun): void {
  const { loops, probes } = run.machine;
  putSignals(ids, run, 'ip[]', 'A', 'ip');
  ids.put(
    ['flux_loop[]/name', TEXT],
    loops.map(({ name }) => name),
  );
  ids.put(
    ['flux_loop[]/type/index', INTEGER],
    loops.map(() => TOROIDAL_FLUX_LOOP),
  );
  const probe = 'b_field_pol_probe[]';
  ids.put(
    [`${probe}/name`, TEXT],
    probes.map(({ name }) => name),
  );
  for (const part of ['r', 'z'] as const) {
    ids.put(
      [`flux_loop[]/position[]/${part}`, 'm'],
      loops.map((loop) => [loop[part]]),
    );
    ids.put(
      [`${probe}/position/${part}`, 'm'],
      probes.map((one) => one[part]),
    );
  }
  // A machine measures the angle from +R towards +Z, and IMAS the other way round.
  const angles = probes.map(({ angle }) => (TWO_PI - (angle % TWO_PI)) % TWO_PI);
  ids.put([`${probe}/poloidal_angle`, 'rad'], angles);
  putSignals(ids, run, 'flux_loop[]/flux', 'Wb', 'loops');
  putSignals(ids, run, `${probe}/field`, 'T', 'probes');
}

export function fillWall(ids: Ids, { machine: { limiter, vessel, passives } }: StoredRun): void {
  const root = 'description_2d[]';
  ids.put([`${root}/limiter/type/index`, INTEGER], [SINGLE_CONTOUR]);
  putOutlines(ids, `${root}/limiter/unit[]/outline`, (of) => [[of(closed(limiter))]]);
  const units = vessel.length > 0 ? vessel : passives;
  if (units.length === 0) return;
  const { annular, blocks } = VESSEL_TYPES;
  ids.put([`${root}/vessel/type/index`, INTEGER], [vessel.length > 0 ? annular : blocks]);
  ids.put([`${root}/vessel/unit[]/name`, TEXT], [units.map(({ name }) => name)]);
  if (vessel.length > 0) {
    putOutlines(ids, `${root}/vessel/unit[]/annular/centreline`, (of) => [
      vessel.map(({ points }) => of(closed(points))),
    ]);
  } else {
    putOutlines(ids, `${root}/vessel/unit[]/element[]/outline`, (of) => [
      passives.map(({ corners }) => [of(closed(corners))]),
    ]);
  }
}
