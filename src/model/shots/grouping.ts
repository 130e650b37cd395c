/** Decides which files belong to one shot. The browser and the server both follow it. */
import { folderOf, isClutter, isNote, nameOf } from './paths.ts';
import { pulseLabel } from './pulseLabel.ts';

export type GroupKind = 'pulse' | 'zarr' | 'series' | 'file';

/** The files that make one entry. A group of the kind `file` has one. */
export interface Group<File> {
  kind: GroupKind;
  /** The folder that holds the files. It ends in `/`, unless it is the top one and so is empty. */
  folder: string;
  /** The number of the shot, where the files state it. */
  shot?: string;
  files: File[];
}

interface Placed {
  path: string;
}

/** A file's part in a shot. Files with one `key` belong together, unless two have one `role`. */
interface Part {
  kind: 'pulse' | 'series';
  key: string;
  role: string;
  shot?: string;
}

/** This much of a file's start decides what it belongs to. */
export const HEAD_BYTES = 4096;

const ZARR_METADATA = new Set(['.zgroup', '.zarray', '.zmetadata', 'zarr.json']);

/** Returns the outermost folder above a path that is a Zarr store. */
function storeOf(path: string, foldersWithMetadata: Set<string>): string | undefined {
  for (let end = 0; ;) {
    const folder = path.slice(0, end);
    // A download of some of a store's groups lacks the metadata of its root.
    if (foldersWithMetadata.has(folder) || folder.endsWith('.zarr/')) return folder;
    end = path.indexOf('/', end) + 1;
    if (end === 0) return undefined;
  }
}

function partOf(path: string, head: Uint8Array, hasMaster: boolean): Part | undefined {
  const text = String.fromCharCode(...head);
  const label = pulseLabel(text);
  if (label !== undefined) {
    const shot = /^shot=(\d+);/.exec(label)?.[1];
    // The path of one pulse can be spelled in many ways, and master.h5 shows that it is one.
    return { kind: 'pulse', key: shot || !hasMaster ? label : '', role: nameOf(path), shot };
  }
  return undefined;
}

const alone = <File extends Placed>(file: File): Group<File> => ({
  kind: 'file',
  folder: folderOf(file.path),
  files: [file],
});

/** Gives each file a group of its own. */
export const separately = <File extends Placed>(files: File[]): Group<File>[] => files.map(alone);

/**
 * Puts each file but the clutter in one group, and keeps the order of the files.
 *
 * @param headOf Returns the first `HEAD_BYTES` of a file. It is not called for those of a Zarr store.
 */
export function groupFiles<File extends Placed>(
  given: File[],
  headOf: (file: File) => Uint8Array,
): Group<File>[] {
  const files = given.filter(({ path }) => !isClutter(path));
  const foldersWith = (isWanted: (name: string) => boolean): Set<string> =>
    new Set(files.filter(({ path }) => isWanted(nameOf(path))).map(({ path }) => folderOf(path)));
  const withMetadata = foldersWith((name) => ZARR_METADATA.has(name));
  const withMaster = foldersWith((name) => name === 'master.h5');
  const groups = new Map<unknown, { group: Group<File>; roles: Set<string> }>();

  function add(key: unknown, role: string, file: File, about: Omit<Group<File>, 'files'>): void {
    if (!groups.has(key)) groups.set(key, { group: { ...about, files: [] }, roles: new Set() });
    const { group, roles } = groups.get(key)!;
    group.files.push(file);
    roles.add(role);
  }

  for (const file of files) {
    const store = storeOf(file.path, withMetadata);
    if (store !== undefined) {
      add(store, file.path, file, { kind: 'zarr', folder: store });
      continue;
    }
    const folder = folderOf(file.path);
    const part = partOf(file.path, headOf(file), withMaster.has(folder));
    if (!part) add(file, '', file, { kind: 'file', folder });
    else {
      const { kind, key, role, shot } = part;
      add(`${folder}\0${kind}\0${key}`, role, file, { kind, folder, shot });
    }
  }
  return [...groups.values()].flatMap(({ group, roles }) => {
    const isOneShot = roles.size > 1 && roles.size === group.files.length;
    return group.kind === 'zarr' || isOneShot ? group : separately(group.files);
  });
}

/** Leaves out notes such as a README, unless there is nothing else. */
export function withoutNotes<File extends Placed>(groups: Group<File>[]): Group<File>[] {
  const data = groups.filter(({ kind, files }) => kind !== 'file' || !isNote(files[0].path));
  return data.length > 0 ? data : groups;
}

export const KIND_NAMES: Record<GroupKind, string> = {
  pulse: 'IMAS pulse',
  zarr: 'Zarr store',
  series: 'Series of g-files',
  file: 'File',
};
