/** Takes a mapping from one file to the next, which may differ in units and in the order of axes. */
import type { DraftItem, MappingItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { attempt, DataError } from '../errors.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { automaticMappingsOf } from './automatic.ts';
import { checkMapping, type CheckedMapping } from './check.ts';

export interface PortableMapping {
  /** Each item comes with the unit that its own file states. */
  items: (MappingItem & { stated?: string })[];
  /** The axes were chosen by the user, and differ from what the file implies. */
  axesByHand: boolean;
}

const withoutAxes = (items: DraftItem[]): DraftItem[] =>
  items.map((item) => ({ ...item, axes: undefined }));

const tryMapping = (file: OpenFile, graph: GraphTemplate, items: DraftItem[]) =>
  attempt(() => checkMapping(file, graph, items, automaticMappingsOf(file)));

/** Prepares a mapping for other files, by noting which of its choices came from its own file. */
export function portable(
  file: OpenFile,
  graph: GraphTemplate,
  items: MappingItem[],
): PortableMapping {
  const implied = tryMapping(file, graph, withoutAxes(items));
  const axesOf = (all: MappingItem[]): string => JSON.stringify(all.map(({ axes }) => axes));
  return {
    items: items.map((item) => ({ ...item, stated: file.source(item.source).unit()?.text })),
    axesByHand: implied instanceof DataError || axesOf(implied.mapping.items) !== axesOf(items),
  };
}

/** Applies another file's mapping. This file's own units and order of axes win where they are clear. */
export function adopt(file: OpenFile, graph: GraphTemplate, from: PortableMapping): CheckedMapping {
  const items = from.items.map(({ stated, ...item }): DraftItem => {
    const own = file.source(item.source).unit()?.text;
    if (own === stated) return item;
    return own ? { ...item, source_unit: undefined } : { ...item, unit_assumed: true };
  });
  const asGiven = (): CheckedMapping | DataError => tryMapping(file, graph, items);
  const given = from.axesByHand ? asGiven() : undefined;
  if (given && !(given instanceof DataError)) return given;
  const implied = tryMapping(file, graph, withoutAxes(items));
  if (!(implied instanceof DataError) && !implied.doubt) return implied;
  const usable = [given ?? asGiven(), implied].find((result) => !(result instanceof DataError));
  if (!usable) throw implied;
  return usable as CheckedMapping;
}
