import { DIRECTIONS } from '../conductors/conductorField.ts';
import { axisMeasure, type Constraint, constrainsAxis } from '../equilibrium/constraints.ts';
import type { RunContext } from '../run/context.ts';
import type { Controls } from '../run/controls.ts';
import type { Controller } from './controller.ts';

/** The artificial fields that hold the axis in each direction that has a target and no feedback. */
export function artificialConstraints(
  { model, configuration }: RunContext,
  controls: Controls,
): Constraint[] {
  return DIRECTIONS.flatMap((direction) => {
    const { kind, reference } = configuration.position[direction];
    const target = controls.axis[direction] ?? reference;
    if (kind !== 'artificial' || target === undefined) return [];
    return { measure: axisMeasure(direction), target, currents: model.field.artificial(direction) };
  });
}

export const artificialFields = (context: RunContext): Controller => ({
  constraints: ({ controls }) => artificialConstraints(context, controls),
  holdsHeight: (controls) => constrainsAxis(artificialConstraints(context, controls), 'z'),
});
