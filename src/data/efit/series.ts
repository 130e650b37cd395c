/** Makes one container of the G-, A- and P-files of a shot. */
import type { Container } from '../containers/container.ts';
import { attempt, DataError } from '../errors.ts';
import { reportProgress } from '../supervision.ts';
import { isAeqdsk, readAeqdsk } from './aeqdsk.ts';
import { readGeqdsk } from './geqdsk.ts';
import { isGeqdsk } from './geqdskHeader.ts';
import { textWithinLimit } from './limits.ts';
import { isPeqdsk, readPeqdsk } from './peqdsk.ts';
import { A_STRUCTURE, P_STRUCTURE, SeriesContainer, type Equilibrium } from './seriesContainer.ts';
import type { Slice } from './slice.ts';
import { addSlices, type Structure } from './sliceArrays.ts';
import { SliceList } from './sliceList.ts';
import { isOfShot, timelineOf, type Timeline } from './timeline.ts';

/** One file of a series. `read` is called again whenever a map is needed that is not in the cache. */
export interface Member {
  name: string;
  read(): Uint8Array;
}

/** A kind of file that has no map. It can be opened alone, or join the g-files of its shot. */
interface Companion {
  title: string;
  matches(head: string): boolean;
  read(text: string): Iterable<Slice>;
  structure: Structure;
}

const COMPANIONS: Companion[] = [
  { title: 'A-files', matches: isAeqdsk, read: readAeqdsk, structure: A_STRUCTURE },
  {
    title: 'P-files',
    matches: isPeqdsk,
    read: (text) => [readPeqdsk(text)],
    structure: P_STRUCTURE,
  },
];

const HEAD_BYTES = 2 ** 16;

/** Runs `work`, and puts the name of the member before the message of its error. */
function inMember<T>({ name }: Member, work: () => T): T {
  reportProgress();
  const result = attempt(work);
  if (!(result instanceof DataError)) return result;
  throw name ? new DataError(result.code, `${name}: ${result.message}`) : result;
}

function readCompanions(kind: Companion, members: Member[], shot?: number): Timeline | undefined {
  const list = new SliceList();
  for (const member of members) {
    inMember(member, () => {
      for (const read of kind.read(textWithinLimit(member.read()))) {
        const slice = { ...read, name: member.name };
        if (isOfShot(slice, shot)) list.add(slice);
      }
    });
  }
  return list.slices.length > 0 ? timelineOf(list.slices) : undefined;
}

/** Adds a kind of file beside the main one, or throws an error that says why it does not belong. */
function join(
  container: SeriesContainer,
  kind: Companion,
  members: Member[],
  main: Timeline,
): void {
  const timeline = readCompanions(kind, members, main.shot);
  if (!timeline) throw new DataError('ambiguous_file', 'They are of another shot.');
  const areSingle = main.slices.length === 1 && timeline.slices.length === 1;
  if (!areSingle && !(main.times && timeline.times)) {
    throw new DataError('ambiguous_file', 'No times say which equilibria they belong to.');
  }
  addSlices(container, kind.structure, timeline);
}

/**
 * Opens files as one entry that plays through time. The g-files must all be sound, of one shot and
 * of different times. A- and P-files that cannot join them are named in `/left_out`, with the
 * reason, and members of other kinds are passed over.
 */
export function openEfitSeries(members: Member[]): Container {
  const equilibria = new SliceList<Equilibrium>();
  const others = new Map(COMPANIONS.map((kind) => [kind, [] as Member[]]));
  for (const member of members) {
    reportProgress();
    const bytes = member.read();
    const head = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES));
    const kind = COMPANIONS.find((companion) => companion.matches(head));
    if (kind) others.get(kind)!.push(member);
    if (kind || !isGeqdsk(head)) continue;
    const { map, ...slice } = inMember(member, () => readGeqdsk(textWithinLimit(bytes)));
    // An arrow function here would keep this member's bytes in memory.
    const read = member.read.bind(member);
    equilibria.add({ ...slice, name: member.name, read, mapShape: map.shape });
  }

  const container = new SeriesContainer();
  let main: Timeline | undefined;
  if (equilibria.slices.length > 0) {
    const timeline = timelineOf(equilibria.slices);
    container.addEquilibria(timeline);
    main = timeline;
  }
  const leftOut: string[] = [];
  for (const [kind, files] of others) {
    if (files.length === 0) continue;
    if (main) {
      const error = attempt(() => join(container, kind, files, main!));
      if (error) leftOut.push(`${kind.title}: ${error.message}`);
    } else {
      main = readCompanions(kind, files);
      if (main) addSlices(container, kind.structure, main);
    }
  }
  if (!main) throw new DataError('unsupported_file_type', 'No file is a G-, A- or P-file.');
  if (leftOut.length > 0) container.addTexts('/left_out', leftOut);
  return container;
}
