/** A Zarr store of version 2 or 3 that lies in a zip archive. */
import { LRUCache } from 'lru-cache';
import type { JsonObject } from '../../model/jsonObject.ts';
import type { ZipMember } from '../../model/zip/directory.ts';
import { checkPaths } from '../containers/paths.ts';
import { asPathName, TreeContainer, unreadableArray } from '../containers/treeContainer.ts';
import { ContainerError, DataError, unlessDamaged } from '../errors.ts';
import { lazy } from '../memo.ts';
import { folderOf, nameOf } from '../shots/paths.ts';
import { product } from '../slabs.ts';
import type { ZipArchive } from '../zip/zipArchive.ts';
import { zarrArray, zarrTexts } from './array.ts';
import { Chunks, UNTIL_IDLE, type StoreFile } from './chunks.ts';
import { objectOf, parseMetadata } from './json.ts';
import {
  attributesOf,
  metadataOfVersion2,
  metadataOfVersion3,
  type ArrayMetadata,
} from './metadata.ts';

const MAX_METADATA_BYTES = 2 ** 26;
const MAX_PREVIEW_CHUNK_BYTES = 2 ** 22;
const NODE_DOCUMENTS = ['.zgroup', '.zarray', 'zarr.json'];

/** The documents of metadata by their names in the archive. Each is parsed when it is asked for. */
type Documents = Map<string, () => JsonObject>;

/** The deflated shard that was read last. It has to be unpacked whole to read any chunk of it. */
const lastShard = new LRUCache<ZipMember, Buffer, ZipArchive>({
  ...UNTIL_IDLE,
  max: 1,
  memoMethod: (member, _stale, { context: archive }) => archive.read(member),
});

function storeFile(archive: ZipArchive, member: ZipMember): StoreFile {
  return {
    size: member.size,
    whole: () => archive.read(member),
    read(position, length) {
      const inPlace = archive.inPlace(member);
      if (inPlace) return inPlace.read(position, length);
      const whole = lastShard.memo(member, { context: archive });
      return Buffer.from(whole.subarray(position, position + length));
    },
  };
}

function documentsOf(archive: ZipArchive, root: string, members: ZipMember[]): Documents {
  const own = members.filter(({ name }) =>
    [...NODE_DOCUMENTS, '.zattrs', '.zmetadata'].includes(nameOf(name)),
  );
  if (own.reduce((sum, { size }) => sum + size, 0) > MAX_METADATA_BYTES) {
    throw new DataError(
      'too_large',
      `The metadata of the Zarr store is larger than the limit of ${MAX_METADATA_BYTES / 2 ** 20} MiB.`,
    );
  }
  const documents: Documents = new Map(
    own.map((member) => [member.name, lazy(() => parseMetadata(archive.read(member).toString()))]),
  );
  const [version2] = unlessDamaged(() => [documents.get(`${root}.zmetadata`)?.().metadata]);
  const [version3] = unlessDamaged(() => [
    objectOf(documents.get(`${root}zarr.json`)?.().consolidated_metadata).metadata,
  ]);
  const consolidated = [
    ...Object.entries(objectOf(version2)),
    ...Object.entries(objectOf(version3)).map(
      ([path, json]) => [`${path}/zarr.json`, json] as const,
    ),
  ];
  // Consolidated metadata can be stale, and also lists the arrays that a partial download lacks.
  const folders = new Set<string>();
  for (const { name } of members) {
    for (let at = folderOf(name); !folders.has(at); at = folderOf(at.slice(0, -1))) folders.add(at);
  }
  for (const [key, json] of consolidated) {
    const name = root + key;
    if (!documents.has(name) && folders.has(folderOf(name)))
      documents.set(name, () => objectOf(json));
  }
  return documents;
}

export class ZarrStore extends TreeContainer {
  readonly #archive: ZipArchive;
  readonly #size: number;
  readonly #arrays = new Map<string, { metadata: ArrayMetadata; chunks: Chunks }>();

  /** @param root The store's folder in the archive, which holds all of `members`. */
  constructor(archive: ZipArchive, root: string, members: ZipMember[]) {
    super();
    this.#archive = archive;
    this.#size = members.reduce((sum, { packedSize }) => sum + packedSize, 0);
    const documents = documentsOf(archive, root, members);
    const nodes = [...documents.keys()].filter((name) => NODE_DOCUMENTS.includes(nameOf(name)));
    if (nodes.length === 0) {
      throw new DataError(
        'incomplete_file',
        'The Zarr store has no metadata. Copy it again with its hidden files, such as .zgroup and .zarray.',
      );
    }
    checkPaths(nodes.map((name) => `/${name.slice(root.length)}`));
    for (const folder of new Set(nodes.map(folderOf).sort())) {
      const names = folder.slice(root.length).split('/').slice(0, -1);
      this.#addNode(`/${names.map(asPathName).join('/')}`, folder, documents);
    }
  }

  #addNode(path: string, folder: string, documents: Documents): void {
    const json = (name: string): JsonObject | undefined => documents.get(folder + name)?.();
    // A store can be one array, and the root of a container is always a group.
    const arrayPath = path === '/' ? '/data' : path;
    try {
      const version3 = json('zarr.json');
      const version2 = json('.zarray');
      if (version3?.node_type === 'array') {
        this.#addArray(arrayPath, folder, metadataOfVersion3(version3));
      } else if (version2) {
        this.#addArray(arrayPath, folder, metadataOfVersion2(version2, json('.zattrs') ?? {}));
      } else this.addGroup(path, attributesOf(version3?.attributes ?? json('.zattrs')));
    } catch (error) {
      if (!(error instanceof ContainerError)) throw error;
      if (path === '/') {
        throw new DataError('damaged_file', `The Zarr store cannot be read: ${error.message}.`);
      }
      this.addArray(path, unreadableArray('unknown', error.message));
    }
  }

  #addArray(path: string, folder: string, metadata: ArrayMetadata): void {
    const chunks = new Chunks(metadata, (key) => {
      const member = this.#archive.members.get(folder + key);
      return member && storeFile(this.#archive, member);
    });
    this.#arrays.set(path, { metadata, chunks });
    this.addArray(path, zarrArray(metadata, chunks, this.#size), metadata.attributes);
  }

  override texts(path: string): string[] | undefined {
    const array = this.#arrays.get(path);
    return array && unlessDamaged(() => [zarrTexts(array.metadata, array.chunks)])[0];
  }

  override isCheapToPreview(path: string): boolean {
    const { chunkShape = [], type } = this.#arrays.get(path)?.metadata ?? {};
    return product(chunkShape) * (type?.size ?? 0) <= MAX_PREVIEW_CHUNK_BYTES;
  }
}
