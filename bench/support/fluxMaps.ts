import { hdf5File, linspace, type Tree } from '../../tests/support/hdf5.ts';

/** Flux maps with an X-point, each drifting in its own way. */
export interface Maps {
  count: number;
  nodes: number;
  frames: number;
}

export const LEVELS = 20;

export const axesOf = ({ nodes }: Maps): { r: number[]; z: number[] } => ({
  r: linspace(0.6, 3, nodes),
  z: linspace(-1.2, 1.2, nodes),
});

/** The flux ψ[z][r] of a plasma and two coils, each of which is a softened line current. */
export function fluxMap(maps: Maps, index: number, frame: number): Float32Array {
  const axes = axesOf(maps);
  const phase = 2 * Math.PI * (frame / maps.frames + index / maps.count);
  const r0 = 1.75 + 0.2 * Math.cos(phase);
  const z0 = 0.15 + 0.15 * Math.sin(2 * phase);
  const coil = 0.6 + 0.2 * Math.sin(phase);
  const values = new Float32Array(maps.nodes ** 2);
  let at = 0;
  for (const z of axes.z) {
    for (const r of axes.r) {
      const plasma = Math.log(0.15 + (r - r0) ** 2 + ((z - z0) / 1.3) ** 2);
      const divertor = Math.log(0.04 + (r - 1.4) ** 2 + (z + 1.25) ** 2);
      const outer = Math.log(0.1 + (r - 3.1) ** 2 + (z - 0.7) ** 2);
      values[at++] = -0.2 * (plasma + coil * divertor - 0.4 * outer);
    }
  }
  return values;
}

export const mapNames = ({ count }: Maps): string[] =>
  Array.from({ length: count }, (_, index) => `map_${index + 1}`);

export function mapsFile(maps: Maps, more: Tree = {}): string {
  const { nodes, frames } = maps;
  const { r, z } = axesOf(maps);
  const datasets = mapNames(maps).map((name, index) => [
    name,
    {
      *blocks() {
        for (let frame = 0; frame < frames; frame++) yield fluxMap(maps, index, frame);
      },
      shape: [frames, nodes, nodes],
      chunks: [1, nodes, nodes],
      units: 'Wb/rad',
      scales: ['time', 'z', 'r'],
    },
  ]);
  return hdf5File({
    time: { data: linspace(0, (frames - 1) / 100, frames), units: 's' },
    r: { data: r, units: 'm' },
    z: { data: z, units: 'm' },
    ...Object.fromEntries(datasets),
    ...more,
  });
}
