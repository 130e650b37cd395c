/** Decides the unit in which each part of a graph is sent to clients. */
import { isCustom } from '../../model/graphs/catalogue.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { standardUnit } from '../../model/units/convert.ts';
import { isErrorBar, slotOfPart, type SignalPart } from './apiItems.ts';

/** Returns the unit that the template gives to a part. An error bar has the unit of its value. */
export function templateUnit(graph: GraphTemplate, part: SignalPart): string {
  const slot = slotOfPart(graph, isErrorBar(part) ? 'value' : part);
  return graph.variables.find(({ variable }) => variable === slot)?.unit ?? '';
}

export function servedUnit(graph: GraphTemplate, part: SignalPart, sourceUnit: string): string {
  // A scan of static equilibria has step numbers where other files have times.
  if (part === 'time' && sourceUnit === 'step') return sourceUnit;
  const unit = templateUnit(graph, part);
  // Normalised radii, normalised flux and R are different coordinates, so each keeps its own unit.
  const keepsOwnUnit = unit === '' || (part === 'radial' && !isCustom(graph));
  return keepsOwnUnit ? standardUnit(sourceUnit) : unit;
}
