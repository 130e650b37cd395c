/** A graph without a template takes its labels and units from the sources that it is made of. */
import { CUSTOM_GROUP } from '../../model/graphs/catalogue.ts';
import {
  buildTemplate,
  type GraphDefinition,
  type Quantity,
} from '../../model/graphs/definition.ts';
import type { GraphType } from '../../model/graphs/kinds.ts';
import type { MappingItem } from '../../model/graphs/mapping.ts';
import type { GraphTemplate, Variable } from '../../model/graphs/template.ts';
import { standardUnit } from '../../model/units/convert.ts';
import { displayName } from '../graphs/signals.ts';

const open: Variable[] = [
  'y',
  'y1',
  'y2',
  'extra_dimension',
  'extra_dimension1',
  'extra_dimension2',
];

export function definitionOf(
  type: GraphType,
  name: string,
  items: MappingItem[],
): Omit<GraphDefinition, 'key'> {
  function quantity(variable: Variable): Quantity {
    const item = items.find((item) => item.variable === variable);
    if (!item) return { name: 'Index', label: 'Index', unit: '' };
    const own = displayName(item.source);
    // Dollar signs in a label would start a formula.
    const label = item.label ?? own.replaceAll('$', '\\$');
    return { name: own, label, unit: standardUnit(item.source_unit) };
  }
  return { name, type, quantities: Object.fromEntries(open.map((key) => [key, quantity(key)])) };
}

/** Without items, it accepts any unit but for time. */
export const customTemplate = (type: GraphType, items: MappingItem[] = []): GraphTemplate =>
  buildTemplate({ ...definitionOf(type, 'the new graph', items), key: 'new' }, CUSTOM_GROUP, 0);
