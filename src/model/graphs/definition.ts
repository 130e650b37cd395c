/** Builds the template that the API serves from the short definition of a graph. */
import { unitChoices } from '../units/choices.ts';
import { apiVariable, templateLabels } from './apiNames.ts';
import { GRAPH_KINDS, variablesOf, type GraphType, type GraphVariable } from './kinds.ts';
import type { GraphGroup, GraphTemplate, Variable } from './template.ts';

export interface Quantity {
  name: string;
  label: string;
  unit: string;
}

const USUAL_QUANTITIES: Partial<Record<GraphVariable, Quantity>> = {
  time: { name: 'Time', label: 'Time', unit: 's' },
  radial: { name: 'Radial coordinate', label: '$\\rho$', unit: '1' },
  r: { name: 'R', label: '$R$', unit: 'm' },
  z: { name: 'Z', label: '$Z$', unit: 'm' },
};

/** A custom graph is stored in this form, so its quantities go by the API's names. */
export interface GraphDefinition {
  key: string;
  name: string;
  type: GraphType;
  /** A coordinate that is left out is the usual time, radial coordinate, R or Z. */
  quantities: Partial<Record<Variable, Quantity>>;
  computed?: GraphTemplate['computed'];
}

export function buildTemplate(
  { key, name, type, quantities, computed }: GraphDefinition,
  group: GraphGroup,
  order: number,
): GraphTemplate {
  const kind = GRAPH_KINDS[type];
  const quantityOf = (variable: GraphVariable): Quantity | undefined =>
    quantities[apiVariable(kind, variable)] ?? USUAL_QUANTITIES[variable];
  const labels = variablesOf(kind).map((variable) => [variable, quantityOf(variable)?.label]);
  const valueAxisCount = kind.axes.filter((axis) => axis !== 'series').length;
  return {
    id: key,
    key,
    name,
    group,
    display_order: order,
    type: { name: type },
    ...templateLabels(Object.fromEntries(labels)),
    variables: variablesOf(kind).map((variable) => {
      const { name: parameter = name, unit = '' } = quantityOf(variable) ?? {};
      const isCoordinate = kind.axes.some((axis) => axis === variable);
      return {
        variable: apiVariable(kind, variable),
        parameter,
        unit,
        units: unitChoices(unit),
        dimension: isCoordinate ? 1 : valueAxisCount,
      };
    }),
    ...(computed && { computed }),
  };
}
