import { Type, type Static } from 'typebox';
import { nullable } from './fields.ts';

export const errorBodySchema = Type.Object({
  type: Type.Enum(['validation_error', 'client_error', 'server_error']),
  errors: Type.Array(
    Type.Object({
      code: Type.String(),
      detail: Type.String(),
      attr: nullable(Type.String({ description: 'The field at fault, as a dotted path.' })),
    }),
  ),
});
export type ErrorBody = Static<typeof errorBodySchema>;
export type ErrorItem = ErrorBody['errors'][number];
