/** Turbulence and edge codes write normalised numbers under the usual names. */
import type { Container } from '../../containers/container.ts';
import { perObject } from '../../memo.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import type { SourceArray, SourceUnit } from '../../sources/sourceArray.ts';

const BOUT_TIME = /^\/(t|tt|t_array)$/;
const GYROKINETIC_CODE = /\b(GX|GS2|AstroGK|stella|GENE|C?GYRO|GKW)\b|[Gg]yrokinetic/;

const normalisingCode = perObject((container: Container): string | undefined => {
  const root = container.attributes('/');
  const names = container.children('/');
  if (root.has('BOUT_VERSION') || names.has('BOUT_VERSION')) return 'BOUT++';
  const title = root.text('title', 'software_name', 'code', 'source') ?? '';
  // Flux-tube codes work on a grid of the two perpendicular wavenumbers.
  const isFluxTube = names.has('kx') && names.has('ky');
  return isFluxTube || GYROKINETIC_CODE.test(title) ? 'a gyrokinetic code' : undefined;
});

/** BOUT++ counts time in units of 1/Ω_ci, where Ω_ci is the ion cyclotron frequency [s⁻¹]. */
export function cyclotronTimeUnit(source: SourceArray, file: OpenFile): SourceUnit | undefined {
  if (!BOUT_TIME.test(source.path)) return undefined;
  const frequency = file.number('/Omega_ci') ?? NaN;
  if (!(frequency > 0)) return undefined;
  const isConverted = file.container.attributes(source.path).has('conversion');
  return { text: isConverted ? 's' : `${1 / frequency} s` };
}

/** Doubts every source of such a code that states no unit. */
export function unlessNormalised(source: SourceArray, file: OpenFile): SourceArray {
  const code = normalisingCode(file.container);
  if (!code) return source;
  const doubt = `it states no unit, and comes from ${code}, which works in normalised units`;
  return { ...source, doubt: () => source.doubt() ?? (source.unit() ? undefined : doubt) };
}
