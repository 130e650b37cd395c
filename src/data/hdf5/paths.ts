import { DataError } from '../errors.ts';
import { grouped, limits } from '../limits.ts';

/** Refuses a new file whose paths would be slow to follow, or too long for a request to name. */
export function checkPaths(paths: string[]): void {
  for (const path of paths) {
    const groupsAbove = path.split('/').length - 2;
    if (groupsAbove > limits.groupDepth) {
      throw new DataError(
        'too_large',
        `The file's groups are nested more than ${limits.groupDepth} deep, which is the limit.`,
      );
    }
    if (path.length > limits.pathLength) {
      throw new DataError(
        'too_large',
        `A path in the file has ${grouped(path.length)} characters; the limit is ${grouped(limits.pathLength)}.`,
      );
    }
  }
}
