/** Fills in what a draft leaves to the file: units, and the label of a radial coordinate. */
import { isCustom } from '../../model/graphs/catalogue.ts';
import { coordinateLabelled } from '../../model/graphs/coordinates.ts';
import { allowsErrorBars, kindOf } from '../../model/graphs/kinds.ts';
import { MAX_LABEL_LENGTH, type DraftItem, type MappingItem } from '../../model/graphs/mapping.ts';
import { itemsBySlot, nameIn, slotOf } from '../../model/graphs/signals.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { conversion } from '../../model/units/convert.ts';
import { parseUnit } from '../../model/units/parse.ts';
import { cannotRead, invalidMapping } from '../errors.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { sizeOf, type SourceArray } from '../sources/sourceArray.ts';
import { isCoordinate, isErrorBar, partOfSlot, type SignalPart } from './apiItems.ts';
import { kindOfRadial, radialLabel } from './coordinates.ts';
import { servedUnit, templateUnit } from './servedUnit.ts';
import { noSuchVariable } from './signalItems.ts';

/** A name from a file can be longer than a mapping may hold when it is saved again. */
const shortened = (name: string): string => Array.from(name).slice(0, MAX_LABEL_LENGTH).join('');

function readable(file: OpenFile, path: string): SourceArray {
  const source = file.source(path);
  if (source.problem) throw cannotRead(path, source.problem);
  return source;
}

function partOfItem(graph: GraphTemplate, item: DraftItem): SignalPart {
  const part = partOfSlot(graph, slotOf(item));
  if (!part || (isErrorBar(part) && !allowsErrorBars(kindOf(graph)))) {
    throw noSuchVariable(graph, item.variable);
  }
  return part;
}

function checkRampAndMask(
  file: OpenFile,
  graph: GraphTemplate,
  part: SignalPart,
  item: DraftItem,
  source: SourceArray,
): void {
  const { variable, ramp, mask } = item;
  if (ramp && !isCoordinate(graph, part)) {
    throw invalidMapping(
      `${nameIn(graph, variable)} is not an axis, so it cannot be given as a start and a step.`,
    );
  }
  for (const scalar of ramp ? [source, ...(ramp.start ? [readable(file, ramp.start)] : [])] : []) {
    if (sizeOf(scalar) !== 1)
      throw invalidMapping(
        `${scalar.path} has ${sizeOf(scalar)} values, but an even axis needs 1.`,
      );
  }
  const flags = mask && readable(file, mask.source);
  if (flags && flags.shape.join() !== source.shape.join()) {
    throw invalidMapping(
      `${source.path} has ${source.shape.join(' × ')}, but its mask has ${flags.shape.join(' × ')}.`,
    );
  }
}

/** Toroidal beta is the only dimensionless quantity that is often given in per cent. */
const mayBePercent = (graph: GraphTemplate): boolean => graph.key === 'BETA_T';

export function completeItems(
  file: OpenFile,
  graph: GraphTemplate,
  draft: DraftItem[],
): MappingItem[] {
  const firstItems = new Map<SignalPart, MappingItem>();
  const values: MappingItem[] = [];
  // Error bars come last, since they may take the unit of their values.
  const rank = ({ variable }: DraftItem): number => Number(variable === 'y_err');

  const sourced = draft.filter(({ source }) => source);
  const lists = itemsBySlot(sourced);

  return sourced
    .toSorted((a, b) => rank(a) - rank(b))
    .map((given) => {
      const source = readable(file, given.source as string);
      const part = partOfItem(graph, given);
      checkRampAndMask(file, graph, part, given, source);
      const { variable, ramp, axes, rows, series_names, side, signal, mask } = given;
      const first = firstItems.get(isErrorBar(part) ? 'value' : part);
      const isRadial = part === 'radial' && !isCustom(graph);
      const kind = isRadial ? kindOfRadial(file, source) : undefined;
      const named = isRadial ? coordinateLabelled(given.label) : undefined;
      const isLength = named ? named.isLength : kind === 'r' || kind === 'z' || kind === 'radius';
      const usual = ramp?.given === 'rate' ? 's^-1' : isLength ? 'm' : templateUnit(graph, part);

      const stated = source.unit();
      // Error bars that state no unit have the unit of their own signal.
      const measured = isErrorBar(part)
        ? values[signal ?? lists.get(slotOf(given))!.indexOf(given)]
        : undefined;
      const inherited = (measured ?? (usual === '' ? first : undefined))?.source_unit;
      const unit = given.source_unit?.trim() || stated?.text || inherited || usual;
      const isGuess = stated ? stated.assumed : !['', '1'].includes(unit) || mayBePercent(graph);
      const assumed = given.source_unit?.trim() ? given.unit_assumed : isGuess;

      const target =
        ramp?.given === 'rate' ? usual : servedUnit(graph, part, first?.source_unit ?? unit);
      if (!conversion(unit, target)) {
        throw invalidMapping(
          parseUnit(unit)
            ? `${source.path} is in ${unit}, which cannot be converted to ${target || 'an unknown unit'}.`
            : `The unit "${unit}" of ${source.path} is not understood. Give one that converts to ${target}.`,
        );
      }
      if (named?.isLength && !conversion(unit, 'm')) {
        throw invalidMapping(
          `${named.symbol} is a length, but ${source.path} is in ${unit}. Give its unit.`,
        );
      }
      const startUnit = ramp?.start && file.source(ramp.start).unit()?.text;
      if (startUnit && !conversion(startUnit, servedUnit(graph, part, unit))) {
        throw invalidMapping(
          `The unit "${startUnit}" of ${ramp.start} does not suit ${nameIn(graph, variable)}.`,
        );
      }
      const ownLabel = isRadial ? radialLabel(source, kind) : undefined;
      const label = given.label ?? ownLabel;
      const item: MappingItem = {
        variable,
        source: source.path,
        source_unit: unit,
        unit_assumed: assumed || undefined,
        label: label && shortened(label),
        axes,
        rows,
        series_names: series_names?.map(shortened),
        side,
        signal,
        ramp,
        mask,
      };
      if (part === 'value') values.push(item);
      if (!firstItems.has(part)) firstItems.set(part, item);
      return item;
    });
}
