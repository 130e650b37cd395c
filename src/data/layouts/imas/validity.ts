/** Leaves gaps where a file says that its values shall not be used. */
import type { OpenFile } from '../../sources/openFile.ts';
import type { SourceArray } from '../../sources/sourceArray.ts';
import { withGaps } from '../arithmetic.ts';
import type { DataEntry } from './dataEntry.ts';

/** A validity of −1 only asks for a second look. This value and all below it mean invalid data. */
const INVALID = -2;
/** In an equilibrium's `convergence/result`, 10 is an unconverged slice and 20 a fatal error. */
const FAILED_RESULTS = [10, 20];

/** Returns the names of the flags that lie beside a quantity. */
function flagsOf(name: string): string[] {
  const quantity = name.replace(/_error_(upper|lower)$/, '');
  if (quantity === 'data') return ['validity', 'validity_timed'];
  if (quantity === 'temperature') return ['temperature_validity'];
  if (quantity === 'density' || quantity === 'density_thermal') return ['density_validity'];
  return quantity.startsWith('power_radiated_') ? ['power_radiated_validity'] : [];
}

export function withoutInvalid(source: SourceArray, levels: string[], file: OpenFile): SourceArray {
  const name = levels.at(-1) ?? '';
  const flags = flagsOf(name);
  // The members of a stack have their gaps already.
  if (flags.length === 0 || !file.container.entry(source.path)) return source;
  return flags.reduce((valid, flag) => {
    const validity = file.usable(source.path.slice(0, -name.length) + flag);
    // A flag for each time lines up only with data that has no other axis of its own.
    const linesUp = flag !== 'validity_timed' || validity?.shape.length === source.shape.length;
    return withGaps(valid, linesUp ? validity : undefined, (value) => value <= INVALID);
  }, source);
}

/** A failed slice keeps its time and its grid, so that it is a gap and not a missing frame. */
export function withoutFailedSlices(
  source: SourceArray,
  levels: string[],
  entry: DataEntry,
): SourceArray {
  const [ids, array] = levels;
  if (levels.some((level) => /^(time|grid|index|convergence)$/.test(level))) return source;
  const flagsAt = (path: string): SourceArray | undefined => {
    const flags = entry.file.usable(entry.encoding.pathOf(path, entry.file.container));
    return flags?.shape.join() === String(source.shape[0]) ? flags : undefined;
  };
  const usable = withGaps(source, flagsAt(`${ids}/code/output_flag`), (flag) => flag < 0);
  if (array !== 'time_slice') return usable;
  const results = flagsAt(`${ids}/time_slice[]/convergence/result/index`);
  return withGaps(usable, results, (result) => FAILED_RESULTS.includes(result));
}
