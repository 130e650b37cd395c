import { Type } from 'typebox';
import { FLAG_LABELS, type FlagKind } from '../simulation/flags.ts';

export const flagsSchema = Type.Array(
  Type.Object({
    kind: Type.Enum(Object.keys(FLAG_LABELS) as FlagKind[]),
    circuit: Type.Optional(Type.String({ description: 'The circuit that is at its rating.' })),
    step: Type.Integer(),
    time: Type.Number({ description: 'Seconds.' }),
    message: Type.String(),
  }),
  { description: 'The first moment at which the run reached each limit, in order.' },
);
