/** Defines a custom graph, which takes its labels and units from the sources that it is made of. */
import { API_NAMES, API_GEOMETRY_NAMES } from '../../model/graphs/apiNames.ts';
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

/** The stored definition has all of these, whatever its type. Only time always has the same unit. */
const DEFINED_VARIABLES: Variable[] = [
  API_NAMES.value,
  API_GEOMETRY_NAMES.r,
  API_GEOMETRY_NAMES.z,
  API_NAMES.radial,
  API_NAMES.r,
  API_NAMES.z,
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
  return {
    name,
    type,
    quantities: Object.fromEntries(DEFINED_VARIABLES.map((key) => [key, quantity(key)])),
  };
}

/** Builds the template of a graph that is not saved yet. Without items, only time has a fixed unit. */
export const customTemplate = (type: GraphType, items: MappingItem[] = []): GraphTemplate =>
  buildTemplate({ ...definitionOf(type, 'the new graph', items), key: 'new' }, CUSTOM_GROUP, 0);
