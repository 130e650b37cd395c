/** Fills in what a draft leaves to the file: units, and the label of a radial coordinate. */
import { isCustom } from '../../model/graphs/catalogue.ts';
import { allowsErrorBars, kindOf } from '../../model/graphs/kinds.ts';
import { MAX_LABEL_LENGTH, type DraftItem, type MappingItem } from '../../model/graphs/mapping.ts';
import { itemsBySlot, nameIn, slotOf } from '../../model/graphs/signals.ts';
import type { GraphTemplate, Variable } from '../../model/graphs/template.ts';
import { conversion } from '../../model/units/convert.ts';
import { parseUnit } from '../../model/units/parse.ts';
import { cannotRead, DataError } from '../errors.ts';
import { servedUnit, templateUnit } from '../graphs/field.ts';
import { coordinateRoles, displayName } from '../graphs/signals.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { sizeOf, type SourceArray } from '../sources/sourceArray.ts';
import { coordinateLabels, kindOfSource } from './coordinates.ts';

const refuse = (message: string): DataError => new DataError('invalid_mapping', message);

/** A name from a file can be longer than a mapping may hold when it is saved again. */
const shortened = (name: string): string => Array.from(name).slice(0, MAX_LABEL_LENGTH).join('');

function readable(file: OpenFile, path: string): SourceArray {
  const source = file.source(path);
  if (source.problem) throw cannotRead(path, source.problem);
  return source;
}

function checkParts(
  file: OpenFile,
  graph: GraphTemplate,
  item: DraftItem,
  source: SourceArray,
): void {
  const { variable, ramp, mask } = item;
  const hasErrorBars = variable === 'y_err' && allowsErrorBars(kindOf(graph));
  if (!hasErrorBars && !graph.variables.some((entry) => entry.variable === variable)) {
    throw refuse(`A ${graph.type.name} graph has no variable ${variable}.`);
  }
  if (ramp && !coordinateRoles.some((role) => role === variable)) {
    throw refuse(
      `${nameIn(graph, variable)} is not an axis, so it cannot be given as a start and a step.`,
    );
  }
  for (const part of ramp ? [source, ...(ramp.start ? [readable(file, ramp.start)] : [])] : []) {
    if (sizeOf(part) !== 1)
      throw refuse(`${part.path} has ${sizeOf(part)} values, but an even axis needs 1.`);
  }
  const flags = mask && readable(file, mask.source);
  if (flags && flags.shape.join() !== source.shape.join()) {
    throw refuse(
      `${source.path} has ${source.shape.join(' × ')}, but its mask has ${flags.shape.join(' × ')}.`,
    );
  }
}

/** Of the dimensionless quantities, only this one is as often given in per cent. */
const mayBePercent = (graph: GraphTemplate): boolean => graph.key === 'BETA_T';

export function completeItems(
  file: OpenFile,
  graph: GraphTemplate,
  draft: DraftItem[],
): MappingItem[] {
  const firsts = new Map<Variable, MappingItem>();
  const values: MappingItem[] = [];
  const isError = ({ variable }: DraftItem): number => Number(variable === 'y_err');

  const sourced = draft.filter(({ source }) => source);
  const lists = itemsBySlot(sourced);

  return sourced
    .toSorted((a, b) => isError(a) - isError(b))
    .map((given) => {
      const source = readable(file, given.source as string);
      checkParts(file, graph, given, source);
      const { variable, ramp, axes, rows, series_names, side, signal, mask } = given;
      const first = firsts.get(isError(given) ? 'y' : variable);
      const isRadial = variable === 'extra_dimension' && !isCustom(graph);
      const kind = isRadial ? kindOfSource(file, source) : undefined;
      const isLength = kind === 'r' || kind === 'z' || kind === 'radius';
      const usual =
        ramp?.given === 'rate' ? 's^-1' : isLength ? 'm' : templateUnit(graph, variable);

      const stated = source.unit();
      // Error bars without a unit have that of their own signal.
      const measured = isError(given)
        ? values[signal ?? lists.get(slotOf(given))!.indexOf(given)]
        : undefined;
      const inherited = (measured ?? (usual === '' ? first : undefined))?.source_unit;
      const unit = given.source_unit?.trim() || stated?.text || inherited || usual;
      const isGuess = stated ? stated.assumed : !['', '1'].includes(unit) || mayBePercent(graph);
      const assumed = given.source_unit?.trim() ? given.unit_assumed : isGuess;

      const target =
        ramp?.given === 'rate' ? usual : servedUnit(graph, variable, first?.source_unit ?? unit);
      if (!conversion(unit, target)) {
        throw refuse(
          parseUnit(unit)
            ? `${source.path} is in ${unit}, which cannot be converted to ${target || 'an unknown unit'}.`
            : `The unit "${unit}" of ${source.path} is not understood. Give one that converts to ${target}.`,
        );
      }
      const startUnit = ramp?.start && file.source(ramp.start).unit()?.text;
      if (startUnit && !conversion(startUnit, servedUnit(graph, variable, unit))) {
        throw refuse(
          `The unit "${startUnit}" of ${ramp.start} does not suit ${nameIn(graph, variable)}.`,
        );
      }
      const ownLabel = isRadial
        ? ((kind && coordinateLabels[kind]) ?? displayName(source.path))
        : undefined;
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
      if (variable === 'y') values.push(item);
      if (!firsts.has(variable)) firsts.set(variable, item);
      return item;
    });
}
