/** Spectroscopy names its signals after elements, and Li, W, Ne, Ni and Ti are plasma quantities too. */
import { posix } from 'node:path';
import { displayName } from '../graphs/signals.ts';
import { originOf } from '../sources/computedPaths.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { isGenericName } from '../sources/statedUnit.ts';
import { membersOf } from '../sources/tables.ts';
import type { Check } from './claim.ts';
import { mainItemOf } from './sample.ts';

const LOOK_ALIKES = /^(li|w|ne|ni|ti|te|f)$/i;
/** These symbols mean nothing else to a plasma physicist. */
const PLAIN_ELEMENTS = /^(he|be|c|o|al|si|ar|cr|fe|cu|kr|mo|xe)$/i;
const SPECTROSCOPY = /spectr|impurit|emission|intensit|filterscope|\blines?\b|vuv|concentration/i;

function namesBeside({ container }: OpenFile, signal: string): string[] {
  return membersOf(container, posix.dirname(originOf(signal))).map(displayName);
}

export const elementNames: Check = ({ file, graph, mapping }) => {
  const { source, source_unit } = mainItemOf(graph, mapping.items);
  const stated = file.source(source).unit();
  // A unit such as eV or J that the file states is evidence enough.
  const hasTellingUnit = stated && !stated.assumed && source_unit !== '1';
  if (hasTellingUnit || !LOOK_ALIKES.test(displayName(source))) return undefined;
  const signal = isGenericName(posix.basename(source)) ? posix.dirname(source) : source;
  const elements = namesBeside(file, signal).filter((name) => PLAIN_ELEMENTS.test(name));
  const isSuspect = ['LI', 'W', 'F'].includes(graph.key) && SPECTROSCOPY.test(signal);
  if (elements.length < 2 && !isSuspect) return undefined;
  const place = elements.length < 2 ? posix.dirname(signal) : elements.slice(0, 3).join(', ');
  return {
    reason: `${source} lies ${elements.length < 2 ? 'in' : 'beside'} ${place}, so it seems to name an element.`,
    isHopeless: true,
  };
};
