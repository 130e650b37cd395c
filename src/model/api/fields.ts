import { Type, type TSchema } from 'typebox';

/** PostgreSQL cannot store NUL in text, so no set-up accepts it. */
export const NO_NUL_PATTERN = String.raw`^[^\x00]*$`;

export const text = (maxLength: number, options: Type.TStringOptions = {}): Type.TString =>
  Type.String({ maxLength, pattern: NO_NUL_PATTERN, ...options });

/**
 * Allows null through a list of types, which gives one validation error where a union gives three.
 */
export const nullable = <S extends Type.TString>(schema: S): Type.TUnsafe<string | null> =>
  Type.Unsafe<string | null>({ ...schema, type: ['string', 'null'] });

export const timestamp = Type.String({ format: 'date-time' });

export const tokenQuery = Type.Object({ token: text(200, { minLength: 1 }) });

export const MAX_PAGE_SIZE = 1000;
export const pageFields = {
  page: Type.Integer({ minimum: 1, maximum: 1_000_000, default: 1 }),
  page_size: Type.Integer({ minimum: 1, maximum: MAX_PAGE_SIZE, default: 10 }),
};

export const pageOf = <S extends TSchema>(
  item: S,
): Type.TObject<{ count: Type.TInteger; results: Type.TArray<S> }> =>
  Type.Object({ count: Type.Integer(), results: Type.Array(item) });
