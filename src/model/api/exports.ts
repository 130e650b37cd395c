import { Type, type Static } from 'typebox';
import { COCOS_NUMBERS } from '../cocos.ts';
import { boundarySchema } from '../scenario/schema.ts';

export const equilibriumQuerySchema = Type.Object({
  time: Type.Optional(
    Type.Number({
      description:
        'The equilibrium nearest to this time [s] is taken. In a static run it is the step.',
    }),
  ),
  cocos: Type.Optional(
    Type.Integer({
      enum: COCOS_NUMBERS,
      description: 'The convention to write. By default the file keeps its signs, per radian.',
    }),
  ),
});
export type EquilibriumQuery = Static<typeof equilibriumQuerySchema>;

export const exportQuerySchema = Type.Object({
  format: Type.Enum(['geqdsk', 'imas']),
  ...equilibriumQuerySchema.properties,
});
export type ExportQuery = Static<typeof exportQuerySchema>;

export const equilibriumSummarySchema = Type.Object({
  name: Type.String({ description: 'The name under which it is exported.' }),
  time: Type.Union([Type.Number(), Type.Null()], { description: 'The time that is really taken.' }),
  time_unit: Type.String({ description: '`s`, or `step` in a static run.' }),
  cocos: Type.Integer(),
  shape: Type.Required(boundarySchema),
  derived: Type.Array(Type.String(), {
    description: 'What the file does not hold, and is worked out from the rest.',
  }),
});
export type EquilibriumSummary = Static<typeof equilibriumSummarySchema>;
