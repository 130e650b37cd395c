/** Writes a simulation's HDF5 file as the run goes. Its root is a netCDF-4 dataset. */
import h5wasm, { type Dataset, type File } from 'h5wasm/node';
import manifest from '#package.json' with { type: 'json' };
import type { Flag } from '../../model/simulation/flags.ts';
import type { Machine } from '../../physics/machine/machine.ts';
import {
  type Quantity,
  SCALARS,
  type Snapshot,
  targetName,
  type Targets,
} from '../../physics/run/outputs.ts';
// This import loads the library, and makes a failed write throw.
import '../hdf5/library.ts';
import {
  machineContents,
  pointScale,
  RECORDED,
  SOFTWARE,
  type FixedDataset,
  type RecordedDataset,
} from './contents.ts';
import { GrowingDataset } from './growingDataset.ts';

export const MAX_MAPS = 1000;
const ROWS_PER_CHUNK = 128;
const FORMAT_VERSION = 1;

export interface RunDescription {
  /** These texts become attributes of the root. */
  about: Record<string, string>;
  /** The run's input, as the JSON that was submitted. */
  inputText: string;
  machine: Machine;
  /** The run's steps are separate equilibria, which have no time. */
  isStatic: boolean;
  boundarySize: number;
  rho: Float64Array;
  r: Float64Array;
  z: Float64Array;
}

interface Moment {
  step: number;
  time: number;
}

type MomentDatasets = Record<keyof Moment, GrowingDataset>;

function addMoment(datasets: MomentDatasets, { step, time }: Moment): void {
  datasets.time.add([time]);
  datasets.step.add([step]);
}

const MOMENT_QUANTITIES = {
  time: { unit: 's', description: 'Time' },
  step: { unit: 'step', description: 'Number of the step' },
};

export class OutputFile {
  readonly #file: File;
  readonly #lengths = new Map<string, number>();
  readonly #recorded: [RecordedDataset, GrowingDataset][];
  /** A target has a dataset only if some step gives it. */
  readonly #targets = new Map<keyof Targets, GrowingDataset>();
  readonly #scale: keyof Moment;
  readonly #moments: MomentDatasets;
  /** The flux maps have moments of their own, because a long run keeps only some of its maps. */
  readonly #mapMoments: MomentDatasets;
  readonly #psi: GrowingDataset;
  readonly #fluxMap: () => Float64Array;
  #mapEvery = 1;
  /** The latest step, if its map is not in the file. */
  #momentWithoutMap: Moment | undefined;

  /** @param fluxMap Returns ψ of the latest step that was added, as [z][r]. */
  constructor(path: string, run: RunDescription, fluxMap: () => Float64Array) {
    const file = new h5wasm.File(path, 'w', { track_order: true });
    this.#file = file;
    this.#fluxMap = fluxMap;
    const about = { software: SOFTWARE, version: manifest.version, ...run.about };
    for (const [name, text] of Object.entries(about)) file.create_attribute(name, text);
    file.create_attribute('format_version', FORMAT_VERSION, null, '<i');
    const given = file.create_group('run');
    given.create_dataset({ name: 'input', data: run.inputText });
    given.create_dataset({ name: 'machine', data: JSON.stringify(run.machine) });

    const fixed: FixedDataset[] = [
      { name: 'rho', unit: '1', description: 'Normalised toroidal-flux radius', values: run.rho },
      { name: 'r', unit: 'm', description: 'Major radius', values: run.r },
      { name: 'z', unit: 'm', description: 'Height', values: run.z },
      pointScale('boundary', run.boundarySize + 1),
      ...machineContents(run.machine),
    ];
    for (const { name, along, values, ...quantity } of fixed) {
      this.#describe(
        file.create_dataset({ name, data: values }),
        name,
        quantity,
        along ? [along] : [],
      );
      this.#lengths.set(name, values.length);
    }

