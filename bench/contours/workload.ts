/** Twelve flux maps with an X-point, each drifting in its own way. */

export const MAPS = 12;
export const NODES = 129;
export const FRAMES = 200;
export const LEVELS = 20;

const axis = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));

/** About the shape of a card's plot area, so that equal aspect leaves little of it empty. */
export const R = axis(0.6, 3, NODES);
export const Z = axis(-1.2, 1.2, NODES);
export const TIMES = axis(0, 1.99, FRAMES);

/** ψ[t][z][r] of a plasma and two coils, each a softened line current. */
export function fluxMaps(index: number): Float32Array {
  const values = new Float32Array(FRAMES * NODES * NODES);
  let at = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    const phase = 2 * Math.PI * (frame / FRAMES + index / MAPS);
    const [r0, z0, coil] = [
      1.75 + 0.2 * Math.cos(phase),
      0.15 + 0.15 * Math.sin(2 * phase),
      0.6 + 0.2 * Math.sin(phase),
    ];
    for (const z of Z) {
      for (const r of R) {
        const plasma = Math.log(0.15 + (r - r0) ** 2 + ((z - z0) / 1.3) ** 2);
        const divertor = Math.log(0.04 + (r - 1.4) ** 2 + (z + 1.25) ** 2);
        const outer = Math.log(0.1 + (r - 3.1) ** 2 + (z - 0.7) ** 2);
        values[at++] = -0.2 * (plasma + coil * divertor - 0.4 * outer);
      }
    }
  }
  return values;
}
