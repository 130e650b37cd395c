/** Works out, from what a run has stored, the quantities that it does not hold, or that the first release did not write. */
import { TWO_PI } from '../../physics/constants.ts';
import { scaled } from '../../physics/numerics/vectors.ts';
import { fFromFfprime } from '../../physics/surfaces/fluxFunctions.ts';
import { isReconstruction } from '../output/given.ts';
import { sliceOf } from '../slabs.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { firstKnown, sourceInMemory, type SourceArray } from '../sources/sourceArray.ts';

/** The radius at which `b_tor` is given [m]. */
export function referenceRadius(file: OpenFile): number | undefined {
  const f = file.container.entry('/f') && file.usable('/f');
  const field = file.usable('/b_tor');
  if (f?.shape.length === 2 && field?.shape.length === 1) {
    const [edge] = f.read({ start: [0, f.shape[1] - 1], count: [1, 1] });
    // The rounding undoes that of the product, and gives the number that was entered.
    return Number((edge / field.read({ start: [0], count: [1] })[0]).toPrecision(14));
  }
  try {
    const { center } = JSON.parse(file.container.texts('/run/input')?.[0] ?? '');
    return Number.isFinite(center) ? center : undefined;
  } catch {
    return undefined;
  }
}

/** Returns these datasets, if each has a row for every step and as many axes as `rank`. */
function recorded(file: OpenFile, rank: number, ...names: string[]): SourceArray[] | undefined {
  const steps = file.usable('/step')?.shape[0];
  const sources = names.flatMap((name) => file.usable(`/${name}`) ?? []);
  const fit = sources.filter(({ shape }) => shape.length === rank && shape[0] === steps);
  return fit.length === names.length ? fit : undefined;
}

/** Makes a source of the shape of `like`, whose rows are computed when they are read. */
function computed(
  path: string,
  unit: string,
  like: SourceArray,
  rows: (start: number, count: number) => Float64Array,
): SourceArray {
  return {
    ...sourceInMemory(path, new Float64Array(), like.shape, unit),
    dimensions: () => like.dimensions(),
    read: ({ start, count }) =>
      sliceOf(rows(start[0], count[0]), like.shape.with(0, count[0]), {
        start: start.with(0, 0),
        count,
      }),
  };
}

/** Reads `count` steps of a dataset whose first axis counts the steps. */
export const readSteps = (source: SourceArray, start: number, count: number): Float64Array =>
  source.read({
    start: source.shape.map(() => 0).with(0, start),
    count: source.shape.with(0, count),
  });

function vacuumF(file: OpenFile, path: string): SourceArray | undefined {
  const [field] = recorded(file, 1, 'b_tor') ?? [];
  const radius = field && referenceRadius(file);
  if (!radius) return undefined;
  return computed(path, 'T m', field, (start, count) =>
    readSteps(field, start, count).map((value) => value * radius),
  );
}

function poloidalCurrent(file: OpenFile, path: string): SourceArray | undefined {
  const profiles = recorded(file, 2, 'psi_n', 'ffprime');
  const traces = recorded(file, 1, 'r_bt', 'psi_axis', 'psi_boundary');
  if (!profiles || !traces) return undefined;
  const [, size] = profiles[0].shape;
  return computed(path, 'T m', profiles[0], (start, count) => {
    const [psiN, ffprime, vacuum, axis, boundary] = [...profiles, ...traces].map((source) =>
      readSteps(source, start, count),
    );
    const f = new Float64Array(count * size);
    for (let step = 0; step < count; step++) {
      const row = (values: Float64Array) => values.subarray(step * size, (step + 1) * size);
      const span = boundary[step] - axis[step];
      row(f).set(fFromFfprime(row(psiN), row(ffprime), span, vacuum[step]));
    }
    return f;
  });
}

/** As in a run, a step that no time has led up to has the resistive voltage. */
function surfaceVoltage(file: OpenFile, path: string): SourceArray | undefined {
  const traces = recorded(file, 1, 'v_loop', 'time', 'psi_boundary');
  if (!traces) return undefined;
  return computed(path, 'V', traces[0], (start, count) => {
    const earlier = Math.min(start, 1);
    const [resistive, time, flux] = traces.map((source) =>
      readSteps(source, start - earlier, count + earlier),
    );
    const voltages = resistive.map((steady, k) =>
      time[k] > time[k - 1]
        ? (-TWO_PI * (flux[k] - flux[k - 1])) / (time[k] - time[k - 1])
        : steady,
    );
    return voltages.subarray(earlier);
  });
}

/** A run counts these along its plasma current, whereas every other file and graph counts them anticlockwise. */
const ALONG_CURRENT = { coil_currents: 'A', coil_voltages: 'V' };
const anticlockwiseName = (name: string): string => `${name}_anticlockwise`;

/** The name of the source that has a dataset with its true sign. */
export function trueSignName(file: OpenFile, name: string): string {
  const current = name in ALONG_CURRENT && !isReconstruction(file) && file.usable('/ip');
  return current && firstKnown(current) < 0 ? anticlockwiseName(name) : name;
}

function anticlockwise(file: OpenFile, path: string): SourceArray | undefined {
  const [name, unit] =
    Object.entries(ALONG_CURRENT).find(([key]) => path === `/${anticlockwiseName(key)}`) ?? [];
  if (!name || !unit || trueSignName(file, name) === name) return undefined;
  const [stored] = recorded(file, 2, name) ?? [];
  return (
    stored &&
    computed(path, unit, stored, (start, count) => scaled(readSteps(stored, start, count), -1))
  );
}

export function deriveOutput(path: string, file: OpenFile): SourceArray | undefined {
  if (path === '/r_bt') return vacuumF(file, path);
  if (path === '/f') return poloidalCurrent(file, path);
  return path === '/v_surface' ? surfaceVoltage(file, path) : anticlockwise(file, path);
}
