import { posix } from 'node:path';
import { DataError } from '../errors.ts';
import { formatCount, MAX_GROUP_DEPTH, MAX_OBJECTS, MAX_PATH_LENGTH } from '../limits.ts';

/** Returns a path and then the groups above it, nearest first. */
export function withAncestors(path: string): string[] {
  return path === '/' ? ['/'] : [path, ...withAncestors(posix.dirname(path))];
}

/** Refuses a new file whose paths are too many, slow to follow, or too long for a request. */
export function checkPaths(paths: string[]): void {
  if (paths.length > MAX_OBJECTS) {
    throw new DataError(
      'too_large',
      `The file holds ${formatCount(paths.length)} objects; the limit is ${formatCount(MAX_OBJECTS)}.`,
    );
  }
  for (const path of paths) {
    const groupsAbove = path.split('/').length - 2;
    if (groupsAbove > MAX_GROUP_DEPTH) {
      throw new DataError(
        'too_large',
        `The file's groups are nested more than ${MAX_GROUP_DEPTH} deep, which is the limit.`,
      );
    }
    if (path.length > MAX_PATH_LENGTH) {
      throw new DataError(
        'too_large',
        `A path in the file has ${formatCount(path.length)} characters; the limit is ${formatCount(MAX_PATH_LENGTH)}.`,
      );
    }
  }
}
