import type { Container } from '../../containers/container.ts';
import type { OpenFile } from '../../sources/openFile.ts';
import type { SourceArray } from '../../sources/sourceArray.ts';

/** An encoding is one way to store the Data Dictionary. In every one, each `[]` adds a leading axis. */
export interface Encoding {
  /** Returns the source's path for a Dictionary path such as `equilibrium/time_slice[]/global_quantities/ip`. */
  pathOf(dictionaryPath: string, container: Container): string;
  /** The order of a map's own two axes. */
  mapAxes: ['r', 'z'] | ['z', 'r'];
  /** Returns the group that holds the IDSs, where that may not be the root. */
  rootOf?(container: Container): string | undefined;
  /**
   * Returns the path of each member of the first array of structures whose members are stored
   * apart. It returns no paths if there is no such array, and undefined for a member that is absent.
   */
  membersOf?(path: string, container: Container): (string | undefined)[];
  /** Joins members that are stored apart, where a `*` in the path cannot. */
  stack?(path: string, file: OpenFile): SourceArray | undefined;
}

/** Returns the Dictionary's names in a source's path, from the IDS's on, in any encoding. */
export function levelsOf(path: string, encoding: Encoding, container: Container): string[] {
  const [ids = '', ...levels] = path
    .slice(encoding.rootOf?.(container)?.length)
    .replaceAll('[]', '')
    .split(/[/&.]/)
    .filter((level) => !/^(\d*|\*|:)$/.test(level));
  return [ids.replace(/_\d+$/, ''), ...levels];
}
