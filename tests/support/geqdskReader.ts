/** Reads a G-EQDSK strictly by the columns of its Fortran formats, as the field's codes do. */
import { MU0 } from '../../src/physics/constants.ts';

export function readColumns(bytes: Uint8Array) {
  const [title, ...lines] = Buffer.from(bytes).toString('latin1').split('\n');
  const [nw, nh] = [52, 56].map((column) => Number(title.slice(column, column + 4)));
  function take(count: number): number[] {
    const fields = lines.splice(0, Math.ceil(count / 5)).flatMap((line) => line.match(/.{1,16}/g)!);
    if (fields.length !== count || !fields.every((field) => /^[ -]\d\.\d{9}E[+-]\d\d$/.test(field)))
      throw new Error(`These are not ${count} numbers in the format 5e16.9: ${fields[0]}…`);
    return fields.map(Number);
  }
  const [rdim, zdim, rcentr, rleft, zmid, rmaxis, zmaxis, simag, sibry, bcentr, current] = take(20);
  const [fpol, pres, ffprim, pprime, psirz, qpsi] = [nw, nw, nw, nw, nw * nh, nw].map(take);
  const counts = lines.shift()!;
  const [boundary, limiter] = [0, 5].map((column) => {
    const values = take(2 * Number(counts.slice(column, column + 5)));
    return values.flatMap((r, k) => (k % 2 ? [] : [[r, values[k + 1]]]));
  });
  if (lines.join('') !== '') throw new Error('The file goes on after its limiter.');
  const r = Array.from({ length: nw }, (_, i) => rleft + (rdim * i) / (nw - 1));
  const z = Array.from({ length: nh }, (_, j) => zmid + zdim * (j / (nh - 1) - 0.5));
  const header = { rcentr, rmaxis, zmaxis, simag, sibry, bcentr, current };
  return { title, r, z, ...header, fpol, pres, ffprim, pprime, psirz, qpsi, boundary, limiter };
}
export type Columns = ReturnType<typeof readColumns>;

/** The current by Ampère's law around the boundary, over Ip. It is positive for σ_Bp = 1, and 2π in Wb. */
export function ampereShare({ r, z, psirz, boundary, current }: Columns): number {
  const [dr, dz] = [r[1] - r[0], z[1] - z[0]];
  const weights = (t: number) => [(t * (t - 1)) / 2, 1 - t * t, (t * (t + 1)) / 2];
  const slopes = (t: number) => [t - 0.5, -2 * t, t + 0.5];
  function gradient(atR: number, atZ: number): number[] {
    const [i, j] = [Math.round((atR - r[0]) / dr), Math.round((atZ - z[0]) / dz)];
    const [u, v] = [(atR - r[i]) / dr, (atZ - z[j]) / dz];
    const sum = (alongR: number[], alongZ: number[]) =>
      alongR
        .flatMap((a, m) => alongZ.map((b, n) => a * b * psirz[(j + n - 1) * r.length + i + m - 1]))
        .reduce((a, b) => a + b);
    return [sum(slopes(u), weights(v)) / dr, sum(weights(u), slopes(v)) / dz];
  }
  let circulation = 0;
  let area = 0;
  boundary.forEach(([toR, toZ], k) => {
    const [fromR, fromZ] = boundary.at(k - 1)!;
    area += fromR * toZ - toR * fromZ;
    for (let t = 0.05; t < 1; t += 0.1) {
      const atR = fromR + t * (toR - fromR);
      const [alongR, alongZ] = gradient(atR, fromZ + t * (toZ - fromZ));
      circulation += (0.1 * (alongR * (toZ - fromZ) - alongZ * (toR - fromR))) / atR;
    }
  });
  return (Math.sign(area) * circulation) / MU0 / current;
}