    const scale = run.isStatic ? 'step' : 'time';
    const other = run.isStatic ? 'time' : 'step';
    const moments = (prefix: string): MomentDatasets => {
      const first = this.#growing(prefix + scale, MOMENT_QUANTITIES[scale], []);
      const second = this.#growing(prefix + other, MOMENT_QUANTITIES[other], [prefix + scale]);
      return run.isStatic ? { step: first, time: second } : { time: first, step: second };
    };
    this.#scale = scale;
    this.#moments = moments('');
    this.#mapMoments = moments('map_');
    const flux = { unit: 'Wb/rad', description: 'Poloidal flux' };
    const map = new Float32Array(run.r.length * run.z.length);
    this.#psi = this.#growing('psi', flux, [`map_${scale}`, 'z', 'r'], map);
    this.#recorded = RECORDED.filter(({ along }) => !along || this.#lengths.has(along)).map(
      (one) => [one, this.#growing(one.name, one, one.along ? [scale, one.along] : [scale])],
    );
  }

  /** Gives a dataset its attributes and its dimension scales. One that has no scales becomes a scale. */
  #describe(
    dataset: Dataset,
    name: string,
    { unit, description }: Quantity,
    scales: string[],
  ): void {
    if (unit) dataset.create_attribute('units', unit);
    dataset.create_attribute('long_name', description);
    if (scales.length === 0) dataset.make_scale(name);
    scales.forEach((scale, axis) => dataset.attach_scale(axis, `/${scale}`));
  }

  #growing(
    name: string,
    quantity: Quantity,
    scales: string[],
    chunk?: Float32Array,
  ): GrowingDataset {
    const inner = scales.slice(1).map((scale) => this.#lengths.get(scale)!);
    const rows = chunk ?? new Float64Array(ROWS_PER_CHUNK * (inner[0] ?? 1));
    const growing = new GrowingDataset(this.#file, name, inner, rows);
    this.#describe(growing.dataset, name, quantity, scales);
    return growing;
  }

  #addMap(moment: Moment): void {
    addMoment(this.#mapMoments, moment);
    this.#psi.add(this.#fluxMap());
  }

  #addTargets(targets: Targets): void {
    for (const name of Object.keys(targets) as (keyof Targets)[]) {
      if (this.#targets.has(name)) continue;
      const { unit, description } = SCALARS[name];
      const quantity = { unit, description: `${description}, as feedback is to hold it` };
      const dataset = this.#growing(targetName(name), quantity, [this.#scale]);
      while (dataset.length < this.#moments.step.length) dataset.add([NaN]);
      this.#targets.set(name, dataset);
    }
    for (const [name, dataset] of this.#targets) dataset.add([targets[name] ?? NaN]);
  }

  add({
    step,
    time,
    snapshot,
    targets = {},
  }: Moment & { snapshot: Snapshot; targets?: Targets }): void {
    this.#addTargets(targets);
    addMoment(this.#moments, { step, time });
    for (const [{ of }, dataset] of this.#recorded) dataset.add(of(snapshot));
    // Maps are thinned only when the file is full, so that a run that ends early keeps them all.
    if (this.#psi.length === MAX_MAPS) {
      for (const dataset of [this.#psi, this.#mapMoments.time, this.#mapMoments.step])
        dataset.halve();
      this.#mapEvery *= 2;
    }
    const index = this.#moments.step.length - 1;
    this.#momentWithoutMap = index % this.#mapEvery === 0 ? undefined : { step, time };
    if (!this.#momentWithoutMap) this.#addMap({ step, time });
  }

  close({
    warnings,
    flags = [],
    reason,
  }: {
    warnings: string[];
    flags?: Flag[];
    reason?: string;
  }): void {
    if (this.#momentWithoutMap) this.#addMap(this.#momentWithoutMap);
    const recorded = this.#recorded.map(([, dataset]) => dataset);
    const moments = [this.#moments, this.#mapMoments].flatMap(({ time, step }) => [time, step]);
    for (const dataset of [...moments, ...recorded, ...this.#targets.values()]) dataset.flush();
    if (warnings.length > 0) this.#file.create_attribute('warnings', warnings.join('\n'));
    if (flags.length > 0) this.#file.create_attribute('flags', JSON.stringify(flags));
    if (reason) this.#file.create_attribute('ended_because', reason);
    this.#file.close();
  }
}
