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

/**
 * Makes the function that gives the flux ψ[z][r] of a plasma and two coils, each of which is a
 * softened line current. The peers' pages run its source, so it uses nothing from outside.
 */
export function fluxMapper(
  { count, frames }: Maps,
  { r, z }: { r: number[]; z: number[] },
): (index: number, frame: number) => Float32Array {
  const fluxOfCoil = (softening: number, atR: number, atZ: number): Float32Array =>
    new Float32Array(r.length * z.length).map((_, at) =>
      Math.log(
        softening + (r[at % r.length] - atR) ** 2 + (z[Math.floor(at / r.length)] - atZ) ** 2,
      ),
    );
  const divertor = fluxOfCoil(0.04, 1.4, -1.25);
  const outer = fluxOfCoil(0.1, 3.1, 0.7);
  return (index, frame) => {
    const phase = 2 * Math.PI * (frame / frames + index / count);
    const r0 = 1.75 + 0.2 * Math.cos(phase);
    const z0 = 0.15 + 0.15 * Math.sin(2 * phase);
    const coil = 0.6 + 0.2 * Math.sin(phase);
    const acrossSquared = Float64Array.from(r, (atR) => (atR - r0) ** 2);
    const values = new Float32Array(divertor.length);
    for (let row = 0, at = 0; row < z.length; row++) {
      const upSquared = 0.15 + ((z[row] - z0) / 1.3) ** 2;
      for (let column = 0; column < r.length; column++, at++) {
        const plasma = Math.log(upSquared + acrossSquared[column]);
        values[at] = -0.2 * (plasma + coil * divertor[at] - 0.4 * outer[at]);
      }
    }
    return values;
  };
}

export const mapNames = ({ count }: Maps): string[] =>
  Array.from({ length: count }, (_, index) => `map_${index + 1}`);

export function mapsFile(maps: Maps, more: Tree = {}): string {
  const { nodes, frames } = maps;
  const { r, z } = axesOf(maps);
  const fluxMap = fluxMapper(maps, { r, z });
  const datasets = mapNames(maps).map((name, index) => [
    name,
    {
      *blocks() {
        for (let frame = 0; frame < frames; frame++) yield fluxMap(index, frame);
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
