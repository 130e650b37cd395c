/** Picks out the arrays of a file that may be maps, and names their groups and graphs. */
import type { SourceEntry } from '../../model/graphs/editing.ts';
import { nameOf } from './sourceText.ts';

const MAX_NAME_LENGTH = 200;

const stackOf = (path: string): string => path.replaceAll(/\/\d+(?=\/|$)/g, '/*');

/** Lists the arrays with two axes or more. Numbered ones count once, as their stack. */
export function mayBeMaps(entries: SourceEntry[]): string[] {
  const paths = entries
    .filter(({ problem, shape }) => !problem && shape.filter((length) => length > 1).length >= 2)
    .map(({ path }) => path);
  const all = new Set(paths);
  return paths.filter((path) => stackOf(path) === path || !all.has(stackOf(path)));
}

/** The group that holds an array by its name: `/camera/left/data` is `left` in `/camera`. */
export function groupOf(path: string): string {
  const name = nameOf(path);
  const at = path.split('/').lastIndexOf(name);
  return path.split('/').slice(0, at).join('/') || '/';
}

/** A map is called by its own name, or by its whole path if another graph has that name. */
export function mapName(source: string, taken: Set<string>): string {
  const name = nameOf(source);
  return (taken.has(name) ? source : name).slice(-MAX_NAME_LENGTH);
}
